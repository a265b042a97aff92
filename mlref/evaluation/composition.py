"""Learners that are made from other learners."""

from functools import partial
from typing import Any

import numpy as np

from mlref import inputs, numerics
from mlref.evaluation.learners import Prepared, Wrapper, classes_of, new_model
from mlref.extras import require
from mlref.inputs import Columns, Floats, Labels, shown


def standardised(learner: Any) -> Any:
    """The same learner, on columns with the mean 0 and the standard deviation 1.

    A penalty treats all coefficients alike, so it needs columns on one scale. But a mean and a
    standard deviation are learned from data. Taking them from all the rows would let the validation
    rows leak into training. This takes them from the training rows alone, in each fit.

    Parameters
    ----------
    learner
        A function ``(X, y) -> model``, or a scikit-learn estimator.

    Returns
    -------
    learner
        Its models take columns in their own units, and match a frame's by name. Each holds the
        model of the standardised columns as ``.model``. A constant column is only centred.

    Examples
    --------
    Against the same in plain NumPy:

    >>> from functools import partial
    >>> import numpy as np
    >>> import mlref
    >>> X, y = np.array([[1, 200], [2, 100], [3, 500], [4, 300]]), [1, 3, 2, 6]
    >>> ridge, new = partial(mlref.fit_ridge, l2=0.5), np.array([[5, 100]])
    >>> mlref.standardised(ridge)(X, y).predict(new).round(6)
    array([6.162437])
    >>> mean, sd = X.mean(axis=0), X.std(axis=0)
    >>> ridge((X - mean) / sd, y).predict((new - mean) / sd).round(6)
    array([6.162437])

    The shipped code also keeps a frame's names, and treats a spread that is only rounding error as
    none.
    """
    return partial(_fit_standardised, learner)


def _fit_standardised(learner: Any, X: Any, y: Any, *, groups: Any = None) -> Prepared:
    matrix, columns = inputs.as_features(X)
    scale = partial(_scaled, columns, *numerics.mean_and_spread(matrix))
    return Prepared(new_model(learner, scale(X), y, groups), scale)


def _scaled(columns: Columns, mean: Floats, sd: Floats, X: Any) -> Any:
    return inputs.like(X, (columns.match(X) - mean) / sd, columns.names)


def with_threshold(learner: Any, threshold: float, *, positive: Any = None) -> Any:
    """The same learner, saying "positive" when that class's probability exceeds `threshold`.

    The fit and its probabilities are unchanged. For the threshold that costs least, see
    :func:`misclassification_cost`. It is the best only if the probabilities are honest, which
    :meth:`CrossValidation.plot_calibration` shows.

    Parameters
    ----------
    learner
        One whose models have ``predict_proba``, for two classes.
    threshold
        From 0 to 1.
    positive
        The positive label, as in :func:`misclassification_cost`. Give both the same one.

    Returns
    -------
    learner
        Its models hold the fitted one as ``.model``.

    Examples
    --------
    The rule in plain NumPy:

    >>> import numpy as np
    >>> import mlref
    >>> X, y = mlref.GaussianClasses.separated_by(1, d=2).sample(200, rng=0)
    >>> eager = mlref.with_threshold(mlref.fit_logistic, 0.2)(X, y)
    >>> plain = mlref.fit_logistic(X, y)
    >>> np.array_equal(eager.predict(X), plain.predict_proba(X)[:, 1] > 0.2)
    True

    The shipped code also finds the positive label's column, and answers with the labels themselves.

    For a linear model, moving the threshold is the same as moving the intercept:

    >>> moved = mlref.LinearClassifier(plain.intercept - np.log(0.2 / 0.8), plain.coef)
    >>> [int(model.predict(X).sum()) for model in (plain, eager, moved)]
    [83, 163, 163]
    """
    threshold = inputs.as_share(threshold, "threshold")
    return partial(_fit_thresholded, learner, threshold=threshold, positive=positive)


class Thresholded(Wrapper):
    """A two-class model that cuts its probabilities at ``threshold``."""

    def __init__(self, model: Any, threshold: float, positive_column: int) -> None:
        self.model, self.threshold, self._column = model, threshold, positive_column

    def predict(self, X: Any, **options: Any) -> Labels:
        is_positive = np.asarray(self.predict_proba(X, **options))[:, self._column] > self.threshold
        return self.classes[np.where(is_positive, self._column, 1 - self._column)]

    def __repr__(self) -> str:
        return f"Thresholded({self.model!r}, threshold={self.threshold:.4g})"


def _fit_thresholded(
    learner: Any, X: Any, y: Any, *, threshold: float, positive: Any, groups: Any = None
) -> Thresholded:
    model = new_model(learner, X, y, groups)
    if not hasattr(model, "predict_proba"):
        raise ValueError(
            f"with_threshold needs probabilities, and a {type(model).__name__} has no "
            "predict_proba. Use a classifier that gives them."
        )
    inputs.check_two_classes(classes := classes_of(model), "with_threshold", "Merge some.")
    return Thresholded(model, threshold, inputs.positive_class(classes, y, positive))


def as_estimator(learner: Any, *, kind: str) -> Any:
    """A scikit-learn estimator that runs `learner`, for a ``Pipeline`` or a ``GridSearchCV``.

    Parameters
    ----------
    learner
        A function ``(X, y) -> model`` of numeric columns. The keywords of a ``partial`` become the
        estimator's parameters.
    kind
        ``"classifier"`` or ``"regressor"``.

    Returns
    -------
    estimator
        Once fitted, it holds the learner's model as ``model_``.

    Examples
    --------
    scikit-learn's search, against :func:`ridge_cv` on the same folds:

    >>> from functools import partial
    >>> from sklearn.model_selection import GridSearchCV, KFold
    >>> import mlref
    >>> X, y = mlref.SineCurve(degree=7).sample(60, rng=0)
    >>> ridge, l2s = mlref.as_estimator(partial(mlref.fit_ridge, l2=1), kind="regressor"), [1e-4, 1]
    >>> search = GridSearchCV(ridge, {"l2": l2s}, cv=KFold(5), scoring="neg_mean_squared_error")
    >>> -search.fit(X, y).cv_results_["mean_test_score"].round(6)
    array([0.186465, 0.46624 ])
    >>> mlref.ridge_cv(X, y, l2s=l2s, folds=KFold(5)).mean.round(6)
    array([0.186465, 0.46624 ])
    """
    if kind not in ("classifier", "regressor"):
        raise ValueError(f"kind must be 'classifier' or 'regressor'; got {shown(kind)}.")
    if not callable(learner) or hasattr(learner, "fit"):
        raise ValueError(f"as_estimator takes a function (X, y) -> model; got {learner!r}.")
    require("sklearn", purpose="as_estimator")
    from mlref.evaluation.estimators import LearnerClassifier, LearnerRegressor

    estimator = LearnerClassifier if kind == "classifier" else LearnerRegressor
    if not isinstance(learner, partial):
        return estimator(learner)
    function = partial(learner.func, *learner.args) if learner.args else learner.func
    return estimator(function, **learner.keywords)
