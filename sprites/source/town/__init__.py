"""The town's buildings, and the parts that they share.

A design is a function that returns one tile's model, with the street along the edge x = 20.
`blocks`, `roofs` and `fittings` make the building; `gardens` and `props` furnish its plot.
"""

from collections.abc import Callable
from typing import TypeAlias

from numpy.random import Generator

from sprites.source.model import Model

Design: TypeAlias = Callable[[Generator], Model]
Span: TypeAlias = tuple[float, float]
