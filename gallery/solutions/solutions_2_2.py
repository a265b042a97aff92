"""Solutions to lesson 2.2. Run any one of them after the lesson's own code."""

# %%
# With ten times the rows, even the freest fit is well determined.
X, y = population.sample(300, rng)
risks = [population.risk(mlref.fit_ridge(X, y, l2=l2)) for l2 in l2s[:7]]
mlref.observe(
    "Hardly, if it is small. From 1e-07 to 1e-04 the risk stays between {low:.3f} and {high:.3f}.",
    holds=max(risks) < 1.1 * min(risks),
    low=min(risks),
    high=max(risks),
)

# %%
# Let the fits at :math:`\lambda_1 < \lambda_2` have the errors :math:`E_1, E_2` and the squared
# lengths :math:`P_1, P_2`. Each is the best at its own penalty: :math:`E_1 + \lambda_1 P_1 \le E_2
# + \lambda_1 P_2` and :math:`E_2 + \lambda_2 P_2 \le E_1 + \lambda_2 P_1`. Adding these gives
# :math:`P_2 \le P_1`. Then the first gives :math:`E_2 - E_1 \ge \lambda_1 (P_1 - P_2) \ge 0`.
falls = -np.diff([model.coef @ model.coef for model in models])
mlref.observe(
    "At every step, the length falls, and the error rises by at least λ times that.",
    holds=all(falls > 0) and all(np.diff(training) >= l2s[:-1] * falls),
)

# %%
# The standard error is that of the best penalty.
best = ten_fold.mean.argmin()
chosen = l2s[ten_fold.mean <= ten_fold.mean[best] + ten_fold.std_error[best]].max()
mlref.observe(
    "Both choose λ = {chosen:.0e}.",
    holds=chosen == ten_fold.one_se,
    chosen=chosen,
)
