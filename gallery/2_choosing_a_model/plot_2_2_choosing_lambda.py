r"""
.. _lesson-lambda:

2.2 Choosing λ by cross-validation
==================================

Can the data alone tell us how strong a penalty to use?

We have 30 rows of the noisy sine wave of :ref:`lesson 2.1 <lesson-bias-variance>`, now at random
inputs, and fit degree 14 by ridge regression. We want the penalty :math:`\lambda` with the least
*risk*, the expected squared error on a new row. Training error cannot find it, because it always
prefers the smallest penalty.

*k-fold cross-validation* (CV) cuts the rows into :math:`k` parts, the *folds*, and scores each with
a model fitted on the others. With one row a fold, it is *leave-one-out* (LOO). The
*one-standard-error rule* (1-SE) does not take the least CV error. It takes the simplest model, here
the largest :math:`\lambda`, whose error is within one standard error of the least.
"""

# %%
# One data set
# ------------
# Since we know the population, we can put the true risk beside the estimates.
import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(4)

population, l2s = mlref.SineCurve(degree=14), np.logspace(-7, 1, 17)
methods = {"2-fold": 2, "5-fold": 5, "10-fold": 10, "LOO": "loo"}


def cv_paths(X, y):
    """Each method's CV error at every penalty."""
    return {name: mlref.ridge_cv(X, y, l2s=l2s, folds=k, rng=rng) for name, k in methods.items()}


# %%
X, y = population.sample(30, rng)
paths, models = cv_paths(X, y), [mlref.fit_ridge(X, y, l2=l2) for l2 in l2s]
risk = np.array([population.risk(model) for model in models])
training = [mlref.squared_error(model, X, y).mean() for model in models]

errors = {"training": training} | {name: paths[name].mean for name in methods} | {"true risk": risk}
title = "Mean squared error. A star marks the least in each column."
print(mlref.Table({"λ": l2s} | errors, title=title, mark_min=errors))

# %%
# Read the table one column at a time, from the top, where the fit is freest, to the bottom.
ten_fold, at_best = paths["10-fold"], risk.argmin()

mlref.observe(
    "Training error only rises, so it would choose the smallest penalty. That fit overfits: its "
    "training error is {training:.3f}, but its true risk is {risk:.3f}, and a larger penalty has "
    "less risk.",
    holds=all(np.diff(training) > 0) and risk[0] > 1.2 * training[0] and at_best > 0,
    training=training[0],
    risk=risk[0],
)
mlref.observe(
    "The true risk is least at λ = {l2:.0e}, where it is {best:.3f}. At the largest penalty the "
    "fit underfits: the risk is over twice that, {large:.3f}, and even the training error is "
    "{training:.3f}, over twice the variance of the noise.",
    holds=risk[-1] > 2 * risk.min() and training[-1] > 2 * population.bayes_risk,
    l2=l2s[at_best],
    large=risk[-1],
    best=risk.min(),
    training=training[-1],
)
mlref.observe(
    "Each CV column gives a warning at both ends. In the first row it is over 20% above the "
    "training error, and in the last it is over 20% above its own least value.",
    holds=all(
        path.mean[0] > 1.2 * training[0] and path.mean[-1] > 1.2 * path.mean.min()
        for path in paths.values()
    ),
)

# %%
# The 1-SE rule takes the rightmost point that is under the grey line. If that is the best point
# itself, the two vertical lines coincide.
ax = ten_fold.plot()
ax.plot(l2s, risk, "s-", label="true risk")
ax.set(title="10-fold cross-validation on one data set", ylim=(0, 0.8))
ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
plt.show()

# %%
# Why one split serves every penalty
# ----------------------------------
# To choose, we need only the *differences* between penalties. Two close penalties give similar
# fits, so a split that is lucky for one should be lucky for the other, and the luck should cancel.
# We test this with :math:`\lambda = 0.03` and :math:`0.05`, on 200 shuffles of the same rows into
# five folds. Then we remove the sharing, and pair each shuffle with the one before it.
shuffles = [mlref.ridge_cv(X, y, l2s=[0.03, 0.05], folds=5, rng=rng).mean for _ in range(200)]
lighter, heavier = np.transpose(shuffles)
together = np.corrcoef(lighter, heavier)[0, 1]
shared, separate = np.std(lighter - heavier), np.std(lighter - np.roll(heavier, 1))

mlref.observe(
    "From shuffle to shuffle, the two CV errors rise and fall together, with a correlation of "
    "{together:.2f}.",
    holds=together > 0.8,
    together=together,
)
mlref.observe(
    "On one split, their difference has a standard deviation of {shared:.4f}. On separate splits "
    "it has {separate:.4f}, which is {factor:.0f} times as much.",
    holds=separate > 3 * shared,
    shared=shared,
    separate=separate,
    factor=separate / shared,
)

# %%
# What to remember
# ----------------
# - Training error cannot choose a penalty. Held-out error can.
# - Compare all candidates on the same folds, as :func:`~mlref.ridge_cv` and :func:`~mlref.select`
#   do.
# - One data set cannot tell us which method chooses best. :ref:`Lesson 2.6 <lesson-folds>` tries
#   them on many, and :ref:`lesson 2.7 <lesson-shortcuts>` makes leave-one-out cheap.
#
# Exercises
# ---------
# 1. Draw 300 rows in place of 30. Does the choice of :math:`\lambda` still matter?
# 2. **Derive** that training error can never fall as :math:`\lambda` rises. Check that ``models``
#    obeys each step.
# 3. **Implement** the 1-SE rule from ``ten_fold.mean`` and ``ten_fold.std_error``. Check it against
#    ``ten_fold.one_se``.
#
# References
# ----------
# The one-standard-error rule is from L. Breiman, J. Friedman, R. Olshen and C. Stone (1984),
# *Classification and Regression Trees*. See also section 7.10 of T. Hastie, R. Tibshirani and J.
# Friedman, *The Elements of Statistical Learning*, second edition.
