"""Gaussian elimination that gives the same bits on every processor.

BLAS and LAPACK choose their order of operations to suit the processor, so their answers differ in
the last bit, and now and then that changes a rounded voltage. These functions use only numpy's
element-wise arithmetic, which IEEE 754 defines exactly. The matrices of resistor networks are
symmetric and positive definite, so no rows need exchanging.
"""

import numpy as np

from ttdlike.arrays import Floats

# This many rows of a large matrix fit in the processor's cache.
_BLOCK = 64


def weighted_sum(weights: Floats, rows: Floats) -> Floats:
    """The sum of the rows, each times its weight. There must be at least one."""
    terms = rows[:_BLOCK] * weights[:_BLOCK, None]
    for start in range(_BLOCK, len(rows), _BLOCK):
        block = slice(start, start + _BLOCK)
        terms[: len(rows) - start] += rows[block] * weights[block, None]
    count = len(terms)
    while count > 1:
        half = count // 2
        terms[:half] += terms[count - half : count]
        count -= half
    total: Floats = terms[0]
    return total


def solve(matrix: Floats, right_side: Floats) -> Floats:
    """Gauss-Jordan elimination, for a small matrix."""
    rows = np.column_stack([matrix, right_side])
    for index, row in enumerate(rows):
        scaled = row / row[index]
        rows -= rows[:, index, None] * scaled
        row[:] = scaled
    return rows[:, -1]


def invert(matrix: Floats) -> Floats:
    """The inverse of a sparse matrix, by Takahashi's recurrence."""
    size, matrix = len(matrix), matrix.copy()
    entries = np.count_nonzero(matrix, axis=1)
    eliminated = []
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
        entries[row] = size + 1
        eliminated.append((row, pivot, others, values / -pivot))

    # A row of the inverse follows from the rows that were eliminated after it.
    inverse = np.zeros((size, size))
    for row, pivot, others, shares in reversed(eliminated):
        inverse[row, row] = 1 / pivot
        if len(others):
            found = weighted_sum(shares, inverse.take(others, 0))
            found[row] = 1 / pivot + np.add.accumulate(shares * found.take(others))[-1]
            inverse[row] = inverse[:, row] = found
    return inverse
