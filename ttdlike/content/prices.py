"""What things cost. Vehicles and buildings carry their own prices."""

from ttdlike.language import tr

STARTING_MONEY = 100_000
SANDBOX_MONEY = 1_000_000_000

# A road type's cost factor multiplies this; a straight tile is two pieces.
ROAD_PIECE = 5
REMOVE_PIECE = 10
FOUNDATION = 120
CLEAR_TILE = 20
DEPOT = 2_000
STOP = 300
STATION = 900
DEMOLISH = 100
# A substation's price, by its limit in amperes. Its monthly upkeep is a hundredth of the price.
SUBSTATIONS = {400: 2_500, 1_200: 6_000, 3_000: 12_000}
RECOVERY = 500  # of a vehicle with a flat battery
BRIDGE_TILE = 400
TUNNEL_TILE = 700
BUS_LANE_TILE = 60
TRANSIT_ONLY_TILE = 40
LIFT_ACCESS_TILE = 10
SIGNALS = 1_500
TRANSIT_DETECTORS = 600  # which let signals put public transport first
JUNCTION_CHANGE = 100  # new signs, or new timings for signals that are there
# These are charged for each level by which a corner moves.
SHAPE_LAND = 60
FILL_WATER = 600

# A vehicle in the depot costs this much of its running cost.
RESTING_PERCENT = 10

# A journey pays once, for the straight distance from its first stop to its last.
BASE_FARE = 23
FARE_PER_TILE = 1
USUAL_FARE_PERCENT, DEAREST_FARE_PERCENT = 100, 400
# The percentage of people who will pay each fare level.
WILLING_PERCENT = {100: 100, 125: 92, 150: 81, 175: 67, 200: 53, 250: 32, 300: 17, 400: 5}
CRATE_PER_TILE = 2
# The monthly upkeep of a piece of road is its type's upkeep factor divided by this.
UPKEEP_DIVISOR = 64
LOAN_STEP, LARGEST_LOAN = 10_000, 200_000
INTEREST_PERCENT = 6  # a year
# A company is bankrupt once it has ended this many months in a row in the red.
MONTHS_OF_GRACE = 6


def money_text(amount: int) -> str:
    return "-" * int(amount < 0) + tr("${amount:,}", amount=abs(amount))
