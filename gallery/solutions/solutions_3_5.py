"""Solutions to lesson 3.5. Run any one of them after the lesson's own code."""

# %%
# Share the 5% among six.
strict = slices["F"].interval(1 - 0.05 / 6)
mlref.observe(
    "Yes. Its interval, {strict:.3f}, still lies above the other clinics' estimates.",
    holds=all(strict.low > slices[name].mean for name in "ABCDE"),
    strict=strict,
)

# %%
# All hold with the probability :math:`0.95^{40}`, so some one misses with the probability 0.87. By
# the union bound, intervals that each miss with the probability :math:`0.05/40` together miss with
# at most 0.05.
smallest = rng.random((100_000, 40)).min(axis=1)
found = np.mean(smallest < 0.05), np.mean(smallest < 0.05 / 40)
mlref.observe(
    "The simulation gives {found[0]:.2f} and {found[1]:.3f}.",
    holds=abs(found[0] - (1 - 0.95**40)) < 0.01 and found[1] < 0.052,
    found=found,
)

# %%
# ``cv.rows`` says whose each loss is.
means = np.bincount(wards[cv.rows], cv.losses) / np.bincount(wards[cv.rows])
mlref.observe(
    "All 40 agree.",
    holds=np.allclose(means, [estimate.mean for estimate in cv.by(wards).values()]),
)
