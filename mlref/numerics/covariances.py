"""A covariance's whitener, or the reason why it has none.

A Gaussian has a density only if its covariance is invertible. A column that is redundant in the
data as a whole is harmless: it is left out, and its row of the whitener is zero. A column that is
constant, or redundant, only *within* a class gives that class an infinite density, and is refused.

>>> X, index = np.array([[0.0], [2.0], [10.0], [16.0]]), np.array([0, 0, 1, 1])
>>> means, deviations = centred_by_class(X, index, 2)
>>> means.ravel(), deviations[1].ravel()
(array([ 1., 13.]), array([-3.,  3.]))
"""

from typing import NamedTuple

import numpy as np

from mlref.inputs import Columns, Floats, Indices, check_width
from mlref.numerics import rank
from mlref.numerics.factors import centred, column_norms, gram_whitener, r_factor


def centred_by_class(X: Floats, index: Indices, K: int) -> tuple[Floats, list[Floats]]:
    """The mean of each of the `K` classes, and its rows less that mean."""
    parts = [centred(X.compress(index == k, axis=0), in_place=True) for k in range(K)]
    return np.array([mean for mean, _ in parts]), [deviations for _, deviations in parts]


class Scatter(NamedTuple):
    """The rows of `X` that share one covariance, as `deviations` from their classes' `means`."""

    X: Floats
    columns: Columns
    means: Floats
    deviations: list[Floats]
    shrinkage: float
    within: str
    """The words that name these classes in an error."""

    def sum_of_products(self) -> Floats:
        """The sum of each deviation's outer product with itself, unless there are too few."""
        n, d = sum(map(len, self.deviations)), self.columns.count
        freedom = n - len(self.means)
        short = not self.shrinkage and freedom < d
        if freedom < 1 or (short and freedom < rank.count_independent(self.X)):
            raise ValueError(
                f"The covariance {self.within} is singular: {n} row(s) about {len(self.means)} "
                f"mean(s) are too few for {d} column(s). Use more rows, fewer columns, or "
                "shrinkage > 0 (which still needs two rows in a class)."
            )
        check_width(d, "A covariance")
        total = self.deviations[0].T @ self.deviations[0]
        for block in self.deviations[1:]:
            total += block.T @ block
        return total

    def whiten(self, covariance: Floats, divisor: int) -> tuple[Floats, float]:
        """The whitener and the log-determinant of `covariance`, the shrunk sum over `divisor`."""
        n, size = sum(map(len, self.deviations)), np.abs(self.means).max(axis=0)
        errors = rank.rounding_error(size, np.sqrt(divisor * covariance.diagonal()), n)
        W = gram_whitener(covariance)
        if W is not None and errors**2 @ np.vecdot(W, W) < divisor:
            return W, -2 * np.log(W.diagonal()).sum()
        kept = self._informative_columns()
        W = np.zeros((self.columns.count, len(kept)))
        W[kept] = divisor**0.5 * np.linalg.inv(self._factor(kept, size, n))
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
        R = r_factor(np.vstack([r_factor(block) for block in self.deviations]))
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
