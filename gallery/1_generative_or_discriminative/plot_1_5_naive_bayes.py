r"""
.. _lesson-naive-bayes:

1.5 Naive Bayes gets there sooner
=================================

Can a model that is plainly wrong still be the better choice?

*Naive Bayes* is GDA that treats the features as independent within a class, so it estimates no
correlations: it is ``fit_gda`` with ``shrinkage=1``. Ng and Jordan (2001) described two regimes.
Naive Bayes can near its own limit with few rows. Logistic regression needs more, but its limit is
lower. If both things happen, their learning curves cross.

The last part of this lesson needs scikit-learn, for its data.
"""

# %%
# On a population that we know
# ----------------------------
# The features are correlated, so naive Bayes is wrong. How much that matters depends on how the
# means differ. In :ref:`lesson 1.2 <lesson-gda-right>` they differ equally in all ten features. We
# add a second population, with the same Bayes error, in which they differ in the fifth alone.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
from sklearn.datasets import load_breast_cancer

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(11)

gaussian = partial(mlref.GaussianClasses.separated_by, 2.5, d=10, correlation=0.5)
populations = {"all features": gaussian(), "one feature": gaussian(direction=np.eye(10)[4])}
naive_bayes = partial(mlref.fit_gda, shrinkage=1)
logistic = partial(mlref.fit_logistic, l2=1e-3)


# %%
def simulate(population, rows, rival=logistic, repeats=150):
    """Naive Bayes' error and the rival's, each with one row a size and one column a data set."""
    errors = np.empty((2, len(rows), repeats))
    for k, n in enumerate(rows):
        samples = [population.sample(n, rng, balanced=True) for _ in range(repeats)]
        errors[:, k] = [population.risks(fit, samples) for fit in (naive_bayes, rival)]
    return errors


def compare(rows, ours, theirs, title):
    """Print both errors at each size, and return naive Bayes' paired lead."""
    lead = [mlref.Estimate.from_samples(b - a) for a, b in zip(ours, theirs, strict=True)]
    columns = {"rows": rows, "naive Bayes": ours, "logistic": theirs, "naive Bayes' lead": lead}
    print(mlref.Table(columns, title=title))
    return lead


rows = [20, 50, 200, 2000]
errors = {case: simulate(population, rows) for case, population in populations.items()}
lead = compare(rows, *errors["all features"], "Error rate when the means differ in all features")

mlref.observe(
    "Here are the two regimes. Naive Bayes leads by {small.mean:.3f} with 20 rows, and trails by "
    "{large:.3f} with 2,000.",
    holds=lead[0].z_score > 3 and lead[-1].z_score < -3,
    small=lead[0],
    large=-lead[-1].mean,
)

still_to_go = (errors["all features"][:, 0] - errors["all features"][:, -1]).mean(axis=1)
mlref.observe(
    "Naive Bayes gets there sooner. From 20 rows to 2,000 its error has only {ours:.3f} to fall. "
    "Logistic regression's has over twice as far, {theirs:.3f}.",
    holds=0 < 2 * still_to_go[0] < still_to_go[1],
    ours=still_to_go[0],
    theirs=still_to_go[1],
)

# %%
# Every feature has the variance 1. So with the true parameters, naive Bayes weights each by the gap
# between its means. The :meth:`best rule <mlref.GDAModel.to_linear>` multiplies those gaps by
# :math:`\Sigma^{-1}`, and so uses a feature's neighbours to cancel some of its noise. Here are the
# two sets of weights, each scaled so that its largest is 1.
columns = {"feature": range(1, 11)}
for case, population in populations.items():
    gaps, best = population.means[1] - population.means[0], population.bayes_rule.coef
    columns |= {f"{case}: naive": gaps / gaps.max(), f"{case}: best": best / best.max()}
print(mlref.Table(columns, title="The weight of each feature", formats="z.2f"))
lead = compare(rows, *errors["one feature"], "Error rate when the means differ in one feature")

mlref.observe(
    "In the second population it trails at every one of these sizes. At the largest it trails by "
    "{large:.3f}.",
    holds=all(difference.z_score < -2 for difference in lead),
    large=-lead[-1].mean,
)

# %%
fig, axes = plt.subplots(1, 2, sharey=True, figsize=(7.5, 3.8))
for ax, (case, population) in zip(axes, populations.items(), strict=True):
    ax.semilogx(rows, errors[case][0].mean(axis=1), "o-", label="naive Bayes")
    ax.semilogx(rows, errors[case][1].mean(axis=1), "s-", label="logistic")
    ax.axhline(population.bayes_risk, color="0.2", linestyle=":", label="Bayes error")
    ax.set(title=f"Means differ in {case}", xlabel="training rows")
    ax.set_xticks(rows, rows)
axes[0].set(ylabel="error rate")
axes[0].legend()
plt.show()

# %%
# Neither result is a law
# -----------------------
# Both were measured against a weak penalty, and with a correlation of 0.5. We strengthen the
# penalty in the first population, and weaken the correlation in the second.
kind = populations["all features"]
cases = {
    "all features, 20 rows, l2 = 1": simulate(kind, [20], partial(mlref.fit_logistic, l2=1), 400),
    "one feature, 50 rows, correlation 0.2": simulate(
        gaussian(correlation=0.2, direction=np.eye(10)[4]), [50]
    ),
}
leads = [mlref.Estimate.from_samples(theirs[0] - ours[0]) for ours, theirs in cases.values()]
print(mlref.Table({"case": list(cases), "naive Bayes' lead": leads}, title="Two changes"))

mlref.observe(
    "In the first population, with 20 rows, naive Bayes loses its lead to a rival with l2 = 1.",
    holds=leads[0].z_score < -3,
)
mlref.observe(
    "In the second, with 50 rows and a correlation of 0.2, it wins.",
    holds=leads[1].z_score > 2,
)

# %%
# On real data
# ------------
# The breast-cancer data have 30 measurements of each of 569 tumours. A penalty treats all
# coefficients alike, so logistic regression needs columns on one scale. :func:`~mlref.standardised`
# gives each column the mean 0 and the standard deviation 1, using the training rows alone.
#
# :func:`~mlref.learning_curve` trains on a random subset and scores on the other rows. The same
# seed gives both learners the same subsets. We draw the most subsets where they are smallest. Here
# ± is the error of averaging over subsets: it speaks of these 569 tumours only.
X, y = load_breast_cancer(return_X_y=True)

repeats = {10: 600, 20: 300, 40: 150, 100: 100, 400: 100}  # by the number of rows
rows, seed = list(repeats), rng.integers(2**32)


def validation_errors(fit):
    """For each number of rows, the error rate of every repeat."""
    curve = partial(mlref.learning_curve, fit, X, y, loss=mlref.zero_one, rng=seed)
    return [curve(sizes=[n], repeats=k).validation[:, 0] for n, k in repeats.items()]


real = [validation_errors(naive_bayes), validation_errors(mlref.standardised(logistic))]
lead = compare(rows, *real, "Error rate on the breast-cancer data")

mlref.observe(
    "With 10 rows, naive Bayes leads, by {lead:.3f}.",
    holds=lead[0].z_score > 2,
    lead=lead[0],
)
mlref.observe(
    "At 20 rows the two are about level, within {gap:.3f}. From 40 rows on logistic "
    "regression leads, and at 400 it makes under half as many mistakes.",
    holds=abs(lead[1].mean) < 0.01
    and all(difference.z_score < -3 for difference in lead[2:])
    and real[1][-1].mean() < real[0][-1].mean() / 2,
    gap=abs(lead[1].mean),
)

# %%
_, ax = plt.subplots()
ax.semilogx(rows, [e.mean() for e in real[0]], "o-", label="naive Bayes")
ax.semilogx(rows, [e.mean() for e in real[1]], "s-", label="logistic")
ax.set_xticks(rows, rows)
ax.set(title="Breast cancer: naive Bayes starts lower and ends higher", ylim=(0, None))
ax.set(xlabel="training rows", ylabel="error rate")
ax.legend()
plt.show()

# %%
# What to remember
# ----------------
# - Naive Bayes estimates no correlations, and Ng and Jordan showed that it can near its limit with
#   fewer rows than logistic regression. Where its assumption is false, that limit can be higher.
# - So it can lead on small samples, and be overtaken as rows are added.
# - Whether and where the curves cross depends on the population, and on the rival's penalty.
#   Measure it on your own data.
#
# Exercises
# ---------
# 1. Set ``correlation=0``, which makes naive Bayes right. Does logistic regression still overtake
#    it?
# 2. **Derive** naive Bayes' error with unlimited rows, when the means differ in one feature. Check
#    yours against ``errors["one feature"][0, -1].mean()``.
# 3. **Implement** naive Bayes' coefficients without any matrix. Check them against ``naive_bayes(X,
#    y).to_linear().coef``.
#
# References
# ----------
# Ng, A. Y. and M. I. Jordan (2001), "On discriminative vs. generative classifiers: a comparison of
# logistic regression and naive Bayes", *Advances in Neural Information Processing Systems* 14. The
# figures here are our own.
#
# The data are the Wisconsin Diagnostic Breast Cancer set of W. H. Wolberg, W. N. Street and
# O. L. Mangasarian (1995), as scikit-learn ships it.
