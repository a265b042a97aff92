"""The baseline that any model must beat: the best one that ignores the features."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlref import inputs
from mlref.evaluation.declarations import Loss, declaration, row_losses
from mlref.evaluation.losses import Cost, log_loss, ranking_error, squared_error, zero_one
from mlref.frozen import Frozen
from mlref.inputs import Floats, Labels, NotRecorded


@dataclass(frozen=True, eq=False, repr=False)
class Constant(Frozen):
    """A model that says the same of every row.

    Attributes
    ----------
    value
        Its prediction.
    classes, probabilities
        The sorted labels, and the probability that it gives each. None for a regression.

    Examples
    --------
    >>> import mlref
    >>> model = mlref.fit_constant([1, 2, 3, 4], ["a", "b", "b", "b"], loss=mlref.log_loss)
    >>> model, model.predict_proba([9])
    (Constant(value='b'), array([[0.25, 0.75]]))
    """

    value: Any
    classes: Labels | None = None
    probabilities: Floats | None = None
    _shown = ("value",)

    @property
    def classes_(self) -> Labels | None:
        """``classes``, under scikit-learn's name."""
        return self.classes

    def predict(self, X: Any) -> Labels:
        """``value``, for each row."""
        return np.full(_count_rows(X), self.value)

    def predict_proba(self, X: Any) -> Floats:
        """``probabilities``, for each row."""
        if self.probabilities is None:
            raise NotRecorded("This constant is a number. Fit it under a classification loss.")
        return np.tile(self.probabilities, (_count_rows(X), 1))

    def predict_log_proba(self, X: Any) -> Floats:
        """Their logarithms."""
        return np.log(self.predict_proba(X))

    def log_odds(self, X: Any) -> Floats:
        """The log-odds of the second of two classes. With more classes, one score for each."""
        logs = self.predict_log_proba(X)
        return logs[:, 1] - logs[:, 0] if logs.shape[1] == 2 else logs

    decision_function = log_odds


def _count_rows(X: Any) -> int:
    return X.shape[0] if hasattr(X, "shape") else len(X)


def fit_constant(X: Any, y: Any, *, loss: Loss) -> Constant:
    r"""The constant with the least training loss: the mean, the cheapest class, or class shares.

    A score means little until it is set beside this one. Let class :math:`k` have the share
    :math:`f_k` of the rows.

    - **Squared error.** The derivative of :math:`\sum_i (y_i - c)^2` is zero at the mean.
    - **Error rate.** Always saying :math:`k` is wrong on the share :math:`1 - f_k`, so the most
      common class is best. Under costs, compare what each of the two answers would cost.
    - **Log loss.** Giving the classes the probabilities :math:`q_k` costs
      :math:`-\sum_k f_k \log q_k`. As :math:`\log t \le t - 1`, that exceeds the cost of
      :math:`q = f` by :math:`-\sum_k f_k \log (q_k / f_k) \ge \sum_k (f_k - q_k) = 0`.

    For a loss of your own, it searches the labels, the numbers within the range of `y`, and the
    probabilities. That finds the minimum of a convex loss, to about six digits.

    Parameters
    ----------
    X, y
        The data. `X` reaches only the loss.
    loss
        As in :func:`cross_validate`. As a learner, this is ``partial(fit_constant, loss=loss)``.

    Returns
    -------
    :class:`Constant`
        With ``predict``, and for classes ``predict_proba``.

    Examples
    --------
    The formula, against the search that a loss of your own gets:

    >>> import mlref
    >>> x, y = [0, 0, 0, 0], [1.5, 2.0, 3.0, 9.5]
    >>> mlref.fit_constant(x, y, loss=mlref.squared_error)
    Constant(value=4)
    >>> mlref.fit_constant(x, y, loss=lambda model, X, y: (y - model.predict(X)) ** 2)
    Constant(value=4)

    If a miss costs nine false alarms, it is cheapest to raise the alarm every time:

    >>> cost = mlref.misclassification_cost(false_positive=1, false_negative=9)
    >>> mlref.fit_constant(x, ["healthy", "healthy", "healthy", "ill"], loss=cost)
    Constant(value='ill')
    """
    as_given, (X, y) = y, inputs.as_data(X, y)
    if loss is squared_error:
        return Constant(float(inputs.as_target(y, None).mean()))
    best, declared = Constant(None), declaration(loss, y)
    if declared.classifies:
        classes, counts = np.unique(y, return_counts=True)
        best = Constant(classes.tolist()[counts.argmax()], classes, counts / len(y))
    if loss in (zero_one, log_loss, ranking_error):
        return best
    if isinstance(loss, Cost):
        answers = [replace(best, value=label) for label in classes.tolist()]
        return min(answers, key=lambda model: loss(model, X, as_given).mean())

    def mean_loss(model: Constant) -> float:
        try:
            with inputs.collected_warnings(), np.errstate(all="ignore"):
                return row_losses(loss, model, X, y).mean()
        except (ValueError, LookupError, TypeError):  # such as a number where it wants a label
            return np.inf

    if y.dtype.kind in "biuf" and not (declared.kind and declared.classifies):
        best = _best_number(best, y.astype(np.float64), mean_loss)
    if declared.classifies:
        best = _first_best([best, *(replace(best, value=c) for c in classes.tolist())], mean_loss)
        best = _best_probabilities(best, mean_loss)
    row_losses(loss, best, X, y)  # if every candidate failed, this shows why
    return best


Objective = Callable[[Constant], float]


def _first_best(models: list[Constant], mean_loss: Objective) -> Constant:
    """The first that is least, to within rounding error."""
    losses = np.array([mean_loss(model) for model in models])
    return models[np.argmax(losses <= losses.min() + 1e-12 * abs(np.nan_to_num(losses.min())))]


def _least(f: Callable[[float], float], low: float, high: float) -> float:
    """A convex function has no minimum beyond the worse of two inner points."""
    for _ in range(50):
        left, right = (2 * low + high) / 3, (low + 2 * high) / 3
        low, high = (low, right) if f(left) < f(right) else (left, high)
    return low


def _best_number(start: Constant, y: Floats, mean_loss: Objective) -> Constant:
    found = _least(lambda value: mean_loss(replace(start, value=value)), y.min(), y.max())
    numbers = [replace(start, value=float(value)) for value in (y.mean(), np.median(y), found)]
    return _first_best([start] * (start.value is not None) + numbers, mean_loss)


def _best_probabilities(model: Constant, mean_loss: Objective) -> Constant:
    """Scale each class's odds in turn, until that gains nothing."""
    K = len(np.asarray(model.probabilities))
    if all(mean_loss(_tilted(model, 0, by)) == mean_loss(model) for by in (-9, -1, 1, 9)):
        return model
    for _ in range(50):
        before = model
        for k in range(K):
            model = _best_tilt(model, k, mean_loss)
        if model is before:
            break
    return model


def _best_tilt(model: Constant, k: int, mean_loss: Objective) -> Constant:
    by = _least(lambda by: mean_loss(_tilted(model, k, by)), -12, 12)
    return _first_best([model, _tilted(model, k, by)], mean_loss)


def _tilted(model: Constant, k: int, by: float) -> Constant:
    probabilities = np.array(model.probabilities)
    probabilities[k] *= np.exp(by)
    return replace(model, probabilities=probabilities / probabilities.sum())
