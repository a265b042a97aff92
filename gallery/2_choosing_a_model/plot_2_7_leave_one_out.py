r"""
.. _lesson-shortcuts:

2.7 Leave-one-out from one fit
==============================

Leave-one-out refits the model once for each row. Can one fit do instead?

A fit without one row is usually very close to the fit with it. For ridge regression and for GDA,
algebra gives the difference exactly. For logistic regression, one step of Newton's method usually
comes close. We test each shortcut against refitting.
"""

# %%
# Ridge regression
# ----------------
# A row's *leverage* :math:`h` says how far its fitted value follows its own target. If its residual
# is :math:`e`, then the fit without it :func:`would miss it <mlref.ridge_cv>` by :math:`e/(1 - h)`.
import warnings
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(17)


def refitted(learner, X, y, loss):
    return mlref.cross_validate(learner, X, y, loss=loss, folds="loo")


X, y = mlref.SineCurve(degree=14).sample(30, rng)
shortcut = mlref.ridge_cv(X, y, l2s=[1e-3]).mean[0]
refits = refitted(partial(mlref.fit_ridge, l2=1e-3), X, y, mlref.squared_error).mean

mlref.observe(
    "One fit gives {shortcut:.10f}, and {n} refits give {refits:.10f}.",
    holds=abs(shortcut - refits) < 1e-10 * refits,
    shortcut=shortcut,
    n=len(y),
    refits=refits,
)

# %%
# GDA
# ---
# Leaving a row out moves one mean, and takes a matrix of rank one from the covariance.
# :func:`mlref.gda_loo` updates the inverse to match. We use the log loss, which sees every digit of
# the probabilities.
population, loss = mlref.GaussianClasses.separated_by(2, d=10), mlref.log_loss
X, y = population.sample(100, rng, balanced=True)
quick, slow = mlref.gda_loo(X, y, loss=loss), refitted(mlref.fit_gda, X, y, loss)
training = loss(mlref.fit_gda(X, y), X, y).mean()

mlref.observe(
    "No row's loss differs by more than {gap:.0e}. The mean is {loo:.3f}, where the training rows "
    "suggest {training:.3f}.",
    holds=np.abs(quick.losses - slow.losses).max() < 1e-10 and quick.mean > training,
    gap=np.abs(quick.losses - slow.losses).max(),
    loo=quick.mean,
    training=training,
)

# %%
# Logistic regression
# -------------------
# Here no formula is exact. :func:`mlref.approximate_logistic_loo` starts from the full fit, and
# takes one Newton step toward the fit without each row. We try it on three sizes of data set.
logistic, rows, results = partial(mlref.fit_logistic, l2=0.1), [], {}
for n in 40, 100, 250:
    X, y = population.sample(n, rng, balanced=True)
    quick = mlref.approximate_logistic_loo(X, y, loss=loss, l2=0.1)
    slow, training = refitted(logistic, X, y, loss), loss(logistic(X, y), X, y)
    results[n] = quick.losses - training, slow.losses - training
    rows.append(
        {"rows": n, "training": training.mean(), "one step": quick.mean, "refitted": slow.mean}
    )
print(mlref.Table.from_rows(rows, title="Mean log loss, with ten columns"))
missed = [abs(step - exact).sum() / exact.sum() for step, exact in results.values()]

mlref.observe(
    "A row's loss rises when it is left out. One step misses those rises by {few:.1%} of their "
    "total with 40 rows, and by less with 250: {many:.2%}.",
    holds=missed[0] > missed[-1] and missed[-1] < 0.01 and max(missed) < 0.05,
    few=missed[0],
    many=missed[-1],
)

# %%
_, ax = plt.subplots()
for n, marker in zip(results, "os^", strict=True):
    ax.plot(results[n][1], results[n][0], marker, alpha=0.7, label=f"{n} rows")
ax.axline((0, 0), slope=1, color="0.4", linestyle=":")
ax.set(title="How much a row's loss rises when it is left out")
ax.set(xlabel="by refitting", ylabel="by one Newton step")
ax.legend()
plt.show()

# %%
# When the step is not enough
# ---------------------------
# Suppose that one odd row is all that keeps the classes from being separated. Without it, the fit
# runs far away, and one step cannot follow. The function tests itself, by refitting the few rows
# that it moved most.
x, y = np.r_[np.linspace(-2, -1, 10), np.linspace(1, 2, 10), 1.5], np.repeat([0, 1, 0], [10, 10, 1])
with warnings.catch_warnings(record=True, action="always") as caught:
    quick = mlref.approximate_logistic_loo(x, y, loss=loss, l2=1e-6)
slow = refitted(partial(mlref.fit_logistic, l2=1e-6), x, y, loss)

mlref.observe(
    "One step gives {quick:.2f} and refitting {slow:.2f}. The function warns that its "
    "approximation is poor.",
    holds=abs(quick.mean / slow.mean - 1) > 0.2 and any("poor" in str(w.message) for w in caught),
    quick=quick.mean,
    slow=slow.mean,
)

# %%
# What to remember
# ----------------
# - For ridge and GDA, leave-one-out is exact and costs about one fit.
# - For logistic regression it is usually a close approximation, away from separation. Heed its
#   warning.
# - A shortcut covers the fit alone. If you also scale or choose features, :ref:`refit
#   <lesson-wrong-way>`.
#
# Exercises
# ---------
# 1. **Derive** the leave-one-out miss of a model that only estimates the mean. Check yours against
#    ``np.delete``.
# 2. **Implement** leave-one-out for least squares, from a QR factorisation. Draw a new ``X`` and
#    ``y`` from ``mlref.SineCurve(degree=3)``, and check it against ``mlref.ridge_cv(X, y,
#    l2s=[0])``.
