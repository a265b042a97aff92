"""The base of every population: from the risk of one model, the risks of a learner's fits."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from mlref.frozen import Frozen
from mlref.inputs import Floats
from mlref.models.stacked import fit_each


class Population(Frozen, ABC):
    """A source of rows, on which a model's risk is known exactly."""

    @abstractmethod
    def risk(self, model: Any) -> float: ...

    def risks(self, learner: Callable[[Any, Any], Any], samples: Iterable[Any]) -> Floats:
        """The risk of the learner's fit to each of the `samples`, which are pairs ``(X, y)``.

        It gives what the loop in the example does, for any function ``(X, y) -> model``. Where the
        features are continuous it is quicker for GDA, logistic regression, least squares and ridge,
        or a ``partial`` of one, as it :mod:`fits many data sets at once <mlref.models.stacked>`.

        Examples
        --------
        >>> import mlref
        >>> population = mlref.GaussianClasses.separated_by(2, d=3)
        >>> samples = [population.sample(40, rng=k) for k in range(3)]
        >>> [round(population.risk(mlref.fit_gda(X, y)), 6) for X, y in samples]
        [0.207732, 0.181629, 0.16117]
        >>> population.risks(mlref.fit_gda, samples).round(6).tolist()
        [0.207732, 0.181629, 0.16117]
        """
        is_one_pair = isinstance(samples, tuple) and any(hasattr(one, "shape") for one in samples)
        if not callable(learner) or is_one_pair:
            raise ValueError(
                "risks takes a function (X, y) -> model, and a list of pairs (X, y). For one data "
                "set, pass [(X, y)]."
            )
        return np.array([self.risk(model) for model in self._fits(learner, samples)])

    def _fits(self, learner: Callable[[Any, Any], Any], samples: Iterable[Any]) -> Iterable[Any]:
        return fit_each(learner, samples)
