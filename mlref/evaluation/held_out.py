"""What cross-validation returns, and how sure its mean is."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from mlref import inputs
from mlref.evaluation.answers import Answers, Confusion, Slices, draw_calibration, draw_roc
from mlref.evaluation.declarations import Declaration, check_same_loss
from mlref.evaluation.uncertainty import Layout
from mlref.frozen import read_only
from mlref.inputs import Floats, Indices, Labels, NotRecorded
from mlref.report.estimate import Estimate
from mlref.report.interval import Interval
from mlref.report.plots import axes, plain
from mlref.report.table import Result, Table
from mlref.report.text import Text

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(Result):
    """The held-out losses and predictions of one learner.

    Attributes
    ----------
    losses
        One for each validated row, in the order of the data.
    rows
        The row that each loss belongs to. It is ``0, 1, 2, ...`` unless the folds skip or repeat.

    Examples
    --------
    >>> import mlref
    >>> X, y = mlref.GaussianClasses.separated_by(2, d=3).sample(200, rng=0)
    >>> print(mlref.cross_validate(mlref.fit_gda, X, y, loss=mlref.zero_one, rng=0))
    Cross-validation: error rate
    folds  rows                  loss
    -----  ----  --------------------
        5   200  0.190 [0.130, 0.269]
    Brackets hold 95% intervals.
    """

    losses: Floats
    rows: Indices
    _layout: Layout
    _loss: Declaration
    _answers: Answers
    _shown: ClassVar[tuple[str, ...]] = ("mean", "low", "high")

    @property
    def mean(self) -> float:
        """The mean loss over the rows."""
        return float(self.losses.mean())

    @property
    def fold_means(self) -> Floats:
        """The mean loss in each fold."""
        folds = self._layout.folds
        return read_only(np.bincount(folds, self.losses) / np.bincount(folds))

    @cached_property
    def std_error(self) -> float:
        r"""The textbook's standard error across folds, which the one-standard-error rule needs.

        It is too small to judge a score by: use :meth:`interval`.

        For :math:`k` equal folds it is the standard deviation of their means :math:`m_f`, over
        :math:`\sqrt k`. In general, let fold :math:`f` hold the share :math:`w_f` of the losses,
        and the share :math:`u_f` of the distinct rows that were validated.

        1. Were the losses independent with the variance :math:`v`, the mean :math:`m` of :math:`n`
           distinct rows would have the variance :math:`v/n`, however often each was repeated.
        2. A fold is a share :math:`u_f` of those rows, so :math:`(m_f - m)^2` would average
           :math:`(v/n)(1 - u_f)/u_f`.
        3. So each fold gives an estimate of :math:`v/n`. Weighting them by size,

           .. math:: \mathrm{se}^2 = \sum_f w_f\, \frac{u_f}{1 - u_f}\, (m_f - m)^2 .

           With :math:`w_f = u_f = 1/k` this is the textbook's. It is NaN for a single fold.
        """
        return self._layout.std_error(self.losses)

    def interval(self, level: float = 0.95) -> Interval:
        r"""A range for the risk of the model that the learner fits on **all** these rows.

        The *risk* is the mean loss on new rows from the same source. The interval holds it in about
        the share `level` of data sets, and costs no further fit.

        1. **Use the rows, and not the folds.** A variance from five fold means is mostly noise. So
           start from :math:`s^2/n`, where :math:`s^2` is the variance of the :math:`n` rows'
           losses. A row that was validated several times counts once, by its average. If there are
           groups, a group counts once, weighted by its size.
        2. **The losses are not independent.** Row :math:`i` is scored by a model that was trained
           on row :math:`j`, and :math:`j` by one that was trained on :math:`i`. Write a loss as
           :math:`a_i + \sum_j b_{ij}`, where :math:`a_i` depends on row :math:`i` alone, and
           :math:`b_{ij}` is what training on :math:`j` does to it in particular. The two parts have
           the variances :math:`A` and :math:`B`, so :math:`s^2` estimates :math:`A + B`. (Each
           :math:`b_{ij}` averages 0 over either row, so those of different pairs are uncorrelated.)

           But a row that helps another tends to be helped by it: :math:`b_{ij}` and :math:`b_{ji}`
           are correlated, and for least squares about equal. Equal terms add up as one of twice the
           size, so the mean has the variance :math:`(A + 2B)/n`. That is between one and two times
           :math:`s^2/n`.
        3. **Allow for it.** Nothing that was measured tells :math:`A` from :math:`B`, so take the
           middle. As Nadeau and Bengio do, let the allowance grow as the training sets shrink, by
           :math:`r = n / n_\text{train}`, which is :math:`k/(k - 1)` for :math:`k` folds:

           .. math:: V = \Big(1 + \frac r2\Big) \frac{s^2}{n} .

           Under step 2, the true variance is at most :math:`4/3` of this, and a 95% interval then
           covers 91%. In :meth:`a difference <minus>`, much of :math:`A` cancels, so the factor is
           :math:`1 + r`. Step 2 gives the range. The choice within it is a rule of thumb, which we
           have measured.
        4. **Believe the folds if they say more.** Where the square of :attr:`std_error` exceeds
           :math:`V`, as when the data drift, it takes its place.
        5. **Give it the loss's shape.** The limits lie about :math:`t\sqrt V` from the mean, where
           :math:`t` is Student's quantile, with one degree of freedom fewer than there are rows or
           groups. :mod:`They are symmetric only for a difference <mlref.report.interval>`.

        **When it fails.** It covers less often, :ref:`as measured <measured-intervals>`:

        - for an *unstable* learner, whose risk a few rows can change, such as a decision stump;
        - when a fold's smaller training set does much worse than all the rows would, as with two
          folds, or with a third as many columns as rows;
        - with fewer than about 15 groups, or a loss whose mean is set by rare, huge values.

        It knows nothing of a leak, of rows that belong together but were given no `groups`, or of
        your having picked this result because it was the best.

        Returns
        -------
        :class:`Interval`
            With ``mean``, ``low`` and ``high``.

        References
        ----------
        Nadeau, C. and Y. Bengio (2003), "Inference for the generalization error", *Machine
        Learning* 52, 239–281.

        Examples
        --------
        Steps 1, 3 and 5 in plain NumPy, for a positive loss:

        >>> import numpy as np
        >>> import mlref
        >>> X, y = mlref.SineCurve(degree=3).sample(200, rng=0)
        >>> fit, loss = mlref.fit_least_squares, mlref.squared_error
        >>> cv = mlref.cross_validate(fit, X, y, loss=loss, folds=5, rng=0)
        >>> V = (1 + (5 / 4) / 2) * cv.losses.var(ddof=1) / 200
        >>> t = 1.97196  # Student's 97.5% point, with 199 degrees of freedom
        >>> low, high = cv.mean - t * V**0.5, cv.mean * np.exp(t * V**0.5 / cv.mean)
        >>> np.allclose([low, high], [cv.interval().low, cv.interval().high])
        True

        The shipped code differs only where there are groups or repeats, or where step 4 applies.
        With groups of unequal size, one large group sets the mean and cannot show its own error. So
        the variance is never taken below what the spread between and within all the groups implies.

        Here we know the truth, and the interval holds it:

        >>> print(f"{cv.interval():.3f} {mlref.SineCurve(degree=3).risk(fit(X, y)):.3f}")
        0.098 [0.070, 0.130] 0.096
        """
        return self._estimate.interval(level)

    @cached_property
    def _estimate(self) -> Estimate:
        return self._layout.estimate(self.losses, self._loss.given(self.losses))

    def _for_repr(self, name: str) -> Any:
        return getattr(self.interval() if name in ("low", "high") else self, name)

    def minus(self, other: "CrossValidation") -> Estimate:
        """This mean loss less that of `other`, which was scored on the same folds by the same loss.

        Subtracting row by row cancels what is hard for both. If the result's ``interval()`` holds
        0, the two are too close to call. That interval is derived under :meth:`interval`.

        Returns
        -------
        :class:`Estimate`
            Negative if this learner is the better.
        """
        ours, theirs = self._layout, other._layout
        if not (
            np.array_equal(ours.rows, theirs.rows) and np.array_equal(ours.folds, theirs.folds)
        ):
            raise ValueError(
                "These results come from different folds, so they cannot be paired. "
                "Give both the same rows, folds and integer rng."
            )
        check_same_loss(self._loss, other._loss)
        layout = theirs if ours.groups is None else ours
        with np.errstate(invalid="ignore"):
            loss = self._loss.given(np.append(self.losses, other.losses))
            return layout.estimate(self.losses - other.losses, loss, paired=True)

    @property
    def predictions(self) -> Labels:
        """What was predicted for each of ``rows``, by a model that had not seen it."""
        return self._recorded("predictions", "predict")

    @property
    def probabilities(self) -> Floats:
        """The same for the probabilities, with one column for each of ``classes``."""
        return self._recorded("probabilities", "predict_proba and classes")

    @property
    def classes(self) -> Labels:
        """The labels, sorted."""
        return self._recorded("classes", "classes")

    def _recorded(self, name: str, needs: str) -> Any:
        if (value := getattr(self._answers, name)) is None:
            raise NotRecorded(
                f"This result holds no {name}: its models have no working {needs}, or it was "
                "pickled by mlref 1.0."
            )
        return value

    def by(self, values: Any) -> Slices:
        """The mean loss, with its interval, for each value: each class, site or month.

        Parameters
        ----------
        values
            One for each row of ``X``. Cut a measurement into a few ranges first.

        Returns
        -------
        :class:`Slices`
            A mapping from each value to an :class:`Estimate`, which prints as a table.
        """
        if self._loss.weight is not None:
            raise ValueError(
                "A row's ranking_error depends on rows of other slices, so its mean over a slice "
                "is no AUC. Slice a result of log_loss or of zero_one."
            )
        values = inputs.as_row_labels(values, self._layout.n, self._layout.index, "values")
        names, slice_of = np.unique(values[self.rows], return_inverse=True)
        if names.dtype.kind in "mM":  # in nanoseconds, tolist would give integers
            names = names.astype(f"{names.dtype.kind}8[us]")
        loss, estimates, counts = self._loss.given(self.losses), {}, []
        for name, chosen in zip(names.tolist(), inputs.rows_of_each(slice_of), strict=True):
            estimates[name] = self._layout.part(chosen).estimate(self.losses[chosen], loss)
            counts.append(len(np.unique(self.rows[chosen])))
        return Slices(estimates, counts, loss.name)

    def confusion(self) -> Confusion:
        """Count the held-out predictions by their true and their predicted class.

        Returns
        -------
        :class:`Confusion`
            With ``counts``, ``recall`` and ``precision``.
        """
        classes, truth = self.classes, self._recorded("truth", "classes")
        return Confusion._of(truth, self.predictions, classes, self._layout)

    def plot_roc(
        self, ax: "Axes | None" = None, *, positive: Any = None, label: str = ""
    ) -> "Axes":
        """Draw the ROC curve of the held-out probabilities, and return the axes.

        It pools the folds, so its area differs a little from the mean of theirs, which is what
        :func:`ranking_error` measures. `positive` names the class to look for, against all others,
        and `label` the curve, for a legend.
        """
        p, is_positive = self._against_the_rest(positive)
        draw_roc(ax := axes(ax), p, is_positive, plain(label))
        return ax

    def plot_calibration(
        self, ax: "Axes | None" = None, *, positive: Any = None, label: str = "", bins: int = 8
    ) -> "Axes":
        """Draw how often rows are positive against their held-out probability; return the axes.

        The rows go into `bins` of about equal size. Honest probabilities lie on the diagonal.
        `positive` and `label` are as in :meth:`plot_roc`.
        """
        p, is_positive = self._against_the_rest(positive)
        bins = inputs.as_count(bins, "bins", least=1, most=1000)
        draw_calibration(ax := axes(ax), p, is_positive, self._layout, bins, plain(label))
        return ax

    def _against_the_rest(self, positive: Any) -> tuple[Floats, Any]:
        probabilities, truth = self.probabilities, self._recorded("truth", "classes")
        if positive is None:
            inputs.check_two_classes(self.classes, "This plot", "Name one of them as positive.")
        k = inputs.positive_class(self.classes, None, positive)
        if len(np.unique(is_positive := truth == self.classes[k])) < 2:
            raise ValueError("This plot needs both positive and negative validated rows.")
        return probabilities[:, k], is_positive

    def table(self) -> Table:
        folds, rows = len(self.fold_means), len(self.rows)
        columns = {"folds": [folds], "rows": [rows], "loss": [self._estimate]}
        title = Text("Cross-validation: {loss}", loss=self._loss.name)
        return Table(columns, title=title, note=self._note())

    def _note(self) -> Text:
        if self._loss.name.startswith("cost ("):
            reminder = Text("A model cuts at a probability of 0.5, unless made by with_threshold.")
            return self._layout.note() & reminder
        return self._layout.note()
