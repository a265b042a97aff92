"""Solutions to lesson 4.1. Run any one of them after the lesson's own code."""

# %%
# :func:`~mlref.standardised` puts the columns on one scale, so that their coefficients can be
# compared, and keeps their names.
model = mlref.standardised(partial(mlref.fit_ridge, l2=0.3))(X, y).model
print(model)
mlref.observe(
    "The two largest are those of body mass (bmi) and of one blood value (s5).",
    holds=set(X.columns[np.argsort(-abs(model.coef))[:2]]) == {"bmi", "s5"},
)

# %%
# A mean of :math:`m` rows misses a new one, and the miss has the variance
# :math:`\sigma^2 (1 + 1/m)`. A fold trains on four fifths of the rows.
derived = y.var() * (1 + 1 / (0.8 * len(y)))
mlref.observe(
    "That gives {derived:.0f}, and cross-validation {found:.0f}.",
    holds=np.isclose(derived, score["constant"].mean, rtol=0.03),
    derived=derived,
    found=score["constant"].mean,
)

# %%
# Take the first name that is within reach of the best.
best = min(score.values(), key=lambda cv: cv.mean)
winner = next(name for name, cv in score.items() if cv.mean <= best.mean + best.std_error)
mlref.observe(
    "Both pick “{winner}”.",
    holds=winner == choice.winner,
    winner=winner,
)
