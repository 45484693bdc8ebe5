"""Reports on how citizens travel."""

from msgspec import field

from ttdlike.cli.reports.report import Answer, Report, require_on_map
from ttdlike.content.travel import Age, Mode, Way
from ttdlike.geometry.edges import Tile
from ttdlike.queries.travel.journeys import journey_between
from ttdlike.world.state.people import Activity, Failure
from ttdlike.world.world import World


class ShowJourney(Report, frozen=True, tag="journey"):
    start: Tile = field(name="from")
    goal: Tile = field(name="to")

    def answer(self, world: World) -> Answer:
        require_on_map(world, self.start)
        require_on_map(world, self.goal)
        journey = journey_between(world, self.start, self.goal)
        if journey.failure:
            return {"seconds": None, "legs": [], "reason": journey.failure.name.lower()}
        legs = [
            {
                "by": leg.by,
                "line": leg.line or None,
                "from": leg.start,
                "to": leg.end,
                "seconds": leg.seconds,
                "wait_seconds": leg.wait_seconds,
            }
            for leg in journey.legs
        ]
        return {"seconds": journey.seconds, "fare": journey.fare, "legs": legs}


class ShowTrips(Report, frozen=True, tag="trips"):
    def answer(self, world: World) -> Answer:
        trips, travelling = {}, world.citizens.activity > Activity.INDOORS.value
        for age in Age:
            rolled = {mode.name.lower(): world.ages.rolled.item(age, mode) for mode in Mode}
            rolled["car"] += rolled["electric"]
            ended = {way.name.lower(): world.ages.ended.item(age, way) for way in Way}
            abandoned = ended.pop("abandoned")
            trips[age.name.lower()] = {
                "rolled": rolled,
                "arrived": sum(ended.values()),
                "arrived_by": ended,
                "abandoned": abandoned,
                "under_way": int((travelling & (world.citizens.age == age)).sum()),
            }
        counts = world.ages.gave_up.sum(0).tolist()
        gave_up = {failure.name.lower(): counts[failure] for failure in Failure if failure}
        return {"trips": trips, "gave_up": gave_up}
