"""Cross-validation: score each row by a model that was not fitted on it."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlref.evaluation.answers import Answers
from mlref.evaluation.declarations import Declaration, Loss
from mlref.evaluation.folds import Fold, Folds
from mlref.evaluation.held_out import CrossValidation
from mlref.evaluation.problem import Problem
from mlref.evaluation.uncertainty import Layout
from mlref.evaluation.workers import Workers, each_result, run_tasks
from mlref.inputs import Floats, Indices, Seed

Outcome = tuple[Floats, Answers]
"""One fold's losses, and what its model said."""


def cross_validate(
    learner: Any,
    X: Any,
    y: Any,
    *,
    loss: Loss,
    folds: Any = 5,
    repeats: int = 1,
    groups: Any = None,
    rng: Seed = None,
    n_jobs: int | None = None,
    progress: bool = False,
) -> CrossValidation:
    r"""Estimate a learner's loss on new rows.

    A model does better on the rows that it was fitted on than on new ones. So cut the rows into
    *folds*, and score each fold by a model that was fitted on the others. If :math:`\ell_i` is the
    loss that row :math:`i` gets in this way, the estimate is the mean of the :math:`\ell_i`.

    Everything that learns from data, such as scaling or choosing features, must happen inside the
    learner. Otherwise it has seen the rows that it is scored on.

    Parameters
    ----------
    learner
        A function ``(X, y) -> model``, or a scikit-learn estimator or pipeline.
    X, y
        The data. Rows are taken by position, and a frame reaches the learner as a frame.
    loss
        A function ``(model, X, y) -> one value a row``, such as :func:`squared_error`.
    folds
        A count, which shuffles, keeps `groups` whole, and stratifies under a classification loss;
        ``"loo"``, to leave out one row (or group) at a time; a list of ``(train, validation)``
        positions; or a splitter, such as scikit-learn's ``TimeSeriesSplit()``.
    repeats
        How many times to shuffle and split. More steady the mean, but bring no new rows.
    groups
        One label a row. Rows that share one, such as a patient's visits, stay in one fold. A
        learner that splits its own rows, such as ``GridSearchCV`` or a function with a parameter
        ``groups``, gets them too.
    rng
        A seed or a NumPy ``Generator``, for the shuffle.
    n_jobs
        How many of joblib's workers to use; -1 is one a core. The result does not depend on it.
    progress
        Show a progress bar.

    Returns
    -------
    :class:`CrossValidation`
        The ``mean`` loss and its ``interval()``, and each row's loss and prediction.

    Examples
    --------
    The definition in plain NumPy, with three folds:

    >>> import numpy as np
    >>> import mlref
    >>> x, y, fold = np.arange(6), np.array([0, 1, 3, 2, 5, 4]), np.array([0, 1, 2, 0, 1, 2])
    >>> losses = np.empty(6)
    >>> for k in range(3):
    ...     model = mlref.fit_least_squares(x[fold != k], y[fold != k])
    ...     losses[fold == k] = (y[fold == k] - model.predict(x[fold == k])) ** 2
    >>> print(f"{losses.mean():.4f}")
    1.2890
    >>> folds = [(fold != k, fold == k) for k in range(3)]
    >>> mlref.cross_validate(mlref.fit_least_squares, x, y, loss=mlref.squared_error, folds=folds)
    CrossValidation(mean=1.289, low=0, high=3.513)

    The shipped code is that loop. It also keeps the predictions, can hand the folds to workers, and
    names the fold in any error.
    """
    problem = Problem.of(X, y, loss, groups)
    folds = problem.folds(folds, rng, repeats)
    tasks = ((learner, fold, f"fold {k}") for k, fold in enumerate(folds))
    outcomes = run_tasks(validate, problem, tasks, len(folds), Workers(n_jobs, progress))
    return CrossValidation(*gathered(outcomes, problem, *Layout.of(folds, problem.groups, X)))


def validate(problem: Problem, learner: Any, fold: Fold, place: str) -> Outcome:
    """Fit on one side of a fold, and score on the other."""
    train, validation = fold
    model = problem.fit(learner, train, place)
    return problem.assess(model, validation, place)


def on_same_folds(
    problem: Problem, folds: Folds, learners: Sequence[tuple[str, Any]], workers: Workers
) -> Iterator[CrossValidation]:
    """Cross-validate several learners. Each comes with the words that name it in a message."""
    tasks = (
        (learner, fold, f"fold {k} {name}")
        for name, learner in learners
        for k, fold in enumerate(folds)
    )
    placing, outcomes = Layout.of(folds, problem.groups, problem.X), []
    for outcome in each_result(validate, problem, tasks, len(learners) * len(folds), workers):
        outcomes.append(outcome)
        if len(outcomes) == len(folds):
            yield CrossValidation(*gathered(outcomes, problem, *placing))
            outcomes = []


def gathered(
    outcomes: Sequence[Outcome], problem: Problem, layout: Layout, order: Indices
) -> tuple[Floats, Indices, Layout, Declaration, Answers]:
    """The fields of a cross-validation, with the folds' outcomes in the order of the rows."""
    losses, answers = zip(*outcomes, strict=True)
    joined = Answers.joined(answers, order, problem.y[layout.rows], problem.declared.classifies)
    return np.concatenate(losses)[order], layout.rows, layout, problem.declared, joined
