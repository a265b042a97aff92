"""Every way of saying ``folds``, turned into pairs of training and validation rows.

>>> y = np.array([0, 0, 0, 0, 1, 1])
>>> for train, validation in make_folds(2, y, y, groups=None, stratify=True, rng=0):
...     print(y[train], y[validation])
[0 0 1] [0 0 1]
[0 0 1] [0 0 1]
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from mlref import inputs
from mlref.inputs import Indices, Labels, Seed, shown

Fold = tuple[Indices, Indices]


@dataclass(frozen=True)
class Folds:
    """Pairs of rows. A training set is written out only when needed, or n folds would take n²."""

    n: int
    validation: list[Indices]
    training: list[Indices | range | None]
    """None stands for all the other rows."""

    def __len__(self) -> int:
        return len(self.validation)

    def __iter__(self) -> Iterator[Fold]:
        for train, validation in zip(self.training, self.validation, strict=True):
            if train is None:
                yield _all_but(validation, self.n), validation
            elif isinstance(train, range):
                yield np.arange(train.start, train.stop), validation
            else:
                yield train, validation

    @property
    def mean_training_rows(self) -> float:
        pairs = zip(self.training, self.validation, strict=True)
        return sum(self.n - len(v) if t is None else len(t) for t, v in pairs) / len(self)


def make_folds(
    folds: Any,
    X: Any,
    y: Labels,
    groups: Labels | None,
    stratify: bool,
    rng: Seed,
    repeats: int = 1,
) -> Folds:
    """Folds from a count, ``"loo"``, a list of pairs, or an object with ``split``."""
    n, repeats = len(y), inputs.as_repeats(repeats)
    inputs.check_entries(4 * n * repeats, "The held-out losses of so many repeats")
    units = np.arange(n) if groups is None else inputs.positions(groups)
    if is_loo(folds) or isinstance(folds, Real):
        k = _count(folds, int(units.max()) + 1, "row" if groups is None else "group")
        strata = inputs.positions(y) if stratify else np.zeros(n, np.intp)
        rng, parts = np.random.default_rng(rng), []
        for _ in range(repeats):
            if is_loo(folds):
                parts += inputs.rows_of_each(units)
            elif groups is None:
                parts += inputs.rows_of_each(_deal(strata, k, rng))
            else:
                parts += inputs.rows_of_each(_pack(units, strata, k, rng))
        return Folds(n, parts, [None] * len(parts))

    if isinstance(folds, str) or not (hasattr(folds, "split") or isinstance(folds, Iterable)):
        raise ValueError(
            "folds must be a count, 'loo', a list of (train, validation) pairs or an object with "
            f"split; got {shown(folds)}."
        )
    if not hasattr(folds, "split"):
        once = _given(folds, n, None if groups is None else units)
        return Folds(n, once.validation * repeats, once.training * repeats)
    pairs = (pair for _ in range(repeats) for pair in folds.split(X, y, groups))
    return _given(pairs, n, None if groups is None else units)


def is_loo(folds: Any) -> bool:
    """Is this the request for leave-one-out?"""
    return isinstance(folds, str) and folds == "loo"


def _count(folds: Any, available: int, unit: str) -> int:
    k = max(2, available) if is_loo(folds) else inputs.as_count(folds, "folds", least=2)
    if k > available:
        raise ValueError(
            f"There are more folds ({k}) than {unit}s ({available}), so a fold would be empty. "
            f"Use fewer folds or more {unit}s."
        )
    return k


def _deal(strata: Indices, k: int, rng: np.random.Generator) -> Indices:
    """Shuffle the rows, gather each class, and deal them round the folds like cards."""
    order = rng.permutation(len(strata))
    order = order[np.argsort(strata[order], kind="stable")]
    return np.argsort(order) % k


def _pack(groups: Indices, strata: Indices, k: int, rng: np.random.Generator) -> Indices:
    """Give each group to the fold that has least of its classes so far.

    Large groups should come early, so that small ones can even the folds out. But strictly largest
    first would give the same folds for every seed, so each size is multiplied by a random rank.
    """
    shares = np.zeros((groups.max() + 1, strata.max() + 1))
    np.add.at(shares, (groups, strata), 1 / np.bincount(strata)[strata])
    order = rng.permutation(len(shares))
    priority = np.bincount(groups)[order] * np.arange(len(order), 0, -1)
    order = order[np.argsort(-priority, kind="stable")]
    held, fold_of_group = np.zeros((k, shares.shape[1])), np.empty(len(shares), dtype=np.intp)
    for group in order:
        fold = np.lexsort([held.sum(axis=1), held @ shares[group]])[0]
        held[fold] += shares[group]
        fold_of_group[group] = fold
    return fold_of_group[groups]


def _given(pairs: Iterable[Any], n: int, groups: Indices | None) -> Folds:
    """Check a reader's own pairs, one at a time."""
    folds, splits_a_group = Folds(n, [], []), False
    for k, pair in enumerate(pairs):
        train, validation = _checked(pair, k, n)
        folds.validation.append(validation)
        folds.training.append(_in_short(train, validation, n))
        if groups is not None and not splits_a_group:
            splits_a_group = bool(np.isin(groups[validation], groups[train]).any())
    if not len(folds):
        raise ValueError("folds is empty. A generator can be used only once: make it a list.")
    if splits_a_group:
        inputs.warn(
            "These folds put rows of one group, or copies of one row, on both sides, which "
            "flatters the model. Pass a count as folds, or a splitter that keeps groups whole."
        )
    return folds


def _in_short(train: Indices, validation: Indices, n: int) -> Indices | range | None:
    if len(train) + len(validation) == n and np.array_equal(train, _all_but(validation, n)):
        return None
    if (np.diff(train) == 1).all():
        return range(train[0], train[-1] + 1)
    return train


def _all_but(rows: Indices, n: int) -> Indices:
    others = np.ones(n, dtype=bool)
    others[rows] = False
    return others.nonzero()[0]


def _checked(pair: Any, k: int, n: int) -> Fold:
    if not (isinstance(pair, Iterable) and len(pair := tuple(pair)) == 2):
        raise ValueError(f"Fold {k} is not a pair (training rows, validation rows).")
    train = _as_rows(pair[0], n, f"The training rows of fold {k}")
    validation = _as_rows(pair[1], n, f"The validation rows of fold {k}")
    if len(both := validation[np.bincount(train, minlength=n)[validation] > 0]):
        raise ValueError(
            f"The validation rows of fold {k} overlap its training rows, from row {both[0]} on. "
            "A model must not be scored on rows that it was fitted on: remove them from one side."
        )
    return train, validation


def _as_rows(values: Any, n: int, name: str) -> Indices:
    rows = np.asarray(values)
    if rows.dtype == bool and rows.shape == (n,):
        rows = np.flatnonzero(rows)
    if rows.size == 0:
        raise ValueError(f"{name} are empty. Each side needs at least one row.")
    if rows.ndim != 1 or rows.dtype.kind not in "iu" or rows.min() < 0 or rows.max() >= n:
        raise ValueError(
            f"{name} must be a list of positions from 0 to {n - 1} (not a frame's index labels), "
            f"or a mask of length {n}."
        )
    return rows.astype(np.intp)
