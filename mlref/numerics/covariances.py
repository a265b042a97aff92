"""A covariance's whitener, or the reason why it has none.

A Gaussian has a density only if its covariance is invertible. A column that is redundant in the
data as a whole is harmless: it is left out, and its row of the whitener is zero. A column that is
constant, or redundant, only *within* a class gives that class an infinite density, and is refused.

>>> X, index = np.array([[0.0], [10.0], [2.0], [16.0]]), np.array([0, 1, 0, 1])
>>> means, S = Scatter(X, Columns(1), inputs.rows_of_each(index), 0, "").means_and_sum()
>>> means.ravel(), S.ravel()
(array([ 1., 13.]), array([20.]))
"""

import math
from typing import NamedTuple

import numpy as np

from mlref import inputs
from mlref.inputs import Columns, Floats, Indices
from mlref.numerics import rank
from mlref.numerics.factors import (
    BLOCK_ROWS,
    centred,
    column_norms,
    column_sums,
    gram_whitener,
    r_factor,
)


def _moments(X: Floats, rows: Indices) -> tuple[Floats, Floats]:
    """The mean of these `rows`, and the sum of their deviations' outer products.

    Many rows are measured from a rough mean, a block at a time, so that no copy is kept. If it
    misses their mean by m, their outer products add up to S + n m m', so we subtract n m m'.
    """
    n, size = len(rows), max(BLOCK_ROWS, 8 * X.shape[1])
    origin, few = centred(inputs.take_rows(X, rows[:: 1 + n // size]), in_place=True)
    if len(few) == n:
        return origin, few.T.dot(few)
    total, S = np.zeros(len(origin)), np.zeros((len(origin),) * 2)
    for start in range(0, n, size):
        block = inputs.take_rows(X, rows[start : start + size])
        block -= origin
        total += column_sums(block)
        S += block.T @ block
    return origin + total / n, S - np.outer(total, total / n)


def _whitened(means: Floats, W: Floats) -> float:
    """The sum of the means' sizes, each over the spread that the other columns leave its own.

    That spread is 1 over the length of the column's row of W.
    """
    return sum(np.abs(means).dot(np.sqrt(np.vecdot(W, W))).tolist())


class Scatter(NamedTuple):
    """Some classes that share one covariance. `members` holds each one's rows of `X`."""

    X: Floats
    columns: Columns
    members: list[Indices]
    shrinkage: float
    within: str
    """The words that name these classes in an error."""

    def means_and_sum(self) -> tuple[Floats, Floats]:
        """Each class's mean, and the sum of the deviations' outer products. It may refuse."""
        n, d, K = sum(map(len, self.members)), self.columns.count, len(self.members)
        short = not self.shrinkage and n - K < d
        if n - K < 1 or (short and n - K < rank.count_independent(self.X)):
            raise ValueError(
                f"The covariance {self.within} is singular: {n} row(s) about {K} "
                f"mean(s) are too few for {d} column(s). Use more rows, fewer columns, or "
                "shrinkage > 0 (which still needs two rows in a class)."
            )
        inputs.check_width(d, "A covariance")
        means, total = np.empty((K, d)), np.zeros((d, d))
        for k, rows in enumerate(self.members):
            means[k], S = _moments(self.X, rows)
            total += S
        return means, total

    def whiten(self, means: Floats, covariance: Floats, divisor: int) -> tuple[Floats, float]:
        """The whitener and the log-determinant of `covariance`, the shrunk sum over `divisor`."""
        n, W = sum(map(len, self.members)), gram_whitener(covariance)
        # Rounding must stay below the spread: see rank.rounding_error. Storing the columns may use
        # half of that room, as gram_whitener has left the error of factoring far smaller.
        if W is not None and 4 * rank.EPSILON * _whitened(means, W) < (divisor / n) ** 0.5 / 2:
            return W, -2 * sum(map(math.log, W.diagonal().tolist()))
        kept = self._informative_columns()
        W = np.zeros((self.columns.count, len(kept)))
        W[kept] = divisor**0.5 * np.linalg.inv(self._factor(kept, np.abs(means).max(axis=0), n))
        return W, -2 * np.log(np.abs(W[kept].diagonal())).sum()

    def _informative_columns(self) -> Indices:
        mean, deviations = centred(self.X)
        if not self.shrinkage:
            return rank.drop_redundant(r_factor(deviations), mean, len(self.X), self.columns)
        # Shrinkage gives a density to any column that varies.
        constant = rank.constant_columns(column_norms(deviations), mean, len(self.X))
        if len(constant):
            rank.warn_of_redundancy(f"{self.columns.describe(constant)} (constant)")
        return np.setdiff1d(np.arange(self.columns.count), constant)

    def _factor(self, kept: Indices, size: Floats, n: int) -> Floats:
        """The factor of the `kept` columns, by reflections. Shrinkage adds rows, as ridge does."""
        deviations = (centred(self.X[rows], in_place=True)[1] for rows in self.members)
        R = r_factor(np.vstack([r_factor(block) for block in deviations]))
        lengths, s = column_norms(R), self.shrinkage
        if len(flat := np.intersect1d(kept, rank.constant_columns(lengths, size, n))):
            raise ValueError(
                f"The covariance {self.within} is singular: there is no variance in "
                f"{self.columns.describe(flat)}, constant there but not over all the rows. Drop "
                "it (check first whether it leaks the label), or use fit_logistic with l2."
            )
        R = r_factor(np.vstack([np.sqrt(1 - s) * R[:, kept], np.sqrt(s) * np.diag(lengths[kept])]))
        if len(free := rank.independent_columns(R, size[kept], n)) < len(kept):
            names = Columns(len(kept), tuple(self.columns.labels(kept)))
            raise ValueError(
                f"The covariance {self.within} is singular, because of "
                f"{rank.describe_dependence(R, size[kept], n, free, names)}. Rows that lie on a "
                "line or a plane have no density. Drop a column, or use a larger shrinkage, such "
                "as 0.1."
            )
        return R
