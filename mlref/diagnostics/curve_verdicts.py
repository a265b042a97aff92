"""The steps of `LearningCurve.diagnose`, which gives their reasons.

>>> import numpy as np
>>> sizes = np.array([100, 200])
>>> verdict(Side(sizes, np.array([[3.0, 2.0]])), Side(sizes, np.array([[3.2, 2.1]])), target=1)[0]
'cannot tell'
"""

from mlref.diagnostics.trends import Side, mean_of
from mlref.report.text import Text

DOUBLINGS = 10
"""How far ahead a falling loss is followed: to a thousand times the rows."""

MET = Text("The validation loss meets the target. Stop here, or set a harder one.")
ON_THE_LINE = Text(
    "The target lies inside the interval of the validation loss. To settle it, validate on more "
    "rows, or add repeats."
)
ONE_SIZE = Text(
    "The validation loss misses the target, but one size shows no trend. To settle why, add "
    "sizes of a half and a quarter of it."
)
VARIANCE = Text(
    "The model meets the target on its training rows but not on new ones, so the gap is what is in "
    "the way."
)
CLOSING = Text("Get more data, use fewer features, or strengthen the penalty.")
LEVEL = Text(
    "The validation loss is hardly falling, so do not count on more data. Use fewer features or "
    "strengthen the penalty. If that fails too, the target may be out of reach."
)
BIAS = Text(
    "The model misses the target even on its training rows, and that loss is not falling toward "
    "it. So more data alone is unlikely to reach it."
)
WIDE_GAP = Text("It also does clearly worse on new rows, and more data can narrow that gap.")
FLEXIBLE = Text(
    "Add features, use a more flexible model, or weaken the penalty. A curve cannot tell bias from "
    "noise, so the target may be out of reach of any model on these features."
)
STILL_FALLING = Text(
    "The training loss misses the target, but the curves are still falling, as they do when a "
    "penalty fades with more rows. To settle it, try larger sizes, or a weaker penalty."
)
LIMIT_UNKNOWN = Text(
    "The validation loss misses the target, and the training loss may level off on either side of "
    "it. The target may be out of reach. To settle it, try larger sizes."
)


def verdict(train: Side, validation: Side, target: float) -> tuple[str, Text]:
    """The steps of `LearningCurve.diagnose`."""
    last = int(train.sizes.argmax())
    earlier, T, V = train.before(last), train.limits(last), validation.limits(last)
    if V.high <= target:
        return "neither", MET
    if not V.low > target:
        return "cannot tell", ON_THE_LINE
    if earlier is None:
        return "cannot tell", ONE_SIZE

    n, m = train.sizes[last], train.sizes[earlier]
    rise = T.mean - train.at(earlier).mean
    if T.high + max(rise, 0) * m / (n - m) <= target:
        is_level = V.low - DOUBLINGS * validation.fall(earlier, last).mean > target
        return "variance", VARIANCE & (LEVEL if is_level else CLOSING)
    if not T.low > target:
        return "cannot tell", LIMIT_UNKNOWN
    if T.low - DOUBLINGS * train.fall(earlier, last).mean <= target or _speeds_up(validation):
        return "cannot tell", STILL_FALLING

    gap = mean_of(validation.losses[:, last] - train.losses[:, last])
    if gap.mean > (V.mean - target) / 4 and max(gap.interval().low, V.low - T.high) > 0:
        return "both", BIAS & WIDE_GAP & FLEXIBLE
    return "bias", BIAS & FLEXIBLE


def _speeds_up(side: Side) -> bool:
    """Does the loss clearly fall further in its last doubling than in the one before?"""
    k = int(side.sizes.argmax())
    if (j := side.before(k)) is None or (i := side.before(j)) is None:
        return False
    late, early = side.fall(j, k), side.fall(i, j)
    return late.interval().low > max(early.mean, 0)
