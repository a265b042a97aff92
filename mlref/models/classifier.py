"""What every classifier shares: scores become probabilities, and probabilities a label."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from mlref.frozen import Frozen
from mlref.inputs import Floats, Labels


def sigmoid(z: Any) -> Floats:
    r"""The logistic function :math:`\sigma(z) = 1/(1 + e^{-z})`: a probability, from its log-odds.

    Written that way it overflows for very negative :math:`z`. Multiplying above and below by
    :math:`e^z` gives :math:`e^z/(e^z + 1)`, so each sign of :math:`z` has a form that needs only
    :math:`e^{-|z|} \le 1`.

    Returns
    -------
    array
        Of the shape of `z`.

    Examples
    --------
    >>> import mlref
    >>> mlref.sigmoid([-1000, -1, 0, 1, 1000]).round(3)
    array([0.   , 0.269, 0.5  , 0.731, 1.   ])
    """
    z = np.asarray(z, dtype=np.float64)
    return np.exp(np.minimum(z, 0)) / (1 + np.exp(-np.abs(z)))


def bayes_rule(log_joint: Floats) -> Floats:
    """log p(class | x) from log p(x, class), with one row of classes for each x."""
    relative = log_joint - log_joint.max(axis=1, keepdims=True)
    return relative - np.logaddexp.reduce(relative, axis=1, keepdims=True)


class Classifier(Frozen, ABC):
    """A model that scores each class. Only differences between a row's scores matter."""

    classes: Labels

    @abstractmethod
    def _class_scores(self, X: Any) -> Floats: ...

    def predict(self, X: Any) -> Labels:
        """The most probable label for each row. A tie goes to the first class."""
        return self.classes[self._class_scores(X).argmax(axis=1)]

    def predict_proba(self, X: Any) -> Floats:
        """Each row's probability of each class, in the order of ``classes``."""
        return np.exp(self.predict_log_proba(X))

    def predict_log_proba(self, X: Any) -> Floats:
        """The logarithms of the probabilities, right even where a probability rounds to 0."""
        return bayes_rule(self._class_scores(X))


class Scored(Classifier):
    """Stands in for a model, or for one model a row, on rows whose scores are known."""

    def __init__(self, classes: Labels, scores: Floats) -> None:
        self.classes, self.scores = classes, scores

    @property
    def classes_(self) -> Labels:
        return self.classes

    def _class_scores(self, X: Any) -> Floats:
        if np.shape(X)[0] != len(self.scores):
            raise ValueError(
                "Under a leave-one-out shortcut, a loss must predict all rows at once."
            )
        return self.scores
