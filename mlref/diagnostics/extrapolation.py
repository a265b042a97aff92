"""The power law behind `LearningCurve.rows_needed`, which derives it.

>>> sizes = np.array([100, 200, 400, 800])
>>> round(extrapolate(Side(sizes, np.array([1 + 40 / sizes] * 2)), target=1.025).rows, -2)
1600
"""

from dataclasses import dataclass

import numpy as np

from mlref import numerics
from mlref.diagnostics.trends import Side
from mlref.frozen import Frozen
from mlref.inputs import Floats, Indices

EXPONENTS = np.geomspace(1 / 8, 2, 97)
SHIFTS = np.linspace(0.02, 0.8, 40)
"""Of the laws 1 / (n - shift), as shares of the smallest size."""
MISFIT = 0.03
"""A power law is trusted to this share of the fall from each size to the one after the largest."""
Z = 1.96
REACH = 100
"""No answer goes beyond this many times the largest size."""


@dataclass(frozen=True, repr=False)
class RowsNeeded(Frozen):
    """How many training rows would bring the validation loss to a target.

    Attributes
    ----------
    rows
        The best guess.
    low, high
        A 95% range, if the curve goes on as a power law.

    Examples
    --------
    >>> import mlref
    >>> validation = [[1.40, 1.21, 1.10, 1.05], [1.41, 1.19, 1.10, 1.05], [1.39, 1.20, 1.10, 1.05]]
    >>> curve = mlref.LearningCurve([100, 200, 400, 800], [[0.9] * 4] * 3, validation)
    >>> curve.rows_needed(1.04)
    RowsNeeded(rows=999, low=922, high=1128)
    """

    rows: int
    low: int
    high: int
    _shown = ("rows", "low", "high")


def extrapolate(side: Side, target: float) -> RowsNeeded:
    """Drop the smallest sizes until a power law fits the rest, and see where it meets `target`."""
    order = np.unique(side.sizes, return_index=True)[1]
    order = order[np.isfinite(side.losses[:, order]).all(axis=0)]
    if len(order) < 3 or (len(side.losses) < 2 and side.shared is None):
        raise ValueError(
            "A power law needs a finite loss at three sizes or more, and its range needs two "
            "repeats or more. Add sizes, doubling each time, or repeats."
        )
    if not side.fall(order[0], order[-1]).mean > 0:
        raise ValueError(
            "The validation loss is level or rising, so the curve gives no sign of reaching "
            f"{target:g}. Change the model or the features."
        )
    largest = side.sizes[order[-1]]
    grid = np.append(largest * np.geomspace(side.sizes.min() / largest, REACH, 1000), np.inf)
    while (misfits := _misfits(side, order, target, grid)).min() > 3 * len(order) > 9:
        order = order[1:]
    plausible = grid[misfits <= misfits.min() + Z**2]
    if plausible[-1] >= grid[-2]:
        at_least = f"fewer than {plausible[0]:,.0f} rows would not do, and " * (len(plausible) > 2)
        raise ValueError(
            f"The curve may level off before it reaches {target:g}: {at_least}it does not show "
            f"that even {REACH} times the largest size would. Try a nearer target, or larger sizes."
        )
    if grid[misfits.argmin()] == grid[0]:
        raise ValueError(f"The loss is at or below {target:g} at the smallest size. Try smaller.")
    if misfits.min() > 3 * len(order):
        raise ValueError("The curve does not level off as a power law does. Try larger sizes.")
    low = int(plausible[0]) if plausible[0] > grid[0] else 1
    return RowsNeeded(round(grid[misfits.argmin()]), low, int(np.ceil(plausible[-1])))


def _misfits(side: Side, order: Indices, target: float, grid: Floats) -> Floats:
    """For each N of `grid`, the least chi-square of a law that meets the target at N rows.

    The last entry is for the laws that level off above it.
    """
    n, means = side.sizes[order] / side.sizes.max(), side.losses[:, order].mean(axis=0)
    W = np.linalg.inv(np.linalg.cholesky(_covariance(side, order, means))).T
    c = np.append(EXPONENTS, np.ones(len(SHIFTS)))[:, None]
    shift = n.min() * np.append(np.zeros(len(EXPONENTS)), SHIFTS)[:, None]
    powers, ends = (n - shift) ** -c, np.maximum(grid / side.sizes.max() - shift, 1e-9) ** -c
    shapes, excess = (powers[:, None] - ends[:, :, None]) @ W, (means - target) @ W
    b = np.maximum(shapes @ excess / np.vecdot(shapes, shapes), 0)
    if side.losses.min() >= 0 < target:  # such a loss cannot level off below 0
        b[:, :-1] = np.minimum(b[:, :-1], target / ends[:, :-1])
    misfits = np.sum((excess - b[:, :, None] * shapes) ** 2, axis=2)
    for law, power in enumerate(powers):
        columns = np.array([np.ones(len(n)), power]) @ W
        if ((a_and_b := np.linalg.lstsq(columns.T, excess)[0]) >= 0).all():
            misfits[law, -1] = np.sum((excess - a_and_b @ columns) ** 2)
    handicap = np.clip((c - 1) / 0.2, 0, Z) ** 2
    return (misfits + handicap).min(axis=0)


def _covariance(side: Side, order: Indices, means: Floats) -> Floats:
    """Of the means about the law: from the repeats, from the shared rows, and from the law."""
    losses, R = side.losses[:, order], len(side.losses)
    deviations = losses - means
    repeats = deviations.T @ deviations / (R * max(R - 1, 1))
    repeats *= (numerics.t_quantile(0.95, max(R - 1, 1)) / Z) ** 2
    shrinkage = min(1, len(order) / R + 0.1)
    covariance = (1 - shrinkage) * repeats + shrinkage * np.diag(repeats.diagonal())
    falls = np.abs(means - means[-1]) + np.abs(means[-2] - means[-1]) + 1e-4 * np.ptp(means)
    covariance += np.diag((MISFIT * falls) ** 2)
    if side.shared is not None:
        luck = np.sqrt(1.5 * side.shared.variances[:, order].mean(axis=0))
        covariance += np.outer(luck, luck)
    return covariance
