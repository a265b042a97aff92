"""What a loss says about itself."""

import inspect
import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeVar

import numpy as np

from mlref import inputs
from mlref.inputs import Floats, Labels, RowError, listed, shown
from mlref.report.text import Text

KINDS = "0/1", "bounded", "positive", "any"


class Loss(Protocol):
    """The type of a loss: any function ``(model, X, y) -> one value a row``. Lower is better.

    Examples
    --------
    >>> import mlref
    >>> absolute_error: mlref.Loss = lambda model, X, y: abs(y - model.predict(X))
    >>> x, y = [0, 1, 2, 3], [0, 1, 2, 4]
    >>> cv = mlref.cross_validate(mlref.fit_least_squares, x, y, loss=absolute_error, folds="loo")
    >>> print(f"{cv.mean:.3f}")
    0.595
    """

    def __call__(self, model: Any, X: Any, y: Any, /) -> Any: ...


L = TypeVar("L", bound=Loss)


def declare_loss(
    *, name: str, kind: str, classifies: bool, bound: float | None = None
) -> Callable[[L], L]:
    """Let a loss say what it is. mlref's own losses all do, and a plain function need not.

    Of a plain function, tables show the name. Its kind is taken to be the narrowest that its values
    allow, and it is taken to classify if ``y`` is text, has two values, or is integers with at most
    20 values. Declare it where that would be wrong, as for a rating from 1 to 5.

    Parameters
    ----------
    name
        What tables and plots call its mean.
    kind
        ``"0/1"``; ``"bounded"``, from 0 to `bound`; ``"positive"``, from 0 up; or ``"any"``. It
        decides :mod:`the shape of an interval <mlref.report.interval>`.
    classifies
        Whether the values of ``y`` are classes. If so, folds get them in equal proportions.
    bound
        The largest value of a bounded loss.

    Returns
    -------
    decorator
        It sets those four attributes on the function.

    Examples
    --------
    >>> import mlref
    >>> @mlref.declare_loss(name="absolute error", kind="positive", classifies=False)
    ... def absolute_error(model, X, y):
    ...     return abs(y - model.predict(X))
    >>> absolute_error.kind, mlref.zero_one.kind, mlref.zero_one.name
    ('positive', '0/1', 'error rate')
    """
    if kind not in KINDS:
        raise ValueError(f"kind must be one of {listed(KINDS)}; got {shown(kind)}.")
    if (kind == "bounded") != (bound is not None):
        raise ValueError("Give a bound if the kind is 'bounded', and not otherwise.")
    largest = 1.0 if kind == "0/1" else math.inf
    if bound is not None:
        largest = inputs.as_non_negative(bound, "bound")
    title = Text(name.replace("{", "{{").replace("}", "}}"))

    def declare(loss: L) -> L:
        vars(loss).update(name=title, kind=kind, classifies=bool(classifies), bound=largest)
        return loss

    return declare


class Declaration(NamedTuple):
    """What a result keeps of its loss. The function itself might not pickle."""

    name: str = Text("loss")
    kind: str | None = None
    """None for a plain function."""
    classifies: bool = False
    bound: float = math.inf
    identity: Any = None
    """Equal for results of one loss; None if that is not known."""
    weight: float | None = None
    """For a loss that compares rows with each other: how many times the weightiest one counts."""
    resolution: float = 0.0
    """A mean loss this small is rounding error."""

    def given(self, losses: Floats) -> "Declaration":
        """With a plain function's kind filled in: the narrowest that these values allow."""
        if self.kind is not None:
            return self
        if ((losses == 0) | (losses == 1)).all():
            return self._replace(kind="0/1", bound=1.0)
        return self._replace(kind="positive" if losses.min() >= 0 else "any")


def declaration(loss: Any, y: Labels) -> Declaration:
    """What `loss` says, for these targets. The only guess is for a function that says nothing."""
    if getattr(loss, "kind", None) not in KINDS or not hasattr(loss, "classifies"):
        most_classes = 20 if y.dtype.kind in "iu" else 2
        classifies = y.dtype.kind not in "iuf" or len(np.unique(y)) <= most_classes
        return Declaration(_name(loss), None, classifies, identity=_identity(loss))
    weight, resolution = None, 0.0
    if getattr(loss, "compares_rows", False):
        weight = len(y) / (2 * np.unique(y, return_counts=True)[1].min())
    if loss.name == "squared error" and y.dtype.kind in "iuf":
        resolution = (1e-13 * min(float(np.abs(y).max()), inputs.LARGEST)) ** 2
    positive = getattr(loss, "positive", None)
    if positive is not None and positive == np.unique(y)[-1]:
        positive = None  # the default, by another name
    identity = str(loss.name), positive
    return Declaration(
        loss.name, loss.kind, loss.classifies, loss.bound, identity, weight, resolution
    )


def _name(loss: Any) -> str:
    name = getattr(getattr(loss, "func", loss), "__name__", "<lambda>")
    return Text("loss") if name == "<lambda>" else name


def _identity(loss: Any) -> Any:
    """Tell plain functions apart by their names, their code and the numbers bound to them."""
    if isinstance(loss, partial):
        return _identity(loss.func), repr(loss.args), repr(loss.keywords)
    if not inspect.isfunction(loss):
        return type(loss).__qualname__
    code, cells = loss.__code__, [cell.cell_contents for cell in loss.__closure__ or ()]
    bound = *code.co_consts, *cells, *(loss.__defaults__ or ())
    return (
        code.co_name,
        code.co_code,
        code.co_names,
        [x for x in bound if isinstance(x, int | float)],
    )


def check_same_loss(first: Declaration, second: Declaration) -> None:
    """A difference of two losses' means says nothing about the models."""
    if None in (first.identity, second.identity) or first.identity == second.identity:
        return
    message = (
        f"These results seem to be of different losses, {shown(first.name)} and "
        f"{shown(second.name)}, so their difference compares nothing. Score both by one loss."
    )
    if first.kind and second.kind:
        raise ValueError(message.replace("seem to be", "are"))
    inputs.warn(message)


def row_losses(loss: Loss, model: Any, X: Any, y: Labels) -> Floats:
    """Apply a loss that a reader may have written, and check what it returns."""
    try:
        losses = np.array(loss(model, X, y), dtype=np.float64)
    except TypeError:
        _check_arguments(loss)
        raise
    if losses.shape not in (y.shape, (*y.shape, 1)):
        raise ValueError(
            f"A loss must return one value a row, {len(y)} here, but returned shape "
            f"{losses.shape}. Do not average: see mlref.squared_error."
        )
    if math.isnan(least := losses.min()):
        raise RowError("The loss is NaN in ", int(np.isnan(losses).argmax()), ". Check the loss.")
    _check_kind(loss, losses.ravel(), least)
    return losses.ravel()


def _check_kind(loss: Any, losses: Floats, least: float) -> None:
    kind = getattr(loss, "kind", None)
    if kind not in KINDS[:3] or not hasattr(loss, "bound") or hasattr(loss, "compares_rows"):
        return
    if least < -1e-9 or losses.max() > loss.bound:
        row = int(np.argmax((losses < -1e-9) | (losses > loss.bound)))
        before = f"The loss is declared to be {kind!r}, but is {losses[row]:g} in "
        raise RowError(before, row, ". Correct its kind or its bound.")


def _check_arguments(loss: Any) -> None:
    try:
        inspect.signature(loss).bind("model", "X", "y")
    except TypeError:
        raise ValueError(
            "loss must be a function (model, X, y) -> one value a row, such as "
            f"mlref.squared_error, mlref.zero_one or mlref.log_loss; got {loss!r}."
        ) from None
