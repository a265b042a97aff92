"""A number with its uncertainty."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mlref.frozen import Frozen
from mlref.inputs import Floats, NotRecorded
from mlref.report.interval import Interval, Margin
from mlref.report.text import Text

UNRECORDED = Margin(np.nan, 0, "unrecorded")
"""The margin of an old pickle's estimate."""


@dataclass(frozen=True, repr=False)
class Estimate(Frozen):
    """A mean and its uncertainty. A format applies to all its numbers.

    One that comes from cross-validation prints as ``mean [low, high]``, its 95% :meth:`interval`,
    because its standard error is too small to judge by. Others print as ``mean ± std_error``.

    Attributes
    ----------
    mean
        The estimate.
    std_error
        About how far it would move if the experiment were repeated. NaN if that is unknown.

    Examples
    --------
    To compare two methods that ran on the same data sets, subtract first. What the data sets have
    in common then cancels, and this *paired* standard error is much the smaller:

    >>> import numpy as np
    >>> import mlref
    >>> old, new = np.array([0.30, 0.21, 0.42, 0.15]), np.array([0.27, 0.19, 0.38, 0.14])
    >>> print(f"{mlref.Estimate.from_samples(old):.3f}")
    0.270 ± 0.059
    >>> gain = mlref.Estimate.from_samples(old - new)
    >>> print(f"{gain:.3f}, and as an interval {gain.interval():.3f}")
    0.025 ± 0.006, and as an interval 0.025 [0.004, 0.046]
    """

    mean: float
    std_error: float
    _margin: Margin | None = field(default=None, kw_only=True, compare=False)
    _prints_interval: bool = field(default=False, kw_only=True, compare=False)
    _shown = ("mean", "std_error")

    @staticmethod
    def from_samples(samples: Any) -> "Estimate":
        r"""The mean of :math:`k` independent values, with the standard error :math:`s/\sqrt k`."""
        values = np.asarray(samples, dtype=np.float64)
        if values.ndim != 1 or not len(values):
            raise ValueError(f"samples must be a flat list of numbers; got shape {values.shape}.")
        std_error = float(standard_error(values))
        margin = Margin(std_error * std_error, len(values) - 1)
        return Estimate(float(values.mean()), std_error, _margin=margin)

    def interval(self, level: float = 0.95) -> Interval:
        """A range that holds the truth in the share `level` of data sets.

        From independent samples it is Student's, and from a bare standard error the normal one.
        From cross-validation, it is derived under :meth:`CrossValidation.interval
        <mlref.CrossValidation.interval>`.

        Returns
        -------
        :class:`~mlref.Interval`
            With ``mean``, ``low`` and ``high``.
        """
        if self._margin and self._margin.shape == UNRECORDED.shape:
            raise NotRecorded(
                "This result was pickled by mlref 1.0, which did not keep what an interval needs. "
                "Compute it again."
            )
        margin = self._margin or Margin(self.std_error * self.std_error, np.inf)
        return margin.interval(self.mean, level)

    @property
    def z_score(self) -> float:
        """How many standard errors the mean lies above zero.

        That is a test only for independent samples. After cross-validation, use :meth:`interval`.
        """
        with np.errstate(divide="ignore"):
            return float(np.divide(self.mean, self.std_error)) if self.mean else 0.0

    def __format__(self, spec: str) -> str:
        spec = spec or ".4g"
        if self._prints_interval:
            return format(self.interval(), spec)
        if np.isnan(self.std_error):
            return format(self.mean, spec)
        return f"{self.mean:{spec}} ± {self.std_error:{spec.replace('+', '')}}"

    def __str__(self) -> str:
        return format(self)


def standard_error(samples: Floats) -> Floats:
    """The standard error of the mean along the first axis; NaN from one or infinite samples."""
    if len(samples) < 2:
        return np.full(samples.shape[1:], np.nan)
    with np.errstate(invalid="ignore"):
        return samples.std(axis=0, ddof=1) / np.sqrt(len(samples))


def paired_difference(first: Floats, second: Floats, name: str) -> Estimate:
    """The mean of ``first - second`` over independent rows. One number each has no uncertainty."""
    if len(first) != len(second):
        raise ValueError(
            f"{name} returned {len(first)} values once and {len(second)} another time. "
            "Score the same rows every time, so that the results can be paired."
        )
    plain, n = Estimate.from_samples(first - second), len(first)
    if n == 1:
        return plain
    # Mistakes that never differ do not prove a tie: imagine one more row that favours each side.
    unseen = 2 / n**2 if np.isin([first, second], (0, 1)).all() else 0
    margin = Margin(plain.std_error**2 + unseen, n - 1)
    return Estimate(plain.mean, plain.std_error, _margin=margin, _prints_interval=True)


def reading(difference: Estimate, *, above: str, below: str) -> str:
    """One of these words if the 95% interval of a difference lies to one side of zero."""
    if not difference._prints_interval:
        return ""
    interval = difference.interval()
    if interval.low > 0:
        return Text(above)
    if interval.high < 0:
        return Text(below)
    return Text("too close to call")
