r"""Fit one linear model to many small data sets at once.

A small fit spends its time calling NumPy, and not on arithmetic. But NumPy's linear algebra takes a
*stack* of matrices in one call. So each learner's formula is written once more, with an axis in
front that counts the data sets.

These formulas detect trouble, but do not mend it. A data set that is in doubt goes to the learner
itself, which fits it or says why it cannot.

>>> import mlref
>>> samples = [mlref.SineCurve(degree=3).sample(20, rng=k) for k in range(3)]
>>> stacked = [model.coef for model in fit_each(mlref.fit_least_squares, samples)]
>>> np.allclose(stacked, [mlref.fit_least_squares(X, y).coef for X, y in samples])
True
"""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby, islice
from typing import Any

import numpy as np

from mlref import numerics
from mlref.inputs import Columns, Floats
from mlref.models.gda import fit_gda
from mlref.models.least_squares import fit_least_squares, fit_ridge
from mlref.models.linear import LinearClassifier, LinearModel
from mlref.models.logistic import fit_logistic
from mlref.numerics.factors import CACHED, MAX_INFLATION
from mlref.numerics.newton import TOLERANCE

Formula = Callable[[Floats, Floats], Floats]
"""Takes Z, of shape (data sets, rows, 1 + columns), whose rows are (1, x); and y, of shape (data
sets, rows). Gives one row (intercept, coef) a data set, or NaN. ``.mT`` transposes each matrix."""

MAX_STEPS = 30


def gda(Z: Floats, y: Floats, *, shrinkage: float = 0.0) -> Floats:
    """The means and the covariance of `fit_gda`, and the rule of `to_linear`."""
    X, members = Z[..., 1:], np.stack([y == 0, y == 1], axis=1).astype(np.float64)
    counts = members.sum(axis=2)
    means = members @ X / counts[..., None]
    deviations = X.mT - means.mT @ members
    covariance = deviations @ deviations.mT / y.shape[1]
    covariance *= 1 - shrinkage + shrinkage * np.eye(X.shape[2])
    precision = np.linalg.inv(covariance)

    coef = np.vecdot(precision, (means[:, 1] - means[:, 0])[:, None])
    intercept = np.log(counts[:, 1] / counts[:, 0]) - np.vecdot(coef, means.sum(axis=1)) / 2
    squares = _diagonals(covariance) + np.sum(means**2, axis=1)  # an offset costs digits too
    is_safe = _is_labelled(y) & _keeps_digits(squares, _diagonals(precision), MAX_INFLATION)
    return np.where(is_safe[:, None], np.column_stack([intercept, coef]), np.nan)


def logistic(Z: Floats, y: Floats, *, l2: float = 0.0) -> Floats:
    """Full Newton steps. The loss is convex, so if they come to rest, it is at its least.

    Here g and H are sums, n times those of `fit_logistic`, which gives the same step. With many
    rows the search starts from GDA's rule, which is then usually close.
    """
    count, n, d = Z.shape
    penalties, flips = n * l2 * (np.arange(d) > 0), 1 - 2 * y
    beta = gda(Z, y)[..., None] if n > 20 * d else np.zeros((count, d, 1))
    s = (Z @ beta)[..., 0]
    for _ in range(MAX_STEPS):
        wrong, right = numerics.probabilities(flips * s)
        g = Z.mT @ (flips * wrong)[..., None] + penalties[:, None] * beta
        H = (Z.mT * (wrong * right)[:, None]) @ Z + np.diag(penalties)
        step = -np.linalg.solve(H, g)
        move = (Z @ step)[..., 0]
        beta, s = beta + step, s + move
        if not (is_moving := np.abs(move).max(axis=1) > TOLERANCE).any():
            break
    # Near separation, H is tiny beside its largest possible value, at which p (1 - p) is 1/4.
    squares = _diagonals(H) if l2 else np.vecdot(Z.mT, Z.mT) / 4
    is_safe = _keeps_digits(squares, _diagonals(np.linalg.inv(H)), MAX_INFLATION)
    return np.where((is_safe & _is_labelled(y) & ~is_moving)[:, None], beta[..., 0], np.nan)


def ridge(Z: Floats, y: Floats, *, l2: float = 0.0) -> Floats:
    """Least squares by QR, with the extra rows of step 3 of `fit_ridge` for the penalty."""
    count, n, d = Z.shape
    rows = np.zeros((count, n + d, d + 1))
    rows[:, :n, :d], rows[:, :n, d] = Z, y - y[:, :1]  # any offset goes straight to the intercept
    rows[:, n:-1, 1:d] = np.sqrt(n * l2) * np.eye(d - 1)
    factor = np.asarray(np.linalg.qr(rows, mode="r"))
    R, z = factor[:, :d, :d], factor[:, :d, d:]
    W = np.linalg.inv(R)
    # Reflections lose half the digits that a Gram matrix does.
    is_safe = _keeps_digits(np.sum(R**2, axis=1), np.sum(W**2, axis=2), MAX_INFLATION**2)
    beta = np.linalg.solve(R, z)[..., 0]
    beta[:, 0] += y[:, 0]
    return np.where(is_safe[:, None], beta, np.nan)


def _diagonals(stack: Floats) -> Floats:
    return stack.diagonal(axis1=1, axis2=2)


def _is_labelled(y: Floats) -> Any:
    return ((y == 0) | (y == 1)).all(axis=1)


def _keeps_digits(squares: Floats, precisions: Floats, limit: float) -> Any:
    """Is each column's variance inflation factor below the `limit`?"""
    inflations = squares * precisions
    return ((inflations > 0.5) & (inflations < limit)).all(axis=1)


FORMULAS: list[tuple[Any, Any, set[str]]] = [
    (fit_gda, gda, {"shrinkage"}),
    (fit_logistic, logistic, {"l2"}),
    (fit_least_squares, ridge, set()),
    (fit_ridge, ridge, {"l2"}),
]
"""Each learner that has a stacked formula, and the options that the formula knows."""


def fit_each(learner: Callable[[Any, Any], Any], samples: Iterable[Any]) -> Iterator[Any]:
    """For each pair ``(X, y)``, a model that predicts as ``learner(X, y)`` does."""
    formula, pairs = _formula_of(learner), iter(samples)
    for X, y in islice(pairs, 1):  # the learner checks its own options
        first = learner(X, y)
        yield first
    for shape, alike in groupby(pairs, _shape_to_stack):
        if formula is None or shape is None:
            yield from (learner(X, y) for X, y in alike)
            continue
        copies = ((X.copy(), y.copy()) for X, y in alike)  # a generator may reuse its arrays
        columns, count = Columns(shape[1]), CACHED // _entries(shape)
        while stack := list(islice(copies, count)):
            for (X, y), beta in zip(stack, _applied(formula, stack), strict=True):
                if beta is None:
                    yield learner(X, y)
                elif isinstance(first, LinearModel):
                    yield LinearModel(beta.item(0), beta[1:], columns)
                else:
                    yield LinearClassifier(beta.item(0), beta[1:])


def _formula_of(learner: Any) -> Formula | None:
    is_bound = type(learner) is partial and not learner.args
    function, options = (learner.func, learner.keywords) if is_bound else (learner, {})
    are_plain = all(isinstance(value, int | float) for value in options.values())
    for known, formula, names in FORMULAS:
        if function is known and names.issuperset(options) and are_plain:
            return partial(formula, **options)
    return None


def _shape_to_stack(sample: Any) -> tuple[int, ...] | None:
    """The shape of X, if these are plain arrays of numbers, and small enough to gain by it."""
    X, y = sample
    if not all(type(part) is np.ndarray and part.dtype.kind in "biuf" for part in (X, y)):
        return None
    if X.ndim != 2 or y.shape != X.shape[:1] or not X.size:
        return None
    return X.shape if 2 * _entries(X.shape) <= CACHED else None


def _entries(shape: tuple[int, ...]) -> int:
    """Those of one data set's Z and of its Hessian."""
    n, columns = shape
    return (n + columns) * (columns + 1)


def _applied(formula: Formula, stack: list[Any]) -> list[Floats | None]:
    """Each data set's intercept and coefficients, or None if the formula does not serve."""
    n, columns = stack[0][0].shape
    Z, y = np.ones((len(stack), 1 + columns, n)).mT, np.empty((len(stack), n))
    for k, sample in enumerate(stack):
        Z[k, :, 1:], y[k] = sample
    try:
        with np.errstate(all="ignore"):
            betas = formula(Z, y)
            squares = np.column_stack([np.vecdot(Z.mT, Z.mT), 1 + np.vecdot(y, y)])
            betas[(np.abs(np.log10(squares)) > 100).any(axis=1)] = np.nan  # in extreme units
    except np.linalg.LinAlgError:
        return [None] * len(stack)
    return [beta if math.isfinite(sum(beta.tolist())) else None for beta in betas]
