"""A loss is ``(model, X, y) -> one value a row``, and lower is better."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlref import inputs
from mlref.evaluation.declarations import declare_loss
from mlref.evaluation.learners import classes_of, labels_of
from mlref.inputs import Floats, Labels, RowError, listed, shown
from mlref.models.classifier import Classifier, bayes_rule
from mlref.report.text import Text


@declare_loss(name="squared error", kind="positive", classifies=False)
def squared_error(model: Any, X: Any, y: Any) -> Floats:
    """``(y - prediction)**2`` for each row.

    Returns
    -------
    array
        One value a row.

    Examples
    --------
    >>> import mlref
    >>> line = mlref.fit_least_squares([0, 1, 2], [0, 2, 4])
    >>> mlref.squared_error(line, [3, 4], [7, 5]).round(6)
    array([1., 9.])
    """
    predictions = inputs.as_target(model.predict(X), None, "The model's prediction")
    return (inputs.as_target(_paired(X, y), len(predictions)) - predictions) ** 2


@declare_loss(name="error rate", kind="0/1", classifies=True)
def zero_one(model: Any, X: Any, y: Any) -> Floats:
    """1 for each row that is given the wrong label, and 0 otherwise. Its mean is the error rate.

    Returns
    -------
    array
        One value a row.

    Examples
    --------
    >>> import mlref
    >>> rule = mlref.LinearClassifier(0.0, [1.0], classes=["no", "yes"])
    >>> mlref.zero_one(rule, [-1, 1, 2], ["no", "no", "yes"])
    array([0., 1., 0.])
    """
    predictions, y = _answers(model, X, y)
    return (predictions != y).astype(np.float64)


@declare_loss(name="log loss", kind="positive", classifies=True)
def log_loss(model: Any, X: Any, y: Any) -> Floats:
    """Minus the natural logarithm of the probability that the model gives each row's label.

    Nothing is clipped. A sure and wrong answer costs what it should, and an impossible one is
    infinite.

    Returns
    -------
    array
        One value a row.

    Examples
    --------
    >>> import mlref
    >>> rule = mlref.LinearClassifier(0.0, [1.0])
    >>> mlref.log_loss(rule, [0, 1000, 1000], [1, 1, 0]).round(3).tolist()
    [0.693, 0.0, 1000.0]
    """
    logs, classes = log_probabilities(model, X, "log_loss")
    losses = 0.0 - logs[_matches(_labels(X, y, len(logs)), classes)]
    if not isinstance(model, Classifier) and np.isinf(losses).any():
        inputs.warn(
            "The model gives some row's label a probability of exactly 0, so its log loss is "
            "infinite. Smooth or calibrate its probabilities, or compare by zero_one."
        )
    return losses


@declare_loss(name="ranking error (1 − AUC)", kind="bounded", bound=1, classifies=True)
def ranking_error(model: Any, X: Any, y: Any) -> Floats:
    r"""A two-class loss whose mean is 1 − AUC: the share of pairs that are ranked the wrong way.

    Take one row of each class. The pair is ranked wrongly if the negative has the higher score, and
    half wrongly if they tie. The share :math:`\theta` of such pairs is 1 less the area under the
    ROC curve. It depends neither on a threshold nor on how rare a class is.

    It belongs to pairs, and a loss needs one value a row:

    1. Let :math:`p_i` be the share of the other class that row :math:`i` is ranked wrongly against.
       Averaging it over either class counts each pair once, and so gives :math:`\theta`.
    2. Row :math:`i` is one of :math:`n_c` in its class. So to first order, it moves the estimate by
       :math:`(p_i - \theta) / n_c`.
    3. A row moves a mean over all :math:`n` rows by :math:`1/n` of its deviation. So give it

       .. math:: \ell_i = \theta + \frac{n}{n_c}\, (p_i - \theta) .

       These have the mean :math:`\theta`. The variance of that mean is DeLong's if each fold holds
       many rows of both classes.

    One row's value means nothing alone, and may be negative. Each fold needs both classes.

    Returns
    -------
    array
        One value a row.

    References
    ----------
    DeLong, E. R., D. M. DeLong and D. L. Clarke-Pearson (1988), "Comparing the areas under two or
    more correlated receiver operating characteristic curves", *Biometrics* 44, 837–845.

    Examples
    --------
    The mean, against counting the pairs:

    >>> import mlref
    >>> x, y = [1, 2, 3, 3, 4, 5, 6], [0, 0, 0, 1, 1, 0, 1]
    >>> print(f"{mlref.ranking_error(mlref.LinearClassifier(0, [1]), x, y).mean():.6f}")
    0.208333
    >>> wrong = [(a > b) + (a == b) / 2 for a in (1, 2, 3, 5) for b in (3, 4, 6)]
    >>> print(f"{sum(wrong) / len(wrong):.6f}")
    0.208333
    """
    scores, classes = _ranking_scores(model, X)
    positive = _matches(_labels(X, y, len(scores)), classes)[:, 1]
    if positive.all() or not positive.any():
        raise ValueError(
            "ranking_error compares rows of the two classes, but these rows are all of class "
            f"{shown(classes[int(positive[0])])}. Use fewer folds, so that each holds both."
        )
    p = np.empty(len(scores))
    p[positive] = _share_above(scores[~positive], scores[positive])
    p[~positive] = 1 - _share_above(scores[positive], scores[~positive])
    theta, class_shares = (
        p[positive].mean(),
        np.where(positive, positive.mean(), (~positive).mean()),
    )
    return theta + (p - theta) / class_shares


ranking_error.compares_rows = True  # type: ignore[attr-defined]


def _share_above(others: Floats, scores: Floats) -> Floats:
    """For each score, the share of the `others` that are higher. A tie counts a half."""
    others = np.sort(others)
    below = np.searchsorted(others, scores, "left") + np.searchsorted(others, scores, "right")
    return 1 - below / (2 * len(others))


def misclassification_cost(
    *, false_positive: float, false_negative: float, positive: Any = None
) -> "Cost":
    r"""A two-class loss that charges each kind of mistake its own price.

    It scores the labels that a model predicts, and most models predict the likelier class. That is
    the cheapest choice only when the two costs are equal:

    1. Let a row be positive with the probability :math:`p`, and write :math:`a` for the cost of a
       false positive and :math:`b` for that of a false negative.
    2. Calling it positive costs :math:`a(1 - p)` on average. Calling it negative costs :math:`bp`.
    3. The first is the smaller when :math:`p` exceeds the *Bayes threshold*

       .. math:: t = \frac{a}{a + b} .

    So score ``with_threshold(learner, cost.threshold)``, and not the learner itself.

    Parameters
    ----------
    false_positive
        The cost of calling a negative row positive.
    false_negative
        The cost of calling a positive row negative.
    positive
        The positive label. By default it is the later of the two in sorted order: 1, True or
        ``"spam"``. If ``y`` is an ordered categorical that disagrees with that, you must say.

    Returns
    -------
    :class:`Cost`
        A loss, with its ``threshold``.

    Examples
    --------
    >>> import mlref
    >>> cost = mlref.misclassification_cost(false_positive=10, false_negative=1)
    >>> rule = mlref.LinearClassifier(0.0, [1.0], classes=["ham", "spam"])
    >>> cost(rule, [1, -1, 1], ["ham", "spam", "spam"])
    array([10.,  1.,  0.])

    The threshold, against a search for the least probability at which to say "spam":

    >>> print(f"{cost.threshold:.3f}", min(k for k in range(1001) if 10 * (1000 - k) < k) / 1000)
    0.909 0.91
    """
    return Cost(
        inputs.as_non_negative(false_positive, "false_positive"),
        inputs.as_non_negative(false_negative, "false_negative"),
        positive,
    )


@dataclass(frozen=True)
class Cost:
    """The loss that :func:`misclassification_cost` returns.

    Attributes
    ----------
    false_positive, false_negative, positive
        As they were given.

    Examples
    --------
    >>> import mlref
    >>> cost = mlref.misclassification_cost(false_positive=1, false_negative=9)
    >>> cost.threshold, cost.name
    (0.1, 'cost (1 a false positive, 9 a false negative)')
    """

    false_positive: float
    false_negative: float
    positive: Any = None
    kind = "bounded"
    classifies = True

    @property
    def name(self) -> str:
        """What tables call it."""
        template = "cost ({a:g} a false positive, {b:g} a false negative)"
        return Text(template, a=self.false_positive, b=self.false_negative)

    @property
    def bound(self) -> float:
        """The most that one row can cost."""
        return max(self.false_positive, self.false_negative)

    @property
    def threshold(self) -> float:
        """The probability above which it is cheaper to call a row positive."""
        if not self.bound:
            raise ValueError("Both mistakes cost 0, so no threshold is better than another.")
        return self.false_positive / (self.false_positive + self.false_negative)

    def __call__(self, model: Any, X: Any, y: Any) -> Floats:
        predictions, labels = _answers(model, X, y)
        wrong, classes = (predictions != labels).astype(np.float64), labels_of(model)
        if classes is None:
            classes = np.unique(predictions)
        if len(classes) == 1 or labels_of(model) is None:  # its rows may have held one class only
            classes = np.union1d(classes, labels)
        if not wrong.any():
            return wrong
        inputs.check_two_classes(classes, "misclassification_cost", "Write a loss of your own.")
        is_positive = _matches(labels, classes)[:, inputs.positive_class(classes, y, self.positive)]
        return wrong * np.where(is_positive, self.false_negative, self.false_positive)


def log_probabilities(model: Any, X: Any, purpose: str) -> tuple[Floats, Labels]:
    """Each row's log-probability of each class, and the classes."""
    if isinstance(model, Classifier):
        return model.predict_log_proba(X), model.classes
    with np.errstate(divide="ignore"):
        if hasattr(model, "predict_log_proba"):
            logs = np.asarray(model.predict_log_proba(X), dtype=np.float64)
        elif hasattr(model, "predict_proba"):
            logs = np.log(np.asarray(model.predict_proba(X), dtype=np.float64))
        else:
            raise ValueError(
                f"{purpose} needs probabilities, and a {type(model).__name__} has no "
                "predict_proba. Use zero_one for labels, or squared_error for numbers."
            )
    classes = classes_of(model)
    if logs.shape[1:] != classes.shape:
        raise ValueError(
            f"predict_proba must give one column for each of the {len(classes)} classes, but gave "
            f"shape {logs.shape}."
        )
    if logs.min() < -10 and hasattr(model, "decision_function"):
        return _from_scores(np.asarray(model.decision_function(X), dtype=np.float64), logs), classes
    return logs, classes


def _from_scores(scores: Floats, logs: Floats) -> Floats:
    """A probability near 0 may have lost its digits. If the scores are its log-odds, use those."""
    if scores.ndim == 1:
        scores = np.column_stack([np.zeros_like(scores), scores])
    if scores.shape == logs.shape:
        exact = bayes_rule(scores)
        if np.abs(np.exp(exact) - np.exp(logs)).max() < 4 * np.finfo(np.float32).eps:
            return exact
    return logs


def _ranking_scores(model: Any, X: Any) -> tuple[Floats, Labels]:
    """Scores that rise with the second class. Probabilities would tie where they round to 1."""
    classes = classes_of(model)
    inputs.check_two_classes(classes, "ranking_error", "Merge some, or use log_loss.")
    if hasattr(model, "decision_function") and not hasattr(model, "predict_proba"):
        return inputs.as_target(model.decision_function(X), None, "The model's score"), classes
    logs, _ = log_probabilities(model, X, "ranking_error")
    return logs[:, 1] - logs[:, 0], classes


def _paired(X: Any, y: Any) -> Any:
    inputs.check_aligned(inputs.row_labels(X), y, "y")
    return y


def _labels(X: Any, y: Any, n: int) -> Labels:
    return inputs.as_row_labels(y, n, inputs.row_labels(X), "y")


def _answers(model: Any, X: Any, y: Any) -> tuple[Labels, Labels]:
    """The model's labels and the true ones, in one coding."""
    predictions = inputs.as_labels(model.predict(X), None, "The model's prediction")
    y = _labels(X, y, len(predictions))
    inputs.check_coding(predictions, y, labels_of(model))
    return predictions, y


def _matches(y: Labels, classes: Labels) -> Labels:
    """True where a row has a class: exactly once a row."""
    matches = y[:, None] == classes
    if not (known := matches.any(axis=1)).all():
        row = int(known.argmin())
        raise RowError(
            f"y has the label {shown(y[row])} in ",
            row,
            f", but the model knows only {listed(classes)}. Fit it on rows of every class.",
        )
    return matches
