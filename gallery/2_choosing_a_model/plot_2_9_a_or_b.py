r"""
.. _lesson-a-or-b:

2.9 Is A really better than B?
==============================

One learner scored a little better than another. Is that a finding, or luck?

A rule for naming a winner can fail in two ways. It can name one when the learners are equally good,
which is a *false winner*. Or it can miss a real difference. We measure both, with the
:ref:`interval of the last lesson <lesson-how-sure>`.
"""

# %%
# Pair the rows
# -------------
# The target is the sum of eight Gaussian columns, plus noise. Learner A is least squares on all
# eight. B omits the last column. That column is part of the target, so with 800 rows B is truly
# worse.
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(19)


def sample(n):
    X = rng.normal(size=(n, 8))
    return X, X.sum(axis=1) + 3 * rng.normal(size=n)


def using(columns):
    def learner(X, y):
        model = mlref.fit_least_squares(X[:, columns], y)
        return SimpleNamespace(predict=lambda new: model.predict(new[:, columns]))

    return learner


def both(learners, X, y, repeats=1):
    """One seed gives both learners the same folds."""
    options = {"loss": mlref.squared_error, "repeats": repeats, "rng": rng.integers(2**32)}
    return [mlref.cross_validate(learner, X, y, **options) for learner in learners]


def is_clear(difference):
    interval = difference.interval()
    return not interval.low <= 0 <= interval.high


unequal = using(slice(8)), using(slice(7))
runs = [both(unequal, *sample(800)) for _ in range(200)]
a, b = runs[0]
columns = {
    "result": ["A", "B", "B − A, row by row"],
    "squared error": [f"{one:.2f}" for one in (a.interval(), b.interval(), b.minus(a))],
}
print(mlref.Table(columns, title="One data set, with 95% intervals"))
apart = np.mean([a.interval().high < b.interval().low for a, b in runs])
paired = np.mean([b.minus(a).interval().low > 0 for a, b in runs])

mlref.observe(
    "The two scores' own intervals are apart in only {apart:.0%} of 200 data sets. The paired "
    "interval finds that A is better in {paired:.0%}.",
    holds=apart < 0.1 and paired > 0.6,
    apart=apart,
    paired=paired,
)

# %%
# Pairing should help because a row that is hard for A is hard for B. If we shuffle B's losses, so
# that the rows no longer match, the gain should go.
matched, unmatched = np.std(b.losses - a.losses), np.std(rng.permutation(b.losses) - a.losses)

mlref.observe(
    "The rows' differences have a standard deviation of {matched:.1f} when matched, and "
    "{unmatched:.1f} when not.",
    holds=unmatched > 2 * matched,
    matched=matched,
    unmatched=unmatched,
)

# %%
# False winners
# -------------
# Now one learner gets the first four columns, and the other the last four. By symmetry they are
# exactly as good, so any winner is false. A common rule names one when the mean of the folds'
# differences is beyond two of their standard errors. It is also common to *repeat* the
# cross-validation on fresh shuffles, and to count every fold.
equal, repeats, rows = (using(slice(4)), using(slice(4, 8))), [1, 3, 10], []
for count in repeats:
    pairs = [both(equal, *sample(100), count) for _ in range(300 // (1 + count // 5))]
    by_folds = [mlref.Estimate.from_samples(a.fold_means - b.fold_means) for a, b in pairs]
    common = np.array([abs(difference.z_score) > 2 for difference in by_folds])
    ours = np.array([is_clear(a.minus(b)) for a, b in pairs])
    rows.append(
        {"repeats": count, "beyond 2 SE of the folds": common, "interval() excludes 0": ours}
    )
print(table := mlref.Table.from_rows(rows, title="The share of data sets with a false winner"))
_, common, ours = table.columns.values()

mlref.observe(
    "The common rule names a false winner in a share {once:.2f} of the data sets. With ten "
    "repeats that rises to {ten:.2f}.",
    holds=common[0].mean > 0.07 and common[-1].mean > 0.35,
    once=common[0].mean,
    ten=common[-1].mean,
)
mlref.observe(
    "At 1, 3 and 10 repeats, the interval names one in a share of at most {most:.3f}. That is well "
    "under the 0.05 allowed, so here it is conservative: wider than it needs to be.",
    holds=max(share.mean for share in ours) <= 0.03,
    most=max(share.mean for share in ours),
)

# %%
_, ax = plt.subplots()
for shares, label, marker in (common, "beyond 2 SE of the folds", "o"), (ours, "interval()", "s"):
    ax.plot(repeats, [share.mean for share in shares], marker=marker, label=label)
ax.axhline(0.05, color="0.2", linestyle=":", label="the promised 5%")
ax.set(title="Repeating the folds manufactures winners", xticks=repeats)
ax.set(xlabel="repeats of 5-fold cross-validation", ylabel="share of false winners")
ax.legend()
plt.show()


# %%
# What repeats are good for
# -------------------------
# A difference has two kinds of luck: that of the shuffle, and that of the rows. Repeats average
# away only the first. We measure each by the *spread* of the difference, which is its standard
# deviation: over new shuffles of one data set, and then over new data sets.
def difference(X, y, count):
    a, b = both(equal, X, y, count)
    return a.mean - b.mean


X, y = sample(100)
shuffle = [np.std([difference(X, y, count) for _ in range(25)]) for count in (1, 10)]
data_set = np.std([a.mean - b.mean for a, b in pairs])

mlref.observe(
    "On one data set, ten repeats cut the spread from {once:.2f} to {ten:.2f}. From one data set "
    "to the next, it is still {rows:.2f}.",
    holds=shuffle[1] < 0.6 * shuffle[0] and data_set > 4 * shuffle[1],
    once=shuffle[0],
    ten=shuffle[1],
    rows=data_set,
)

# %%
# What to remember
# ----------------
# - Compare on the same folds, with ``a.minus(b).interval()``. If it holds 0, the two are too close
#   to call. That does not show that they are equal.
# - Repeats steady a score. Only new rows bring new evidence.
# - This is for one comparison, planned in advance. The best of many is :ref:`flattered by the
#   choice <lesson-selection-bias>`.
#
# Exercises
# ---------
# 1. Give the unequal learners 100 rows in place of 800. How often is A found to be better?
# 2. **Derive** the variance of a paired difference from the two variances and their covariance.
#    Check it on ``runs[0]``.
# 3. **Implement** steps 1 and 3 of :meth:`the paired interval <mlref.CrossValidation.interval>`.
#    Check it against ``b.minus(a).interval()`` over ``runs``.
#
# References
# ----------
# See those of :ref:`lesson 2.8 <lesson-how-sure>`, and Nadeau and Bengio (2003) in particular.
