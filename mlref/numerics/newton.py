r"""What Newton's method needs to be safe: a step length, a place to stop, and all its digits.

The loss of a row depends on the coefficients only through its score :math:`s`, and its curvature
:math:`p(1 - p)` changes by a factor of at most :math:`e^{|m|}` when the score moves by :math:`m`.

**A short step needs no trial.** Let the Newton step :math:`\delta` move no score by more than 1,
and write :math:`c = \delta^\top H \delta`. Along :math:`\beta + t\delta`, the objective starts with
the slope :math:`-c`, and its curvature is at most :math:`c\, e^t`. Integrating twice, from 0 to 1,
it changes by at most :math:`-c + c\,(e - 2) < -0.28\, c`. So it falls.
With a score for each of several classes, :math:`|m|` is the range of a row's moves.

**A long step** is halved until the objective falls. It may also fall short, because the curvatures
fade as the scores grow, so twice its length is tried first.

Where ``1 - p`` would round to 0, `probabilities` still has it:

>>> p, q = probabilities(np.array([50.0]))
>>> print(f"{1 - p[0]:.4e} {q[0]:.4e} {np.exp(-50):.4e}")
0.0000e+00 1.9287e-22 1.9287e-22
"""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from mlref.inputs import Floats
from mlref.numerics.factors import gram_inverse, gram_whitener, r_factor, row_blocks
from mlref.numerics.rank import EPSILON

MAX_STEPS = 200

TOLERANCE = 1e-6
"""Stop after a step that moves no score by more than this. The error left is about its square."""

SUSPECT_SCORE = 15.0
"""Separation sends scores to infinity, so it is looked for once, when one of them passes this."""


def probabilities(s: Floats) -> tuple[Floats, Floats]:
    """``sigmoid(s)`` and 1 less it, each with all its digits."""
    odds = np.exp(np.minimum(s, 700))
    q = 1 / (1 + odds)
    return odds * q, q


def softplus(s: Floats) -> Floats:
    """``log(1 + exp(s))``, in a form that cannot overflow."""
    return np.log1p(np.exp(-np.abs(s))) + np.maximum(s, 0)


def hessian_whitener(Z: Floats, curvatures: Floats, penalties: Floats) -> Floats:
    """W with ``W @ W.T == inv(H)``, where ``H = Z.T @ diag(curvatures) @ Z + diag(penalties)``."""
    if (W := gram_whitener(_hessian(Z, curvatures, penalties))) is not None:
        return W
    weighted = np.sqrt(curvatures)[:, None] * Z
    return _inverse(r_factor(np.vstack([np.diag(np.sqrt(penalties)), r_factor(weighted)])))


def hessian_solve(Z: Floats, curvatures: Floats, penalties: Floats, g: Floats) -> Floats:
    """The inverse of that H times `g`."""
    if (inverse := gram_inverse(_hessian(Z, curvatures, penalties))) is not None:
        return inverse @ g
    W = hessian_whitener(Z, curvatures, penalties)
    return W @ (g @ W)


def _hessian(Z: Floats, curvatures: Floats, penalties: Floats) -> Floats:
    roots, hessian = np.sqrt(curvatures)[:, None], np.diag(penalties)
    for rows in row_blocks(Z):
        weighted = roots[rows] * Z[rows]
        hessian += weighted.T @ weighted
    return hessian


def softmax_solve(Z: Floats, P: Floats, penalties: Floats, g: Floats) -> Floats:
    """The inverse of softmax regression's Hessian times `g`, which has one column a class.

    A row's ``diag(p) - outer(p, p)`` is the sum over the pairs of classes of ``p[k] * p[l]`` times
    the outer product of ``e[k] - e[l]``, and so needs no subtraction. Adding one vector to every
    class changes no probability, so the answer is sought among those that add up to zero.
    """
    (n, K), d = P.shape, Z.shape[1]
    W = hessian_whitener(Z, np.full(n, 1 / n), penalties)  # takes out the columns' units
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
        raise _not_converged("the loss became flat to rounding error in one direction") from None


def _inverse(R: Floats) -> Floats:
    if np.abs(R.diagonal()).min() < 1e-150:
        raise _not_converged("the loss became flat to rounding error in one direction")
    return np.linalg.inv(R)


def minimise(
    objective: Callable[[Floats, Floats], float],
    newton_step: Callable[[Floats, Floats], Floats],
    Z: Floats,
    beta: Floats,
    check_minimum: Callable[[], None] | None,
) -> tuple[Floats, int]:
    """The minimiser and the number of steps from `beta`, or an error: never an unconverged answer.

    The two functions take the coefficients and their scores, ``Z @ beta``. If the minimum may not
    exist, `check_minimum` must raise when it does not.
    """
    scores, last_change = Z @ beta, np.inf
    for n_iter in range(1, MAX_STEPS + 1):
        if check_minimum and np.abs(scores).max() > SUSPECT_SCORE:
            check_minimum()
            check_minimum = None
        step = newton_step(beta, scores)
        move = Z @ step
        change = (np.abs(move) / (1 + np.abs(scores))).max()
        # On nearly collinear columns the steps end as rounding noise, and then stop shrinking.
        if change < TOLERANCE or last_change <= change < 1e3 * TOLERANCE:
            return beta + step, n_iter
        length = _step_length(objective, beta, scores, step, move)
        beta, scores, last_change = beta + length * step, scores + length * move, change
    raise _not_converged(f"it was still moving after {MAX_STEPS} steps")


def _step_length(
    objective: Callable[[Floats, Floats], float],
    beta: Floats,
    scores: Floats,
    step: Floats,
    move: Floats,
) -> float:
    length, largest = 1.0, (np.abs(move) if move.ndim == 1 else np.ptp(move, axis=1)).max()
    if largest <= 1:
        return length

    def value(length: float) -> float:
        return objective(beta + length * step, scores + length * move)

    if value(2) < (reached := value(1)):
        return 2.0
    bound = objective(beta, scores) * (1 + 16 * EPSILON)
    while length * largest > 1 and reached > bound:
        length /= 2
        reached = value(length)
    return length


def _not_converged(cause: str) -> ValueError:
    return ValueError(
        f"Logistic regression did not converge: {cause}. The classes are all but separated, or "
        "the columns all but collinear. Standardise the columns and use a larger l2."
    )
