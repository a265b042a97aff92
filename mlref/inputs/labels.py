"""Labels that do not mean what they seem to: misspelt, in another coding, or in another order.

>>> check_spelling(np.array(["no", "yes"]), "y")
>>> positive_class(np.array(["ham", "spam"]), y=["ham"], positive=None)
1
"""

import unicodedata
from typing import Any

import numpy as np

from mlref.inputs.messages import Known, inside_a_fold, listed, shown, warn
from mlref.inputs.numbers import Labels, reads_as_number

MISSING = {"", "nan", "na", "n/a", "#n/a", "<na>", "nat", "null", "?"}
"""How files and ``astype(str)`` write a missing value. So is ``"None"``, in that case alone."""


def check_spelling(labels: Labels, name: str) -> None:
    """Warn of text that stands for a missing value, and of one label that is written two ways."""
    if labels.dtype.kind not in "UT" or inside_a_fold():
        return
    spellings: dict[Any, list[str]] = {}
    for label in sorted(set(labels.tolist())):
        plain = " ".join(unicodedata.normalize("NFKC", label).casefold().split())
        if plain in MISSING or label == "None":
            warn(
                f"{name} has the label {label!r}, which usually stands for a missing value, and "
                "here counts as a label of its own. Drop those rows, or rename it if it is one."
            )
        is_short_number = len(plain) < 16 and reads_as_number(plain)
        spellings.setdefault(float(plain) if is_short_number else plain, []).append(label)
    if twins := [forms for forms in spellings.values() if len(forms) > 1]:
        warn(
            f"{name} has the labels {listed(twins[0])}, which differ only in how they are written "
            "but count as different. Make them one, as with .str.strip().str.lower()."
        )


def known_of(y: Any, labels: Labels) -> Known:
    """What the folds must be told of `y`, which reaches them as the plain array `labels`."""
    order = own_order(y)
    if (outer := inside_a_fold()) and outer.labels and labels[0] in outer.labels:
        return Known(outer.labels | set(labels.tolist()), order)
    if labels.dtype.kind == "f" and (labels % 1).any():
        return Known(None, order)
    return Known(frozenset(labels.tolist()), order)


def own_order(y: Any) -> tuple[Any, ...] | None:
    """The order that an ordered categorical gives its labels."""
    dtype = getattr(y, "dtype", None)
    if dtype is None and len(dtypes := list(getattr(y, "dtypes", ()))) == 1:
        dtype = dtypes[0]
    if dtype is not None and (getattr(dtype, "ordered", False) or type(dtype).__name__ == "Enum"):
        return tuple(dtype.categories)
    known = inside_a_fold()
    return known.order if known else None


def positive_class(classes: Labels, y: Any, positive: Any) -> int:
    """The position of the positive class among two `classes`: by default, the later when sorted."""
    labels = classes.tolist()
    if positive is not None:
        if positive not in labels:
            raise ValueError(f"positive is {shown(positive)}, but the labels are {listed(labels)}.")
        return labels.index(positive)
    order = [label for label in own_order(y) or () if label in labels]
    if len(order) == 2 and order != sorted(order):
        raise ValueError(
            f"Which class is positive? The categories of y put {shown(order[1])} last, and sorting "
            f"puts {shown(order[0])} last. Say which, as with positive={shown(order[1])}."
        )
    return labels.index(max(labels))


def check_coding(predictions: Labels, y: Labels, model_classes: Labels | None) -> None:
    """Speak up if a model's answers cannot be compared with the labels `y`."""
    is_text = [labels.dtype.kind in "UST" for labels in (predictions, y)]
    has_fractions = predictions.dtype.kind == "f" and (predictions % 1).any()
    if is_text[0] != is_text[1] or (has_fractions and model_classes is None):
        raise ValueError(
            f"The model predicts values such as {listed(predictions[:2])}, which are not labels "
            f"like y's {listed(y[:2])}. Use one coding of the labels; for a regression, use "
            "squared_error."
        )
    if (known := inside_a_fold()) and known.labels:
        true = known.labels
    elif _looks_recoded(predictions, y, model_classes):
        true = frozenset()
    else:
        return
    if true.issuperset(said := predictions.tolist()):
        return
    if strangers := set(said) - (true := true.union(y.tolist())):
        warn(
            f"The model answers {listed(sorted(strangers))}, which y never holds: its labels are "
            f"{listed(sorted(true))}. Those answers all count as wrong. Use one coding for both."
        )


def _looks_recoded(predictions: Labels, y: Labels, model_classes: Labels | None) -> bool:
    """A few rows may lack a label by chance. Here, many hold labels that the model never uses."""
    used = predictions if model_classes is None else model_classes
    enough = 1 if model_classes is not None else 3
    return bool(np.sum(~np.isin(y, used)) >= max(enough, len(y) / 50))


def check_two_classes(classes: Labels, what: str, remedy: str) -> None:
    """Refuse any other number of classes."""
    if len(classes) != 2:
        raise ValueError(
            f"{what} needs two classes, but there are {len(classes)}: {listed(classes)}. {remedy}"
        )
