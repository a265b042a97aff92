r"""
.. _lesson-ablation:

3.3 Ablation
============

The system works. Which of its features are doing the work?

*Ablation* removes a group of features, refits, and measures the damage. That sounds as if it must
give one answer. It does not, when features can cover for each other.

The labels are those of :ref:`lesson 3.2 <lesson-error-analysis>`: they follow a strong hidden
signal :math:`s_1` and a weaker one, :math:`s_2`. There are four groups of features. The twins A and
A′ both read :math:`s_1`, each with its own noise of standard deviation 0.7. B reads :math:`s_2`,
with noise of 0.3. The last group is ten columns of junk.
"""

# %%
# The study
# ---------
# :func:`mlref.ablation` cross-validates every subset that we ask about on the same folds. The loss
# is the error rate, so the "loss saved" by a group is also the accuracy that it adds.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(9)

loadings = [[1, 0], [1, 0], [0, 1]] + [[0, 0]] * 10  # the signal that each column reads
population = mlref.NoisyReadings([3, 1.5], loadings=loadings, noise=[0.7, 0.7, 0.3] + [1] * 10)
groups = {"A": [0], "A′": [1], "B": [2], "junk": list(range(3, 13))}

X, y = population.sample(30_000, rng)
logistic = partial(mlref.fit_logistic, l2=1e-4)
study = mlref.ablation(logistic, X, y, feature_groups=groups, loss=mlref.zero_one, rng=rng)


# %%
# Drop one group at a time
# ------------------------
# We also drop the twins together. Beside each result is the best accuracy that any classifier could
# get from the remaining columns.
def best_without(names):
    kept = [j for name in groups if name not in names for j in groups[name]]
    return 1 - population.only(kept).bayes_risk


dropped = [[], ["A"], ["A′"], ["B"], ["junk"], ["A", "A′"]]
columns = {
    "dropped": [" and ".join(names) or "nothing" for names in dropped],
    "accuracy": [1 - study.without(*names).mean for names in dropped],
    "accuracy lost": [study.without(*names).minus(study.without()) for names in dropped],
    "best attainable": [best_without(names) for names in dropped],
}
print(mlref.Table(columns, title="Dropping groups from the full model"))
alone, twins = study.drop_one(), study.without("A", "A′").minus(study.without())

mlref.observe(
    "One at a time, B looks the most important. Dropping it costs {B:.3f}, against {A:.3f} for A "
    "and {twin:.3f} for A′.",
    holds=alone["B"].mean > max(alone["A"].mean, alone["A′"].mean) > 0,
    B=alone["B"].mean,
    A=alone["A"].mean,
    twin=alone["A′"].mean,
)
mlref.observe(
    "But each twin covers for the other. Dropping both costs {both:.3f}, over "
    "three times as much as B.",
    holds=twins.mean > 3 * alone["B"].mean > 0,
    both=twins.mean,
)

# %%
# The junk has no value, but does it do harm? We try again with 50 rows, on 200 data sets.
samples = [population.sample(50, rng) for _ in range(200)]
with_junk = population.risks(logistic, samples)
without = population.only([0, 1, 2]).risks(logistic, [(X[:, :3], y) for X, y in samples])
harm = mlref.Estimate.from_samples(with_junk - without)

mlref.observe(
    "With {n:,} rows the junk changes accuracy by only {many:.4f}. With 50 rows it costs "
    "{few:.3f}.",
    holds=abs(alone["junk"].mean) < 0.003 and harm.mean > 0.03,
    n=len(y),
    many=abs(alone["junk"].mean),
    few=harm,
)

# %%
# Drop cumulatively
# -----------------
# Papers often remove the groups one after another, and leave them out. With no group left, the
# model is the best constant.
first = study.cumulative(["junk", "A′", "B", "A"])
print(first)

# %%
# Now swap the twins.
swapped = study.cumulative(["junk", "A", "B", "A′"])
print(swapped)

mlref.observe(
    "The twin that goes last takes the credit. A is worth {last:.3f} in the first order and "
    "{early:.3f} in the second, on the same data and the same folds.",
    holds=first["A"].mean > 5 * swapped["A"].mean > 0
    and swapped["A′"].mean > 5 * first["A′"].mean > 0,
    last=first["A"].mean,
    early=swapped["A"].mean,
)

# %%
# Average over all orders
# -----------------------
# No order is the right one, so average over all 24. That gives each group its
# :meth:`Shapley value <mlref.Ablation.shapley>`. The table also shows the
# least and the most that a group saves in any one order.
shapley = study.shapley()
print(shapley)

mlref.observe(
    "The twins now share their credit evenly, {A:.3f} and {twin:.3f}. Each is ahead of B, at "
    "{B:.3f}, and the junk gets about nothing.",
    holds=abs(shapley["A"].mean - shapley["A′"].mean) < 0.012
    and min(shapley["A"].mean, shapley["A′"].mean) > shapley["B"].mean > 0.05
    and abs(shapley["junk"].mean) < 0.006,
    A=shapley["A"].mean,
    twin=shapley["A′"].mean,
    B=shapley["B"].mean,
)

# %%
_, (left, right) = plt.subplots(1, 2, sharex=True, figsize=(8, 3.8))
alone.plot(left).set(title="One at a time: B leads")
shapley.plot(right).set(title="Over all orders: the twins lead")
plt.show()

# %%
# What to remember
# ----------------
# - A group's worth depends on what else is there. State the order in which you dropped them.
# - Drop suspected twins together. A worth that nearly vanishes in some orders suggests a twin.
# - To decide what to remove, drop one at a time, and measure again after each removal. To share out
#   the credit, use Shapley values.
# - Ablation asks what is doing the work. :ref:`Error analysis <lesson-error-analysis>` asks what is
#   worth perfecting.
#
# Exercises
# ---------
# 1. Make the twins almost exact, with a noise of 0.05 each. What does dropping one cost now?
# 2. Make A′ much the noisier, with a noise of 2. Does its Shapley value fall to zero?
# 3. **Derive** what the four Shapley values add up to. Check yours with ``study.without``.
# 4. **Implement** B's Shapley value as a plain average over the 24 orders. Check it against
#    ``shapley["B"]``.
#
# Reference
# ---------
# This way of deciding what to try next follows Andrew Ng's notes for Stanford's CS229, "Advice for
# applying machine learning". The experiments are our own.
