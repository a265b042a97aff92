"""A learner that cannot see some columns. The loss still sees them all, and may weight by one.

>>> import mlref
>>> X = np.array([[0, 5], [1, 3], [2, 9]])
>>> model = hiding([1], mlref.fit_least_squares, X, "drop")(X, [1, 3, 5])
>>> model.coef.round(6), model.predict(np.array([[10, 999]])).round(6)
(array([2.]), array([21.]))
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter, methodcaller
from typing import Any

import numpy as np

from mlref import inputs
from mlref.evaluation.learners import Prepared, estimators_in, is_pairwise, new_model
from mlref.inputs import Labels, shown

NAMING_COLUMNS = ("transformers", "categorical_features", "monotonic_cst", "interaction_cst")
"""scikit-learn's parameters that refer to columns, by name or by position."""


def as_hide(hide: Any, learner: Any) -> str:
    """``"drop"`` or ``"hold"``."""
    if is_pairwise(learner):
        raise ValueError(
            "The columns of a precomputed kernel are rows, and not features, so none can be "
            "hidden. Give the learner the features, and let it compute the kernel."
        )
    if hide is None:
        return "hold" if any(map(_names_columns, estimators_in(learner))) else "drop"
    if hide not in ("drop", "hold"):
        raise ValueError(f"hide must be 'drop', 'hold' or None; got {shown(hide)}.")
    return hide


def _names_columns(estimator: Any) -> bool:
    """Would it miss a dropped column, or take the next one for it?"""
    return any(
        name.split("__")[-1] in NAMING_COLUMNS and not isinstance(value, str | None)
        for name, value in estimator.get_params().items()
    )


def hiding(hidden: list[int], learner: Any, X: Any, hide: str) -> Callable[..., Any]:
    """`learner`, with the `hidden` columns dropped or held constant."""
    if hide == "hold":
        one_row = inputs.take_rows(inputs.blank_columns(X, hidden, X), np.array([0]))
        return partial(_fit, learner, partial(inputs.blank_columns, columns=hidden, source=one_row))
    kept = sorted(set(range(X.shape[1])) - set(hidden))
    return partial(_fit, learner, partial(inputs.take_columns, columns=kept))


def _fit(learner: Any, hide: Callable[[Any], Any], X: Any, y: Labels, groups: Any = None) -> Any:
    """The model is wrapped with all of its public members, for a loss that reads one."""
    model = new_model(learner, hide(X), y, groups)
    names = [name for name in dir(model) if name[0] != "_" and name != "model"]
    members = {name: _member(name) for name in names if not hasattr(Prepared, name)}
    return type("Prepared", (Prepared,), members)(model, hide)


def _member(name: str) -> property:
    if name.startswith("predict"):
        return property(methodcaller("_method", name))
    return property(attrgetter(f"model.{name}"))
