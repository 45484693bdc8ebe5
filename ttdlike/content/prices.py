"""What things cost. Vehicles and buildings carry their own prices."""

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
# By its limit in amperes. A hundredth of that is its upkeep each month.
SUBSTATIONS = {400: 2_500, 1_200: 6_000, 3_000: 12_000}
RECOVERY = 500  # of a vehicle with a flat battery
BRIDGE_TILE = 400
TUNNEL_TILE = 700
# For each level that a corner moves.
SHAPE_LAND = 60
FILL_WATER = 600

BASE_FARE = 23
FARE_PER_TILE = 1
CRATE_PER_TILE = 2
# A piece of road costs its type's upkeep factor over this, each month.
UPKEEP_DIVISOR = 64
LOAN_STEP, LARGEST_LOAN = 10_000, 200_000
INTEREST_PERCENT = 6  # a year
# A company that ends this many months running with less than nothing is bankrupt.
MONTHS_OF_GRACE = 6


def money_text(amount: int) -> str:
    return f"-${-amount:,}" if amount < 0 else f"${amount:,}"
