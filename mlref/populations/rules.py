"""What the populations share: their samples, and the rules that they can score.

>>> draw_labels(4, prior=0.25, balanced=True, rng=np.random.default_rng(0)).tolist().count(1)
1
"""

from typing import Any, NamedTuple

import numpy as np

from mlref import inputs
from mlref.inputs import Floats, Indices
from mlref.models.linear import LinearClassifier


class Sample(NamedTuple):
    """Rows drawn from a population: ``X, y = population.sample(n, rng)``."""

    X: Floats
    y: Any


def as_sample_size(n: Any, d: int) -> int:
    """A number of rows that can be drawn with `d` columns."""
    rows = inputs.as_count(n, "n", least=1)
    inputs.check_entries(rows * d, "A sample of so many rows")
    return rows


def draw_labels(n: int, prior: float, balanced: bool, rng: np.random.Generator) -> Indices:
    """Labels 0 and 1 in random order: independent, or with the count of 1s fixed at its mean."""
    is_positive = rng.permutation(n) < round(prior * n) if balanced else rng.random(n) < prior
    return is_positive.astype(np.intp)


def as_linear_rule(model: Any, d: int) -> LinearClassifier:
    """The model's intercept and coefficients, which an exact risk needs."""
    rule = model.to_linear() if hasattr(model, "to_linear") else model
    if not isinstance(rule, LinearClassifier) or len(rule.coef) != d:
        raise ValueError(
            f"An exact risk needs a linear rule on {d} column(s); got {model!r}. Wrap its "
            "coefficients in mlref.LinearClassifier, or score it on a large sample."
        )
    return rule
