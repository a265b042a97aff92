r"""
.. _lesson-learning-curves:

2.5 Learning curves
===================

The model misses its target. Would more data help?

That depends on whether :ref:`bias or variance <lesson-bias-variance>` is to blame. A *learning
curve* gives evidence. It plots two errors against the number of training rows: the error on those
rows, and the *validation* error, on new ones.

We fit the noisy sine wave again. Its noise puts a floor of 0.09 under the mean squared error, and
our target is 0.12.
"""

# %%
# Three models
# ------------
# A line is too stiff, and degree 12 is very flexible. The third model is degree 12 with a ridge
# penalty. We know the population, so the validation error is the exact risk.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(6)

models = {
    "line": (mlref.SineCurve(degree=1), mlref.fit_least_squares),
    "degree 12": (mlref.SineCurve(degree=12), mlref.fit_least_squares),
    "degree 12, ridge": (mlref.SineCurve(degree=12), partial(mlref.fit_ridge, l2=1e-3)),
}
sizes, target = [20, 40, 80, 160, 320, 640], 0.12

# %%
# All three get the same 200 data sets of each size. A flexible fit now and then has a huge risk,
# which would swamp a mean, so we report medians.
train, risk = ({name: np.empty((200, len(sizes))) for name in models} for _ in range(2))
for repeat, k in np.ndindex(200, len(sizes)):
    powers, y = mlref.SineCurve(degree=12).sample(sizes[k], rng)
    for name, (population, learner) in models.items():
        X = powers[:, : population.degree]
        model = learner(X, y)
        train[name][repeat, k] = mlref.squared_error(model, X, y).mean()
        risk[name][repeat, k] = population.risk(model)

# %%
median_train = {name: np.median(train[name], axis=0) for name in models}
median_risk = {name: np.median(risk[name], axis=0) for name in models}
print(mlref.Table({"rows": sizes} | median_train, title="Median training error"))
print(mlref.Table({"rows": sizes} | median_risk, title="Median risk"))

# %%
curves = {name: mlref.LearningCurve(sizes, train[name], risk[name]) for name in models}
_, axes = plt.subplots(1, 3, sharey=True, figsize=(8.5, 3.8))
for ax, (name, curve) in zip(axes, curves.items(), strict=True):
    curve.plot(ax, target=target)
    ax.set(title=name.capitalize(), xscale="log", ylim=(0, 0.45))
    ax.set_xticks([20, 80, 320], [20, 80, 320])
    ax.minorticks_off()
    ax.label_outer()
    ax.get_legend().set_visible(ax is axes[-1])
plt.show()

# %%
# High bias: the curves meet above the target
# -------------------------------------------
# :meth:`~mlref.LearningCurve.diagnose` reads both curves, their trend and their uncertainty. It
# shows means, with 95% intervals.
print(curves["line"].diagnose(target))
best_line = 0.59 - 3 / np.pi**2  # the noise, plus the part of the wave that no line can follow

mlref.observe(
    "The line's curves meet at {train:.3f} and {risk:.3f}. That is the risk of the best possible "
    "line, {best:.3f}, so more data is useless.",
    holds=curves["line"].diagnose(target).verdict == "bias"
    and np.allclose(
        [train["line"][:, -1].mean(), risk["line"][:, -1].mean()], best_line, atol=0.008
    ),
    train=train["line"][:, -1].mean(),
    risk=risk["line"][:, -1].mean(),
    best=best_line,
)
mlref.observe(
    "For all three models, the median training error is higher at 640 rows than at 20. The line's "
    "{early:.3f} at 20 rows already missed the target.",
    holds=all(errors[0] < errors[-1] for errors in median_train.values())
    and median_train["line"][0] > target,
    early=median_train["line"][0],
)

# %%
# High variance: a gap that closes
# --------------------------------
# Suppose that we had only 40 rows, and had fitted degree 12.
early = mlref.LearningCurve(sizes[:2], train["degree 12"][:, :2], risk["degree 12"][:, :2])
print(early.diagnose(target))
gap = median_risk["degree 12"] - median_train["degree 12"]

mlref.observe(
    "More data is the cure. The gap between the medians shrinks with every doubling, from "
    "{early:.3f} at 40 rows to {late:.3f} at 640, where the model meets the target.",
    holds=early.diagnose(target).verdict == "variance"
    and all(np.diff(gap) < 0)
    and curves["degree 12"].diagnose(target).verdict == "neither",
    early=gap[1],
    late=gap[-1],
)

# %%
# A penalty stands in for data
# ----------------------------
# The penalty acts as a *prior belief*: an assumption, made before we see any data, that the
# coefficients are small. Is it worth holding?
ridge_wins = np.mean(risk["degree 12, ridge"] < risk["degree 12"], axis=0)

mlref.observe(
    "With 20 rows, ridge wins by far: a median risk of {ridge:.3f} against {plain:.0f}.",
    holds=median_risk["degree 12"][0] > 10 * median_risk["degree 12, ridge"][0],
    ridge=median_risk["degree 12, ridge"][0],
    plain=median_risk["degree 12"][0],
)
mlref.observe(
    "With 640 rows it is behind, {ridge:.3f} against {plain:.3f}, and wins on only {wins:.0%} of "
    "the data sets. So choose the penalty again as the data grow.",
    holds=ridge_wins[-1] < 0.25
    and median_risk["degree 12, ridge"][-1] > median_risk["degree 12"][-1],
    ridge=median_risk["degree 12, ridge"][-1],
    plain=median_risk["degree 12"][-1],
    wins=ridge_wins[-1],
)


# %%
# When training error falls
# -------------------------
# It is tempting to conclude that if training error misses the target, more data cannot help. That
# holds, on average, for a learner that minimises one fixed mean loss (exercise 3). But
# scikit-learn's ``Ridge`` and ``LogisticRegression`` add their penalty to the *sum*, so it fades as
# rows are added. We imitate that.
def fading(X, y):
    return mlref.fit_ridge(X, y, l2=3 / len(y))


X, y = mlref.SineCurve(degree=5).sample(4000, rng)
curve_of = partial(mlref.learning_curve, fading, X, y, loss=mlref.squared_error, rng=rng)
small, large = curve_of(sizes=[40, 80, 160]), curve_of(sizes=[1500, 3000], repeats=5)
print(small.diagnose(target))

mlref.observe(
    "At 160 rows the training error of {train:.3f} misses the target, but it is falling, so the "
    "verdict is withheld. Rightly: with 3,000 rows the validation error is {late:.3f}.",
    holds=small.train[:, -1].mean() > target > large.validation[:, -1].mean()
    and small.diagnose(target).verdict == "cannot tell",
    train=small.train[:, -1].mean(),
    late=large.validation[:, -1].mean(),
)

# %%
# How many more rows?
# -------------------
# :meth:`~mlref.LearningCurve.rows_needed` extends the validation curve as a power law. We give it a
# cubic's curve up to 160 rows, and a target that the cubic has not yet met. Then we test its
# answer.
cubic, goal = mlref.SineCurve(degree=3), 0.096


def cubic_risks(n):
    return cubic.risks(mlref.fit_least_squares, [cubic.sample(n, rng) for _ in range(600)])


risks = np.transpose([cubic_risks(n) for n in (40, 80, 160)])
needed = mlref.LearningCurve([40, 80, 160], 0 * risks, risks).rows_needed(goal)
reached = mlref.Estimate.from_samples(cubic_risks(needed.rows))

mlref.observe(
    "It asks for {needed.rows} rows, with a range from {needed.low} to {needed.high}. At that "
    "size, the mean risk is {reached:.5f}, against the {goal} that we wanted.",
    holds=needed.rows > 160 and abs(reached.mean - goal) < 0.0006,
    needed=needed,
    reached=reached,
    goal=goal,
)
at_low, at_high = np.mean(cubic_risks(needed.low)), np.mean(cubic_risks(needed.high))

mlref.observe(
    "The range holds the true answer. At its low end the mean risk is {low:.4f}, which misses the "
    "target. At its high end it is {high:.4f}, which meets it.",
    holds=at_low > goal > at_high,
    low=at_low,
    high=at_high,
)

# %%
# What to remember
# ----------------
# - For bias, read the training error against the target. If it misses and is not falling, more data
#   alone is unlikely to help: add features, or weaken the penalty. The target may also be below the
#   noise.
# - For variance, read the gap between the curves. To close it, add data, drop features, or
#   strengthen the penalty.
# - On your own data, :func:`mlref.learning_curve` makes these curves from held-out rows.
#   :ref:`Lesson 4.2 <lesson-real-next>` shows how.
#
# Exercises
# ---------
# 1. Set the target to 0.08, below the noise. What is the verdict for degree 12, and should you
#    follow its first piece of advice?
# 2. Let the penalty of degree 12 fade, with ``l2=0.02 / len(y)``. Is ridge still behind at 640
#    rows?
# 3. **Derive** that least squares' training error is, on average, at most the risk of the best
#    model in its family. Check it on ``train["line"]``.
# 4. **Implement** one point of a learning curve from ``X`` and ``y``: ``fading`` on 160 random
#    rows, scored on the rest, 20 times. Check it against ``small.validation``.
#
# Reference
# ---------
# This way of deciding what to try next follows Andrew Ng's notes for Stanford's CS229, "Advice for
# applying machine learning". The experiments are our own.
