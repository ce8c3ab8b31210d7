"""Curve fits and weighted fits, against scipy and the textbook formulas."""

import itertools
import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from benchmarks.costs import CURVES, decay
from gdkit import MeanSquaredError, descend, regress

T = np.linspace(0, 600, 21)
COUNTS = np.random.default_rng(0).poisson(decay([850, 0.008, 20], T))
START = [800, 0.01, 10]


@pytest.mark.parametrize("name", CURVES)
def test_six_digits_and_four_in_the_errors(name):
    curves = pytest.importorskip("benchmarks.curves", reason="the oracle needs scipy")
    model, x, y, start = CURVES[name]
    best, errors = curves.reference(model, x, y, start)
    fit = regress(x, y, model=model, start=start)
    assert fit.converged and fit.run.outcome == "converged"
    assert_allclose(fit.coefficients, best, rtol=1e-6)
    assert_allclose(fit.standard_errors, errors, rtol=1e-4)


def test_a_curve_is_the_usual_fit():
    table = pd.DataFrame({"t": T, "counts": COUNTS.astype(float), "sigma": np.sqrt(COUNTS)})
    table.loc[3, "counts"] = table.loc[5, "sigma"] = np.nan
    fit = regress(table.t, table.counts, model=decay, start=START, sigma=table.sigma)
    whole = table.dropna()
    assert fit.dropped == 2 and fit.predict(0) == pytest.approx(fit.coefficients[[0, 2]].sum())
    assert_allclose(fit.residuals, whole.counts - decay(fit.coefficients, whole.t), atol=1e-9)
    assert fit.reduced_chi_squared == pytest.approx(np.sum((fit.residuals / whole.sigma) ** 2) / 16)
    assert repr(fit).count("±") == 3 and "χ² per degree of freedom" in repr(fit)
    assert fit.run.path[0].tolist() == START and (np.diff(fit.run.costs) < 0).all()
    assert "came to rest" in fit.run.reason and "disagree" not in fit.run.reason
    assert fit.explore().run.cost < fit.run.costs[0]
    for ax in fit.plot():
        (bars,) = ax.containers[0][2]
        assert_allclose([np.ptp(bar[:, 1]) / 2 for bar in bars.get_segments()], whole.sigma)


@pytest.mark.parametrize("offset", [0, 2000, 1.7e9])
@pytest.mark.parametrize("columns", [1, 3])
def test_a_weighted_line_matches_the_textbook_formula(offset, columns):
    rng = np.random.default_rng(columns)
    X, sigma = rng.integers(0, 100, (15, columns)), 10 ** rng.uniform(-1, 1, 15)
    y = 5 + X @ rng.normal(size=columns) + sigma * rng.normal(size=15)
    A = np.c_[np.ones(15), X] / sigma[:, None]
    fit = regress(X + offset, y, sigma=sigma)
    assert fit.converged
    assert_allclose(fit.coefficients[1:], np.linalg.lstsq(A, y / sigma, rcond=None)[0][1:], rtol=1e-9)
    assert_allclose(fit.standard_errors[1:], np.sqrt(np.diag(np.linalg.inv(A.T @ A)))[1:], rtol=1e-7)


def test_sigma_is_absolute():
    one, ten = (regress([0, 1], [1, 3], sigma=sigma) for sigma in (1, 10))
    assert_allclose([one.standard_errors, ten.standard_errors], [[1, 2**0.5], [10, 200**0.5]])


def test_a_curve_through_every_point():
    fit = regress(T, decay([850, 0.008, 0], T), model=decay, start=START)
    assert fit.converged and not fit.standard_errors.any() and "every point" in repr(fit)
    assert_allclose(fit.coefficients, [850, 0.008, 0], atol=1e-9)


@pytest.mark.parametrize(
    ("model", "start", "words"),
    [
        (lambda w, t: w[0] * np.exp(w[1] - w[2] * t), [400, 1, 0.01], "can't tell θ₀ and θ₁ apart"),
        (lambda w, t: w[0] * np.exp(-(w[1] + w[2]) * t), [800, 0.01, 0.001], "can't tell θ₁ and θ₂ apart"),
        (decay, [800, 50, 10], "gone level in θ₁"),
        (decay, [*START, 1], "gone level in θ₃"),
    ],
)
def test_no_error_bars_are_made_up(model, start, words):
    fit = regress(T, COUNTS, model=model, start=start, sigma=5)
    assert not fit.converged and np.isnan(fit.standard_errors).all()
    assert repr(fit).startswith("Not converged") and words in repr(fit) and "±" not in repr(fit)


def test_a_trial_step_may_leave_where_the_model_has_a_value():
    x = np.linspace(1, 5, 9)
    fit = regress(x, np.log(x - 0.99), model=lambda w, x: [math.log(each - w[0]) for each in x], start=[-3])
    assert fit.converged and fit.coefficients == pytest.approx([0.99])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"start": None}, "rough guess"),
        ({"model": None}, "both a model"),
        ({"start": [800, 0.01]}, "more parameters than the 2"),
        ({"model": lambda w, t: np.log(t - w[0]), "start": [10]}, "NaN or infinity for x = 0"),
        ({"model": lambda t, a, b, c: a * t + b + c}, 'start={"a": 800, "b": 0.01, "c": 10}'),
        ({"model": lambda t, a=1, b=2, c=3: a * t + b + c}, 'start={"a": 800, "b": 0.01, "c": 10}'),
        ({"model": lambda t, p: decay(p, t)}, r"model\(theta, x\)"),
        ({"model": lambda t, *p: decay(p, t)}, r"model\(theta, x\)"),
        ({"start": {"a": 1, "b": 2, "c": 3}}, r"names \(a, b, c\), and the model takes \(w, t\)"),
        ({"model": lambda t, a, tau: a * t, "start": {"a": 1, "tua": 2}}, r"\(a, tua\).*\(t, a, tau\)"),
        ({"model": lambda tau, t: t / tau, "start": {"tau": 2}}, "its x first"),
        ({"model": lambda t, a: a * t, "start": {"a": "big"}}, "only numbers"),
        ({"model": lambda t, a: a * t, "start": {}}, "the same names"),
        ({"model": "decay"}, "a function"),
        ({"sigma": 0 * T}, "above 0"),
        ({"sigma": [1, 2]}, "one for each y"),
        ({"X": T[:2], "y": COUNTS[:2]}, "Too few rows"),
    ],
)
def test_bad_input(change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        regress(**{"X": T, "y": COUNTS, "model": decay, "start": START} | change)


def named_decay(t, background, amount, tau):
    return amount * np.exp(-t / tau) + background


@pytest.mark.parametrize("order", list(itertools.permutations(["amount", "tau", "background"])))
def test_parameters_by_name_keep_the_order_of_the_start(order):
    guesses = {"amount": 800, "tau": 100, "background": 10}
    amount, rate, background = regress(T, COUNTS, model=decay, start=START).coefficients
    right = {"amount": amount, "tau": 1 / rate, "background": background}
    fit = regress(T, COUNTS, model=named_decay, start={name: guesses[name] for name in order})
    assert_allclose(fit.coefficients, [right[name] for name in order], rtol=1e-6)
    assert repr(fit).startswith(f"y = named_decay(x, {', '.join(order)})\n{order[0]} = ") and "θ" not in repr(
        fit
    )
    assert fit.predict(0) == pytest.approx(amount + background)


def test_the_plot_the_explorer_and_the_messages_use_the_names():
    fit = regress(T, COUNTS, model=named_decay, start={"amount": 800, "tau": 100, "background": 10})
    assert f"tau = {fit.coefficients[1]:.4g}" in fit.plot()[0].get_legend().get_texts()[0].get_text()
    assert fit.explore().run.objective.names == ["amount", "tau", "background"]
    tied = regress(
        T, COUNTS, model=lambda t, a, b, tau: a * b * np.exp(-t / tau), start=dict(a=9, b=90, tau=99)
    )
    assert "can't tell a and b apart" in repr(tied)


@pytest.mark.parametrize("guess", [0, 1, 10])
@pytest.mark.parametrize(
    ("model", "name", "right"),
    [
        (lambda t, g: g * t**2 / 2, "g", 9.8),
        (lambda t, tau: np.exp(-t / (tau + 1)), "tau", 2),
        (lambda x, n: x**n, "n", 1.5),
    ],
)
def test_one_parameter_after_x_is_refused_with_the_line_that_works(model, name, right, guess):
    t = np.linspace(0.1, 3, 12)
    with pytest.raises(TypeError, match=rf'start={{"{name}": {guess}}}.*model\(theta, x\)'):
        regress(t, model(t, right), model=model, start=guess)
    with pytest.raises(TypeError, match="not clear which argument is x"):
        descend(MeanSquaredError(t, model(t, right), model=model), guess, 0.1)
    assert regress(t, model(t, right), model=model, start={name: guess}).coefficients == pytest.approx(
        [right]
    )


@pytest.mark.parametrize(
    "model",
    [lambda t, a: a * t, lambda a, t: a * t, lambda w, t: w[0] * t, lambda theta, x: theta**2 * x / 3],
)
def test_one_parameter_whose_order_is_not_in_doubt(model):
    assert regress(T, 3 * T, model=model, start=2).coefficients == pytest.approx([3])


@pytest.mark.parametrize(
    ("model", "start", "how"),
    [
        (lambda w, t: np.sin(w[0] * t), [1.5], "no"),
        (lambda w, t: w[1] * np.sin(w[0] * t), [1.5, 1], "hardly"),
    ],
)
def test_a_curve_that_has_missed_the_data_says_so_first(model, start, how):
    t = np.linspace(0, 20, 200)
    first, *rest = repr(regress(t, np.sin(2.2 * t), model=model, start=start)).splitlines()
    assert f"{how} better than a level line. Try another start" in first and "converged" not in "".join(rest)
    assert "level line" not in repr(regress(t, np.sin(2.2 * t), model=model, start=[2.15, 1][: len(start)]))


def test_a_level_line_is_not_told_to_do_better_than_itself():
    assert "level line" not in repr(regress(T, COUNTS, model=lambda t, c: c + 0 * t, start={"c": 1}))


@pytest.mark.parametrize("noise", [0, 1e-4, 0.02])
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("model", "right", "rtol"),
    [
        (lambda w, t: w[0] * np.sin(2 * np.pi * w[1] * t + w[2]), [1, 440, 0.3], 1e-7),
        (lambda w, t: decay(w.astype(np.float32), t.astype(np.float32)), [3, 4, 1], 1e-3),
        (lambda w, t: decay(w.astype(np.float32), t.astype(np.float32)).astype(float) / 3, [3, 4, 1], 1e-3),
        (lambda w, t: w[0] * np.exp(-w[1] * t) + w[2], [3, 4, 9e9], 1e-3),
        (lambda w, t: w[0] * np.exp(-w[1] * t) + 9e9, [3, 4], 1e-3),
    ],
)
def test_a_fit_that_rounding_has_stopped_has_converged(model, right, rtol, seed, noise):
    rng = np.random.default_rng(seed)
    t, right = np.linspace(0, 1, 2000), np.array(right, float)
    y = model(right, t) + noise * rng.normal(size=t.size)
    fit = regress(t, y, model=model, start=right + rng.uniform(-0.2, 0.2, right.size))
    assert fit.converged and "trust" not in repr(fit)
    assert (abs(fit.coefficients - right) <= rtol * np.minimum(right, 1) + 5 * fit.standard_errors).all()


def test_r_squared_is_weighted_as_the_fit_is():
    x, y, sigma = [1, 2, 3, 4, 5], [2, 4.1, 5.9, 8, 30], np.array([0.1, 0.1, 0.1, 0.1, 20])
    (xx, xy), (_, yy) = np.cov(x, y, aweights=sigma**-2)
    r_squared = regress(x, y, sigma=sigma).r_squared
    assert r_squared == pytest.approx(xy**2 / (xx * yy)) and round(r_squared, 4) == 0.9986


def test_a_tiny_sigma_pins_a_line_to_its_point():
    fit = regress([0, 1, 2, 3], [1, 2, 5, 6], sigma=[1, 1, 1e-9, 1])
    assert_allclose(fit.coefficients, [1, 2], rtol=1e-6)  # the best slope through (2, 5) is 12/6


@pytest.mark.parametrize("model", [lambda w, x: w[0] * x["a"], lambda w, x: w[0] * x.a, lambda w, x: x[:, 2]])
def test_a_model_that_takes_x_for_a_table_gets_its_own_error(model):
    with pytest.raises((IndexError, AttributeError)) as caught:
        regress({"a": T, "b": T**2}, COUNTS, model=model, start=[1])
    assert "x is a numpy array" in caught.value.__notes__[0] and "more parameters" not in str(caught.value)
