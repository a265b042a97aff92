"""Solutions to lesson 4.3. Run any one of them after the lesson's own code."""

# %%
# A plane has less room to thread its way between the points.
model = mlref.fit_logistic(X.iloc[:, :10], y)
mlref.observe(
    "No. The fit exists, and misreads {count:.0f} of its own training rows.",
    holds=mlref.zero_one(model, X, y).sum() > 0,
    count=mlref.zero_one(model, X, y).sum(),
)

# %%
# Name the positive class in both places. The result is a cost for each row, and not a rate.
cost = mlref.misclassification_cost(false_positive=1, false_negative=10, positive=0)
plain = mlref.standardised(partial(mlref.fit_logistic, l2=0.01))
moved = mlref.with_threshold(plain, cost.threshold, positive=0)
before, after = (mlref.cross_validate(one, X, loss=cost, **options).mean for one in (plain, moved))
mlref.observe(
    "The cost falls from {before:.2f} to {after:.2f}.",
    holds=after < before,
    before=before,
    after=after,
)

# %%
# :func:`It gives each class its share <mlref.fit_constant>` :math:`f_k`, and a share :math:`f_k` of
# the rows then cost :math:`-\log f_k` each. The mean is the *entropy* of the labels.
shares, constant = y.value_counts(normalize=True), mlref.fit_constant(X, y, loss=mlref.log_loss)
mlref.observe(
    "Both give {entropy:.3f}, which is over twice GDA's.",
    holds=np.isclose(-shares @ np.log(shares), mlref.log_loss(constant, X, y).mean())
    and -shares @ np.log(shares) > 2 * gda,
    entropy=-shares @ np.log(shares),
)

# %%
# Pick out the probability of each row's own class.
cv = choice.scores["GDA"]
own = cv.probabilities[cv.classes == y.to_numpy()[cv.rows, None]]
mlref.observe(
    "Both give {loss:.4f}.",
    holds=np.isclose(-np.log(own).mean(), gda),
    loss=gda,
)
