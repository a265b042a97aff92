r"""
.. _lesson-error-analysis:

3.2 Error analysis
==================

A system has several stages, and all are imperfect. Which one is worth a month of work?

*Error analysis* answers before you spend the month. Replace one stage's output by the truth, which
you might get by labelling a sample, and see how much the whole system improves. That is what
perfecting the stage would buy, with the others as they are.

In our system, two hidden signals :math:`s_1` and :math:`s_2` are standard normal, and the label is
1 with the probability :math:`\sigma(3 s_1 + 1.5 s_2)`, where :math:`\sigma` is the sigmoid.
Component A reports :math:`s_1` with noise of standard deviation 1. Component B reports :math:`s_2`
with noise of 0.3. A logistic regression combines their reports.
"""

# %%
# The system
# ----------
# Columns 0 and 1 are what A and B report. Columns 2 and 3 are the truth that they aim at.
import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(8)


def system(noise_A, noise_B, weights=(3, 1.5)):
    loadings = [[1, 0], [0, 1], [1, 0], [0, 1]]  # the signal that each column reads
    return mlref.NoisyReadings(weights, loadings=loadings, noise=[noise_A, noise_B, 0, 0])


population = system(noise_A=1.0, noise_B=0.3)
X, y = population.sample(2000, rng)
X_test, y_test = population.sample(50_000, rng)


# %%
# Make each stage perfect in turn
# -------------------------------
# :func:`mlref.error_analysis` needs one function from you. It takes the names of the stages to make
# perfect, runs the system that way, and returns the loss on each test row. Retrain whatever comes
# after those stages: a better input deserves more trust.
def inputs(perfect):
    return [2 if "A" in perfect else 0, 3 if "B" in perfect else 1]


def evaluate(perfect):
    model = mlref.fit_logistic(X[:, inputs(perfect)], y, l2=1e-4)
    return mlref.zero_one(model, X_test[:, inputs(perfect)], y_test)


analysis = mlref.error_analysis(evaluate, ["A", "B"])
print(analysis)

mlref.observe(
    "Work on A. Making it perfect gains {A:.4f}, over ten times the {B:.4f} that B gives.",
    holds=analysis.gains["A"].mean > 10 * abs(analysis.gains["B"].mean),
    A=analysis.gains["A"].mean,
    B=analysis.gains["B"].mean,
)

# %%
# The loss is the error rate, so accuracy is 1 minus it. Because we know the population, we can also
# compute the best accuracy that any classifier could get from the same inputs.
cases = {"as built": [], "A perfect": ["A"], "B perfect": ["B"], "both perfect": ["A", "B"]}
accuracy = 1 - np.array([analysis.as_built, *analysis.losses.values(), analysis.all_perfect])
best = 1 - np.array([population.only(inputs(perfect)).bayes_risk for perfect in cases.values()])
columns = {
    "system": list(cases),
    "accuracy": accuracy,
    "gain": accuracy - accuracy[0],
    "best attainable": best,
}
print(mlref.Table(columns, title="Accuracy on the test rows"))

mlref.observe(
    "The final classifier is not the problem. In each case it is within {gap:.3f} of the best "
    "attainable.",
    holds=np.abs(accuracy - best).max() < 0.01,
    gap=np.abs(accuracy - best).max(),
)
mlref.observe(
    "With both stages perfect we reach the ceiling, {ceiling:.3f}. The remaining error rate of "
    "{rest:.0%} is noise in the labels: no rule does better, even given the signals themselves.",
    holds=best.argmax() == 3 and abs(1 - accuracy[3] - population.bayes_risk) < 0.01,
    ceiling=accuracy[3],
    rest=1 - accuracy[3],
)

# %%
_, ax = plt.subplots(figsize=(7, 3))
ax.barh(list(cases), accuracy[0], color="0.8")
bars = ax.barh(list(cases), accuracy - accuracy[0], left=accuracy[0])
ax.bar_label(bars, ["", *(f" {gain:+.3f}" for gain in accuracy[1:] - accuracy[0])])
ax.invert_yaxis()
ax.set(title="Nearly all that can be gained is in A", xlim=(0.5, 0.9))
ax.set(xlabel="accuracy (0.5 is guessing)")
plt.show()


# %%
# Why not just measure each component?
# ------------------------------------
# A is the noisier one, so the answer may look obvious. But noise may not be the reason, as
# :math:`s_1` also weighs twice as much in the label. Here are the exact gains for other levels of
# noise.
def exact_gains(population):
    risks = [population.only(inputs(perfect)).bayes_risk for perfect in ([], ["A"], ["B"])]
    return risks[0] - np.array(risks[1:])


noises = [(1.0, 0.3), (1.0, 1.0), (0.7, 1.0)]
gains = [exact_gains(system(*noise)) for noise in noises]

headings = ["A's noise", "B's noise", "gain from A", "gain from B"]
columns = dict(zip(headings, np.c_[noises, gains].T, strict=True))
print(mlref.Table(columns, title="What perfecting each would gain"))

mlref.observe(
    "Even when B is the noisier component, in the last row, perfecting A gains more: {A:.3f} "
    "against {B:.3f}.",
    holds=gains[-1][0] > gains[-1][1],
    A=gains[-1][0],
    B=gains[-1][1],
)
level = exact_gains(system(*noises[-1], weights=(1.5, 1.5)))

mlref.observe(
    "That is because A's signal weighs more. With both weights at 1.5 and the same noises, the "
    "order is reversed: A gains {A:.3f} and B {B:.3f}.",
    holds=gains[-1][0] > gains[-1][1] and level[0] < level[1],
    A=level[0],
    B=level[1],
)

# %%
# Cumulatively
# ------------
# In a long pipeline it is usual to go from the first stage to the last, and leave each one perfect.
# The gains then add up to the total, but each depends on what came before it.
cumulative = mlref.error_analysis(evaluate, ["A", "B"], cumulative=True)
print(cumulative)

mlref.observe(
    "Here the advice is the same. Once A is perfect, B adds only {gain:.4f}.",
    holds=cumulative.gains["B"].mean < cumulative.gains["A"].mean / 10,
    gain=cumulative.gains["B"].mean,
)

# %%
# Many stages
# -----------
# A face recogniser removes the background, finds the face, marks the eyes, the nose and the mouth,
# and then names the person. We simulate 5,000 photographs, with rates of failure that we have made
# up. A photograph is misread if any stage fails on it. The eyes and the nose fail on the *same*
# photographs: those with sunglasses.
stages = ["background", "face", "eyes", "nose", "mouth", "naming"]
fails = dict(
    zip(stages, rng.random((6, 5000)) < np.c_[[0.001, 0.06, 0.12, 0, 0.01, 0.03]], strict=True)
)
fails["nose"] = fails["eyes"]


def misread(perfect):
    return np.any([np.zeros(5000), *(fails[s] for s in stages if s not in perfect)], axis=0)


alone = mlref.error_analysis(misread, stages)
in_order = mlref.error_analysis(misread, stages, cumulative=True)
print(alone)
print(in_order)

mlref.observe(
    "The background is not worth the work, in either table: it gains at most {gain:.4f}.",
    holds=max(alone.gains["background"].mean, in_order.gains["background"].mean) < 0.004,
    gain=max(alone.gains["background"].mean, in_order.gains["background"].mean),
)
mlref.observe(
    "The eyes and the nose mask each other. Alone, each gains nothing, and the face looks best. "
    "In order, the second of the two gains {gain:.4f}, more than any other stage.",
    holds=alone.gains["eyes"].mean == alone.gains["nose"].mean == 0
    and max(stages, key=lambda s: alone.gains[s].mean) == "face"
    and max(stages, key=lambda s: in_order.gains[s].mean) == "nose",
    gain=in_order.gains["nose"].mean,
)

# %%
# What to remember
# ----------------
# - Judge a stage by its effect on the final result, and not by its own error.
# - Before a small gain rules a stage out, see whether the gains add up to the last row. If they
#   fall far short, some stages mask each other.
# - A large gain is no promise, as you may not reach perfection. Nor is it a strict ceiling: see
#   exercise 2.
# - Error analysis asks what is worth perfecting. :ref:`Ablation <lesson-ablation>` asks what is
#   doing the work.
#
# Exercises
# ---------
# 1. Swap the two weights, to ``[1.5, 3]``. Is A still the one to work on? Use the exact risks, as
#    the test rows may not settle it.
# 2. Can a new component B gain more than a perfect B does? Let it report the true log-odds,
#    :math:`3 s_1 + 1.5 s_2`.
# 3. **Derive** the weight that the best rule gives to A's report, on the scale on which :math:`s_1`
#    has the weight 3. That is, find the mean of :math:`3 s_1` given the report. Check it against
#    ``population.only([0, 1]).bayes_rule.coef``.
# 4. **Implement** the cumulative table's gains as a loop over ``stages``. Check them against
#    ``in_order.gains``.
#
# Reference
# ---------
# This way of deciding what to try next follows Andrew Ng's notes for Stanford's CS229, "Advice for
# applying machine learning". The experiments are our own.
