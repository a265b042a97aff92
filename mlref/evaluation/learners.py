"""A learner turns data into a model: it is a function ``(X, y) -> model``, or an estimator.

>>> from sklearn.linear_model import Ridge
>>> mine = Ridge()
>>> model = new_model(mine, [[0], [1]], [0, 1])
>>> hasattr(model, "coef_"), hasattr(mine, "coef_")
(True, False)
"""

import inspect
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Protocol, runtime_checkable

import numpy as np

from mlref import inputs
from mlref.inputs import Labels


@runtime_checkable
class Model(Protocol):
    """The type of a fitted model: anything with ``predict``.

    For a loss that reads probabilities it also needs ``predict_proba``, with one column a class,
    and ``classes`` (or scikit-learn's ``classes_``), which says whose each column is.

    Examples
    --------
    >>> import mlref
    >>> isinstance(mlref.fit_least_squares([0, 1, 2], [1, 3, 5]), mlref.Model)
    True
    """

    def predict(self, X: Any) -> Any:
        """One prediction for each row."""


def _passed_on(name: str, doc: str) -> Any:
    """A method of the wrapped model. Where that lacks it, so does the wrapper."""
    return property(lambda self: self._method(name), doc=doc)


class Wrapper:
    """A model that answers through another, ``model``, after preparing the rows for it."""

    model: Any

    def _prepare(self, X: Any) -> Any:
        return X

    def _method(self, name: str) -> Callable[..., Any]:
        return partial(self._call, getattr(self.model, name))

    def _call(self, method: Callable[..., Any], X: Any, **options: Any) -> Any:
        return method(self._prepare(X), **options)

    def predict(self, X: Any, **options: Any) -> Any:
        """The wrapped model's predictions."""
        return self._call(self.model.predict, X, **options)

    predict_proba = _passed_on("predict_proba", "Its probabilities, if it has them.")
    predict_log_proba = _passed_on("predict_log_proba", "Their logarithms, if it has them.")
    log_odds = _passed_on("log_odds", "Its log-odds, if it has them.")
    decision_function = _passed_on("decision_function", "Its scores, if it has them.")

    @property
    def classes(self) -> Labels:
        """Its labels, if it is a classifier."""
        if (classes := labels_of(self.model)) is None:
            raise AttributeError(f"A {type(self.model).__name__} has no classes.")
        return classes

    @property
    def classes_(self) -> Labels:
        """The same, under scikit-learn's name."""
        return self.classes


class Prepared(Wrapper):
    """A model that was fitted on ``prepare(X)``, and takes ``X``."""

    def __init__(self, model: Any, prepare: Callable[[Any], Any]) -> None:
        self.model, self._preparation = model, prepare

    def _prepare(self, X: Any) -> Any:
        return self._preparation(X)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.model!r})"


class Remembering(Wrapper):
    """A model that is asked about one set of rows only, and so need predict just once."""

    def __init__(self, model: Any) -> None:
        self.model, self._predictions = model, None

    def predict(self, X: Any, **options: Any) -> Any:
        if self._predictions is None:
            self._predictions = self.model.predict(X)
        return self._predictions


def labels_of(model: Any) -> Labels | None:
    """A classifier's labels, in the order of its probabilities. None for any other model."""
    for name in "classes", "classes_":
        if (classes := getattr(model, name, None)) is not None:
            return np.asarray(classes)
    return None


def classes_of(model: Any) -> Labels:
    """`labels_of`, for a caller that cannot do without them."""
    if (classes := labels_of(model)) is None:
        raise ValueError(
            f"A {type(model).__name__} does not say which label each probability belongs to. "
            "Give it an attribute classes (or classes_)."
        )
    return classes


def is_estimator(learner: Any) -> bool:
    """Is this an instance of a scikit-learn estimator?"""
    return hasattr(learner, "__sklearn_clone__") and not isinstance(learner, type)


def new_model(learner: Any, X: Any, y: Any, groups: Labels | None = None) -> Any:
    """Run either kind of learner, and leave it unchanged. One that splits rows gets `groups`."""
    if is_estimator(learner):
        # Not deepcopy, which would keep what a fitted warm-start estimator has already seen.
        estimator = learner.__sklearn_clone__()
        if groups is not None:
            _keep_groups_whole(estimator, X, y, groups)
        estimator.fit(X, y)
        return estimator
    if not callable(learner) or hasattr(learner, "fit"):
        raise ValueError(
            "A learner must be a function (X, y) -> model, such as mlref.fit_gda, or an "
            f"instance of a scikit-learn estimator, such as Ridge(); got {learner!r}."
        )
    if groups is not None and _asks_for_groups(learner):
        return _checked(learner(X, y, groups=groups))
    return _checked(learner(X, y))


def _checked(model: Any) -> Any:
    if model is None:
        raise ValueError(
            "The learner returned None, which has no predict. Return the fitted model."
        )
    return model


def _asks_for_groups(learner: Any) -> bool:
    """Has it a parameter ``groups`` that is not bound yet, as ``partial(select, ...)`` has?"""
    try:
        parameter = inspect.signature(learner).parameters.get("groups")
    except ValueError:  # a built-in need not have a signature
        return False
    return parameter is not None and any(parameter.default is x for x in (None, parameter.empty))


def _keep_groups_whole(estimator: Any, X: Any, y: Any, groups: Labels) -> None:
    """Give a search the folds that its splitter makes of `groups`, or warn that it ignores them."""
    searches = {
        name.removesuffix("cv"): cv
        for name, cv in estimator.get_params().items()
        if name.split("__")[-1] == "cv" and not isinstance(cv, str)
    }
    for path, cv in searches.items():
        is_outermost = not any(path != other and path.startswith(other) for other in searches)
        ignores_groups = hasattr(cv, "get_metadata_routing") and not hasattr(
            cv, "set_split_request"
        )
        if is_outermost and hasattr(cv, "split") and not ignores_groups:
            estimator.set_params(**{f"{path}cv": list(cv.split(X, y, groups))})
        elif len(np.unique(groups)) < len(groups):
            inputs.warn(
                f"The learner splits its rows by {path}cv, which does not keep a group, or the "
                "copies of a row, on one side. That flatters its own choice, though not the score "
                "that you get. Give it a splitter such as GroupKFold()."
            )


def estimators_in(learner: Any) -> Iterator[Any]:
    """The scikit-learn estimators that a learner is, or is a ``partial`` of."""
    if is_estimator(learner):
        yield learner
    elif isinstance(learner, partial):
        for argument in *learner.args, *learner.keywords.values():
            for inner in argument.values() if isinstance(argument, Mapping) else [argument]:
                yield from estimators_in(inner)


def is_pairwise(learner: Any) -> bool:
    """Does it take a precomputed kernel or distances, with one column for each training row?"""
    return any(
        hasattr(estimator, "__sklearn_tags__") and estimator.__sklearn_tags__().input_tags.pairwise
        for estimator in estimators_in(learner)
    )


def own_copy(learner: Any) -> Any:
    """The same learner, out of reach of later changes to the caller's estimators."""
    if is_estimator(learner):
        return learner.__sklearn_clone__()
    if type(learner) is dict and any(map(is_estimator, learner.values())):
        return {name: own_copy(inner) for name, inner in learner.items()}
    if isinstance(learner, partial):
        keywords = {name: own_copy(value) for name, value in learner.keywords.items()}
        return partial(learner.func, *map(own_copy, learner.args), **keywords)
    return learner
