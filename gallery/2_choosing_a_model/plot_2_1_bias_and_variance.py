r"""
.. _lesson-bias-variance:

2.1 Bias and variance
=====================

Why is the most flexible model not the best one?

In this chapter we predict a number. The input :math:`x` is uniform on :math:`[0, 1]`, and
:math:`y = f(x) + \varepsilon`, where the truth is :math:`f(x) = \sin 2\pi x` and the noise
:math:`\varepsilon` has a standard deviation of 0.3. We fit polynomials. A fit's *risk* is its
expected squared error on a new row.

The fit :math:`\hat f` depends on the noise in its training set. Call the average fit
:math:`\bar f`. The average risk then :meth:`splits exactly <mlref.SineCurve.bias_variance>` into
three parts:

.. math:: E (y - \hat f)^2 = \underbrace{E \varepsilon^2}_{\text{noise}}
   + \underbrace{E (f - \bar f)^2}_{\text{squared bias}}
   + \underbrace{E (\hat f - \bar f)^2}_{\text{variance}} .
"""

# %%
# See the two kinds of error
# --------------------------
# We keep 30 evenly spaced inputs, and draw their noise afresh 300 times. The features are powers of
# :math:`2x - 1`, which runs from −1 to 1.
from functools import partial

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(13)

x = (np.arange(30) + 0.5) / 30
truth = mlref.SineCurve(degree=1).truth
targets = truth(x) + 0.3 * rng.standard_normal((300, len(x)))

# %%
_, axes = plt.subplots(1, 3, sharey=True, figsize=(8, 3.2))
grid = np.linspace(0, 1, 200)
for ax, degree, word in zip(axes, [1, 3, 12], ["bias", "balanced", "variance"], strict=True):
    features = mlref.SineCurve(degree).features
    for y in targets[:20]:
        fit = mlref.fit_least_squares(features(x), y)
        (fits,) = ax.plot(grid, fit.predict(features(grid)), color="C0", alpha=0.3, linewidth=1)
    (curve,) = ax.plot(grid, truth(grid), "k--")
    ax.set(title=f"Degree {degree}: {word}", xlabel="x", xticks=[0, 0.5, 1], ylim=(-2, 2))
axes[0].set(ylabel="y")
axes[0].legend([fits, curve], ["20 fits", "the truth"])
plt.show()

# %%
# Across degree
# -------------
# A least-squares fit is a weighted sum of the targets, so its bias and variance can be computed
# without simulating. As a check, we also fit all 300 training sets and average their risks.


def decompose(population, learner):
    """The three parts, their sum, and the simulated risk that the sum should equal."""
    parts, X = population.bias_variance(learner, x), population.features(x)
    risks = population.risks(learner, [(X, y) for y in targets])
    return {
        "noise": parts.noise,
        "squared bias": parts.squared_bias,
        "variance": parts.variance,
        "sum": parts.total,
        "simulated risk": mlref.Estimate.from_samples(risks),
    }


# %%
degrees = [1, 2, 3, 4, 5, 7, 9, 12]
rows = [{"degree": d} | decompose(mlref.SineCurve(d), mlref.fit_least_squares) for d in degrees]
print(table := mlref.Table.from_rows(rows, title="Least squares", mark_min=["sum"]))
by_degree = {name: np.array(cells) for name, cells in table.columns.items()}
bias, at_best = by_degree["squared bias"], by_degree["sum"].argmin()

mlref.observe(
    "Variance rises with every step in degree, from {first:.4f} to {last:.4f}.",
    holds=all(np.diff(by_degree["variance"]) > 0),
    first=by_degree["variance"][0],
    last=by_degree["variance"][-1],
)
mlref.observe(
    "Squared bias starts at {first:.3f}, and from degree 5 on it is below 0.0001. The sum is least "
    "at degree {best}, which still has a squared bias of {left:.4f}.",
    holds=bias[4:].max() < 1e-4 and bias[at_best] > 1e-3 and 0 < at_best < len(degrees) - 1,
    first=bias[0],
    best=degrees[at_best],
    left=bias[at_best],
)

# %%
# A model *underfits* if it is too rigid to follow the truth, so that bias makes it worse than the
# best. It *overfits* if it is so flexible that it follows the noise, and variance makes it worse.
variance, total = by_degree["variance"], by_degree["sum"]

mlref.observe(
    "Degree 1 shows underfitting: it has less variance than the best degree, but more risk. Degree "
    "12 shows overfitting: it has less bias than the best degree, but more risk.",
    holds=variance[0] < variance[at_best]
    and bias[-1] < bias[at_best]
    and min(total[0], total[-1]) > total[at_best],
)

# %%
# The sine wave is *odd* about its middle: its right half is its left half, mirrored and upside
# down. An even power is the same on both sides, so it should be of no use. As a control we take a
# cosine wave, which is the same on both sides too. The average least-squares fit is the fit to
# targets with no noise.
cosine_bias = []
for degree in 1, 2, 3, 4:
    features = mlref.SineCurve(degree).features
    average_fit = mlref.fit_least_squares(features(x), np.cos(2 * np.pi * x))
    cosine_bias.append(
        np.mean((average_fit.predict(features(grid)) - np.cos(2 * np.pi * grid)) ** 2)
    )

mlref.observe(
    "For the sine, degrees 2 and 4 remove no bias. For the cosine, each removes over half of it.",
    holds=np.allclose(bias[[1, 3]], bias[[0, 2]])
    and all(cosine_bias[k + 1] < cosine_bias[k] / 2 for k in (0, 2)),
)

# %%
# Across the penalty
# ------------------
# :func:`Ridge regression <mlref.fit_ridge>` offers a continuous dial. It keeps all 14 powers, and
# adds :math:`\lambda \|\theta\|^2` to the mean squared error, where :math:`\theta` holds the
# coefficients. In code, :math:`\lambda` is ``l2``.
l2s, population = np.logspace(-9, 0, 10), mlref.SineCurve(degree=14)
rows = [{"λ": l2} | decompose(population, partial(mlref.fit_ridge, l2=l2)) for l2 in l2s]
print(table := mlref.Table.from_rows(rows, title="Ridge, degree 14", mark_min=["sum"]))
by_l2 = {name: np.array(cells) for name, cells in table.columns.items()}

mlref.observe(
    "Each step up in λ lowers the variance and raises the bias. The sum is least in between, at "
    "λ = {best:.0e}.",
    holds=all(np.diff(by_l2["variance"]) < 0)
    and all(np.diff(by_l2["squared bias"]) > 0)
    and 0 < by_l2["sum"].argmin() < len(l2s) - 1,
    best=l2s[by_l2["sum"].argmin()],
)

# %%
sums = np.r_[by_degree["sum"], by_l2["sum"]]
simulated = np.r_[by_degree["simulated risk"], by_l2["simulated risk"]]
misses = [abs(s.mean - total) / s.std_error for s, total in zip(simulated, sums, strict=True)]

mlref.observe(
    "The three parts add up. In all {count} rows of the two tables, the simulated risk agrees with "
    "their sum, to within {miss:.1f} standard errors.",
    holds=max(misses) < 4.5,
    count=len(misses),
    miss=max(misses),
)

# %%
_, (left, right) = plt.subplots(1, 2, sharey=True, figsize=(8, 3.8))
for name, style in {"squared bias": "o-", "variance": "s-", "noise": "k:", "sum": "k-"}.items():
    left.plot(degrees, by_degree[name], style, label=name)
    right.semilogx(l2s, by_l2[name], style)
left.set(title="More flexible to the right", xlabel="degree", ylabel="squared error")
right.set(title="More flexible to the left", xlabel="penalty λ")
left.legend()
plt.show()

# %%
# What to remember
# ----------------
# - Risk is noise, plus squared bias, plus variance. Nothing removes the noise.
# - Flexibility trades bias for variance. Too little is underfitting, and too much is overfitting.
#   Here the best model has some bias and some variance.
# - This split needs the truth. With real data, :ref:`cross-validation <lesson-lambda>` estimates
#   the sum, and the gap in a :ref:`learning curve <lesson-learning-curves>` reflects the variance.
#   Neither can tell bias from noise.
#
# Exercises
# ---------
# 1. Use 300 inputs: ``x = (np.arange(300) + 0.5) / 300``. Which part shrinks, and which degree is
#    now best?
# 2. Place the inputs at random, ``x = rng.random(30)``, and do so 50 times. What happens to the
#    variance at degree 12?
# 3. **Derive** the variance of a least-squares fit with :math:`p` parameters, averaged over its own
#    :math:`n` inputs. Check yours against the first table.
# 4. **Implement** the split by simulation, for degree 3, from ``targets``. Check it against the
#    table.
