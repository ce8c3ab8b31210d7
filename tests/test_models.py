import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import MeanSquaredError

X, Y = np.array([0, 1, 3, 4]), np.array([1, 3, 4, 8])


@pytest.mark.parametrize(("x", "y"), [(X, Y), (X[:, None], Y), (X, Y[:, None]), (list(X), tuple(Y))])
def test_the_worked_example(x, y):
    J = MeanSquaredError(x, y)
    assert_allclose([J([0, 0]), *J.grad([0, 0])], [11.25, -4, -11.75])
    assert_allclose(gdkit.descend(J, [0, 0], 0.1).path[1:3], [(0.4, 1.175), (0.525, 1.50625)])


@pytest.mark.parametrize(("m", "n"), [(1, 1), (2, 3), (50, 1), (500, 4), (5000, 4)])
def test_few_rows_or_many_give_the_textbook_sums(m, n):
    rng = np.random.default_rng(m)
    x, y, theta = rng.normal(5, 2, (m, n)), rng.normal(size=m), rng.normal(size=n + 1)
    A, J = np.c_[np.ones(m), x], MeanSquaredError(x, y)
    assert_allclose(J(theta), np.mean((A @ theta - y) ** 2) / 2)
    assert_allclose([J.grad(theta), J.grad(theta, np.arange(m))], [A.T @ (A @ theta - y) / m] * 2)
    assert_allclose(J.hessian, A.T @ A / m)


def test_a_close_fit_far_from_zero_keeps_its_digits():
    x = 1.7e9 + np.arange(1000.0)
    assert MeanSquaredError(x, 2 * x + 1e-3 * (-1) ** np.arange(1000))([0, 2]) == pytest.approx(
        5e-7, rel=1e-3
    )


def test_mauna_loa():
    data = gdkit.dataset("co2")
    run = gdkit.descend(MeanSquaredError((data.year - 1959) / 10, data.co2_ppm), [0, 0], 0.25, max_steps=500)
    assert run.outcome == "converged"
    assert_allclose(run.w, [311.6945, 13.5083], atol=5e-4)


@pytest.mark.parametrize(
    ("x", "y", "words"),
    [
        (X, Y[:3], "4 rows but y has 3"),
        (X, [1, np.nan, 2, 3], "y has a missing"),
        (["a", "b"], [1, 2], "numbers"),
    ],
)
def test_bad_data(x, y, words):
    with pytest.raises(ValueError, match=words):
        MeanSquaredError(x, y)


def exponential(theta, t):
    return 280 + theta[0] * np.exp(theta[1] * t)


def powers(x):
    return x[:, None] ** np.arange(1, 10)


def co2():
    data = gdkit.dataset("co2")
    return (data.year - 1959).to_numpy(float), data.co2_ppm.to_numpy()


def penguins(*species):
    birds = gdkit.dataset("penguins").dropna()
    return birds[birds.species.isin(species)]


def test_descent_finds_the_exponential_of_lesson_11():
    J = MeanSquaredError(*co2(), model=exponential)
    run = gdkit.descend(J, [35, 0.02], 0.5, scale=[0.6, 6e-4], max_steps=3000, tol=1e-9)
    assert run.outcome == "converged"
    assert_allclose([*run.w, run.cost], [35.9135, 0.0226404, 0.46398], rtol=1e-5)
    assert run.objective.names == ["θ₀", "θ₁"]
    assert not hasattr(J, "hessian") and not hasattr(J, "minima")
    J.names = ["a", "b"]
    assert gdkit.descend(J, [35, 0.02], 1e-9, max_steps=1).objective.names == ["a", "b"]


@pytest.mark.parametrize(
    ("model", "theta", "x"),
    [
        (exponential, [36, 0.0226], np.arange(40.0)),
        (exponential, [95, -4e-12], np.linspace(0, 1e12, 30)),
        (exponential, [95, 0], np.linspace(0, 1e12, 30)),
        (exponential, [1, 1e-17], np.linspace(0, 1, 30)),
        (exponential, [0, 0], np.linspace(0, 1, 30)),
        (lambda t, x: t[0] * np.exp(-(((x - t[1]) / t[2]) ** 2)), [3, 1.7e9, 20], 1.7e9 + np.arange(-20, 50)),
        (lambda t, x: np.tanh(t[0] * x), [0], np.linspace(0, 1e8, 30)),
        (lambda t, x: 1e-20 * np.sin(t[0] * x + t[1]), [500, 0], np.linspace(0, 1, 30)),
        (lambda t, x: t[0] + t[1] * x, [0, 0], np.linspace(0, 1e-9, 30)),
        (lambda t, x: np.log(t[0] - x), [1.000001], np.linspace(0, 1, 30)),
    ],
)
def test_a_models_gradient_is_accurate_at_any_size(model, theta, x):
    theta = np.array(theta, dtype=float)
    here = model(theta, x)
    y = here + (abs(here).max() or 1) * np.random.default_rng(0).uniform(0.1, 0.2, len(x))
    # A tiny imaginary step gives a derivative with no subtraction, and so with every digit.
    slopes = np.array([model(theta + 1e-60j * way, x).imag / 1e-60 for way in np.eye(len(theta))])
    J = MeanSquaredError(x, y, model=model)
    assert_allclose(J.grad(theta), slopes @ (here - y) / len(x), rtol=1e-6)
    assert_allclose(J.grad(theta, [3, 7]), slopes[:, [3, 7]] @ (here - y)[[3, 7]] / 2, rtol=1e-6)


def test_a_neuron_that_is_switched_off_has_no_slope():
    J = MeanSquaredError(X, Y, model=lambda t, x: t[0] + np.maximum(x + t[1], 0))
    assert_allclose(J.grad([0, -10]), [-4, 0])


@pytest.mark.parametrize(
    "model", [lambda t, x: np.sum(t[0] * x), lambda t, x: t[0] * x[1:], lambda t, x: x[:, None] - x]
)
def test_a_model_of_the_wrong_shape(model):
    with pytest.raises(ValueError, match="one prediction for each row"):
        gdkit.descend(MeanSquaredError(X, Y, model=model), [1], 0.1)


@pytest.mark.parametrize(("degree", "expected"), [(1, 1.41), (3, 0.162), (9, 4.9)])
def test_the_held_out_costs_of_lesson_11(degree, expected):
    t, y = co2()
    x = (t - 20) / 20
    train = t % 4 == 0
    J = MeanSquaredError(
        x[train], y[train], features=lambda x: powers(x)[:, :degree], held_out=(x[~train], y[~train])
    )
    assert_allclose(J.minima[0], np.polyfit(x[train], y[train], degree)[::-1])
    assert J.held_out_cost(J.minima[0]) == pytest.approx(expected, rel=0.01)


@pytest.mark.parametrize("form", [{"features": powers}, {"model": lambda t, x: np.polyval(t[::-1], x)}])
def test_the_ridge_penalty_spares_the_intercept_and_the_held_out_cost(form):
    rng = np.random.default_rng(0)
    x, y, theta = np.linspace(-1, 1, 11), rng.normal(size=11), rng.normal(size=10)
    A, ridge = np.vander(x, 10, increasing=True), 0.3 * np.diag([0] + [1] * 9)
    plain = np.mean((A @ theta - y) ** 2) / 2
    J = MeanSquaredError(x, y, penalty=0.3, held_out=(x, y), **form)
    assert_allclose(J(theta), plain + theta @ ridge @ theta / 2)
    assert_allclose([J(theta, penalty=0), J.held_out_cost(theta)], plain)
    assert_allclose(J.grad(theta), A.T @ (A @ theta - y) / 11 + ridge @ theta, rtol=1e-6)
    assert_allclose(J.grad(theta, penalty=0.6) - J.grad(theta), ridge @ theta, atol=1e-12)
    if "features" in form:
        assert_allclose(J.hessian, A.T @ A / 11 + ridge, atol=1e-12)
        assert_allclose(J.minima[0], np.linalg.solve(A.T @ A / 11 + ridge, A.T @ y / 11))


def test_the_penguins_of_lesson_12():
    birds = penguins("Adelie", "Chinstrap")
    J = gdkit.CrossEntropy(birds.bill_length_mm, birds.species)
    theta = J.start
    A = np.c_[np.ones(219), birds.bill_length_mm]
    for _ in range(12):  # Newton's method, with the textbook's second derivatives
        p = J.predict(theta, birds.bill_length_mm)
        theta = theta - np.linalg.solve(A.T * p * (1 - p) @ A / 219, J.grad(theta))
    assert_allclose([*theta, J(theta)], [-46.258, 1.04913, 0.11532], rtol=5e-5)
    assert J.classes == ("Adelie", "Chinstrap")
    assert np.sum((p > 0.5) == (birds.species == "Chinstrap")) == 208


@pytest.mark.parametrize("y", [[0, 1, 0, 1], [False, True] * 2, ["no", "yes"] * 2, [-1, 1] * 2, [2, 10] * 2])
def test_cross_entropy_is_the_textbook_sum(y):
    J = gdkit.CrossEntropy(X, y, held_out=(X[1:2], y[1:2]), penalty=2)
    p, ones = 1 / (1 + np.exp(1 - 0.5 * X)), np.array([0, 1, 0, 1])
    assert_allclose(J([-1, 0.5]), -np.mean(ones * np.log(p) + (1 - ones) * np.log(1 - p)) + 0.25)
    assert_allclose(J.grad([-1, 0.5], penalty=0), [np.mean(p - ones), np.mean((p - ones) * X)])
    assert_allclose(J.grad([-1, 0.5], [2]), [p[2], 3 * p[2] + 1])
    assert_allclose(J.held_out_cost([-1, 0.5]), -np.log(p[1]))


def test_cross_entropy_keeps_its_digits_when_it_is_very_sure():
    J = gdkit.CrossEntropy([-1, 1], [0, 1])
    with np.errstate(over="raise", divide="raise", invalid="raise"):
        assert_allclose([J([0, -1e200]), *J.grad([0, -1e200])], [1e200, 0, -1])
        assert_allclose([J([0, 100]), *J.grad([0, 100])], [np.exp(-100), 0, -np.exp(-100)])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: gdkit.CrossEntropy(X, list("abca")), "two classes, but it has 3"),
        (lambda: gdkit.CrossEntropy(X, ["a", None, "b", "a"]), "y has a missing"),
        (lambda: gdkit.CrossEntropy(X, list("abba"), held_out=([1], ["c"])), "held_out: y holds 'c'"),
        (
            lambda: gdkit.CrossEntropy(
                penguins("Adelie").body_mass_g, penguins("Adelie").body_mass_g[::-1] > 4e3
            ),
            "orders",
        ),
        (lambda: MeanSquaredError(X, Y, held_out=([[1, 2]], [1])), "same columns"),
        (lambda: MeanSquaredError(X, Y, held_out=X), "a pair"),
        (lambda: MeanSquaredError(X, Y)([0, 0], penalty=-1), "penalty must"),
        (lambda: MeanSquaredError(X, Y, features=lambda x: [x, x**2]), "column_stack"),
    ],
)
def test_bad_arguments(make, words):
    with pytest.raises((TypeError, ValueError), match=words):
        make()


@pytest.mark.parametrize(
    "form", [{"features": lambda x: np.c_[x, x**2]}, {"model": lambda t, x: t[0] + t[1] * x + t[2] * x**2}]
)
def test_cross_entropy_takes_a_model_or_features(form):
    ones, theta, A = np.array([0, 1, 1, 0]), np.array([-1, 2, -0.5]), np.vander(X, 3, increasing=True)
    p = 1 / (1 + np.exp(-A @ theta))
    J = gdkit.CrossEntropy(X, ones, **form)
    assert_allclose(J(theta), -np.mean(ones * np.log(p) + (1 - ones) * np.log(1 - p)))
    assert_allclose(J.grad(theta), A.T @ (p - ones) / 4, rtol=1e-7)
    assert_allclose(J.grad(theta, [1, 3]), A[[1, 3]].T @ (p - ones)[[1, 3]] / 2, rtol=1e-7)
    assert_allclose(J.predict(theta, X), p)


@pytest.mark.parametrize("kind", [MeanSquaredError, gdkit.CrossEntropy])
def test_predict_matches_columns_by_name(kind):
    table = pd.DataFrame({"a": X, "b": Y, "y": [0, 1, 1, 0]})
    J = kind(table[["a", "b"]], table.y)
    assert_allclose(J.predict([1, 2, -1], table[["b", "a"]]), J.predict([1, 2, -1], np.c_[X, Y]))
    with pytest.raises(ValueError, match="needs the columns"):
        J.predict([1, 2, -1], table[["a", "y"]])


def test_many_rows_far_from_zero_keep_their_digits():
    x = 1.7e9 + np.arange(5000.0)
    assert MeanSquaredError(x, 2 * x + 0.01 * (-1) ** np.arange(5000))([0, 2]) == pytest.approx(
        5e-5, rel=1e-3
    )
