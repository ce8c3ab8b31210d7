"""Curve fits and weighted fits, against scipy and the textbook formulas."""

import math

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from benchmarks.costs import CURVES, decay
from gdkit import regress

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
        ({"model": lambda t, a, b, c: a * t + b + c}, r"model\(theta, x\)"),
        ({"sigma": 0 * T}, "above 0"),
        ({"sigma": [1, 2]}, "one for each y"),
        ({"X": T[:2], "y": COUNTS[:2]}, "Too few rows"),
    ],
)
def test_bad_input(change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        regress(**{"X": T, "y": COUNTS, "model": decay, "start": START} | change)
