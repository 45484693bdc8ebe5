"""One game's whole state."""

import hashlib
from collections import deque
from collections.abc import Callable, Sequence
from datetime import MAXYEAR
from typing import Annotated, Any, TypeVar, cast

import msgspec
import numpy as np
from msgspec import Meta, Struct

from ttdlike.content import prices
from ttdlike.content.buildings import BuildingDesign
from ttdlike.content.difficulty import TERMS, Difficulty, Terms
from ttdlike.content.models import MODELS, Model
from ttdlike.content.packs import PackChoice
from ttdlike.content.road_types import RoadTypes
from ttdlike.content.scenarios import Scenario
from ttdlike.content.shelters import STANDARD_SHELTER, Shelter
from ttdlike.content.town_scale import TownScale
from ttdlike.content.travel import CHANCES, Age
from ttdlike.geometry.edges import Tile
from ttdlike.world.caches import Edit, outlasts
from ttdlike.world.events import LONGEST_NEWS, NEWS_KEPT, Event, News, PastNews, VehicleTowed
from ttdlike.world.state import accounts, contracts, people, tallies, traffic, transport
from ttdlike.world.state.real_place import RealPlace, StreetNames, StreetTiles
from ttdlike.world.state.table import Columns
from ttdlike.world.state.tiles import MAX_COMPANY, MAX_SIZE, MIN_SIZE, Tiles
from ttdlike.world.state.usage import Usage

PLAYER = 1
MAX_RIVALS = 3
MAX_TOWNS, MAX_LINES, MAX_SUBSTATIONS = 1_000, 20_000, 500
MAX_SEED = 2**63 - 1
_EVENT_BACKLOG = 500

Cache = TypeVar("Cache")


class Setup(Struct, frozen=True):
    """What is chosen when a game begins. Its rules may be changed later."""

    size: Annotated[int, Meta(ge=MIN_SIZE, le=MAX_SIZE)] = 128
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = 1
    year: Annotated[int, Meta(ge=1, le=MAXYEAR)] = 1960
    sandbox: bool = False
    power: bool = False
    rivals: Annotated[int, Meta(ge=0, le=MAX_RIVALS)] = 0
    responsive: bool = False  # good service lowers the chance of the car
    dewirement: bool = False
    left_hand: bool = False  # traffic keeps left. This cannot be changed later
    difficulty: Difficulty = ""
    scale: TownScale = TownScale()  # this cannot be changed later either

    @property
    def terms(self) -> Terms:
        return TERMS[self.difficulty]


class World:
    def __init__(
        self, setup: Setup, road_types: RoadTypes, models: Sequence[Model] = MODELS
    ) -> None:
        self.setup = setup
        self.road_types = road_types
        self.models = tuple(models)
        self.shelters: tuple[Shelter, ...] = (STANDARD_SHELTER,)
        self.building_designs: tuple[BuildingDesign, ...] = ()
        self.millis = 0
        self.scenario: Scenario | None = None
        # These are saved with the game, but do not affect the simulation.
        self.real_place: RealPlace | None = None
        self.packs: tuple[PackChoice, ...] = ()
        self.view: Tile | None = None
        self.news: deque[PastNews] = deque(maxlen=NEWS_KEPT)  # oldest first

        self.tiles = Tiles(setup.size)
        self.companies = accounts.Companies()
        self.statements = accounts.Statements()
        self.stops = transport.Stops()
        self.depots = transport.Depots()
        self.substations = transport.Substations()
        self.lines = transport.Lines()
        self.calls = transport.CallLog()
        self.nodes = traffic.Nodes()
        self.segments = traffic.Segments()
        self.flows = traffic.Flows()
        self.vehicles = transport.Vehicles()
        self.track = transport.Track()
        self.trains = transport.Trains()
        self.towns = people.Towns()
        self.buildings = people.Buildings()
        self.districts = people.Districts()
        self.citizens = people.Citizens()
        self.cyclists = people.Cyclists()
        self.ages = people.Ages()
        self.months = people.Months()
        self.tallies = tallies.Tallies()
        self.contracts = contracts.Contracts()
        self.streets = StreetNames()
        self.street_tiles = StreetTiles()

        money = prices.SANDBOX_MONEY if setup.sandbox else setup.terms.starting_money
        self.companies.append(MAX_COMPANY, money=money, fare_percent=prices.USUAL_FARE_PERCENT)
        self.ages.append(len(Age), chances=[CHANCES[age] for age in Age])

        self.events: deque[Event] = deque(maxlen=_EVENT_BACKLOG)
        self.usage = Usage(self.segments)
        self._caches: dict[Callable[[World], Any], Any] = {}

    @property
    def size(self) -> int:
        return self.setup.size

    @property
    def second(self) -> int:
        return self.millis // 1000

    @property
    def population(self) -> int:
        return len(self.citizens) - 1

    @property
    def rivals(self) -> range:
        """The companies that the computer plays."""
        return range(PLAYER + 1, PLAYER + 1 + self.setup.rivals)

    def report(self, event: Event) -> None:
        """Queue an event for the interface. News is also kept, whether or not anyone watches."""
        self.events.append(event)
        if isinstance(event, VehicleTowed):
            event = event.as_news(self.lines)
        # The computer reads no news, and its own would crowd out the player's.
        if isinstance(event, News) and (self.setup.sandbox or event.company not in self.rivals):
            text, company, tile, urgent = event
            self.news.append(PastNews(self.second, text[:LONGEST_NEWS], company, tile, urgent))

    def place_of(self, tile: Tile) -> int:
        return tile[0] * self.size + tile[1]

    def tile_at(self, place: int) -> Tile:
        return divmod(place, self.size)

    def parts(self) -> dict[str, Columns]:
        return {name: part for name, part in vars(self).items() if isinstance(part, Columns)}

    def cached(self, build: Callable[["World"], Cache]) -> Cache:
        """The result of `build(world)`, kept until the next edit or as `kept_until` says.

        A cache may make the game faster, never different: a loaded game starts with none.
        """
        if build not in self._caches:
            self._caches[build] = build(self)
        return cast(Cache, self._caches[build])

    def drop_caches(self, edit: Edit = Edit.EVERYTHING) -> None:
        self._caches = {key: kept for key, kept in self._caches.items() if outlasts(key, edit)}

    def digest(self) -> str:
        """A hash of everything that decides what happens next."""
        fixed = (self.setup, list(self.road_types), self.models, self.millis, self.scenario)
        digest = hashlib.sha256(msgspec.json.encode((*fixed, self.shelters, self.building_designs)))
        for part in self.parts().values():
            for array in part.arrays().values():
                digest.update(np.ascontiguousarray(array, array.dtype.newbyteorder("<")).data)
        return digest.hexdigest()
