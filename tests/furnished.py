"""A pack and a real city, small but with some of everything that a game may hold."""

from tests.cities.building import box
from tests.cities.feeds import Feed
from tests.cities.sketch import AT, Sketch
from tests.packs.native.authoring import sheet, write_pack
from tests.support import do
from ttdlike.app.games import real_game
from ttdlike.cities.site import Order
from ttdlike.commands import catalogue as c
from ttdlike.packs.library import Library
from ttdlike.world.world import Setup

_TABLES = """
[[parameter]]
key = "seats"
min = 40
max = 120
default = 80

[[parameter]]
key = "style"
choices = ["Old", "New"]

[[parameter]]
key = "huts"
default = true

[[vehicle]]
key = "mine"
like = "trolley_classic"
last_year = 2100
capacity = { parameter = "seats" }
liveries = ["Day", { name = "Night", colour = "#00ff00" }]

[[vehicle]]
key = "mine_long"
like = "trolley_bendy"

[[shelter]]
key = "hut"
capacity = 4
drive_in = true
only_if = { huts = true }

[[building]]
key = "villa"
like = "flats"
homes = 30
share = 50
"""


def furnished_pack(folder):
    art = sheet("vehicle", "mine", "cyan", 8, 'only_if = { style = "Old" }')
    return write_pack(folder / "mine", _TABLES, art, sheet("building", "villa", "magenta"))


def city_files(folder):
    """Returns a map and its timetable."""
    sketch = Sketch().grid()
    sketch.way(*box((21, 21), (29, 29)), building="apartments", building__levels="4")
    sketch.way(*box((31, 31), (39, 34)), building="office")
    sketch.way(*box((11, 31), (19, 39)), landuse="residential")
    sketch.way(*box((41, 21), (49, 29)), landuse="retail")
    feed = Feed().route("4", {"West": (14, 30), "Middle": (26, 30), "East": (46, 30)}, 11)
    feed.route("9", {"North": (30, 14), "South": (30, 46)}, 0)
    return sketch.write(folder / "town.osm"), feed.write(folder / "timetable.zip")


def furnished_city(folder, **setup):
    """Line 1 is of trolleybuses, in a livery, and line 2 of trams. Stop 1 has a shelter."""
    osm, timetable = city_files(folder)
    setup, library = Setup(64, year=2000, power=True, **setup), Library.of([furnished_pack(folder)])
    world = real_game(Order(osm, AT, timetable), setup, library)[0].world
    world.companies.money[1] = max(world.companies.money[1], 10**6)
    do(world, c.ReplaceVehicles(1, "mine"))
    do(world, c.SetLine(1, livery="Night"))
    do(world, c.SetShelter(1, "hut"))
    return world
