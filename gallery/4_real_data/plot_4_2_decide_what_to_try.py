r"""
.. _lesson-real-next:

4.2 Decide what to try next
===========================

My model is not good enough. Should I get more rows, more features or a bigger model?

A :ref:`learning curve <lesson-learning-curves>` says whether more rows would help. An
:ref:`ablation <lesson-ablation>` says which features are doing the work. The example data are the
diabetes patients of :ref:`lesson 4.1 <lesson-real-choose>`. This page needs scikit-learn and
pandas.
"""

# %%
# Your data
# ---------
# To use your own, change only this cell: ``frame = pandas.read_csv("my.csv")``, and the name of the
# column to predict. A column of numbers with more than two values is read as a quantity. If yours
# are codes for classes, turn them into text:
# ``frame = frame.dropna(subset=target).astype({target: str})``.
import pandas
from sklearn.datasets import load_diabetes

frame = pandas.DataFrame(load_diabetes(as_frame=True, scaled=False).frame)
target = "target"

# %%
# Prepare the columns
# -------------------
# Identifiers are left out. A text column that is nearly all numbers is read as numbers. **Check the
# table**, as these are guesses. Filling gaps, scaling and encoding all learn from data, so they go
# into a pipeline, which is :ref:`refitted in each fold <lesson-wrong-way>`.
# :func:`~mlref.as_estimator` lets our learners sit at its end.
import re
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(15)
is_example = target == "target" and frame.equals(
    datasets.load_diabetes(as_frame=True, scaled=False).frame
)


def role(column):
    values = column.dropna()
    numbers = pd.to_numeric(values, errors="coerce").dropna().astype(float)
    counts_rows = numbers.is_unique and numbers.diff().eq(1).mean() > 0.5
    if values.nunique() < 2:
        return "left out: constant"
    if counts_rows or re.search(r"(?i:(^|[\W_])id$)|[a-z]I[dD]$", str(column.name)):
        return "left out: identifier"
    if len(numbers) > 0.8 * len(values):
        return "number"
    return "category" if values.nunique() < len(values) / 2 else "left out: too many levels"


def pipeline(estimator):
    numbers = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    levels = OneHotEncoder(handle_unknown="ignore", max_categories=20, sparse_output=False)
    columns = make_column_transformer(
        (numbers, make_column_selector(dtype_include="number")),
        (levels, make_column_selector(dtype_exclude="number")),
    )
    return make_pipeline(columns, estimator)


labelled = frame[frame[target].notna()].rename(columns=str)
y, X = labelled[str(target)], labelled.drop(columns=str(target))
roles = X.apply(role)
numbers = X.loc[:, roles == "number"].apply(pd.to_numeric, errors="coerce").astype(float)
X = pd.concat([numbers, X.loc[:, roles == "category"].astype(str)], axis=1)
is_classification = y.nunique() == 2 or not pd.api.types.is_numeric_dtype(y)

names = roles.index.groupby(roles)
columns = {
    "used as": list(names),
    "columns": [", ".join(some[:6]) + ", …" * (len(some) > 6) for some in names.values()],
}
print(mlref.Table(columns | {"count": map(len, names.values())}, title="The columns"))

# %%
# Would more rows help?
# ---------------------
# A diagnosis needs a goal. Ours is a third of a constant's loss: put what you really need in its
# place.
#
# If your rows are in time order, a shuffle would train on the future. Import ``TimeSeriesSplit``
# from ``sklearn.model_selection``, and pass ``folds=TimeSeriesSplit(test_size=len(X)//20)`` to both
# ``learning_curve`` and ``ablation`` below. Those short test sets leave enough earlier rows for the
# largest size.
seed, forest = rng.integers(2**32), {"n_estimators": 30, "min_samples_leaf": 3, "max_features": 0.5}
if is_classification:
    loss, kind, fit = mlref.zero_one, "classifier", mlref.fit_softmax
    forest = RandomForestClassifier(**forest, random_state=seed)
else:
    loss, kind, fit = mlref.squared_error, "regressor", mlref.fit_ridge
    forest = RandomForestRegressor(**forest, random_state=seed)


def linear(l2):
    return pipeline(mlref.as_estimator(partial(fit, l2=l2), kind=kind))


goal = loss(mlref.fit_constant(X, y, loss=loss), X, y).mean() / 3
learners = {"linear": linear(0.003), "forest": pipeline(forest)}
curve_of = partial(mlref.learning_curve, X=X, y=y, sizes=[0.18, 0.36, 0.72], loss=loss, rng=seed)
curves = {name: curve_of(learner, repeats=12) for name, learner in learners.items()}

_, axes = plt.subplots(1, 2, sharey=True, figsize=(8, 3.8))
for ax, (name, curve) in zip(axes, curves.items(), strict=True):
    curve.plot(ax, target=goal).set(title=f"The {name} model")
    ax.label_outer()
axes[0].set_ylim(bottom=0)
plt.show()

# %%
print(diagnosis := curves["linear"].diagnose(goal))

if is_example:
    mlref.observe(
        "On the diabetes data, the linear model misses the goal even on its own training rows, "
        "with {train:.0f}. More patients alone are unlikely to get it there.",
        holds=diagnosis.verdict in ("bias", "both")
        and curves["linear"].train[:, -1].mean() > 1.3 * goal,
        train=curves["linear"].train[:, -1].mean(),
    )

# %%
# The usual cure for bias is a more flexible model, so we look at the forest. We also ask how many
# rows it would need.
print(diagnosis := curves["forest"].diagnose(goal))
try:
    print(needed := curves["forest"].rows_needed(goal))
except ValueError as refusal:
    print(needed := refusal)

if is_example:
    mlref.observe(
        "The forest gets the opposite verdict, variance. But on new rows it has {loss:.0f}, no "
        "better than the linear model, and its curve does not show that any number of rows would "
        "reach the goal.",
        holds=diagnosis.verdict == "variance"
        and curves["forest"].validation[:, -1].mean() > curves["linear"].validation[:, -1].mean()
        and isinstance(needed, ValueError),
        loss=curves["forest"].validation[:, -1].mean(),
    )

# %%
# When neither a stiff model nor a flexible one shows a way to the goal, a new measurement is worth
# considering. The curves cannot prove that one is needed.
#
# Which features do the work?
# ---------------------------
# Group the columns as you would pay for them. In the example, the six blood values come from one
# test. Your own columns get a group each, or are dealt in order into five groups if there are more.
if is_example:
    blood = ["s1", "s2", "s3", "s4", "s5", "s6"]
    groups = {
        "age and sex": ["age", "sex"],
        "body mass": ["bmi"],
        "blood pressure": ["bp"],
        "blood test": blood,
    }
else:
    parts = np.array_split(X.columns.to_numpy(), min(5, X.shape[1]))
    groups = {" to ".join(dict.fromkeys(part[[0, -1]])): list(part) for part in parts}

study = mlref.ablation(linear(0.003), X, y, feature_groups=groups, loss=loss, hide="drop", rng=rng)
print(alone := study.drop_one())

if is_example:
    mlref.observe(
        "Dropping the blood test adds {blood:.0f} to the error. Dropping age and sex adds under a "
        "third as much, {basics:.0f}.",
        holds=alone["blood test"].interval().low > 0
        and alone["age and sex"].mean < alone["blood test"].mean / 3,
        blood=alone["blood test"],
        basics=alone["age and sex"],
    )

# %%
print(shapley := study.shapley())
shapley.plot().set(title="What each group saves, over all orders")
plt.show()

if is_example:
    mlref.observe(
        "The groups overlap heavily. Body mass saves anything from {low:.0f} to {high:.0f}, "
        "depending on what is there already.",
        holds=shapley["body mass"].largest > 3 * shapley["body mass"].smallest > 0,
        low=shapley["body mass"].smallest,
        high=shapley["body mass"].largest,
    )

# %%
# What to remember
# ----------------
# - Set the goal first. A diagnosis is always relative to it.
# - "Variance" does not promise that more rows will be enough. Ask ``rows_needed``, which may
#   decline to say.
# - These savings describe prediction. They do not say what causes the outcome.
#
# Exercises
# ---------
# 1. Relax the goal to 3,100, and then to 4,500. What are the linear model's verdicts?
# 2. **Derive** where the linear model's curves would meet. For least squares with :math:`p`
#    parameters and :math:`n` rows, use the fact that the fit absorbs :math:`p` of the noise's
#    :math:`n` directions. Check that the three sizes agree.
# 3. **Implement** the saving of body mass with two calls of ``cross_validate``. Check it against an
#    ablation with the same ``rng``.
#
# Data
# ----
# Efron, B., T. Hastie, I. Johnstone and R. Tibshirani (2004), "Least angle regression", *Annals of
# Statistics*, as scikit-learn ships it.
