"""Gaussian elimination that gives the same bits on every processor.

BLAS and LAPACK choose their order of operations to suit the processor, so their answers differ in
the last bit, and now and then that changes a rounded voltage. These functions use only numpy's
element-wise arithmetic, which IEEE 754 defines exactly. The matrices of resistor networks are
symmetric and positive definite, so no rows need exchanging.
"""

import numpy as np

from ttdlike.arrays import Floats
from ttdlike.sim.electric.substitution import Removals, joined


def solve(matrix: Floats, right_side: Floats) -> Floats:
    """Gauss-Jordan elimination, for a small matrix."""
    rows = np.column_stack([matrix, right_side])
    for index, row in enumerate(rows):
        scaled = row / row[index]
        rows -= rows[:, index, None] * scaled
        row[:] = scaled
    return rows[:, -1]


def factor(matrix: Floats) -> tuple[Removals, Floats]:
    """Take every row out of a sparse matrix. Returns how, and the pivots' reciprocals."""
    size, matrix = len(matrix), matrix.copy()
    entries, reciprocals = np.count_nonzero(matrix, axis=1), np.zeros(size)
    steps = []
    for _ in range(size):
        # Taking the row with the fewest entries first keeps the others sparse.
        row = entries.argmin()
        pivot, matrix[row, row] = matrix[row, row], 0
        others = matrix[row].nonzero()[0]
        values, block = matrix[row].take(others), others[:, None] * size + others
        before = matrix.take(block)
        matrix.ravel()[block] = before - values[:, None] * values / pivot
        matrix[others, row] = 0
        entries[others] += (before == 0).sum(1, dtype=np.int64) - 1
        entries[row], reciprocals[row] = size + 1, 1 / pivot
        steps.append(Removals(np.full(len(others), row), others, values / -pivot))
    return joined(steps), reciprocals
