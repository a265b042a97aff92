"""Solutions to lesson 4.2. Run any one of them after the lesson's own code."""

# %%
# The first lies inside the interval of its validation loss. With 442 patients, that cannot be
# settled.
verdicts = [curves["linear"].diagnose(value).verdict for value in (3100, 4500)]
mlref.observe(
    "They are “{verdicts[0]}” and “{verdicts[1]}”.",
    holds=verdicts == ["cannot tell", "neither"],
    verdicts=verdicts,
)

# %%
# The mean training error is :math:`\sigma^2 (n - p)/n`, where :math:`\sigma^2` is the limit. Here
# :math:`p = 11`, and the penalty is slight.
curve = curves["linear"]
limits = curve.train.mean(axis=0) * curve.sizes / (curve.sizes - 11)
mlref.observe(
    "All three put the limit between {low:.0f} and {high:.0f}, far above the goal.",
    holds=np.ptp(limits) < 0.15 * limits.mean() and limits.min() > 1.3 * goal,
    low=limits.min(),
    high=limits.max(),
)

# %%
# One seed gives the same folds, so the two can be paired.
validate = partial(mlref.cross_validate, linear(0.003), y=y, loss=loss, rng=seed)
saved = validate(X.drop(columns="bmi")).minus(validate(X))
again = mlref.ablation(linear(0.003), X, y, feature_groups=groups, loss=loss, hide="drop", rng=seed)
mlref.observe(
    "Both give {saved:.0f}.",
    holds=np.isclose(saved.mean, again.without("body mass").minus(again.without()).mean),
    saved=saved,
)
