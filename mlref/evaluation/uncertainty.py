"""The arithmetic of ``CrossValidation.std_error`` and ``.interval``, which derive it.

>>> losses = np.array([1.0, 2, 3, 6])
>>> print(f"{Layout.one_row_a_fold(4).std_error(losses):.4f} {losses.std(ddof=1) / 2:.4f}")
1.0801 1.0801
"""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from mlref import inputs
from mlref.evaluation.declarations import Declaration
from mlref.evaluation.folds import Folds
from mlref.frozen import Frozen
from mlref.inputs import Floats, Indices, Labels
from mlref.report.estimate import Estimate
from mlref.report.interval import Margin
from mlref.report.text import Text

FEW_GROUPS = 15
"""Below this many, a table says that its intervals are rough."""


@dataclass(frozen=True, eq=False, repr=False)
class Layout(Frozen):
    """Where each held-out loss came from. They are kept in the order of their rows."""

    rows: Indices
    folds: Indices
    groups: Indices | None
    overlap: float
    """The distinct rows that are validated, over the rows that a fold trains on."""
    n: int | None = None
    """How many rows the data have, if that is known."""
    index: Any = None
    """Their pandas index, if they have one."""

    @staticmethod
    def of(folds: Folds, groups: Labels | None, X: Any) -> tuple["Layout", Indices]:
        """The layout, and the order that takes the folds' losses, end to end, into it."""
        rows, sizes = np.concatenate(folds.validation), list(map(len, folds.validation))
        order = np.argsort(rows, kind="stable")
        rows, numbers = rows[order], np.repeat(np.arange(len(folds)), sizes)[order]
        units = None if groups is None else inputs.positions(groups)[rows]
        overlap = _distinct(rows) / folds.mean_training_rows
        return Layout(rows, numbers, units, overlap, folds.n, _index_of(X)), order

    @staticmethod
    def one_row_a_fold(n: int, X: Any = None) -> "Layout":
        rows = np.arange(n)
        return Layout(rows, rows, None, n / (n - 1), n, _index_of(X))

    def part(self, chosen: Indices) -> "Layout":
        """The layout of some of the losses."""
        groups = None if self.groups is None else self.groups[chosen]
        folds = inputs.positions(self.folds[chosen])
        return replace(self, rows=self.rows[chosen], folds=folds, groups=groups)

    def std_error(self, losses: Floats) -> float:
        sizes = np.bincount(self.folds)
        w, u = sizes / len(losses), sizes / _distinct(self.rows)
        if u.max() >= 1 or not np.isfinite(mean := losses.mean()):
            return np.nan
        deviations = np.bincount(self.folds, losses) / sizes - mean
        return float(np.hypot.reduce(deviations * np.sqrt(w * u / (1 - u))))

    def estimate(self, losses: Floats, loss: Declaration, *, paired: bool = False) -> Estimate:
        """The mean of a score, or of a `paired` difference of two, with what its interval needs."""
        mean, std_error = float(losses.mean()), self.std_error(losses)
        with np.errstate(invalid="ignore", over="ignore"):
            margin = self._margin(losses, std_error, loss, paired)
        return Estimate(mean, std_error, _margin=margin, _prints_interval=True)

    def _margin(self, losses: Floats, std_error: float, loss: Declaration, paired: bool) -> Margin:
        independent, evenly_spread, units = self.variance_of_mean(losses)
        share = self.overlap * (1 if paired else 1 / 2)
        margin = Margin(independent + share * evenly_spread, units - 1)
        if (excess := std_error * std_error - margin.variance) > 0:  # step 4
            margin = margin.plus(excess, self.folds.max())
        variance, freedom = margin.variance, margin.freedom

        weight, is_bounded = loss.weight or 1.0, loss.kind in ("0/1", "bounded")
        if paired:
            if is_bounded:  # as if two more rows had differed, one each way
                variance += 2 * (1 + share) * (weight * loss.bound / _distinct(self.rows)) ** 2
            return Margin(variance, freedom)
        if is_bounded:
            spread, rows = float(losses.var()), units / (1 + share)
            return Margin(variance, freedom, "bounded", loss.bound, spread, rows, weight)
        return Margin(variance, freedom, str(loss.kind))

    def variance_of_mean(self, losses: Floats) -> tuple[float, float, int]:
        """If the groups were independent; the same were they all of one size; and their number."""
        row = inputs.positions(self.rows)
        row_weights, row_means = _weights_and_means(row, losses)
        if self.groups is None:
            variance = _between(row_weights, row_means)
            return variance, variance, len(row_means)

        group = inputs.positions(self.groups)
        weights, means = _weights_and_means(group, losses)
        if (G := len(means)) == 1:
            return np.nan, np.nan, 1
        # One large group sets the mean, and so cannot show how far from the truth it lies. The
        # other groups can: split the variance into a part between groups and a part within them.
        group_of_row = group[np.searchsorted(row, np.arange(len(row_means)))]
        within = np.sum((row_means - means[group_of_row]) ** 2) / max(len(row_means) - G, 1)
        between = max(means.var(ddof=1) - within * np.mean(1 / np.bincount(group_of_row)), 0)
        own, from_rows = _between(weights, means), float(within * row_weights @ row_weights)
        return (
            max(own, between * float(weights @ weights) + from_rows),
            max(own, between / G + from_rows),
            G,
        )

    def note(self) -> Text:
        """What a table must say about its brackets."""
        note = Text("Brackets hold 95% intervals.")
        if self.n is None:
            return note & Text("They ignore any groups, which mlref 1.0 did not pickle.")
        if self.groups is not None and (count := len(np.unique(self.groups))) < FEW_GROUPS:
            return note & Text("With only {count} groups, they tend to be too short.", count=count)
        return note


def _weights_and_means(units: Indices, losses: Floats) -> tuple[Floats, Floats]:
    counts = np.bincount(units)
    return counts / len(losses), np.bincount(units, losses) / counts


def _between(weights: Floats, means: Floats) -> float:
    """The variance of a weighted mean of independent values; s²/n, if the weights are equal."""
    if len(means) < 2:
        return np.nan
    return float(np.sum((weights * (means - weights @ means)) ** 2 / (1 - weights)))


def _distinct(sorted_rows: Indices) -> int:
    return 1 + int(np.count_nonzero(sorted_rows[1:] != sorted_rows[:-1]))


def _index_of(X: Any) -> Any:
    index = inputs.row_labels(X)
    return None if index is None else np.array(index)
