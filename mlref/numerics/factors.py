r"""One factor serves every model: the triangular :math:`R` with :math:`R^\top R = A^\top A`.

It turns each thing that a formula asks of :math:`A^\top A` into something safe to compute.

- :math:`\|Ab\| = \|Rb\|` for every :math:`b`. So the few rows of :math:`R` can stand in for the
  many rows of :math:`A` in any sum of squares.
- :math:`W = R^{-1}` has :math:`WW^\top = (A^\top A)^{-1}`. We call it the *whitener*.
- :math:`Q = AW` has :math:`Q^\top Q = I`: its columns are orthonormal.

There are two routes to it. Reflections (QR) never form :math:`A^\top A`, and their error in each
column is small against *that* column, so units do not matter. Cholesky's method starts from
:math:`A^\top A`. It is several times quicker, but that matrix has the square of :math:`A`'s
condition number, which doubles the digits lost. So it is used only when few are lost.

>>> A = np.array([[1.0, 1.0], [1e-9, 0.0], [0.0, 1e-9]])
>>> A.T @ A  # rounding has made it singular
array([[1., 1.],
       [1., 1.]])
>>> gram_whitener(A.T @ A) is None
True
>>> print(f"{abs(r_factor(A)[1, 1]):.4e} {2**0.5 * 1e-9:.4e}")
1.4142e-09 1.4142e-09
"""

import numpy as np

from mlref.inputs import Floats

BLOCK_ROWS = 2048
"""Tall matrices are worked in blocks of about this many rows, which stay in the cache."""

CACHED = 100_000
"""Many small matrices are worked as one stack of up to this many entries, for the same reason."""

SMALL = 10_000
"""Up to this many entries, reflections are as quick as Cholesky's method."""

MAX_INFLATION = 1e5
"""The largest variance inflation factor for which Cholesky's method still gives about 11 digits."""


_ONES = np.ones(BLOCK_ROWS)


def column_sums(A: Floats) -> Floats:
    """As a product with ones, which is several times quicker than ``sum``."""
    return (_ONES[: len(A)] if len(A) <= BLOCK_ROWS else np.ones(len(A))).dot(A)


def centred(X: Floats, *, in_place: bool = False) -> tuple[Floats, Floats]:
    """The column means, and ``X`` less them.

    Subtracting one row first removes a large offset exactly, and leaves a constant column at
    exactly zero.
    """
    first = X[0].copy()
    deviations = np.subtract(X, first, out=X if in_place else None)
    shift = column_sums(deviations) / float(len(X))
    deviations -= shift
    return first + shift, deviations


def typical_row(X: Floats) -> Floats:
    """The column medians of a few rows: an origin that, unlike the mean, no outlier can move."""
    few = X[:: 1 + len(X) // 64]
    return np.sort(few, axis=0)[len(few) // 2]


def with_intercept(X: Floats, origin: Floats | float = 0.0) -> Floats:
    """A column of ones, then ``X - origin``. It is stored by columns, for quicker products."""
    Z = np.empty((len(X), X.shape[1] + 1), order="F")
    Z[:, 0] = 1
    for rows in row_blocks(X):
        Z[rows, 1:] = X[rows] - origin
    return Z


def column_norms(A: Floats) -> Floats:
    """The length of each column."""
    return np.sqrt(np.einsum("ij,ij->j", A, A))


def row_blocks(A: Floats) -> list[slice]:
    """Cut the rows into blocks, each much taller than wide unless there is only one."""
    n, d = A.shape
    if (count := n // max(BLOCK_ROWS, 8 * d)) < 2:
        return [slice(n)]
    return [slice(k * n // count, (k + 1) * n // count) for k in range(count)]


def r_factor(A: Floats, *, quick: bool = False) -> Floats:
    """R, by reflections. If 11 digits will do, `quick` allows Cholesky's method."""
    if quick and A.size > SMALL and gram_whitener(gram := A.T @ A) is not None:
        return np.linalg.cholesky(gram).T
    if len(blocks := row_blocks(A)) > 1:  # each block's factor stands in for its rows
        return r_factor(np.vstack([r_factor(A[rows]) for rows in blocks]))
    packed, columns = np.linalg.qr(A, mode="raw")[0].T[: A.shape[1]], np.arange(A.shape[1])
    return np.where(columns[: len(packed), None] <= columns, packed, 0.0)


def gram_whitener(gram: Floats) -> Floats | None:
    """W by Cholesky's method, from ``A.T @ A``; or None if only reflections can be trusted."""
    try:
        W = np.linalg.inv(np.linalg.cholesky(gram).T)
    except np.linalg.LinAlgError:
        return None
    return W if _keeps_digits(gram, np.vecdot(W, W)) else None


def gram_inverse(gram: Floats) -> Floats | None:
    """The inverse of ``A.T @ A`` itself, on the same terms."""
    try:
        inverse = np.linalg.inv(gram)
    except np.linalg.LinAlgError:
        return None
    return inverse if _keeps_digits(gram, inverse.diagonal()) else None


def _keeps_digits(gram: Floats, inverse_diagonal: Floats) -> bool:
    """Are the variance inflation factors small? None is below 1, unless rounding spoilt it."""
    inflations = (gram.diagonal() * inverse_diagonal).tolist()
    return all(0.5 < one < MAX_INFLATION for one in inflations)


def orthonormal(A: Floats) -> tuple[Floats, Floats]:
    """Q and R, for a caller that has no more use for `A`.

    A first whitening leaves the columns orthonormal to 11 digits or more. A second gains the rest.
    """
    if (W := gram_whitener(A.T @ A)) is None:
        return np.linalg.qr(A)
    _multiply(A, W)
    if np.abs((gram := A.T @ A) - np.eye(len(W))).max() < 1e-14:
        return A, np.linalg.inv(W)
    R = np.linalg.cholesky(gram).T
    _multiply(A, np.linalg.inv(R))
    return A, R @ np.linalg.inv(W)


def _multiply(A: Floats, W: Floats) -> None:
    """``A @ W``, in the place of an `A` that is stored by columns."""
    for rows in row_blocks(A):
        A.T[:, rows] = W.T @ A.T[:, rows]
