r"""
.. _lesson-gda-wrong:

1.4 When GDA is wrong
=====================

What does a false assumption cost, and can more data buy it back?

We take the population of :ref:`lesson 1.2 <lesson-gda-right>` and move a tenth of class 1, the
*positives*, far out on their own side: a further five times the gap between the means. Those rows
become very easy to classify. But class 1 is no longer Gaussian. A model whose assumptions are false
is called *misspecified*.
"""

# %%
# The experiment
# --------------
# As before, each learner gets the same 200 data sets of each size, and each error is exact.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(3)

base = mlref.GaussianClasses.separated_by(2.5, d=10, correlation=0.5)
population = mlref.ContaminatedClasses(base, share=0.1, shift=5)
learners = {"GDA": mlref.fit_gda, "logistic": partial(mlref.fit_logistic, l2=1e-3)}

sizes = [10, 15, 25, 50, 100, 250, 1000]  # rows per class
errors = {name: np.empty((len(sizes), 200)) for name in learners}
for k, size in enumerate(sizes):
    samples = [population.sample(2 * size, rng, balanced=True) for _ in range(200)]
    for name, learner in learners.items():
        errors[name][k] = population.risks(learner, samples)

# %%
# One more fit, on 100,000 rows per class, stands for unlimited data.
X, y = population.sample(200_000, rng, balanced=True)
limit = {name: learner(X, y) for name, learner in learners.items()}
limit_error = {name: population.risk(model) for name, model in limit.items()}

columns = {name: [*errors[name], limit_error[name]] for name in learners}
print(mlref.Table({"rows per class": [*sizes, 100_000]} | columns, title="Error rate"))
logistic_lead = [mlref.Estimate.from_samples(row) for row in errors["GDA"] - errors["logistic"]]

mlref.observe(
    "The problem is no harder than before: the Bayes error is {now:.4f}, and it was {before:.4f}.",
    holds=population.bayes_risk <= base.bayes_risk,
    now=population.bayes_risk,
    before=base.bayes_risk,
)
mlref.observe(
    "Logistic regression wins at every size, by at least {z:.0f} standard errors.",
    holds=all(lead.z_score > 3 for lead in logistic_lead),
    z=np.floor(min(lead.z_score for lead in logistic_lead)),
)
mlref.observe(
    "More data does not close the gap. In the limit, logistic regression is {logistic:.5f} above "
    "the Bayes error, and GDA is still {gda:.4f} above it.",
    holds=limit_error["logistic"] < population.bayes_risk + 0.001 < limit_error["GDA"] - 0.03,
    logistic=limit_error["logistic"] - population.bayes_risk,
    gda=limit_error["GDA"] - population.bayes_risk,
)

# %%
_, ax = plt.subplots()
for name, marker in zip(learners, "os", strict=True):
    means = errors[name].mean(axis=1)
    ax.semilogx([*sizes, 100_000], [*means, limit_error[name]], marker=marker, label=name)
ax.axhline(population.bayes_risk, color="0.2", linestyle=":", label="Bayes error")
ax.set(title="When GDA is wrong, it levels off too high")
ax.set(xlabel="rows per class", ylabel="error rate")
ax.legend()
plt.show()

# %%
# In lesson 1.2 the gap shrank as rows were added. This gap is bias, the mark of
# *misspecification*: GDA converges to the Gaussians that fit best, and their boundary is not the
# best boundary.
#
# Where GDA goes wrong
# --------------------
# Look at each class's own error rate, in the limit.
by_class = {name: population.class_errors(model) for name, model in limit.items()}
columns = {"misread": ["negatives (class 0)", "positives (class 1)"]} | by_class
print(mlref.Table(columns, title="Error rate by class"))

mlref.observe(
    "GDA misreads {gda[1]:.0%} of the positives and only {gda[0]:.0%} of the negatives. Logistic "
    "regression treats the classes about alike, with {logistic[1]:.0%} and {logistic[0]:.0%}.",
    holds=by_class["GDA"][1] > 5 * by_class["GDA"][0] and np.ptp(by_class["logistic"]) < 0.02,
    gda=by_class["GDA"],
    logistic=by_class["logistic"],
)

# %%
# Only one direction matters in this population. Measure each row's position along it, with
# :math:`\mu_0` at 0 and :math:`\mu_1` at 1. The moved rows then lie around 6.
mu_0, mu_1 = base.means
direction = base.bayes_rule.coef / base.distance**2
position = (X - mu_0) @ direction
fitted_mean = (limit["GDA"].means[1] - mu_0) @ direction
fitted_variance = direction @ limit["GDA"].covariance @ direction
stretch = fitted_variance / (direction @ base.covariance @ direction)

rules = {"GDA": limit["GDA"].to_linear(), "logistic": limit["logistic"]}
boundary = {name: -r.log_odds([mu_0])[0] / (r.coef @ (mu_1 - mu_0)) for name, r in rules.items()}

# %%
_, ax = plt.subplots()
for k in 0, 1:
    ax.hist(position[y == k], np.linspace(-1.5, 7.5, 150), alpha=0.5, label=f"class {k}")
ax.axvline(boundary["logistic"], color="k", label="logistic's boundary")
ax.axvline(boundary["GDA"], color="k", linestyle="--", label="GDA's boundary")
ax.plot(fitted_mean, 0, "k^", markersize=10, clip_on=False, label="GDA's mean for class 1")
ax.set(title="A far tail drags GDA's boundary into class 1")
ax.set(xlabel="position (0 at $\\mu_0$, 1 at $\\mu_1$)", ylabel="rows")
ax.legend()
plt.show()

mlref.observe(
    "The tail drags GDA's mean for class 1 from 1 to {mean:.2f}, since a tenth of the rows moved "
    "by 5. GDA puts its boundary midway between its means, so that goes from 0.5 to {at:.2f}.",
    holds=abs(fitted_mean - 1.5) < 0.03 and abs(boundary["GDA"] - fitted_mean / 2) < 0.01,
    mean=fitted_mean,
    at=boundary["GDA"],
)

# %%
# Is it really the mean? We put it back where it was, and keep GDA's stretched covariance.
theta = np.linalg.solve(limit["GDA"].covariance, mu_1 - mu_0)
mended = mlref.LinearClassifier(-theta @ (mu_0 + mu_1) / 2, theta)

mlref.observe(
    "The tail stretches the fitted variance {factor:.0f} times over, but that does no harm to the "
    "labels. With the mean put back, the excess error is {excess:.4f}.",
    holds=stretch > 2 and population.risk(mended) - population.bayes_risk < 0.002,
    factor=stretch,
    excess=population.risk(mended) - population.bayes_risk,
)

# %%
# Logistic regression is misspecified here too: with two Gaussians in class 1, :attr:`the true
# log-odds <mlref.ContaminatedClasses.bayes_rule>` are no longer linear in the features. Why is it
# not harmed? It minimises the *log loss*: minus the logarithm of the probability that it gives each
# row's label. We ask how much of that comes
# from the tail, and then fit again without the tail.
losses, in_tail = mlref.log_loss(limit["logistic"], X, y), position > 4
tail_share = losses[in_tail].sum() / losses.sum()
with_tail, without = limit["logistic"].coef, learners["logistic"](X[~in_tail], y[~in_tail]).coef
moved = np.linalg.norm(without - with_tail) / np.linalg.norm(with_tail)

mlref.observe(
    "The tail is {rows:.0%} of the rows, but its share of the log loss is {share:.0e}. Without it, "
    "the coefficients change by {moved:.2%}. Logistic regression all but ignores these rows, and "
    "keeps its boundary at {at:.2f}.",
    holds=tail_share < 1e-6 and moved < 0.01 and abs(boundary["logistic"] - 0.5) < 0.05,
    rows=in_tail.mean(),
    share=tail_share,
    moved=moved,
    at=boundary["logistic"],
)

# %%
# What to remember
# ----------------
# - A false assumption can move the boundary, and then no amount of data moves it back.
# - GDA listens to every row, even those that have no bearing on the boundary. That is its strength
#   when it is right, and its weakness when it is wrong.
# - Logistic regression is not immune to outliers: see exercise 4.
# - The :ref:`next lesson <lesson-naive-bayes>` shows a misspecified model that can still be the
#   better choice.
#
# Exercises
# ---------
# 1. Set ``share=0.01``. How large is GDA's bias now?
# 2. **Derive** where GDA's boundary lies, for any share and shift. For ``shift=10``, predict the
#    share of each class that it misreads. Check by fitting, and by ``class_errors``.
# 3. **Implement** a sturdier GDA, which places its boundary midway between the classes' *medians*.
#    Check it with ``population.risk``.
# 4. Give the tail the *wrong* label, 0, and fit logistic regression. Does it still ignore those
#    rows?
