r"""
.. _lesson-slices:

3.5 Where does it fail?
=======================

The average error is acceptable. Is it acceptable for everyone?

A *slice* is the rows that share some value: one site, one month, one class. Cross-validation has
already scored every row, so the loss on each slice costs no further fit. But the worst of many
slices always looks bad, even when nothing is wrong.
"""

# %%
# A real fault
# ------------
# Patients come from six clinics. At clinic F, which is small, the instrument that takes the first
# measurement reads 3 too high. The model is not told the clinic.
import matplotlib.pyplot as plt
import numpy as np

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(21)

population, loss = mlref.GaussianClasses.separated_by(3, d=2), mlref.zero_one
X, y = population.sample(3000, rng)
clinic = rng.choice(list("ABCDEF"), size=3000, p=[0.3, 0.25, 0.2, 0.1, 0.1, 0.05])
X[clinic == "F", 0] += 3

cv = mlref.cross_validate(mlref.fit_logistic, X, y, loss=loss, rng=rng)
print(slices := cv.by(clinic))

mlref.observe(
    "The overall error rate is {overall:.3f}. At clinic F it is {F:.3f}, and its interval lies "
    "above the estimate for every other clinic.",
    holds=all(slices["F"].interval().low > slices[name].mean for name in "ABCDE"),
    overall=cv.mean,
    F=slices["F"].mean,
)

# %%
slices.plot().set(title="One clinic stands apart")
plt.show()

# %%
# Slice again to learn *how* it fails. Then test your guess at the cause, by removing it.
by_class = cv.by(np.where(clinic == "F", np.where(y, "F, ill", "F, healthy"), "elsewhere"))
print(by_class)
mended = X - np.outer(clinic == "F", [3, 0])
after = mlref.cross_validate(mlref.fit_logistic, mended, y, loss=loss, rng=rng).by(clinic)["F"]

mlref.observe(
    "F's mistakes fall on the healthy, as a reading that is too high would have it. With the "
    "reading corrected, its error rate is {after:.3f}.",
    holds=by_class["F, healthy"].mean > 5 * by_class["F, ill"].mean
    and after.mean < slices["F"].mean / 2,
    after=after.mean,
)

# %%
# The worst of many
# -----------------
# Now nothing is wrong. We deal 2,000 patients at random among 40 wards, and pick the ward with the
# highest error rate. Then we look at the same ward again, in 2,000 new patients.
wards, level = np.arange(2000) % 40, 1 - 0.05 / 40


def pick_and_look_again(fault):
    """Ward 0's instrument reads too high by `fault`."""
    (X, y), (X_new, y_new) = population.sample(2000, rng), population.sample(2000, rng)
    shift = np.outer(wards == 0, [fault, 0])
    cv = mlref.cross_validate(mlref.fit_gda, X + shift, y, loss=loss, rng=rng)
    by_ward = cv.by(wards)
    name = max(by_ward, key=lambda ward: by_ward[ward].mean)
    new_losses = loss(mlref.fit_gda(X + shift, y), X_new + shift, y_new)
    return cv, by_ward, name, new_losses[wards == name].mean()


studies, runs = [pick_and_look_again(fault=0) for _ in range(200)], []
for cv, by_ward, name, again in studies:
    worst = by_ward[name]
    alarms = worst.interval().low > cv.mean, worst.interval(level).low > cv.mean
    runs.append([cv.mean, worst.mean, again, *alarms])
overall, picked, again, alarm, careful = np.transpose(runs)
columns = {
    "rows": ["all wards", "the worst ward", "that ward, again"],
    "error rate": [overall, picked, again],
}
print(mlref.Table(columns, title="Forty wards that are all alike, over 200 data sets"))

mlref.observe(
    "The worst ward has {factor:.1f} times the overall error rate, by luck alone. In new patients "
    "it is ordinary again.",
    holds=picked.mean() > 2 * overall.mean()
    and abs(mlref.Estimate.from_samples(again - overall).z_score) < 4,
    factor=picked.mean() / overall.mean(),
)
mlref.observe(
    "Its own 95% interval lies above the overall rate in {alarm:.0%} of the data sets. Sharing "
    "the 5% among the 40 wards, with a level of {level:.3%}, cuts those false alarms to "
    "{careful:.0%}.",
    holds=alarm.mean() > 0.15 and careful.mean() <= 0.05,
    alarm=alarm.mean(),
    level=level,
    careful=careful.mean(),
)

# %%
# Would a second look clear a ward that is truly faulty? We give ward 0 the fault of clinic F.
controls = [pick_and_look_again(fault=3) for _ in range(30)]
found, rate_again = np.mean([(name == 0, rate) for _, _, name, rate in controls], axis=0)

mlref.observe(
    "No. Ward 0 is picked in {found:.0%} of 30 data sets. In new patients the picked ward stays "
    "bad, with an error rate of {rate:.2f}.",
    holds=found > 0.7 and rate_again > 3 * again.mean(),
    found=found,
    rate=rate_again,
)

# %%
# What to remember
# ----------------
# - An average can hide a small group that is badly served. Slice by what you know of the rows, with
#   :meth:`~mlref.CrossValidation.by`.
# - Picking the worst slice is :ref:`selection bias <lesson-selection-bias>` again. Judge it at the
#   level that the table's note gives, or confirm it on new rows.
# - A slice says where. To learn why, change the suspected cause and measure again.
#
# Exercises
# ---------
# 1. Does clinic F survive the stricter level, for six slices?
# 2. **Derive** the chance that at least one of 40 independent, exact 95% intervals lies wholly
#    *above* the truth, and a level that keeps it below 5%. Check both against the wards' intervals
#    in ``studies``.
# 3. **Implement** the wards' mean losses from ``cv.losses`` and ``cv.rows``. Check them against
#    ``cv.by(wards)``.
