"""What the models said about the rows that they had not seen, and where they went wrong."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from mlref import inputs
from mlref.evaluation.declarations import Declaration
from mlref.evaluation.learners import labels_of
from mlref.evaluation.uncertainty import Layout
from mlref.frozen import Frozen, FrozenMapping
from mlref.inputs import Floats, Indices, Labels
from mlref.report.estimate import Estimate
from mlref.report.plots import axes, name_rows, plain, whiskers
from mlref.report.table import Result, Table
from mlref.report.text import Text

if TYPE_CHECKING:
    from matplotlib.axes import Axes

RIGHT_OR_WRONG = Declaration(kind="0/1", bound=1.0)


@dataclass(frozen=True, eq=False, repr=False)
class Answers(Frozen):
    """One prediction and one row of probabilities for each row. None is what a model lacks."""

    predictions: Labels | None = None
    probabilities: Floats | None = None
    classes: Labels | None = None
    truth: Labels | None = None

    @staticmethod
    def of(model: Any, X: Any) -> "Answers":
        """Ask the model. A loss of the reader's own may need no answer, so none is required."""
        predictions, probabilities, classes, n = None, None, labels_of(model), X.shape[0]
        with suppress(Exception):
            predictions = inputs.as_labels(model.predict(X), n, "The model's prediction")
        if classes is not None and hasattr(model, "predict_proba"):
            with suppress(Exception):
                probabilities = np.array(model.predict_proba(X), float).reshape(n, len(classes))
        return Answers(predictions, probabilities, classes)

    @staticmethod
    def joined(
        parts: Sequence["Answers"], order: Indices, y: Labels, classifies: bool
    ) -> "Answers":
        """The folds' answers in `order`. A class that a model never met has probability 0."""
        predictions = probabilities = classes = None
        if all(part.predictions is not None for part in parts):
            predictions = np.concatenate([np.asarray(part.predictions) for part in parts])[order]
        known = [part.classes for part in parts if part.classes is not None]
        if len(known) < len(parts) and not classifies:
            return Answers(predictions)
        with suppress(TypeError):  # labels that cannot be sorted together
            classes = np.array(sorted(set(y.tolist()).union(*(one.tolist() for one in known))))
        if classes is not None and all(part.probabilities is not None for part in parts):
            blocks = [_in_columns(part, classes) for part in parts]
            probabilities = np.concatenate(blocks)[order]
        return Answers(predictions, probabilities, classes, y)


def _in_columns(part: Answers, classes: Labels) -> Floats:
    assert part.probabilities is not None and part.classes is not None
    if np.array_equal(part.classes, classes):
        return part.probabilities
    block = np.zeros((len(part.probabilities), len(classes)))
    block[:, np.searchsorted(classes, part.classes)] = part.probabilities
    return block


@dataclass(frozen=True, eq=False, repr=False)
class Confusion(Result):
    """Which classes are taken for which. Under repeats, a row counts once in each.

    Attributes
    ----------
    classes
        The labels, sorted.
    counts
        ``counts[true, predicted]``, in that order.

    Examples
    --------
    >>> import mlref
    >>> x, y = [1, 2, 3, 8, 7, 8, 9, 10], ["low"] * 4 + ["high"] * 4
    >>> cv = mlref.cross_validate(mlref.fit_gda, x, y, loss=mlref.zero_one, folds="loo")
    >>> confusion = cv.confusion()
    >>> confusion.counts.tolist(), confusion.recall, confusion.precision
    ([[4, 0], [1, 3]], array([1.  , 0.75]), array([0.8, 1. ]))
    """

    classes: Labels
    counts: Indices
    _recalls: tuple[Estimate | None, ...]
    _precisions: tuple[Estimate | None, ...]
    _shown = ("classes", "counts")

    @staticmethod
    def _of(truth: Labels, predictions: Labels, classes: Labels, layout: Layout) -> "Confusion":
        classes = np.union1d(classes, predictions)
        true, said = np.searchsorted(classes, truth), np.searchsorted(classes, predictions)
        K = len(classes)
        inputs.check_width(K, "A confusion table")
        counts = np.bincount(true * K + said, minlength=K * K).reshape(K, K)
        right = 1.0 * (true == said)
        recalls = tuple(_share(right, true == k, layout) for k in range(K))
        precisions = tuple(_share(right, said == k, layout) for k in range(K))
        return Confusion(classes, counts, recalls, precisions)

    @property
    def recall(self) -> Floats:
        """Of each class's rows, the share that were found."""
        with np.errstate(invalid="ignore"):
            return self.counts.diagonal() / self.counts.sum(axis=1)

    @property
    def precision(self) -> Floats:
        """Of the rows that were given each label, the share that have it. NaN if none was."""
        with np.errstate(invalid="ignore"):
            return self.counts.diagonal() / self.counts.sum(axis=0)

    def table(self) -> Table:
        columns: dict[str, Any] = {"true class": [str(label) for label in self.classes]}
        for label, counts in zip(self.classes, self.counts.T, strict=True):
            columns[Text("said {label}", label=label)] = counts.tolist()
        columns |= {"recall": self._recalls, "precision": self._precisions}
        note = Text("Brackets hold 95% intervals.")
        return Table(columns, title=Text("Held-out predictions"), note=note, formats=".2f")


def _share(hits: Floats, among: Any, layout: Layout) -> Estimate | None:
    if not among.any():
        return None
    return layout.part(among).estimate(hits[among], RIGHT_OR_WRONG)


class Slices(Result, FrozenMapping[Estimate]):
    """Maps each value to the mean loss on the rows that have it, as an :class:`Estimate`.

    Examples
    --------
    >>> import numpy as np
    >>> import mlref
    >>> X, y = mlref.SineCurve(degree=1).sample(400, rng=0)
    >>> cv = mlref.cross_validate(mlref.fit_least_squares, X, y, loss=mlref.squared_error, rng=0)
    >>> slices = cv.by(np.where(abs(X[:, 0]) > 0.8, "ends", "middle"))
    >>> print(f"{slices['ends']:.2f} against {slices['middle']:.2f}")
    0.38 [0.27, 0.51] against 0.27 [0.21, 0.33]
    """

    _counts: list[int]
    _loss: str

    def __init__(self, estimates: dict[Any, Estimate], counts: list[int], loss: str) -> None:
        self._store(_items=estimates, _counts=counts, _loss=loss)

    def __repr__(self) -> str:
        return f"Slices({', '.join(f'{name!r}: {one.mean:.4g}' for name, one in self.items())})"

    def table(self) -> Table:
        columns = {"slice": list(map(str, self)), "rows": self._counts, "loss": self.values()}
        note = Text("Brackets hold 95% intervals, each for its own slice.")
        if len(self) > 2:
            note &= Text(
                "The worst of {count} is partly unlucky: judge it by interval({level:.4g}).",
                count=len(self),
                level=1 - 0.05 / len(self),
            )
        return Table(columns, title=Text("By slice: {loss}", loss=self._loss), note=note)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        """Draw each slice's loss with its interval, and return the axes."""
        ax, means = axes(ax), [estimate.mean for estimate in self.values()]
        ax.errorbar(means, range(len(self)), xerr=whiskers(self.values()), fmt="o")
        name_rows(ax, self)
        ax.set(xlabel=plain(f"{self._loss}, with its 95% interval"))
        return ax


def draw_roc(ax: "Axes", p: Floats, is_positive: Any, label: str) -> None:
    """The share of positives found against the share of negatives flagged, at every threshold."""
    order = np.argsort(-p, kind="stable")
    ends = np.flatnonzero(np.append(np.diff(p[order]) != 0, True))  # ties move together
    found, flagged = (
        np.append(0, np.cumsum(side[order])[ends] / side.sum())
        for side in (is_positive, ~is_positive)
    )
    ax.plot(flagged, found, label=label)
    _diagonal(ax)
    ax.set(xlabel="share of negatives flagged", ylabel="share of positives found")


def draw_calibration(
    ax: "Axes", p: Floats, is_positive: Any, layout: Layout, bins: int, label: str
) -> None:
    """The share of positives against the mean probability, in bins of about equal size."""
    edges = np.unique(np.quantile(p, np.arange(1, bins) / bins))
    bin_of = np.searchsorted(edges, p)
    members = [bin_of == k for k in np.unique(bin_of)]
    shares = [layout.part(m).estimate(1.0 * is_positive[m], RIGHT_OR_WRONG) for m in members]
    x, y = [p[among].mean() for among in members], [share.mean for share in shares]
    ax.errorbar(x, y, yerr=whiskers(shares), marker="o", label=label)
    _diagonal(ax)
    ax.set(xlabel="predicted probability", ylabel="share that are positive (95% interval)")


def _diagonal(ax: "Axes") -> None:
    ax.axline((0, 0), slope=1, color="0.5", linestyle=":", linewidth=1)
