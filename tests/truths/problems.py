"""Problems whose truth is known, for measuring how often an interval holds it."""

from functools import partial
from types import SimpleNamespace
from typing import NamedTuple

import numpy as np

import mlref


class Plane(NamedTuple):
    """y is a sum of d Gaussian columns, of variance 1 in all, plus noise of variance 1."""

    d: int
    tails: float | None = None
    """Student's degrees of freedom, if the noise is not Gaussian."""
    group_sizes: tuple | None = None
    """If given, half of the noise's variance is shared within a group."""

    @property
    def groups(self):
        sizes = self.group_sizes
        return None if sizes is None else np.repeat(np.arange(len(sizes)), sizes)

    def sample(self, n, rng):
        X, noise = rng.normal(size=(n, self.d)), rng.normal(size=n)
        if self.tails:
            noise = rng.standard_t(self.tails, size=n) * np.sqrt(1 - 2 / self.tails)
        if self.group_sizes:
            noise = (noise + rng.normal(size=len(self.group_sizes))[self.groups]) / np.sqrt(2)
        return X, X.sum(axis=1) / np.sqrt(self.d) + noise

    def risk(self, model):
        intercept, *heights = model.predict(np.vstack([np.zeros(self.d), np.eye(self.d)]))
        return 1 + intercept**2 + np.sum((heights - intercept - self.d**-0.5) ** 2)


def classes(distance, d, prior=0.5):
    even = mlref.GaussianClasses.separated_by(distance, d=d)
    return mlref.GaussianClasses(even.means, even.covariance, prior=prior)


def nearest(X, y):
    squares = np.sum(X**2, axis=1)
    return SimpleNamespace(predict=lambda new: y[np.argmin(squares - 2 * new @ X.T, axis=1)])


def one_split(X, y):
    """The best threshold on one column: a few rows can change which."""
    says_1 = X[:, None, :] > X[None, :, :]
    row, column = divmod(np.sum(says_1 != y[:, None, None], axis=0).argmin(), X.shape[1])
    return mlref.LinearClassifier(-X[row, column], np.eye(X.shape[1])[column])


def on_columns(learner, columns):
    def fit(X, y):
        model = learner(X[:, columns], y)
        return SimpleNamespace(predict=lambda new: model.predict(new[:, columns]))

    return fit


OLS, GDA, LOGISTIC = mlref.fit_least_squares, mlref.fit_gda, partial(mlref.fit_logistic, l2=0.01)
SQUARED, ERRORS = mlref.squared_error, mlref.zero_one
COST = mlref.misclassification_cost(false_positive=1, false_negative=9)


class Score(NamedTuple):
    population: object
    n: int
    learner: object
    loss: object
    folds: int = 5
    repeats: int = 1


USUAL = {
    "least squares, 200 × 5": Score(Plane(5), 200, OLS, SQUARED),
    "least squares, 100 × 15": Score(Plane(15), 100, OLS, SQUARED, folds=10),
    "ridge, 50 × 100": Score(Plane(100), 50, partial(mlref.fit_ridge, l2=1), SQUARED),
    "heavy tails (Student's 6)": Score(Plane(3, tails=6), 200, OLS, SQUARED),
    "40 groups": Score(Plane(3, group_sizes=(4, 16) * 20), 400, OLS, SQUARED),
    "a third of the rows in one group": Score(
        Plane(3, group_sizes=(100,) + (5,) * 40), 300, OLS, SQUARED
    ),
    "GDA, 120 × 8": Score(classes(1.5, 8), 120, GDA, ERRORS),
    "the same, 5 repeats": Score(classes(1.5, 8), 120, GDA, ERRORS, repeats=5),
    "few mistakes": Score(classes(4, 3), 120, GDA, ERRORS),
    "a class of 5%": Score(classes(1.5, 3, 0.05), 500, GDA, ERRORS),
    "unequal costs": Score(classes(2, 3, 0.1), 400, mlref.with_threshold(GDA, 0.1), COST),
    "log loss": Score(classes(2, 5), 200, LOGISTIC, mlref.log_loss),
    "1 − AUC": Score(classes(1.5, 3, 0.2), 300, GDA, mlref.ranking_error),
    "nearest neighbour": Score(classes(2, 4), 120, nearest, ERRORS),
}
HARD = {
    "a decision stump (unstable)": Score(classes(2, 10), 80, one_split, ERRORS),
    "least squares, 100 × 30": Score(Plane(30), 100, OLS, SQUARED),
    "8 groups": Score(Plane(3, group_sizes=(25,) * 8), 200, OLS, SQUARED, folds=4),
    "very heavy tails (Student's 3)": Score(Plane(3, tails=3), 200, OLS, SQUARED),
}


def validate(problem, learner, X, y, seed):
    options = {"loss": problem.loss, "folds": problem.folds, "repeats": problem.repeats}
    groups = getattr(problem.population, "groups", None)
    return mlref.cross_validate(learner, X, y, groups=groups, rng=seed, **options)


def coverage(problem, count, seed=0):
    """The share that mean ± 2 std_error covers, the interval's share, and its relative width."""
    rng, population, rows = np.random.default_rng(seed), problem.population, []
    is_exact = problem.loss in (SQUARED, ERRORS) and problem.learner is not nearest
    new = None if is_exact else population.sample(40_000, rng)
    for split in range(count):
        X, y = population.sample(problem.n, rng)
        cv, model = validate(problem, problem.learner, X, y, split), problem.learner(X, y)
        risk = population.risk(model) if is_exact else problem.loss(model, *new).mean()
        miss, interval = abs(cv.mean - risk), cv.interval()
        holds, width = interval.low <= risk <= interval.high, interval.high - interval.low
        rows.append([miss <= 2 * cv.std_error, holds, width, miss])
    naive, holds, widths, misses = np.array(rows).T
    return naive.mean(), holds.mean(), np.median(widths) / (2 * np.quantile(misses, 0.95))


def halves(learner):
    return on_columns(learner, slice(0, 4)), on_columns(learner, slice(4, 8))


TIES = {
    "equal regressions": Score(Plane(8), 120, halves(OLS), SQUARED),
    "equal classifiers": Score(classes(2, 8), 120, halves(GDA), ERRORS),
    "the same, 5 repeats": Score(classes(2, 8), 120, halves(GDA), ERRORS, repeats=5),
    "equal, on pure noise": Score(classes(0, 8), 120, halves(GDA), ERRORS, repeats=5),
    "equal, in 30 groups": Score(Plane(8, group_sizes=(3, 17) * 15), 300, halves(OLS), SQUARED),
}
GAINS = {
    "a better regression": Score(Plane(8), 200, (OLS, halves(OLS)[0]), SQUARED),
    "a better classifier": Score(classes(2.5, 8), 400, (GDA, halves(GDA)[0]), ERRORS),
}


def winners(problem, count, seed=0):
    """How often two standard errors name a winner, and how often the interval does."""
    rng, named = np.random.default_rng(seed), []
    for split in range(count):
        X, y = problem.population.sample(problem.n, rng)
        first, second = (validate(problem, one, X, y, split) for one in problem.learner)
        difference = first.minus(second)
        interval = difference.interval()
        named.append([abs(difference.z_score) > 2, not interval.low <= 0 <= interval.high])
    return tuple(np.mean(named, axis=0))
