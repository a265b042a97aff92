r"""Ridge regression at many penalties, from one factorisation.

Let the centred columns have the SVD :math:`USV^\top`. With the total penalty :math:`\alpha`, the
coefficients are :math:`V \operatorname{diag}(s_k / (s_k^2 + \alpha))\, U^\top y`, so only a
diagonal changes with the penalty. Two things can go wrong:

- An SVD errs by a share of its *largest* singular value. On columns of very different sizes, such
  as raw powers, that can swamp the small ones, unless the penalty swamps them first.
- For a tiny penalty, a residual :math:`e` and its :math:`1 - h` can both be tiny, and a subtraction
  would leave them no digits. So each is built as a sum: its value for least squares, plus the share
  :math:`\alpha / (s_k^2 + \alpha)` of each direction that the penalty gives back.

What still cannot be trusted is returned as NaN, and the caller refits it.

>>> X, y = np.array([[-1.0], [0.0], [1.0]]), np.array([0.0, 3.0, 3.0])
>>> e, slack = residuals_and_slack(X, y, np.array([0.0]), Columns(1))
>>> e.ravel().round(6), (6 * slack).ravel().round(6)
(array([-0.5,  1. , -0.5]), array([1., 4., 1.]))
"""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlref.inputs import Columns, Floats, Indices
from mlref.numerics import factors, rank
from mlref.numerics.coordinates import is_wide, row_space

MAX_CONDITION = 1e6
"""Up to this condition number of the penalised problem, about ten digits survive an SVD."""

LEAST_SLACK = 1e-5
"""1 - h has lost its digits when it is below this share of its largest value among the rows."""


def residuals_and_slack(
    X: Floats, y: Floats, alphas: Floats, columns: Columns
) -> tuple[Floats, Floats]:
    """e and 1 - h, with one row for each row of the data and one column a total penalty."""
    n = len(X)
    if alphas.all():
        X = narrowed(X)
    Q, B = _column_space(X, columns, alphas.min() / (n - 1))
    y = factors.centred(y)[1]
    r, z = Q.shape[1], y @ Q
    residuals, slack = np.zeros((n, len(alphas))), np.zeros((n, len(alphas)))
    if r < n - 1:  # otherwise least squares passes through every row, and both are exactly 0
        residuals += (y - Q @ z)[:, None]
        slack += (1 - 1 / n - np.vecdot(Q, Q))[:, None]

    rotation, s, _ = np.linalg.svd(B, full_matrices=False)
    served = _svd_serves(s, alphas)
    given_back = np.zeros((r, len(alphas)))
    given_back[:, served] = alphas[served] / (s[:, None] ** 2 + alphas[served])
    for rows in factors.row_blocks(Q):
        U = Q[rows] @ rotation
        residuals[rows] += U @ ((z @ rotation)[:, None] * given_back)
        slack[rows] += U**2 @ given_back

    # Without the SVD: the residuals lie in the complement of the columns of B with its extra rows.
    for k in np.flatnonzero(~served & (alphas > 0)):
        extra_rows = np.sqrt(alphas[k]) * np.eye(d := B.shape[1])
        complement = np.linalg.qr(np.vstack([extra_rows, B]), mode="complete").Q[d:, d:]
        U = Q @ complement
        residuals[:, k] += U @ (z @ complement)
        slack[:, k] += np.vecdot(U, U)
    slack[slack <= LEAST_SLACK * slack.max(axis=0)] = np.nan
    return residuals, slack


def with_intercept_and_target(X: Floats, y: Floats) -> Floats:
    """The rows (1, x, y), measured from a typical one."""
    A = np.empty((len(X), X.shape[1] + 2))
    A[:, 0], A[:, -1] = 1, y - factors.typical_row(y)
    np.subtract(X, factors.typical_row(X), out=A[:, 1:-1])
    return A


def training_factors(
    A: Floats, validation: Sequence[Indices], training: Sequence[Any]
) -> Iterator[Floats]:
    """Each fold's factor of its training rows, in stacks. A training set of None is all the rest.

    Small folds share one stack, in which a held-out row is set to zero and so adds no square.
    """
    n, is_all_the_rest = len(A), all(train is None for train in training)
    if is_all_the_rest and len(validation) * A.size <= factors.CACHED:
        stack = np.repeat(A[None], len(validation), axis=0)
        for rows, held_out in zip(stack, validation, strict=True):
            rows[held_out] = 0
        yield np.asarray(np.linalg.qr(stack, mode="r"))
    elif is_all_the_rest and (np.bincount(np.concatenate(validation), minlength=n) == 1).all():
        blocks = [factors.r_factor(A[rows], quick=True) for rows in validation]
        yield from (factor[None] for factor in _without_each(blocks, []))
    else:
        for train, held_out in zip(training, validation, strict=True):
            if train is None:
                train = np.bincount(held_out, minlength=n) == 0
            yield factors.r_factor(A[train], quick=True)[None]


def _without_each(blocks: list[Floats], outside: list[Floats]) -> Iterator[Floats]:
    """Each block left out in turn. Halving spares many folds from costing their number squared."""
    if len(blocks) <= 12:
        for k in range(len(blocks)):
            yield factors.r_factor(np.vstack(outside + blocks[:k] + blocks[k + 1 :]), quick=True)
        return
    first, second = blocks[: len(blocks) // 2], blocks[len(blocks) // 2 :]
    for inner, other in (first, second), (second, first):
        yield from _without_each(inner, [factors.r_factor(np.vstack(outside + other))])


def residual_weights(stack: Floats, l2s: Floats) -> Floats:
    """For each factor of rows (1, x, y), a column (-intercept, -coef, 1) for each penalty.

    A factor's first row is (1, means) times the root of the number of rows, and the rest is the
    centred rows' factor.
    """
    top, R, z = stack[:, :1], stack[:, 1:, 1:-1], stack[:, 1:, -1:]
    means, alphas = top[..., 1:] / top[..., :1], np.rint(top[..., :1] ** 2) * l2s
    U, s, Vt = np.linalg.svd(R, full_matrices=False)
    s[s < 1e-13 * s[:, :1]] = 0  # what is left of a redundant column is rounding
    sizes, s = np.concatenate([s, np.abs(top[:, 0, 1:-1])], axis=1), s[..., None]
    alphas[~_svd_serves(sizes[:, None], alphas)] = np.nan
    coefs = Vt.mT @ (s * (U.mT @ z) / (s**2 + alphas))
    intercepts = means[..., -1:] - means[..., :-1] @ coefs
    return np.concatenate([-intercepts, -coefs, alphas / alphas], axis=1)


def narrowed(X: Floats) -> Floats:
    """Fewer columns than rows, on which any penalised fit predicts these rows as it would on X."""
    return row_space(X)[1] if is_wide(X) else X


def _svd_serves(singular_values: Floats, alphas: Floats) -> NDArray[np.bool_]:
    squares = singular_values**2
    largest = squares.max(axis=-1, keepdims=True, initial=0)
    least = squares.min(axis=-1, keepdims=True, initial=np.inf)
    return (alphas > 0) & (largest / MAX_CONDITION**2 < least + alphas)


def _column_space(X: Floats, columns: Columns, least_l2: float) -> tuple[Floats, Floats]:
    """Q and B whose product is the centred X, with as many columns in Q as X has rank."""
    n, origin = len(X), factors.typical_row(X)
    Q, R = factors.orthonormal(factors.with_intercept(X, origin))
    mean, Q, R = origin + R[0, 1:] / R[0, 0], Q[:, 1:], R[1:, 1:]
    signal, _ = rank.above_rounding(R, mean, n)
    if least_l2 == 0:
        rank.drop_redundant(R, mean, n, columns)
    if signal.shape[1] == len(R) or (least_l2 and not rank.has_clear_rank(R, mean, n, least_l2)):
        return Q, R
    return Q @ signal, signal.T @ R
