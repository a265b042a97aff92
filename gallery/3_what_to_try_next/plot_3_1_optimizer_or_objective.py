r"""
.. _lesson-optimizer:

3.1 The optimizer or the objective?
===================================

A rival model beats yours. Did you fail to minimise your objective, or minimise the wrong one?

We build a spam filter. Losing a good mail (a *false positive*) costs 10, and letting a spam through
(a *false negative*) costs 1. That cost is the *metric* that we care about. Our model A does not
minimise it. Its *objective* :math:`J` is the plain log loss of logistic regression, and its
*optimizer* is gradient descent. The rival, B, counts each good mail ten times, and is run until it
converges.

One measurement separates the two suspects: evaluate **your** objective on **both** models.

- If :math:`J(B) < J(A)`, a lower point exists and A did not find it. The optimizer failed.
- If :math:`J(B) \ge J(A)` while B costs less, and A **has converged**, then minimising :math:`J`
  leads to the worse model. The objective is wrong.

The first case needs B to come from the same family of models as A, so that A's optimizer could have
found it. Here both are linear. If B comes from a richer family, the fault may be your family.
"""

# %%
# The set-up
# ----------
# There are two Gaussian features, equally useful, but the second is in units 100 times smaller.
# Spam is class 1. We know the population, so each model's cost is exact.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(7)

population = mlref.GaussianClasses([[-1, -100], [1, 100]], np.diag([1, 100**2]))
X, y = population.sample(2000, rng, balanced=True)


def J(model, X=X, y=y):
    return mlref.log_loss(model, X, y).mean()


def cost(model):
    false_positives, false_negatives = population.class_errors(model)
    return (10 * false_positives + false_negatives) / 2  # each class is half of the mail


def fit_rival(X, y):
    return mlref.fit_logistic(X, y, sample_weight=np.where(y == 0, 10, 1))


# %%
# We stop gradient descent at several points, and also run Newton's method to the true minimum. The
# step size is :math:`1/L`, where :math:`L` bounds the curvature of :math:`J`. That is the step for
# which :func:`the bound promises most <mlref.fit_logistic_gd>`.
steps = [1, 5, 20, 50, 200, 1000, 5000, 10_000]
A = {k: mlref.fit_logistic_gd(X, y, steps=k) for k in steps} | {"Newton": mlref.fit_logistic(X, y)}
B = fit_rival(X, y)

diagnose = partial(mlref.optimizer_or_objective, rival=B, objective=J, metric=cost)
verdict = {k: diagnose(model, converged=k == "Newton").verdict for k, model in A.items()}

# %%
everyone = [B, *A.values()]
columns = {
    "model": ["B", *(f"A, {k:,} step{'s' * (k > 1)}" for k in steps), "A, Newton"],
    "J": [J(model) for model in everyone],
    "cost": [cost(model) for model in everyone],
    "false positive rate": [population.class_errors(model)[0] for model in everyone],
    "false negative rate": [population.class_errors(model)[1] for model in everyone],
    "verdict": [None, *verdict.values()],
}
print(mlref.Table(columns, title="The rival, and model A at each stage"))

mlref.observe(
    "After one step, J(B) = {B:.3f} is below J(A) = {A:.3f}. B beats A at A's own game, so A's "
    "optimizer failed. Fix that first.",
    holds=verdict[1] == "optimizer",
    B=J(B),
    A=J(A[1]),
)
mlref.observe(
    "At the true minimum, A has the lower J, {J_A:.3f}, and yet costs {A:.2f} against B's {B:.2f}. "
    "No optimizer can mend that. The objective is wrong.",
    holds=verdict["Newton"] == "objective",
    J_A=J(A["Newton"]),
    A=cost(A["Newton"]),
    B=cost(B),
)

# %%
_, axes = plt.subplots(1, 2, figsize=(8, 3.8))
for ax, measure in zip(axes, [J, cost], strict=True):
    ax.semilogx(steps, [measure(A[k]) for k in steps], "o-", label="A, by gradient descent")
    ax.axhline(measure(A["Newton"]), linestyle=":", label="A, at its minimum")
    ax.axhline(measure(B), color="C1", linestyle="--", label="the rival B")
    ax.set(xlabel="steps", ylim=(0, None))
axes[0].set(title="A can beat B on the objective", ylabel="log loss J")
axes[1].set(title="but at no stop on the metric", ylabel="cost per mail")
axes[0].legend(loc="lower left")
plt.show()

mlref.observe(
    "At every stop that we tried, A costs more than B. The least of its costs is {least:.2f}.",
    holds=min(map(cost, A.values())) > cost(B),
    least=min(map(cost, A.values())),
)

# %%
# Passing the test does not clear the optimizer
# ---------------------------------------------
# The two verdicts are not symmetric. :math:`J(B) \ge J(A)` shows only that A beats one rival, and
# not that it has reached the minimum. If you know that it has not, say ``converged=False``, as we
# did. Nothing then follows about the objective.
print(diagnose(A[10_000], converged=False))

mlref.observe(
    "After 10,000 steps, J(A) = {J:.3f} has passed J(B), and is still far above its minimum of "
    "{least:.3f}.",
    holds=J(B) > J(A[10_000]) > 1.2 * J(A["Newton"]) and verdict[10_000] == "not converged",
    J=J(A[10_000]),
    least=J(A["Newton"]),
)

# %%
# That caution is needed. Let the metric be the plain error rate, and let the rival be a timid copy
# of the best fit, with the same boundary but probabilities near a half.
timid = mlref.LinearClassifier(A["Newton"].intercept / 50, A["Newton"].coef / 50)

mlref.observe(
    "The rival has the higher J and the lower error, {rival:.3f} against {ours:.3f} after 50 "
    "steps. Yet the objective is innocent: its minimum has an error of {best:.3f}, and the Bayes "
    "error is {bayes:.3f}.",
    holds=J(timid) > J(A[50])
    and population.risk(timid) < population.risk(A[50])
    and population.risk(A["Newton"]) < population.bayes_risk + 0.003,
    rival=population.risk(timid),
    ours=population.risk(A[50]),
    best=population.risk(A["Newton"]),
    bayes=population.bayes_risk,
)

# %%
# How often does the test catch an optimizer that has stopped short? We count, on new data sets.
stops, blamed, shortfall = [1, 5, 50, 1000], np.empty((40, 4)), []
for repeat in range(40):
    X_new, y_new = population.sample(2000, rng, balanced=True)
    rival, objective = fit_rival(X_new, y_new), partial(J, X=X_new, y=y_new)
    for k, stop in enumerate(stops):
        model = mlref.fit_logistic_gd(X_new, y_new, steps=stop)
        blamed[repeat, k] = diagnose(model, rival=rival, objective=objective).verdict == "optimizer"
    shortfall.append(model.objective / mlref.fit_logistic(X_new, y_new).objective)

columns = {"steps": stops, "share with the verdict “optimizer”": blamed.T}
print(mlref.Table(columns, title="Over 40 data sets"))
shares = blamed.mean(axis=0)

mlref.observe(
    "After one step the test catches the optimizer in {first:.0%} of the data sets. After 1,000 "
    "it misses over a quarter of them, and catches only {last:.0%}. Yet in every one, J is still "
    "over 1.3 times its minimum.",
    holds=shares[0] > 0.9 and shares[-1] < 0.75 and min(shortfall) > 1.3,
    first=shares[0],
    last=shares[-1],
)

# %%
# Fix one thing, then diagnose again
# ----------------------------------
# For the optimizer: take more steps, use Newton's method, or put the features on one scale.
scaled = mlref.fit_logistic_gd(X / X.std(axis=0), y, steps=200)

mlref.observe(
    "On scaled features, 200 steps reach J = {scaled:.3f}, within 0.005 of the minimum. On the "
    "raw ones, 5,000 steps reached {raw:.3f}.",
    holds=scaled.objective < J(A["Newton"]) + 0.005 < J(A[5000]),
    scaled=scaled.objective,
    raw=J(A[5000]),
)

# %%
# For the objective: weight the loss, as B does, or move the threshold. If a mail is spam with the
# probability :math:`p`, blocking it costs :math:`10 (1 - p)` on average and passing it costs
# :math:`p`. So block it only if :math:`p > 10/11`, which is when the log-odds exceed
# :math:`\log 10`.
moved = mlref.LinearClassifier(A["Newton"].intercept - np.log(10), A["Newton"].coef)

mlref.observe(
    "Moving A's threshold cuts its cost from {before:.3f} to {after:.3f}, level with B's {B:.3f}.",
    holds=abs(cost(moved) - cost(B)) < 0.015 and cost(moved) < 0.6 * cost(A["Newton"]),
    before=cost(A["Newton"]),
    after=cost(moved),
    B=cost(B),
)

# %%
# What to remember
# ----------------
# - When a rival wins, score it on your own objective. :func:`mlref.optimizer_or_objective` takes
#   any two models, objective and metric.
# - A rival from the same family with a lower objective convicts the optimizer. A rival with a
#   higher one convicts the objective only once the optimizer has converged. Diagnose again after
#   each fix.
#
# Exercises
# ---------
# 1. Give both features the same units, by dividing the second by 100. How many steps bring
#    :math:`J` within 0.001 of its minimum?
# 2. Make both mistakes cost 1. What is the verdict on the converged model?
# 3. **Derive** why counting each good mail ten times is much like moving the threshold. Check by
#    comparing the intercepts of ``B`` and ``A["Newton"]``, on a large sample.
# 4. **Implement** five steps of gradient descent with the step :math:`1/L`. Check them against
#    ``A[5]``.
#
# Reference
# ---------
# This way of deciding what to try next follows Andrew Ng's notes for Stanford's CS229, "Advice for
# applying machine learning". The experiments are our own.
