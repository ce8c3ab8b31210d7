import io
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import regress
from gdkit.measurements import regression


def exact_least_squares(X, y):
    """The normal equations in exact fractions. With Unix times, lstsq itself has too few digits to judge."""
    A = np.vectorize(Fraction)(np.c_[np.ones(len(y)), X, y])
    rows = A[:, :-1].T @ A
    for i in range(len(rows)):
        rows[i] = rows[i] / rows[i, i]
        for j in set(range(len(rows))) - {i}:
            rows[j] = rows[j] - rows[j, i] * rows[i]
    return rows[:, -1].astype(float)


def problem(seed, condition):
    rng = np.random.default_rng(seed)
    n = 1 if condition == 1 else rng.integers(2, 6)
    z = rng.normal(size=(60, n))
    z = np.linalg.qr(z - z.mean(axis=0))[0] * np.geomspace(1, condition**-0.5, n)
    z = z @ np.linalg.qr(rng.normal(size=(n, n)))[0]
    scales, offsets = np.array([(100, 2000), (1e5, 1.7e9), (1e-9, 5e-7), (1, 0)])[rng.integers(4, size=n)].T
    return z * scales + offsets, (
        z @ rng.uniform(1, 2, n) + rng.normal(0, 0.01, 60) + 5
    ) * 10.0 ** rng.integers(-9, 9)


@pytest.mark.parametrize("condition", [1, 10, 1e3, 1e5])
@pytest.mark.parametrize("seed", range(5))
def test_nine_digits_whatever_the_units(seed, condition):
    X, y = problem(seed, condition)
    fit = regress(X, y)
    assert fit.converged and fit.run.steps > 0 and not fit.run.path[0].any()
    assert_allclose(fit.coefficients, exact_least_squares(X, y), rtol=1e-9)


def test_nine_digits_near_the_documented_limit():
    X, y = problem(0, 3e6)
    fit = regress(X, y)
    assert fit.condition > 1e6 and fit.converged
    assert_allclose(fit.coefficients, exact_least_squares(X, y), rtol=1e-9)


@pytest.mark.parametrize("condition", [1e8, 1e12])
def test_it_says_so_when_it_cannot(condition, monkeypatch):
    monkeypatch.setattr(regression, "MAX_STEPS", 5000)
    fit = regress(*problem(0, condition))
    assert not fit.converged and repr(fit).startswith("Not converged") and "It converged" not in repr(fit)


@pytest.mark.parametrize(
    ("name", "x", "y", "coefficients"),
    [
        ("co2", "year", "co2_ppm", [-2334.577, 1.350828]),
        ("penguins", "flipper_length_mm", "body_mass_g", [-5780.831, 49.68557]),
        (
            "stackloss",
            ["air_flow", "water_temp_c", "acid_conc"],
            "stack_loss",
            [-39.91967, 0.71564, 1.29529, -0.15212],
        ),
    ],
)
def test_the_bundled_data(name, x, y, coefficients):
    data = gdkit.dataset(name)
    fit = regress(data[x], data[y])
    assert_allclose(fit.coefficients, coefficients, rtol=2e-5)
    whole = data.dropna()
    assert_allclose(fit.residuals, whole[y] - fit.predict(whole[whole.columns[::-1]]), atol=1e-9)
    assert fit.r_squared == pytest.approx(np.corrcoef(whole[y], fit.predict(whole[x]))[0, 1] ** 2)
    assert ("2 rows with a missing value left out" in repr(fit)) == (name == "penguins")
    assert fit.explore().run.cost == pytest.approx(fit.run.cost, rel=1e-6)


@pytest.mark.parametrize(
    "form", [list, tuple, np.array, pd.Series, lambda v: pd.Series(v, dtype="Int64"), pd.DataFrame]
)
def test_any_container_with_gaps(form):
    fit = regress(form([0, 1, None, 3, 4]), form([1, 3, 5, None, 9]))
    assert_allclose(
        [*fit.coefficients, fit.predict(10), *fit.predict([0, 1]), fit.dropped], [1, 2, 21, 1, 3, 2]
    )


def test_no_relation_at_all():
    fit = regress([-1, 0, 1], [1, 0, 1])
    assert fit.converged and fit.coefficients == pytest.approx([2 / 3, 0])


def test_names_and_units_appear_as_typed():
    table = gdkit.read_table(io.BytesIO(b"<b>;$\\oops$\ns;mm\n1;2\n2;4\n3;7\n"))
    fit = regress(table["<b>"], table["$\\oops$"])
    assert (
        repr(fit).startswith("$\\oops$ (mm) = −0.666667 + 2.5 × <b> (s)") and "<b>" not in fit._repr_html_()
    )
    left, _ = fit.plot()
    left.figure.canvas.draw()
    assert (left.get_xlabel(), left.get_ylabel()) == ("<b> (s)", "$\\oops$ (mm)")


def test_a_transformed_column_loses_its_unit_and_a_filtered_one_keeps_it():
    table = gdkit.read_table(io.BytesIO(b"L,T\nm,s\n0.2,0.9\n0.4,1.27\n0.6,1.55\n0.8,1.79\n"))
    assert regress(table[["L"]], table["T"] ** 2).labels == ["L (m)", "f(T)"]
    assert regress(table["L"][1:], table["T"][1:]).labels == ["L (m)", "T (s)"]
    co2 = gdkit.dataset("co2")
    assert regress(co2.year / 10, co2.co2_ppm).labels == ["f(year)", "co2_ppm"]


TABLE = pd.DataFrame({"a": [1, 2, 4, 8], "b": [1, 0, 0, 1], "same": 0.1, "word": list("wxyz")})
TABLE = TABLE.assign(inches=TABLE.a / 2.54 + 1, day=pd.date_range("2020", periods=4))


@pytest.mark.parametrize(
    ("X", "y", "words"),
    [
        (TABLE[["a", "same"]], TABLE.b, "'same' is constant"),
        (TABLE[["a", "b", "inches"]], [1, 5, 2, 3], "'a' and 'inches' duplicate"),
        ([TABLE.a, TABLE.a], TABLE.b, "'a' and 'a' duplicate"),
        (TABLE.word, TABLE.b, "'word' holds text"),
        (TABLE.day, TABLE.b, "For dates"),
        (TABLE.a, TABLE.b[::-1], "different orders"),
        ([1, np.nan], [1, 2], "Too few rows"),
        ([1, 2, 3], [1, 2], "3 rows but y has 2"),
        ([1, np.inf, 3], [1, 2, 3], "infinite"),
        ([], [], "empty"),
        ("a", "b", "list of numbers"),
        (np.ones((2, 501)), [1, 2], "limit is 500"),
    ],
)
def test_the_cause_is_named(X, y, words):
    with pytest.raises(ValueError, match=words):
        regress(X, y)


def test_columns_filtered_apart_are_not_paired_wrongly():
    table = pd.DataFrame({"x": [1, None, 3, 4, 5], "y": [2, 4, 6, None, 10]})
    with pytest.raises(ValueError, match="different rows"):
        regress(table.x.dropna(), table.y.dropna())
    assert regress(table.x, table.y).coefficients == pytest.approx([0, 2])
