"""Names for the kinds of numpy array that pass between modules."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

# Widths vary from column to column, and numpy's stubs lose track of them in arithmetic,
# so the integer and float names document intent and leave the width open.
Ints: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[Any]
Bools: TypeAlias = NDArray[np.bool_]
