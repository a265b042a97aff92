"""The data and the loss, checked once, with the two things that every experiment does to them.

>>> import mlref
>>> problem = Problem.of([0, 1, 2, 3], [0, 2, 4, 7], mlref.squared_error)
>>> model = problem.fit(mlref.fit_least_squares, np.array([0, 1, 2]), "the example")
>>> problem.score(model, np.array([3]), "the example").round(6)
array([1.])
"""

from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from mlref import inputs
from mlref.evaluation.answers import Answers
from mlref.evaluation.declarations import Declaration, Loss, declaration, row_losses
from mlref.evaluation.folds import Folds, make_folds
from mlref.evaluation.learners import Prepared, Remembering, is_pairwise, new_model
from mlref.evaluation.losses import squared_error, zero_one
from mlref.inputs import Floats, Indices, Known, Labels, RowError, Seed
from mlref.models.classifier import Classifier, Scored


@dataclass(frozen=True, eq=False)
class Problem:
    """Rows to learn from, and a loss to score them by."""

    X: Any
    y: Labels
    groups: Labels | None
    loss: Loss
    declared: Declaration
    known: Known

    @staticmethod
    def of(X: Any, y: Any, loss: Loss, groups: Any = None) -> "Problem":
        """From what a reader passes."""
        table, labels = inputs.as_data(X, y)
        groups, known = inputs.as_groups(groups, table), inputs.known_of(y, labels)
        return Problem(table, labels, groups, loss, declaration(loss, labels), known)

    def copy(self) -> "Problem":
        """The same, out of reach of later changes to the reader's arrays."""
        X = inputs.take_rows(self.X, np.arange(len(self.y)))
        return replace(self, X=X, y=self.y.copy(), groups=copy(self.groups))

    def folds(self, folds: Any, rng: Seed, repeats: int = 1) -> Folds:
        """Split these rows as `folds` says."""
        stratify = self.declared.classifies
        return make_folds(folds, self.X, self.y, self.groups, stratify, rng, repeats)

    def fit(self, learner: Any, rows: Indices, place: str) -> Any:
        """A new model, fitted on a copy of `rows`. An error names `place`."""
        try:
            with inputs.located(place, rows, self.known):
                return self._fit(learner, rows)
        except RowError as error:
            inputs.blame_the_odd_cell(error, self.X)
            raise

    def _fit(self, learner: Any, rows: Indices) -> Any:
        X, y, groups = inputs.take_rows(self.X, rows), self.y[rows], self._groups_of(rows)
        if not is_pairwise(learner):
            return new_model(learner, X, y, groups)
        if self.X.shape[1:] != self.y.shape:
            raise ValueError(
                "The learner takes a precomputed kernel, so X must have one column for each "
                f"of its rows; its shape is {self.X.shape}."
            )
        against_training_rows = partial(inputs.take_columns, columns=rows)
        model = new_model(learner, against_training_rows(X), y, groups)
        return Prepared(model, against_training_rows)

    def score(self, model: Any, rows: Indices, place: str) -> Floats:
        """The model's loss on each of `rows`. An error names `place`."""
        with inputs.located(place, rows, self.known):
            return self._losses(model, inputs.take_rows(self.X, rows), rows)

    def assess(self, model: Any, rows: Indices, place: str) -> tuple[Floats, Answers]:
        """Those losses, and what the model says of `rows`."""
        with inputs.located(place, rows, self.known):
            X = inputs.take_rows(self.X, rows)
            if isinstance(model, Classifier) and _is_ours(type(model)) and _is_ours(self.loss):
                model = Scored(model.classes, model._class_scores(X))  # once, for all three uses
                answers = Answers(model.predict(X), model.predict_proba(X), model.classes)
                return self._losses(model, X, rows), answers
            if self.loss is squared_error or self.loss is zero_one:
                model = Remembering(model)
            losses = self._losses(model, X, rows)
        with inputs.collected_warnings():  # scoring has already given any
            return losses, Answers.of(model, inputs.take_rows(self.X, rows))

    def _losses(self, model: Any, X: Any, rows: Indices) -> Floats:
        if self.loss is zero_one and self._answers_in_kind(model):
            return (model.predict(X) != self.y[rows]).astype(np.float64)
        return row_losses(self.loss, model, X, self.y[rows])

    def _answers_in_kind(self, model: Any) -> bool:
        """Can it give only labels of `y`? Those were checked once, and need no more checks."""
        if not (isinstance(model, Classifier) and _is_ours(type(model)) and self.known.labels):
            return False
        return self.known.labels.issuperset(model.classes.tolist())

    def _groups_of(self, rows: Indices) -> Labels | None:
        """What a learner that splits these rows must keep together: groups, or copies of a row."""
        if self.groups is not None:
            return self.groups[rows]
        return rows if np.count_nonzero(np.bincount(rows)) < len(rows) else None

    def __sizeof__(self) -> int:
        return 8 * len(self.y) + 2048  # from 1 kB up, joblib sends an argument to a cluster once


def _is_ours(thing: Any) -> bool:
    """A reader's own loss may need more of a model than its scores, and a subclass may differ."""
    return getattr(thing, "__module__", "").startswith("mlref.")
