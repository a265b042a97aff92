r"""
.. _lesson-wrong-way:

2.4 The wrong way to cross-validate
===================================

Does it matter whether you choose the features before you split the data?

With far more features than rows, it is natural to *screen* them first: keep those most correlated
with the label, and then cross-validate a classifier on what is left. We try that on data with
nothing in them. There are 50 rows in two equal classes, and 5,000 features of pure noise. Every
classifier's true error rate is 50%.
"""

# %%
# The two steps
# -------------
# Screening keeps the 100 features with the largest positive correlation. The classifier gives a new
# row the label of its nearest training row.
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(12)


def correlations(X, y):
    return (y - y.mean()) @ X / (len(y) * y.std() * X.std(axis=0))


def screen(X, y):
    return np.argsort(correlations(X, y))[-100:]


def nearest_neighbour(X, y):
    def predict(new):
        return y[np.sum((new[:, None] - X) ** 2, axis=2).argmin(axis=1)]

    return SimpleNamespace(predict=predict)


# %%
# The wrong way, and the right way
# --------------------------------
# The wrong way screens once, on all the rows. The right way makes screening part of the learner, so
# that each fold repeats it on its own training rows.
def screen_then_classify(X, y):
    kept = screen(X, y)
    model = nearest_neighbour(X[:, kept], y)
    return SimpleNamespace(predict=lambda new: model.predict(new[:, kept]))


y, loss = np.repeat([0, 1], 25), mlref.zero_one
wrong, right = np.empty((2, 100))
for repeat in range(100):
    X = rng.standard_normal((50, 5000))
    screened = X[:, screen(X, y)]
    wrong[repeat] = mlref.cross_validate(nearest_neighbour, screened, y, loss=loss, rng=rng).mean
    right[repeat] = mlref.cross_validate(screen_then_classify, X, y, loss=loss, rng=rng).mean

# %%
average = mlref.Estimate.from_samples
columns = {
    "screening": ["before the split", "inside each fold"],
    "5-fold CV error": [wrong, right],
}
print(mlref.Table(columns, title=f"Averages over {len(wrong)} data sets of noise"))

mlref.observe(
    "Screening before the split reports an error of {error:.1%}, on labels that cannot be "
    "predicted.",
    holds=wrong.mean() < 0.06,
    error=wrong.mean(),
)
mlref.observe(
    "Screening inside each fold reports {error:.1%}, which is the true 50% to within sampling "
    "error.",
    holds=abs(average(right - 0.5).z_score) < 4,
    error=average(right),
)

# %%
_, ax = plt.subplots()
bins = np.arange(-0.01, 0.85, 0.02)
ax.hist(right, bins, label="screened inside each fold")
ax.hist(wrong, bins, label="screened before the split")
ax.axvline(0.5, color="k", linestyle="--", label="the true error")
ax.set(title="Cross-validation on pure noise", xlabel="reported error rate", ylabel="data sets")
ax.legend()
plt.show()

# %%
# Where the leak is
# -----------------
# In the wrong way, the classifier never sees the held-out rows. But the screen did, labels and all.
# Take the last data set, hold out every fifth row, and see how the kept features correlate with the
# label *on those held-out rows*.
held_out = np.arange(50) % 5 == 0
on_held_out = correlations(X[held_out], y[held_out])
leaked = average(on_held_out[screen(X, y)])
clean = average(on_held_out[screen(X[~held_out], y[~held_out])])

mlref.observe(
    "Features chosen with all the rows have a mean correlation of {leaked:.2f} there. Those chosen "
    "without the held-out rows have {clean:z.2f}, as noise should.",
    holds=leaked.z_score > 5 and abs(clean.z_score) < 4,
    leaked=leaked,
    clean=clean,
)


# %%
# A test for a leak, and what it misses
# -------------------------------------
# Shuffle the labels, and run everything again. An honest score must fall to chance. We try that on
# this leak, and on another: each row is in the data twice.
def shuffled_score(prepare, X, y):
    y = rng.permutation(y)
    return mlref.cross_validate(nearest_neighbour, prepare(X, y), y, loss=loss, rng=rng).mean


twice, y_twice = np.tile(X[:, :20], (2, 1)), np.tile(y, 2)
copied = mlref.cross_validate(nearest_neighbour, twice, y_twice, loss=loss, rng=rng).mean
after_screen = np.mean([shuffled_score(lambda X, y: X[:, screen(X, y)], X, y) for _ in range(20)])
after_copies = np.mean([shuffled_score(lambda X, y: X, twice, y_twice) for _ in range(20)])

mlref.observe(
    "The test catches the screen: with shuffled labels, it still reports an error of {error:.0%}.",
    holds=after_screen < 0.1,
    error=after_screen,
)
mlref.observe(
    "It misses the copies. They leak badly, for an error of {leaky:.0%} on pure noise, and yet "
    "shuffling brings the score back to {error:.0%}.",
    holds=copied < 0.3 and abs(after_copies - 0.5) < 0.07,
    leaky=copied,
    error=after_copies,
)

# %%
# Here are three more leaks that lie in the data themselves. In the first, each patient gives five
# similar rows with one label. In the second, the features and the label both change slowly with
# time, so a random split trains on each row's near future. In the third, a column was made from the
# label.
noise, labels = rng.standard_normal((200, 20)), np.arange(200) // 20 % 2  # runs of 20 rows
leaks = {
    "shared patients": np.repeat(rng.standard_normal((40, 20)), 5, axis=0) + 0.3 * noise,
    "the future": noise.cumsum(axis=0),
    "a column made from the label": np.c_[noise, 10 * labels],
}
reported, shuffled = [], []
for leaky in leaks.values():
    cv = mlref.cross_validate(nearest_neighbour, leaky, labels, loss=loss, rng=rng)
    reported.append(cv.mean)
    shuffled.append(np.mean([shuffled_score(lambda X, y: X, leaky, labels) for _ in range(10)]))
columns = {"leak": list(leaks), "reported error": reported, "with shuffled labels": shuffled}
print(mlref.Table(columns, title="Three more leaks"))

mlref.observe(
    "The test misses all three. Each reports an error under 20%, and returns to about 50% when the "
    "labels are shuffled.",
    holds=max(reported) < 0.2 and np.allclose(shuffled, 0.5, atol=0.08),
)

# %%
# What to remember
# ----------------
# - Cross-validation scores only what happens inside the folds.
# - Every step that looks at the labels belongs inside the learner: choosing features, tuning a
#   penalty, encoding a category by its mean target. In scikit-learn, put it in the ``Pipeline``.
# - Shuffling the labels finds a step that *learns from them* outside the folds. It does not find
#   copied rows, shared groups, the future, or a column that was made from the true label.
#
# Exercises
# ---------
# 1. Screen by variance, ``np.argsort(X.var(axis=0))[-100:]``, before the split. Is there still a
#    leak?
# 2. Draw 200 features in place of 5,000, and keep the 100 with the largest correlation *in size*.
#    How much of the illusion is left?
# 3. **Derive** the least correlation among the kept features. Check yours against
#    ``np.sort(correlations(X, y))[-100]``.
# 4. **Implement** the cure for the copied rows: keep each with its copy, through ``groups``. Check
#    that the error returns to chance.
#
# Reference
# ---------
# The experiment follows section 7.10.2 of T. Hastie, R. Tibshirani and J. Friedman, *The Elements
# of Statistical Learning*, second edition. The figures here are our own.
