"""Errors and warnings that stay true when they come from inside a fold.

>>> with located("fold 2", rows=np.array([10, 20, 30])):
...     raise RowError("Something is wrong in ", 1, ".")
Traceback (most recent call last):
mlref.inputs.messages.RowError: In fold 2: Something is wrong in row 20.
"""

import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from types import FrameType
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Notice = tuple[str, str]
"""A warning's message, and the place that it came from."""

OURS = ("mlref", "contextlib", "functools")
"""The packages whose frames can lie between the reader's call and a warning."""

# A context variable, because warnings.catch_warnings is shared between threads.
_notices: ContextVar[list[Notice] | None] = ContextVar("notices", default=None)


class RowError(ValueError):
    """A fault in one row. The number is kept apart, so that a fold can translate it."""

    def __init__(self, before: str, row: int, after: str) -> None:
        super().__init__(before, int(row), after)

    def __str__(self) -> str:
        return "{}row {}{}".format(*self.args)


class NotRecorded(AttributeError, ValueError):
    """A result was asked for something that it does not hold. ``hasattr`` answers False."""


class Known(NamedTuple):
    """What the data as a whole say about the labels, which a fold's rows may not show."""

    labels: frozenset[Any] | None
    order: tuple[Any, ...] | None
    """An ordered categorical's own order."""


_known: ContextVar[Known | None] = ContextVar("known", default=None)


def inside_a_fold() -> Known | None:
    """During work on part of some data that were checked as a whole: what is known of those."""
    return _known.get()


class located:
    """Add `place` to messages from work on a subset, and renumber its rows as the caller does."""

    def __init__(self, place: str, rows: NDArray[np.intp], known: Known | None = None) -> None:
        self.place, self.rows, self.known = place, rows, known
        self.notices: list[Notice] = []

    def __enter__(self) -> None:
        self.tokens = _notices.set(self.notices), _known.set(self.known)

    def __exit__(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        _notices.reset(self.tokens[0])
        _known.reset(self.tokens[1])
        if error is None:
            for message, inner_place in self.notices:
                warn(message, ", ".join(filter(None, [self.place, inner_place])))
            return
        prefix = f"In {self.place}: " if self.place else ""
        if isinstance(error, RowError):
            before, row, after = error.args
            raise RowError(prefix + before, self.rows[row], after) from None
        if isinstance(error, ValueError):
            raise ValueError(f"{prefix}{error}") from error
        if isinstance(error, Exception) and self.place:
            error.add_note(f"This happened in {self.place}.")


def warn(message: str, place: str = "") -> None:
    """Warn at the reader's own line, unless the warnings are being collected."""
    if (notices := _notices.get()) is not None:
        notices.append((message, place))
        return
    level, frame = 1, sys._getframe()
    while frame.f_back and _is_ours(frame):
        level, frame = level + 1, frame.f_back
    warnings.warn(f"In {place}: {message}" if place else message, stacklevel=level)


def _is_ours(frame: FrameType) -> bool:
    return frame.f_globals.get("__name__", "").partition(".")[0] in OURS


@contextmanager
def collected_warnings() -> Iterator[list[Notice]]:
    """Hold back mlref's warnings, and hand them to the caller."""
    notices: list[Notice] = []
    token = _notices.set(notices)
    try:
        yield notices
    finally:
        _notices.reset(token)


@contextmanager
def each_warning_once() -> Iterator[None]:
    """Give one warning where many fits would give the same."""
    with collected_warnings() as notices:
        yield
    places: dict[str, list[str]] = {}
    for message, place in notices:
        places.setdefault(message, []).append(place)
    for message, (first, *others) in places.items():
        warn(message, f"{first} and {len(others)} more" if first and others else first)


def shown(value: Any) -> str:
    """A value as a reader would type it: ``'a'``, not ``np.str_('a')``."""
    return repr(value.item() if isinstance(value, np.generic) else value)


def listed(values: Iterable[Any], most: int = 12) -> str:
    """Values for a message, cut short when there are many."""
    values = list(values)
    rest = f" and {len(values) - most} more" if len(values) > most else ""
    return ", ".join(map(shown, values[:most])) + rest
