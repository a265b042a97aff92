r"""Does unpenalised logistic regression have a solution?

Let :math:`a_i` be row :math:`i`, with its 1 for the intercept, times its label as -1 or +1. The
classes are *separated* if some direction :math:`v` has every margin :math:`a_i^\top v \ge 0`, and
one of them positive. Moving along :math:`v` then lowers the loss for ever.

Large scores do not prove that, so it is decided exactly. Look for the shortest vector
:math:`v = \sum_i w_i a_i` with all weights :math:`w_i \ge 1`.

- If it is zero, then :math:`\sum_i w_i a_i^\top u = 0` for every direction :math:`u`. A positive
  margin forces a negative one, so the classes overlap.
- If it is not, no margin :math:`a_i^\top v` is negative, or more weight on that row would shorten
  :math:`v`. So :math:`v` itself separates.

When the matrix of the :math:`a_i` has orthonormal columns, a separating unit vector :math:`u` has
margins whose squares add up to 1, so :math:`\|v\| \ge \sum_i a_i^\top u \ge 1`. The length is
therefore 0 or at least 1, and rounding cannot confuse the two.

Labels that alternate along a line overlap. Sorted ones do not:

>>> Z = np.column_stack([np.ones(4), np.arange(4.0)])
>>> check_overlap(Z, np.array([-1, 1, -1, 1]))
>>> check_overlap(Z, np.array([-1, -1, 1, 1]))  # doctest: +ELLIPSIS
Traceback (most recent call last):
ValueError: The classes are separated: ...
"""

import numpy as np

from mlref.inputs import Floats, Indices, check_entries
from mlref.numerics.factors import r_factor

ON_THE_PLANE = 1e-10
"""A margin this small, relative to the row's length, counts as zero."""


def check_overlap(Z: Floats, signs: Floats) -> None:
    """Raise if a hyperplane separates the rows of `Z`, whose columns are independent."""
    # Neither a change of coordinates nor the length of a row affects the sign of any margin.
    typical_sizes = [_middle(np.abs(column[column != 0])) for column in Z.T]
    A = Z / typical_sizes
    A *= (signs / _row_lengths(A))[:, None]
    A = A @ np.linalg.inv(r_factor(A))
    A /= _row_lengths(A)[:, None]
    if np.linalg.norm(_shortest_combination(A)) > 0.5:
        raise ValueError(
            "The classes are separated: a hyperplane has each class on its own side, perhaps with "
            "some rows on the plane (as when one level of an indicator holds a single class). The "
            "coefficients would grow without limit, so no fit exists. Add a penalty: l2=1e-3, say."
        )


def check_classes_overlap(Z: Floats, y: Indices) -> None:
    """The same for several classes. A row has a margin against each class but its own."""
    K = int(y.max()) + 1
    check_entries(Z.size * (K - 1) ** 2, "Without a penalty l2, the test for separation")
    row, rival = np.nonzero(y[:, None] != np.arange(K))
    contrasts = (np.eye(K)[y[row]] - np.eye(K)[rival])[:, 1:]
    A = (contrasts[:, :, None] * Z[row, None, :]).reshape(len(row), -1)
    check_overlap(A, np.ones(len(A)))


def _middle(values: Floats) -> float:
    return np.partition(values, len(values) // 2)[len(values) // 2]


def _row_lengths(A: Floats) -> Floats:
    return np.sqrt(np.einsum("ij,ij->i", A, A))


def _shortest_combination(A: Floats) -> Floats:
    """Non-negative least squares by active sets, for the weights' excess over 1."""
    total = v = A.sum(axis=0)
    rows, excess = np.zeros(0, dtype=np.intp), np.zeros(0)
    while (length := np.linalg.norm(v)) > 0.5:
        margins = A @ v
        if margins.min() >= -ON_THE_PLANE * length:
            break
        rows, excess = np.append(rows, margins.argmin()), np.append(excess, 0.0)
        # Move toward the best weights for these rows, dropping each row that reaches zero.
        while (best := np.linalg.lstsq(A[rows].T, -total)[0]).min(initial=0) < 0:
            falling = np.flatnonzero(best < 0)
            reach = excess[falling] / (excess[falling] - best[falling])
            excess += reach.min() * (best - excess)
            dropped = falling[reach.argmin()]
            rows, excess = np.delete(rows, dropped), np.delete(excess, dropped)
        excess, v = best, total + best @ A[rows]
        if np.linalg.norm(v) >= length:  # only rounding is left to gain
            break
    return v
