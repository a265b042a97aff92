r"""
.. _lesson-how-sure:

2.8 How sure is a cross-validated score?
========================================

Cross-validation gave you a number. How far from it could the truth be?

The truth that we want is the *risk* of the model that you will use: the one fitted on all the rows.
The usual error bar is two standard errors of the folds' means, and is read as holding the truth 95
times in 100. We know our population, so we can count.
"""

# %%
# Count the misses
# ----------------
# Each data set has 100 rows and 15 Gaussian columns, of which one matters. The noise has the
# variance 1. So a linear model's exact risk is 1, plus the squared errors of its intercept and
# coefficients.
import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(18)

n, d, loss = 100, 15, mlref.squared_error
theta = np.eye(d)[0]


def sample(n):
    X = rng.normal(size=(n, d))
    return X, X @ theta + rng.normal(size=n)


def risk(model):
    return 1 + model.intercept**2 + np.sum((model.coef - theta) ** 2)


data = [sample(n) for _ in range(1000)]
scores = [mlref.cross_validate(mlref.fit_least_squares, X, y, loss=loss, rng=rng) for X, y in data]
truth = np.array([risk(mlref.fit_least_squares(X, y)) for X, y in data])


# %%
# We try three bars. The second takes its standard error from the 100 rows' losses. The third is
# :meth:`~mlref.CrossValidation.interval`.
def two_errors(mean, std_error):
    return mean - 2 * std_error, mean + 2 * std_error


bars = {
    "± 2 SE of the folds": np.array([two_errors(cv.mean, cv.std_error) for cv in scores]),
    "± 2 SE of the rows": np.array(
        [two_errors(cv.mean, cv.losses.std() / n**0.5) for cv in scores]
    ),
    "interval()": np.array([(cv.interval().low, cv.interval().high) for cv in scores]),
}
covers = {name: (bar[:, 0] <= truth) & (truth <= bar[:, 1]) for name, bar in bars.items()}
widths = [np.median(bar[:, 1] - bar[:, 0]) for bar in bars.values()]
columns = {"bar": list(bars), "holds the truth": covers.values(), "median width": widths}
print(mlref.Table(columns, title="Five folds, on 1,000 data sets"))
folds, rows, interval = (hits.mean() for hits in covers.values())

mlref.observe(
    "The usual bar misses the truth in a share {missed:.3f} of the data sets, over twice the 0.05 "
    "that it suggests.",
    holds=folds < 0.9,
    missed=1 - folds,
)
mlref.observe(
    "The interval holds it in a share {interval:.3f}. The price is a bar {factor:.1f} times as "
    "wide.",
    holds=0.93 < interval < 0.99 and widths[2] > widths[0],
    interval=interval,
    factor=widths[2] / widths[0],
)

# %%
_, axes = plt.subplots(1, 2, sharex=True, sharey=True, figsize=(8, 4.5))
for ax, name in zip(axes, ["± 2 SE of the folds", "interval()"], strict=True):
    low, high = (bars[name] - truth[:, None])[:60].T
    for hit, style, label in (True, "-", "holds the truth"), (False, ":", "misses it"):
        shown = np.flatnonzero(covers[name][:60] == hit)
        ax.hlines(shown, low[shown], high[shown], f"C{1 - hit}", style, label=label)
    ax.axvline(0, color="0.2", linewidth=1)
    ax.set(title=f"Bars from {name}", xlabel="distance from the true risk")
axes[0].set(ylabel="the first 60 data sets")
axes[0].legend(loc="upper center", bbox_to_anchor=(0.5, -0.15), ncols=2)
plt.show()


# %%
# Why the usual bar is short
# --------------------------
# Here are two of the reasons. First, a standard error from five numbers is itself noisy. *Student's
# factor* is the number of standard errors that allows for that noise. For a 95% bar from five
# independent Gaussian values it is 2.78, and not 2.
#
# Second, the folds are not independent. Each fold's rows help to train the models that score all
# the others. If :math:`k` fold means each have the variance :math:`v`, and any two have the
# correlation :math:`\rho`, their mean has the variance
#
# .. math:: \text{variance} = \frac{v}{k}\, \big(1 + (k - 1)\rho\big) .
#
# The spread *between* the folds cannot see what they share, so the usual formula averages only
# :math:`v(1 - \rho)/k`. To test that sharing is the cause, we remove it, and give each fold a model
# that was trained on fresh rows.
def fresh_fold():
    return loss(mlref.fit_least_squares(*sample(80)), *sample(20)).mean()


fold_means = {
    "shared, as in cross-validation": np.array([cv.fold_means for cv in scores]),
    "fresh for each fold": np.array([[fresh_fold() for _ in range(5)] for _ in scores]),
}
rho = [np.corrcoef(m.T)[np.triu_indices(5, 1)].mean() for m in fold_means.values()]
ratio = [m.mean(axis=1).var() / np.mean(m.var(axis=1, ddof=1) / 5) for m in fold_means.values()]
columns = {"training rows": list(fold_means), "ρ": rho, "true variance / usual estimate": ratio}
print(mlref.Table(columns, title="The correlation between folds"))

mlref.observe(
    "With shared rows the folds are correlated, and the mean's variance is {shared:.2f} times the "
    "usual estimate. With fresh rows the ratio is {fresh:.2f}, or 1 to within sampling error.",
    holds=rho[0] > 0.04 > abs(rho[1]) and ratio[0] > 1.25 and abs(ratio[1] - 1) < 0.15,
    shared=ratio[0],
    fresh=ratio[1],
)

# %%
# What the interval does
# ----------------------
# No formula can estimate that variance without bias for every problem (Bengio and Grandvalet).
# :meth:`The interval <mlref.CrossValidation.interval>` takes its variance from the rows, as Bayle
# and colleagues do, and adds an allowance for the sharing, as Nadeau and Bengio do. It also follows
# the *shape* of the loss: an error rate cannot go below 0, so near 0 the interval reaches further
# up than down. We try it where mistakes are few.
population = mlref.GaussianClasses.separated_by(4.5, d=2)
clean = []
for _ in range(200):
    X, y = population.sample(60, rng, balanced=True)
    cv = mlref.cross_validate(mlref.fit_gda, X, y, loss=mlref.zero_one, rng=rng)
    if cv.mean == 0:
        clean.append((cv.std_error, cv.interval().high, population.risk(mlref.fit_gda(X, y))))
std_error, high, true_error = np.array(clean).T

mlref.observe(
    "In {count} of 200 easy data sets, no mistake is seen, and the usual bar is 0 ± 0. Their true "
    "error rates average {true:.3f}. The interval reaches from 0 to {high:.3f}, and holds them "
    "all.",
    holds=len(clean) > 40 and not std_error.any() and all(true_error < high),
    count=len(clean),
    true=true_error.mean(),
    high=high.max(),
)

# %%
# What to remember
# ----------------
# - Report ``interval()``. Keep ``std_error`` for the one-standard-error rule.
# - The interval can fail too: for unstable learners, few groups, and very heavy tails. :ref:`The
#   checks <measured-intervals>` say by how much.
# - To compare two learners, do not look at whether their intervals overlap. See :ref:`the next
#   lesson <lesson-a-or-b>`.
#
# Exercises
# ---------
# 1. Does a high error warn you that *this* data set gave a worse model than usual? Correlate the
#    scores with ``truth``.
# 2. **Derive** the variance of the mean of :math:`k` correlated folds. Check it with ``rho[0]``.
# 3. **Implement** the bar with Student's factor of 2.78. Check its coverage against ``truth``. Is
#    it a full cure?
#
# References
# ----------
# Nadeau, C. and Y. Bengio (2003), "Inference for the generalization error", *Machine Learning* 52.
#
# Bengio, Y. and Y. Grandvalet (2004), "No unbiased estimator of the variance of K-fold
# cross-validation", *Journal of Machine Learning Research* 5.
#
# Bayle, P., A. Bayle, L. Janson and L. Mackey (2020), "Cross-validation confidence intervals for
# test error", *Advances in Neural Information Processing Systems* 33.
#
# Bates, S., T. Hastie and R. Tibshirani (2024), "Cross-validation: what does it estimate and how
# well does it do it?", *Journal of the American Statistical Association* 119.
