r"""
.. _lesson-efron:

1.3 Efron's efficiency
======================

When GDA is right, exactly how much data does logistic regression waste?

:ref:`Lesson 1.2 <lesson-gda-right>` found that the ratio of their excess errors settles at a
constant. Efron (1975) worked that constant out. With two equally likely classes, it depends only on
the distance :math:`\Delta` between the means. GDA matches logistic regression with this share of
the rows:

.. math:: \text{efficiency} = \Big(1 + \frac{\Delta^2}{4}\Big)\, e^{-\Delta^2/8}
   \int \frac{\varphi(x)}{\cosh(\Delta x / 2)}\, dx ,

where :math:`\varphi` is the standard normal density.

:func:`The derivation <mlref.efron_efficiency>` is the hardest on this site, and the experiment
below does not need it. It rests on three facts:

- Near its minimum, a smooth function is a parabola. So the excess error is proportional to the
  *squared* errors in the coefficients, and on average to their variances.
- A *maximum-likelihood* estimate is the one that makes the data most probable. With many rows, it
  has the variance :math:`1/(n\mathcal I)`. The *information* :math:`\mathcal I` is the mean
  curvature of one row's log-likelihood: a sharp peak is easy to locate. Step 5 of
  :func:`~mlref.fit_logistic` derives this for logistic regression.
- There, a row with the posterior :math:`p` has the curvature :math:`p(1 - p)`. So a row far from
  the boundary tells logistic regression almost nothing. GDA uses every row to place the means.
"""

# %%
# Simulate the ratio
# ------------------
# The formula is a limit for many rows, so we use 2,000, with ten features and no penalty.
import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(10)


def excess_errors(distance, repeats=200):
    """GDA's excess error and logistic regression's, on each of many data sets."""
    population = mlref.GaussianClasses.separated_by(distance, d=10, correlation=0.5)
    samples = [population.sample(2000, rng) for _ in range(repeats)]
    risks = [population.risks(fit, samples) for fit in (mlref.fit_gda, mlref.fit_logistic)]
    return np.array(risks) - population.bayes_risk


# %%
# On one data set, let :math:`a` be logistic regression's excess error and :math:`b` GDA's. We want
# the ratio of their means, :math:`r = \bar a / \bar b`. To first order, it has the same standard
# error as the mean of :math:`(a - r b) / \bar b`: a change in :math:`\bar a` moves it by
# :math:`1 / \bar b` times as much, and one in :math:`\bar b` by :math:`-r / \bar b` times.
distances, ratios = [1, 2, 2.5, 3, 3.5], []
for distance in distances:
    gda, logistic = excess_errors(distance)
    r = logistic.mean() / gda.mean()
    ratios.append(mlref.Estimate.from_samples(r + (logistic - r * gda) / gda.mean()))

efficiencies = np.array([mlref.efron_efficiency(distance) for distance in distances])
columns = {
    "Δ": distances,
    "efficiency": efficiencies,
    "1 / efficiency": 1 / efficiencies,
    "simulated ratio": ratios,
}
title = "Logistic regression's excess error over GDA's"
print(mlref.Table(columns, title=title))
means, std_errors = np.array([(r.mean, r.std_error) for r in ratios]).T

mlref.observe(
    "The simulation follows the formula. Each ratio is within three standard errors of it, plus 5% "
    "for a finite sample. The widest miss is {miss:.1%}.",
    holds=all(abs(means - 1 / efficiencies) < 3 * std_errors + 0.05 / efficiencies),
    miss=np.abs(means * efficiencies - 1).max(),
)
mlref.observe(
    "When the classes overlap heavily, GDA's assumption buys almost nothing: at Δ = 1 the ratio is "
    "{ratio:.2f}.",
    holds=ratios[0].mean < 1.05,
    ratio=ratios[0].mean,
)
mlref.observe(
    "When they are well apart, logistic regression needs about twice the rows: at Δ = 3.5 the "
    "ratio is {ratio:.2f}.",
    holds=1.7 < ratios[-1].mean < 2.5,
    ratio=ratios[-1].mean,
)

# %%
_, ax = plt.subplots()
grid = np.linspace(0, 4, 100)
ax.plot(grid, [1 / mlref.efron_efficiency(distance) for distance in grid], label="the formula")
ax.errorbar(distances, means, 2 * std_errors, fmt="o", label="simulated, ± 2 standard errors")
ax.set(title="The further apart the classes, the more GDA saves")
ax.set(xlabel="distance Δ between the means", ylabel="logistic's excess error / GDA's")
ax.legend()
plt.show()

# %%
# Why distance matters
# --------------------
# Call a row *in doubt* if its true log-odds lie between −5 and 5. If logistic regression learns
# mostly from those rows, dropping the others should hardly change its fit. As a control, we drop
# the rows in doubt instead, which should change it a lot. We try both at :math:`\Delta = 3.5`.
population = mlref.GaussianClasses.separated_by(3.5, d=10, correlation=0.5)
X, y = population.sample(20_000, rng)
in_doubt = abs(population.bayes_rule.log_odds(X)) < 5
rules = {"GDA": lambda X, y: mlref.fit_gda(X, y).to_linear(), "logistic": mlref.fit_logistic}
no_far, no_near = {}, {}  # the relative change in each learner's coefficients
for name, fit in rules.items():
    before = fit(X, y).coef
    for change, kept in (no_far, in_doubt), (no_near, ~in_doubt):
        change[name] = np.linalg.norm(fit(X[kept], y[kept]).coef - before) / np.linalg.norm(before)

mlref.observe(
    "Without the {share:.0%} of the rows that lie furthest from the boundary, logistic "
    "regression's coefficients change by only {logistic:.0%}. GDA's change by {gda:.0%}.",
    holds=in_doubt.mean() < 0.5 and no_far["logistic"] < 0.08 < no_far["GDA"],
    share=1 - in_doubt.mean(),
    logistic=no_far["logistic"],
    gda=no_far["GDA"],
)
mlref.observe(
    "The {share:.0%} that lie nearest are fewer, but without them logistic regression's "
    "coefficients change over five times as much, by {logistic:.0%}.",
    holds=in_doubt.mean() < 0.5 and no_near["logistic"] > 5 * no_far["logistic"],
    share=in_doubt.mean(),
    logistic=no_near["logistic"],
)

# %%
# How many rows are in doubt when the classes are close?
close = mlref.GaussianClasses.separated_by(1, d=10, correlation=0.5)
close_in_doubt = abs(close.bayes_rule.log_odds(close.sample(2000, rng)[0])) < 5

mlref.observe(
    "At Δ = 1 it is {share:.0%} of them, so there are next to no far rows to waste.",
    holds=close_in_doubt.mean() > 0.99,
    share=close_in_doubt.mean(),
)

# %%
# What to remember
# ----------------
# - When GDA is right, its advantage is a constant factor in the number of rows.
# - The factor is large only when the classes are far apart, where both methods make few mistakes.
# - That factor is the premium that logistic regression pays for assuming less. The
#   :ref:`next lesson <lesson-gda-wrong>` shows what it insures against.
#
# Exercises
# ---------
# 1. Use 100 rows in place of 2,000, at :math:`\Delta = 3.5`. Read the error that you get, and
#    explain it.
# 2. **Derive** why the correlation cannot matter. Check by fitting GDA to ``X`` and to ``X @ A``,
#    for any invertible ``A``.
# 3. **Implement** the formula, with ``np.trapezoid`` for the integral. Check it against
#    ``mlref.efron_efficiency(2)``.
#
# Reference
# ---------
# Efron, B. (1975), "The efficiency of logistic regression compared to normal discriminant
# analysis", *Journal of the American Statistical Association* 70, 892–898. The figures here are our
# own.
