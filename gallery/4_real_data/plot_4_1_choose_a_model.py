r"""
.. _lesson-real-choose:

4.1 Choose a model, honestly
============================

Which of several models should I use, and what error should I report for it?

Those are two questions, and they take two calls. :func:`mlref.select` makes the choice.
:func:`mlref.nested_cv` scores the act of choosing, because :ref:`the winner's own score tends to be
optimistic <lesson-selection-bias>`.

The example data are ten measurements of each of 442 diabetes patients. The target measures how far
the disease had progressed a year later. This page needs scikit-learn and pandas.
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
rng = np.random.default_rng(14)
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
# The candidates
# --------------
# List them **simplest first**. That order is your judgement, and the one-standard-error rule relies
# on it. The linear model is ridge regression for a number, and :func:`softmax regression
# <mlref.fit_softmax>` for classes. A *forest* averages many decision trees, each of which predicts
# by a chain of yes-or-no questions about the columns. It can follow curves that a linear model
# cannot. If several rows come from one patient or customer, also pass ``groups=`` to both calls
# below.
seed, forest = rng.integers(2**32), {"n_estimators": 30, "min_samples_leaf": 3, "max_features": 0.5}
if is_classification:
    loss, kind, fit = mlref.zero_one, "classifier", mlref.fit_softmax
    forest = RandomForestClassifier(**forest, random_state=seed)
else:
    loss, kind, fit = mlref.squared_error, "regressor", mlref.fit_ridge
    forest = RandomForestRegressor(**forest, random_state=seed)


def linear(l2):
    return pipeline(mlref.as_estimator(partial(fit, l2=l2), kind=kind))


candidates = {
    "constant": partial(mlref.fit_constant, loss=loss),
    "linear, l2 = 3": linear(3),
    "linear, l2 = 0.3": linear(0.3),
    "linear, l2 = 0.003": linear(0.003),
    "forest": pipeline(forest),
}

# %%
# Choose
# ------
# All the candidates share the same folds. The :ref:`one-standard-error rule <lesson-lambda>` takes
# the first whose loss is within one standard error of the best.
choice = mlref.select(candidates, X, y, loss=loss, rule="one_se", rng=rng)
print(choice)
score = choice.scores

if is_example:
    freest = score["linear, l2 = 0.003"]
    excess = score["forest"].minus(freest).interval()
    mlref.observe(
        "On the diabetes data, flexibility shows no gain. The forest's error is above the freest "
        "linear model's, by {excess:.0f}. That interval rules out a gain of even a tenth.",
        holds=excess.mean > 0 and excess.low > -0.1 * freest.mean,
        excess=excess,
    )
    mlref.observe(
        "The rule picks “{winner}”, which removes {share:.0%} of a constant's squared error.",
        holds=choice.winner.startswith("linear")
        and choice.selection_score < 0.65 * score["constant"].mean,
        winner=choice.winner,
        share=1 - choice.selection_score / score["constant"].mean,
    )

# %%
# The plot shows :ref:`paired differences <lesson-a-or-b>`. A bar that crosses the line is too close
# to call.
choice.plot().set(title="Each candidate against the best")
plt.show()

# %%
# Report
# ------
# Nested cross-validation repeats the whole choice inside each of five outer folds. Report its
# honest loss, with the interval. Use ``choice.model``, which was refitted on all the rows.
honest = mlref.nested_cv(candidates, X, y, loss=loss, rule="one_se", rng=rng)
print(honest)

if is_example:
    mlref.observe(
        "The honest loss is {honest:.0f}, a typical miss of {root:.0f}. The winners' own scores "
        "average {own:.0f}, within 5% of it.",
        holds=abs(honest.mean - honest.selection_score) < 0.05 * honest.mean,
        honest=honest.interval(),
        root=np.sqrt(honest.mean),
        own=honest.selection_score,
    )

# %%
# What to remember
# ----------------
# - Put a constant among the candidates. It tells you what the others are worth.
# - The one-standard-error rule *chooses*, and leans to the simpler model. It is not a test. To say
#   that one candidate is *better* than another, read their paired difference.
# - ``select`` gives the model, and ``nested_cv`` gives the number to report.
#
# Exercises
# ---------
# 1. Which measurements does the linear model with ``l2=0.3`` lean on? Put the columns on one scale,
#    and print its coefficients.
# 2. **Derive** what the constant's squared error should be, from the variance of ``y``. Check it
#    against ``score["constant"]``.
# 3. **Implement** the one-standard-error rule from ``score``. Check it against ``choice.winner``.
#
# Data
# ----
# Efron, B., T. Hastie, I. Johnstone and R. Tibshirani (2004), "Least angle regression", *Annals of
# Statistics*, as scikit-learn ships it.
