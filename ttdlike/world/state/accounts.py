"""Companies' money. Every payment is booked under a heading."""

from enum import IntEnum

import numpy as np

from ttdlike.arrays import Ints
from ttdlike.content.prices import DEAREST_FARE_PERCENT, LARGEST_LOAN
from ttdlike.language import tr
from ttdlike.world.state.table import Table, column, text_column, unpack_text


class Heading(IntEnum):
    FARES = 0
    GOODS = 1
    CONTRACTS = 2  # rewards, less penalties
    RUNNING_COSTS = 3
    ROAD_UPKEEP = 4
    INTEREST = 5
    VEHICLES = 6
    CONSTRUCTION = 7


# The headings before `VEHICLES` are operating income and costs. The rest are investment.
OPERATING = slice(Heading.VEHICLES)


class Companies(Table):
    name = text_column()  # empty until the player gives one
    money = column(np.int64, least=None)
    loan = column(np.int64, below=LARGEST_LOAN + 1)
    this_month = column(np.int64, width=len(Heading), least=None)
    months_in_the_red = column(np.int32)
    bankrupt = column(np.uint8, below=2)
    fare_percent = column(np.int32, below=DEAREST_FARE_PERCENT + 1)  # of the usual fare

    def title(self, company: int) -> str:
        return unpack_text(self.name[company]) or tr("Company {company}", company=company)

    def book(self, company: int | Ints, heading: Heading, amount: int | Ints) -> None:
        """Record a payment. Income is positive and spending is negative."""
        np.add.at(self.money, company, amount)
        np.add.at(self.this_month[:, heading], company, amount)


class Statements(Table):
    """The accounts of each month in which a company took or spent anything."""

    company = column(np.uint8, below="companies")
    month = column(np.int32)
    amounts = column(np.int64, width=len(Heading), least=None)
