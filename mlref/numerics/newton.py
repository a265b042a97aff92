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

import numpy as np

from mlref.inputs import Floats
from mlref.numerics.rank import EPSILON

MAX_STEPS = 200

TOLERANCE = 1e-6
"""Stop after a step that moves no score by more than this. The error left is about its square."""

SUSPECT_SCORE = 15.0
"""Separation sends scores to infinity, so it is looked for once, when one of them passes this."""


def probabilities(s: Floats) -> tuple[Floats, Floats]:
    """``sigmoid(s)`` and 1 less it, each with all its digits."""
    odds = np.exp(np.minimum(s, 700.0))
    q = np.reciprocal(1.0 + odds)
    return odds * q, q


def softplus(s: Floats) -> Floats:
    """``log(1 + exp(s))``, in a form that cannot overflow."""
    return np.log1p(np.exp(-np.abs(s))) + np.maximum(s, 0.0)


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
        if check_minimum and _largest(np.abs(scores)) > SUSPECT_SCORE:
            check_minimum()
            check_minimum = None
        step = newton_step(beta, scores)
        move = Z @ step
        sizes = np.abs(move)
        change = _largest(sizes / (1.0 + np.abs(scores)))
        # On nearly collinear columns the steps end as rounding noise, and then stop shrinking.
        if change < TOLERANCE or last_change <= change < 1e3 * TOLERANCE:
            return beta + step, n_iter
        if (largest := _largest(sizes if move.ndim == 1 else np.ptp(move, axis=1))) > 1:
            length = _step_length(objective, beta, scores, step, move, largest)
            step, move = length * step, length * move
        beta, scores, last_change = beta + step, scores + move, change
    raise not_converged(f"it was still moving after {MAX_STEPS} steps")


def _largest(values: Floats) -> float:
    return values.item(values.argmax())  # on few values, half the time of max


def _step_length(
    objective: Callable[[Floats, Floats], float],
    beta: Floats,
    scores: Floats,
    step: Floats,
    move: Floats,
    largest: float,
) -> float:
    def value(length: float) -> float:
        return objective(beta + length * step, scores + length * move)

    if value(2) < (reached := value(1)):
        return 2.0
    length, bound = 1.0, objective(beta, scores) * (1 + 16 * EPSILON)
    while length * largest > 1 and reached > bound:
        length /= 2
        reached = value(length)
    return length


def not_converged(cause: str) -> ValueError:
    """The one error for a search that failed."""
    return ValueError(
        f"Logistic regression did not converge: {cause}. The classes are all but separated, or "
        "the columns all but collinear. Standardise the columns and use a larger l2."
    )
