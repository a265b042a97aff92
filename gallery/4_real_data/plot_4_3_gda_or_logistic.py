r"""
.. _lesson-real-gda:

4.3 GDA or logistic regression?
===============================

On a real problem, how much does the choice between generative and discriminative matter?

The example data have 30 measurements of each of 569 tumours, labelled malignant or benign. The
measurements are skewed, so they are not Gaussian, and there are plenty of rows. :ref:`Chapter 1
<lesson-gda-wrong>` would bet on logistic regression. This page needs scikit-learn and pandas.
"""

# %%
# Your data
# ---------
# To use your own, change only this cell: ``frame = pandas.read_csv("my.csv")``, and the name of the
# column to predict. A column of numbers with more than two values is read as a quantity. If yours
# are codes for classes, turn them into text:
# ``frame = frame.dropna(subset=target).astype({target: str})``.
import pandas
from sklearn.datasets import load_breast_cancer

frame = pandas.DataFrame(load_breast_cancer(as_frame=True).frame)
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
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import mlref

plt.style.use("mlref.lessons")
rng = np.random.default_rng(16)
is_example = target == "target" and frame.equals(datasets.load_breast_cancer(as_frame=True).frame)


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
# Has plain logistic regression an answer?
# ----------------------------------------
# This page is about classes, so a numeric target is cut at its median. With more than two classes,
# logistic regression becomes :func:`softmax regression <mlref.fit_softmax>`.
if not is_classification:
    y = y > y.median()
    print("The target is a number. The two classes are: above its median, and not.")
fit = mlref.fit_logistic if y.nunique() == 2 else mlref.fit_softmax

if is_example:
    try:
        outcome = fit(X, y)
    except ValueError as error:
        outcome = error
    mlref.observe(
        "On the tumours, the fit is refused, with this reason: “{outcome}”",
        holds="separated" in str(outcome),
        outcome=outcome,
    )


# %%
# The candidates
# --------------
# So logistic regression may need a penalty, and we try a range. The pipeline turns a category into
# *indicator* columns, one for each level, that hold 1 for the row's level and 0 for the others.
# They add up to 1, which would leave GDA's covariance with no inverse. So GDA gets a trace of
# :func:`shrinkage <mlref.fit_gda>`.
def classifier(learner, **options):
    return pipeline(mlref.as_estimator(partial(learner, **options), kind="classifier"))


l2s = [1, 0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6]
learners = {"GDA": classifier(mlref.fit_gda, shrinkage=1e-6)}
learners |= {f"logistic, l2 = {l2:g}": classifier(fit, l2=l2) for l2 in l2s}
options = {"y": y, "repeats": 2, "rng": rng.integers(2**32)}
choice = mlref.select(learners, X, loss=mlref.log_loss, **options)
print(choice)
gda, *logistic = (cv.mean for cv in choice.scores.values())

if is_example:
    mlref.observe(
        "A bad penalty costs more than a good one gains. Logistic regression's log loss is "
        "{good:.3f} at l2 = 0.001, but {strong:.3f} at 1 and {weak:.3f} at 1e-06. GDA, which we "
        "did not tune, lies between, with {gda:.3f}.",
        holds=min(logistic[0], logistic[-1]) - gda > gda - logistic[3] > 0,
        good=logistic[3],
        strong=logistic[0],
        weak=logistic[-1],
        gda=gda,
    )

# %%
_, ax = plt.subplots()
ax.semilogx(l2s, logistic, "o-", label="logistic")
ax.axhline(gda, color="C1", linestyle="--", label="GDA")
ax.set(title="Logistic regression at each penalty, against GDA", ylim=(0, None))
ax.set(xlabel="penalty λ (l2)", ylabel="cross-validated log loss")
ax.legend()
plt.show()

# %%
# Is the difference real?
# -----------------------
# We count mistakes, with a moderate penalty. We also try the logarithms of the columns that are
# never negative. Do they make the columns less *skewed*, or lopsided, and does that help GDA?
positive = [name for name in numbers if numbers[name].min() >= 0]
logs = X.assign(**{name: np.log(X[name] + 0.001) for name in positive})
validate = partial(mlref.cross_validate, loss=mlref.zero_one, **options)
rows, gda_scores = [], []
for form, columns in {"raw": X, "logarithms": logs}.items():
    a, b = (validate(learners[name], columns) for name in ("GDA", "logistic, l2 = 0.01"))
    gda_scores.append(a)
    rows.append({"columns": form, "GDA": a.mean, "logistic": b.mean, "GDA − logistic": a.minus(b)})
print(mlref.Table.from_rows(rows, title="Error rate, with a 95% interval for the difference"))

if is_example:
    mlref.observe(
        "These rows cannot settle it firmly. GDA makes more mistakes, in both forms. But the lead "
        "rests on about {count:.0f} tumours, and its interval reaches to within one percentage "
        "point of 0, or past it.",
        holds=all(
            row["GDA − logistic"].mean > 0 and row["GDA − logistic"].interval().low < 0.01
            for row in rows
        ),
        count=rows[0]["GDA − logistic"].mean * len(y),
    )
    skew = [columns.skew().abs().median() for columns in (X, logs)]
    saved = gda_scores[0].minus(gda_scores[1]).interval()
    mlref.observe(
        "Logarithms cut the columns' median skewness, which is 0 for a Gaussian, from "
        "{skew[0]:.1f} to {skew[1]:.1f}. But what they save GDA in error rate, {saved:.3f}, is too "
        "close to call.",
        holds=skew[0] > 1 and skew[1] < skew[0] / 2 and saved.low < 0 < saved.high,
        skew=skew,
        saved=saved,
    )

# %%
# The penalty of 0.01 was read off the first table, which used the same rows. That can flatter
# logistic regression. To report a score for such a choice, :ref:`nest it <lesson-real-choose>`.
#
# What to remember
# ----------------
# - Separable training data call for a penalty.
# - Tune each model before you compare them. Here logistic regression scores better than GDA when
#   its own penalty is good, and worse when it is bad.
# - A few hundred rows can rank two good classifiers only roughly. Report the interval.
#
# Exercises
# ---------
# 1. Keep only the first ten columns. Are the classes still separable?
# 2. Malignant is class 0. Let missing one cost 10, and a false alarm 1. What does logistic
#    regression cost a tumour, before and after you move its threshold?
# 3. **Derive** the log loss of the best constant, from the classes' shares. Check it against
#    ``mlref.fit_constant``.
# 4. **Implement** GDA's log loss from its held-out ``probabilities``. Check it against ``gda``.
#
# Data
# ----
# The Wisconsin Diagnostic Breast Cancer set of W. H. Wolberg, W. N. Street and O. L. Mangasarian
# (1995), as scikit-learn ships it.
