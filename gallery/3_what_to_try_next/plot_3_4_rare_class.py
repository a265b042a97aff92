r"""
.. _lesson-rare-class:

3.4 A rare class
================

One row in twenty is positive, and missing it is costly. What should you change?

We screen for a fault that 5% of parts have. Missing one, a *false negative*, costs 19. A needless
inspection, a *false positive*, costs 1. The usual advice is to resample until the classes are
balanced. We test that against a simpler cure.
"""

# %%
# Accuracy misleads
# -----------------
# There are ten Gaussian measurements. Beside the model we score the best :func:`constant
# <mlref.fit_constant>`, which ignores them.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(20)

even = mlref.GaussianClasses.separated_by(1.5, d=10)
population = mlref.GaussianClasses(even.means, even.covariance, prior=0.05)
X, y = population.sample(4000, rng)

logistic = partial(mlref.fit_logistic, l2=1e-4)
validate = partial(mlref.cross_validate, X=X, y=y, rng=rng.integers(2**32))
plain = validate(logistic, loss=mlref.zero_one)
constant = validate(partial(mlref.fit_constant, loss=mlref.zero_one), loss=mlref.zero_one)
print(plain.confusion())

mlref.observe(
    "The model is {model:.1%} accurate. So is calling every part sound, almost: {constant:.1%}.",
    holds=abs(plain.mean - constant.mean) < 0.01 and plain.mean < 0.07,
    model=1 - plain.mean,
    constant=1 - constant.mean,
)
mlref.observe(
    "It finds only a share {recall:.2f} of the faults. That share is its recall.",
    holds=plain.confusion().recall[1] < 0.3,
    recall=plain.confusion().recall[1],
)

# %%
# The model knows more than it says
# ---------------------------------
# Take one faulty part and one sound one. :func:`~mlref.ranking_error` is how often the model scores
# them the wrong way round. It is 1 less the area under the *ROC curve* (AUC), which shows what
# every threshold would find and flag. A *calibration* plot shows whether the probabilities mean
# what they say.
ranking = validate(logistic, loss=mlref.ranking_error)
_, (left, right) = plt.subplots(1, 2, figsize=(8, 4))
plain.plot_roc(left).set(title="The ROC curve")
plain.plot_calibration(right).set(title="Calibration", xlim=(0, 0.35), ylim=(0, 0.35))
plt.show()

mlref.observe(
    "It ranks a pair wrongly with the probability {error:.2f}, where guessing has 0.5.",
    holds=ranking.interval().high < 0.25,
    error=ranking.interval(),
)

# %%
# To put a number on the calibration, we sort the parts by their held-out probability, and cut them
# into eight equal bins. In each, we compare the mean probability with the share that is faulty.
p, faulty = plain.probabilities[:, 1], y[plain.rows]
bins = np.array_split(np.argsort(p), 8)
off = np.array([faulty[rows].mean() - p[rows].mean() for rows in bins])
chance = np.array([np.sqrt(np.sum(p[rows] * (1 - p[rows]))) / len(rows) for rows in bins])

mlref.observe(
    "The probabilities are honest. In every bin the two agree to within sampling error, and the "
    "largest gap is {gap:.3f}.",
    holds=all(abs(off) < 4 * chance),
    gap=abs(off).max(),
)

# %%
# Move the threshold
# ------------------
# A part with the probability :math:`p` of a fault costs :math:`19p` to pass, on average, and
# :math:`1 - p` to inspect. So inspect it when :math:`p` exceeds 1/20, the :func:`Bayes threshold
# <mlref.misclassification_cost>`. The model cuts at 1/2 unless we say otherwise.
cost = mlref.misclassification_cost(false_positive=1, false_negative=19)
moved = mlref.with_threshold(logistic, cost.threshold)
candidates = {
    "constant": partial(mlref.fit_constant, loss=cost),
    "cut at 0.5": logistic,
    "cut at 0.05": moved,
}
print(choice := mlref.select(candidates, X, y, loss=cost, rng=rng))
before, after = choice.scores["cut at 0.5"], choice.scores["cut at 0.05"]

mlref.observe(
    "The same fit, cut at 0.05, costs {after:.3f} a part in place of {before:.3f}. Its recall "
    "rises to {recall:.2f}, and its accuracy falls to {accuracy:.0%}.",
    holds=after.minus(before).interval().high < 0
    and after.confusion().recall[1] > 0.65
    and np.mean(after.predictions == y) < 0.85,
    after=after.mean,
    before=before.mean,
    recall=after.confusion().recall[1],
    accuracy=np.mean(after.predictions == y),
)


# %%
# Against resampling
# ------------------
# *Undersampling* throws sound parts away until the classes are equal. *Oversampling* copies the
# faulty ones. Both multiply the odds of a fault by about 19, so cutting their probabilities at 1/2
# aims at the same boundary as ours. We compare the exact costs, on 200 data sets of 1,000 parts.
def resampled(X, y, count):
    """`count` rows of each class. A class that has fewer is copied."""
    rows = [np.resize(rng.permutation(np.flatnonzero(y == k)), count) for k in (0, 1)]
    return logistic(X[np.concatenate(rows)], y[np.concatenate(rows)])


def cut_at_threshold(X, y):
    model = logistic(X, y)
    return mlref.LinearClassifier(model.intercept + np.log(19), model.coef)


def exact_cost(model):
    return population.class_errors(model) @ [0.95 * 1, 0.05 * 19]


methods = {
    "move the threshold": cut_at_threshold,
    "oversample": lambda X, y: resampled(X, y, np.sum(y == 0)),
    "undersample": lambda X, y: resampled(X, y, np.sum(y == 1)),
}
samples = [population.sample(1000, rng) for _ in range(200)]
costs = np.array([[exact_cost(fit(*one)) for one in samples] for fit in methods.values()])
columns = {
    "method": list(methods),
    "cost": costs,
    "above the first": [None, *(costs[1:] - costs[0])],
}
print(mlref.Table(columns, title="The true cost of each cure"))
over, under = (mlref.Estimate.from_samples(row - costs[0]) for row in costs[1:])
inflated = methods["oversample"](X, y).predict_proba(X)[:, 1].mean()

mlref.observe(
    "Moving the threshold is cheapest. Oversampling costs a little more, by {over:.4f}, and "
    "undersampling by {under:.4f}.",
    holds=over.z_score > 2 and under.mean > 2 * over.mean,
    over=over,
    under=under,
)
mlref.observe(
    "Resampling also spoils the probabilities. After oversampling they average {inflated:.2f}, "
    "where {true:.2f} of the parts are faulty.",
    holds=inflated > 4 * y.mean(),
    inflated=inflated,
    true=y.mean(),
)

# %%
# What to remember
# ----------------
# - With a rare class, set accuracy beside a constant's, and look at the recall.
# - Fit on the data as they are. Then put the costs into the threshold, with
#   :func:`~mlref.with_threshold`.
# - That needs honest probabilities, as we found ours to be. If the calibration plot is off, choose
#   the threshold by :func:`~mlref.select`.
#
# Exercises
# ---------
# 1. Try a range of thresholds on the exact cost. Is 0.05 the best?
# 2. **Derive** how to get honest probabilities back from an oversampled model. Check that their
#    mean is near ``y.mean()``.
# 3. **Implement** 1 − AUC by counting pairs. Check it against ``mlref.ranking_error(model, X,
#    y).mean()``.
