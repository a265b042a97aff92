"""The rules and verdicts, on cases whose answer is known."""

from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mlref
from tests.data import classes, regression


def test_the_one_standard_error_rule_takes_the_first_within_reach():
    fold_losses = {
        "too simple": [3.1, 3.1],
        "tied": [2.9, 2.9],
        "best": [1, 3],
        "complex": [2, 2.5],
    }
    candidates = {
        name: lambda X, y, v=v: SimpleNamespace(predict=np.array(v).take)
        for name, v in fold_losses.items()
    }
    choose = partial(
        mlref.select, candidates, [0, 1], [0.0, 0.0], loss=lambda m, X, y: m.predict(X), folds="loo"
    )
    assert choose().winner == "best"  # 2 ± 1
    assert choose(rule="one_se").winner == "tied"


def test_ridge_takes_its_grid_in_any_order():
    (X, y), l2s = regression(n=30, d=10), np.logspace(-3, 1, 9)
    candidates = {l2: partial(mlref.fit_ridge, l2=l2) for l2 in l2s[::-1]}
    choose = partial(mlref.select, candidates, X, y, loss=mlref.squared_error, rng=0)
    path = mlref.ridge_cv(X, y, l2s=np.random.default_rng(0).permutation(l2s), folds=5, rng=0)
    assert path.best == choose().winner < path.one_se == choose(rule="one_se").winner
    assert_allclose(path.mean, [choose().scores[l2].mean for l2 in path.l2s])


@pytest.mark.parametrize(
    "train, validation, verdict",
    [(0.5, 0.9, "neither"), (0.5, 2, "variance"), (2, 2.1, "bias"), (2, 4, "both")],
)
def test_learning_curve_verdicts(train, validation, verdict):
    curve = mlref.LearningCurve([100, 10], [[train, 0]] * 3, [[validation, 9]] * 3)
    assert curve.diagnose(1).verdict == verdict


def test_a_learning_curve_has_a_row_for_each_repeat_and_stratifies():
    X, y, seen = np.arange(100), np.arange(100) < 10, []

    def spy(X, y):
        seen.append((len(y), y.sum()))
        return mlref.LinearClassifier(0, [1])

    curve = mlref.learning_curve(spy, X, y, sizes=[0.1, 0.5], loss=mlref.zero_one, repeats=3, rng=0)
    assert curve.train.shape == curve.validation.shape == (3, 2)
    assert seen == [(10, 1), (50, 5)] * 3


@pytest.mark.parametrize(
    "rival, converged, verdict",
    [
        ((0, 0), None, "optimizer"),
        ((0, 0), False, "optimizer"),
        ((1, 0), None, "objective"),
        ((2, 0), True, "objective"),
        ((2, 0), np.False_, "not converged"),
        ((0, 1), False, "not better"),
    ],
)
def test_optimizer_or_objective(rival, converged, verdict):
    measures = {"objective": lambda m: m[0], "metric": lambda m: m[1], "converged": converged}
    assert mlref.optimizer_or_objective((1, 1), rival, **measures).verdict == verdict


def test_a_lead_within_the_noise_is_not_better():
    diagnosis = mlref.optimizer_or_objective([1, 0, 1], [0, 1, 0], objective=sum, metric=list)
    assert diagnosis.verdict == "not better"


def test_cumulative_gains_add_up():
    def evaluate(perfect):
        return 1 - 0.5 ** (3 - len(perfect))

    analysis = mlref.error_analysis(evaluate, ["a", "b", "c"], cumulative=True)
    assert [gain.mean for gain in analysis.gains.values()] == [0.125, 0.25, 0.5]
    assert (analysis.as_built, analysis.all_perfect) == (0.875, 0)


def test_ablation_fits_a_subset_when_asked_and_once():
    (X, y), widths = regression(), []

    def learner(X, y):
        widths.append(X.shape[1])
        return mlref.fit_least_squares(X, y)

    groups = {"a": [0], "b": [1, 2]}
    study = mlref.ablation(learner, X, y, feature_groups=groups, loss=mlref.squared_error, folds=2)
    assert widths == []
    study.drop_one(), study.shapley(), study.cumulative(["b", "a"])
    assert sorted(widths) == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "loss, least",
    [
        (mlref.squared_error, 0.25 * 0.75),
        (mlref.zero_one, 0.25),
        (mlref.log_loss, -0.25 * np.log(0.25) - 0.75 * np.log(0.75)),
        (mlref.misclassification_cost(false_positive=1, false_negative=10), 0.75),
    ],
)
def test_with_no_group_the_model_is_the_best_constant(loss, least):
    X, y, rows = classes(n=40)[0], np.tile([0, 0, 0, 1], 10), np.arange(40)
    folds = [(rows[:20], rows[20:])]
    study = mlref.ablation(mlref.fit_gda, X, y, feature_groups={"a": [0]}, loss=loss, folds=folds)
    assert_allclose(study.without("a").mean, least)


def test_many_groups_are_refused_at_once_and_can_be_sampled():
    (X, y), groups = regression(n=200, d=13), {f"g{j}": [j] for j in range(13)}
    options = {"feature_groups": groups, "loss": mlref.squared_error, "folds": 2, "rng": 0}
    with pytest.raises(ValueError, match=r"limit is 12.*orders="):
        mlref.ablation(None, X, y, **options).shapley()
    assert len(mlref.ablation(mlref.fit_least_squares, X, y, **options).shapley(orders=2)) == 13


def test_sampled_shapley_values_tend_to_the_exact_ones():
    (X, y), groups = regression(), {"twin": [0], "other twin": [1], "rest": [2, 3]}
    X[:, 1] += 5 * X[:, 0]
    study = mlref.ablation(
        mlref.fit_least_squares, X, y, feature_groups=groups, loss=mlref.squared_error, rng=0
    )
    sampled = study.shapley(orders=(orders := 10_000))
    for name, exact in study.shapley().items():
        largest_std_error = (exact.largest - exact.smallest) / 2 / np.sqrt(orders)
        assert abs(sampled[name].mean - exact.mean) < 4 * largest_std_error


def test_results_on_other_folds_cannot_be_paired():
    validate = partial(mlref.cross_validate, mlref.fit_gda, *classes(), loss=mlref.zero_one)
    with pytest.raises(ValueError, match="different folds"):
        validate(rng=0).minus(validate(rng=1))


def test_a_learning_curve_validates_on_a_rare_class():
    def always_0(X, y):
        return mlref.LinearClassifier(-1, [0])

    X, y = np.arange(200), 1 * (np.arange(200) < 4)
    curve = mlref.learning_curve(always_0, X, y, sizes=[5, 160], loss=mlref.zero_one, rng=0)
    assert curve.train.min() > 0 and np.all(curve.validation[:, 1] == 1 / 40)
