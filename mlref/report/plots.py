"""What the results' plots share. They take their colours from the current style.

>>> whiskers([Estimate(5.0, 1.0)])
[[1.0], [1.0]]
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from mlref.extras import require
from mlref.inputs import Floats
from mlref.report.estimate import Estimate

if TYPE_CHECKING:
    from matplotlib.axes import Axes


def axes(ax: "Axes | None") -> "Axes":
    """The reader's axes, or those of a new figure."""
    if ax is not None:
        return ax
    return require("matplotlib.pyplot", purpose="Plotting", extra="plot").subplots()[1]


def line_with_band(
    ax: "Axes", x: Floats, y: Floats, low: Floats, high: Floats, *, label: str, marker: str = "o"
) -> None:
    """A line from left to right, and a band of the same colour."""
    order = x.argsort()
    (line,) = ax.plot(x[order], y[order], marker=marker, label=label)
    ax.fill_between(x[order], low[order], high[order], color=line.get_color(), alpha=0.18, lw=0)


def whiskers(estimates: Iterable[Estimate]) -> list[list[float]]:
    """How far each estimate reaches down and up, as it prints: its interval, or one error."""
    reaches = []
    for estimate in estimates:
        if estimate._prints_interval:
            interval = estimate.interval()
            reaches.append([estimate.mean - interval.low, interval.high - estimate.mean])
        else:
            reaches.append([estimate.std_error] * 2)
    return np.where(np.isfinite(reaches), reaches, np.nan).T.tolist()


def name_rows(ax: "Axes", names: Iterable[Any]) -> None:
    """Label the heights 0, 1, 2, ... from the top down. The names are text, and never maths."""
    labels = [str(name) for name in names]
    ax.set_yticks(range(len(labels)), labels, parse_math=False)
    ax.set_ylim(len(labels) - 0.4, -0.6)


def plain(text: str) -> str:
    """Text for a label or a legend, in which a dollar sign is only that."""
    return text.replace("$", r"\$")
