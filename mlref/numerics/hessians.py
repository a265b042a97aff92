r"""The inverse of a Hessian :math:`H = \sum_i c_i z_i z_i^\top + \lambda D`, times a gradient.

Forming :math:`H` from :math:`d` columns costs about :math:`d` times as much as the product
:math:`Hv = \sum_i c_i (z_i^\top v) z_i + \lambda D v`, which needs no matrix. So a large fit keeps
the inverse of an earlier Hessian :math:`H_0`, for as long as no curvature :math:`c_i` has changed
by more than a quarter.

1. For any :math:`u`, no term of
   :math:`u^\top H u = \sum_i c_i (z_i^\top u)^2 + \lambda u^\top D u` has changed by more than a
   quarter. So the eigenvalues of :math:`H_0^{-1} H` lie between 3/4 and 5/4.
2. Given a guess :math:`v` at :math:`H^{-1} g`, add :math:`H_0^{-1} (g - Hv)`. That multiplies its
   error :math:`e` by :math:`I - H_0^{-1} H`. Measured by :math:`\sqrt{e^\top H_0 e}`, the error
   shrinks to a quarter or less. A few rounds give Newton's step, with no new Hessian.

>>> Z, g = np.random.default_rng(0).normal(size=(20_000, 30)), np.ones(30)
>>> hessian, c = Hessian(Z, penalties=np.zeros(30)), np.linspace(1, 1.2, 20_000)
>>> _ = hessian.solve(np.ones(20_000), g)
>>> np.allclose((Z.T * c) @ Z @ hessian.solve(c, g), g, rtol=1e-6)
True
"""

from itertools import combinations

import numpy as np

from mlref.inputs import Floats
from mlref.numerics.factors import MAX_INFLATION, gram_inverse, gram_whitener, r_factor, row_blocks
from mlref.numerics.newton import not_converged

FLAT = 1e-150
"""A direction is flat if the square root of its curvature is below this."""

NARROW = 64
"""Past this many columns, it pays to write the Hessian as a matrix times its own transpose."""

KEPT_FROM = 10_000, 24
"""From so many rows and columns on, it pays to keep an inverse."""


class Hessian:
    """``H = Z.T @ diag(curvatures) @ Z + diag(penalties)``, for curvatures that change."""

    def __init__(self, Z: Floats, penalties: Floats) -> None:
        self.Z, self.penalties = Z, penalties
        self._first, *self._others = row_blocks(Z)
        self._is_large = len(Z) >= KEPT_FROM[0] and Z.shape[1] >= KEPT_FROM[1]
        self._kept: tuple[Floats, Floats] | None = None

    def whitener(self, curvatures: Floats) -> Floats:
        """W with ``W @ W.T == inv(H)``."""
        if (W := gram_whitener(self._matrix(curvatures))) is not None:
            return W
        weighted = np.sqrt(curvatures)[:, None] * self.Z
        R = r_factor(np.vstack([np.diag(np.sqrt(self.penalties)), r_factor(weighted)]))
        if np.abs(R.diagonal()).min() < FLAT:
            raise not_converged("the loss became flat to rounding error in one direction")
        return np.linalg.inv(R)

    def solve(self, curvatures: Floats, g: Floats) -> Floats:
        """The inverse of H times `g`."""
        if self._kept:
            earlier, inverse_0 = self._kept
            if (np.abs(curvatures - earlier) <= earlier / 4).all():
                return self._refined(inverse_0, curvatures, g)
        H = self._matrix(curvatures)
        if not self._is_large and self._is_safe(H):  # no inverse to check, and none to keep
            return np.linalg.solve(H, g)
        if (inverse := gram_inverse(H)) is None:  # forming H lost too many digits
            W = self.whitener(curvatures)
            return W @ (g @ W)
        if self._is_large:
            self._kept = curvatures, inverse
        return inverse.dot(g)

    def _matrix(self, curvatures: Floats) -> Floats:
        H = _weighted_gram(self.Z[self._first], curvatures[self._first])
        for rows in self._others:
            H += _weighted_gram(self.Z[rows], curvatures[rows])
        H.flat[:: len(H) + 1] += self.penalties  # its diagonal
        return H

    def _is_safe(self, H: Floats) -> bool:
        """Does the penalty alone keep every variance inflation factor small?

        With the intercept eliminated, H is at least λI, so no factor exceeds 1 + trace(H) / λ.
        """
        diagonal = H.diagonal().tolist()
        return diagonal[0] > FLAT**2 and sum(diagonal) < MAX_INFLATION * self.penalties.item(-1)

    def _refined(self, inverse: Floats, curvatures: Floats, g: Floats) -> Floats:
        """Step 2 above, until a round changes the answer by under a millionth, in that measure."""
        v = inverse @ g
        for _ in range(10):  # a quarter to the tenth power is a millionth
            left = g - (curvatures * (self.Z @ v)) @ self.Z - self.penalties * v
            v += (correction := inverse @ left)
            if correction @ left <= 1e-12 * (v @ g):
                break
        return v


def _weighted_gram(Z: Floats, weights: Floats) -> Floats:
    if Z.shape[1] <= NARROW:
        return (Z.T * weights) @ Z
    rooted = Z.T * np.sqrt(weights)
    return rooted @ rooted.T


def softmax_solve(Z: Floats, P: Floats, penalties: Floats, g: Floats) -> Floats:
    """The inverse of softmax regression's Hessian times `g`, which has one column a class.

    A row's ``diag(p) - outer(p, p)`` is the sum over the pairs of classes of ``p[k] * p[l]`` times
    the outer product of ``e[k] - e[l]``, and so needs no subtraction. Adding one vector to every
    class changes no probability, so the answer is sought among those that add up to zero.
    """
    (n, K), d = P.shape, Z.shape[1]
    W = Hessian(Z, penalties).whitener(np.full(n, 1 / n))  # takes out the columns' units
    white, H = Z @ W, np.zeros((K, K, d, d))
    for k, m in combinations(range(K), 2):
        pair = (white.T * (P[:, k] * P[:, m] / n)) @ white
        H[[k, m, k, m], [k, m, m, k]] += [pair, pair, -pair, -pair]
    H[range(K), range(K)] += (W.T * penalties) @ W
    C = np.linalg.qr(np.ones((K, 1)), mode="complete").Q[:, 1:]
    H = np.einsum("ka,kmij,mb->iajb", C, H, C, optimize=True).reshape(d * (K - 1), -1)
    try:
        return W @ np.linalg.solve(H, (W.T @ g @ C).ravel()).reshape(d, -1) @ C.T
    except np.linalg.LinAlgError:
        raise not_converged("the loss became flat to rounding error in one direction") from None
