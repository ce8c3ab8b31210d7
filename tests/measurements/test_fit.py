import copy
import datetime
import io
import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import MeanSquaredError, regress
from gdkit.formats import plus_or_minus

D = pd.DataFrame({"a": [1.0, 2, 4, 8, 9], "b": [5.0, 3, 4, 1, 2], "word": list("vwxyz")})
D["y"] = 1 + 2 * D.a + 3 * D.b
S = D.sort_values("b")
DAYS = pd.Series(pd.date_range("2020", periods=5))


@pytest.mark.parametrize("model", [regress, MeanSquaredError])
@pytest.mark.parametrize(
    ("X", "y"),
    [
        ([S.a, S.b], D.y),
        ({"a": S.a, "b": S.b}, D.y),
        (S[["a", "b"]], D.y),
        (S.a, D[["y"]]),
        (S.a, [D.y]),
        ([D.a, S.b], D.y.to_numpy()),
        ((D.a.to_numpy(), S.b), D.y),
    ],
)
def test_rows_that_do_not_match_are_refused(model, X, y):
    with pytest.raises(ValueError, match="different orders"):
        model(X, y)


@pytest.mark.parametrize("model", [regress, MeanSquaredError])
@pytest.mark.parametrize(
    "times",
    [
        DAYS,
        DAYS - DAYS[0],
        DAYS.dt.tz_localize("UTC"),
        DAYS.astype("category"),
        DAYS.to_numpy(),
        list(DAYS.to_numpy()),
        [datetime.timedelta(i) for i in range(5)],
        [[np.timedelta64(i, "ns"), 0.5] for i in range(5)],
    ],
)
def test_dates_and_durations_are_refused(model, times):
    with pytest.raises(ValueError, match="For dates"):
        model(times, D.y)


def test_a_model_on_lists_needs_no_pandas():
    program = "import sys, gdkit; gdkit.MeanSquaredError([1, 2], [3, 4]); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", program], check=True)


def test_predict_matches_by_name():
    fit = regress([S.a, S.b], S.y)
    for row in [{"b": 5, "a": 1}, pd.Series({"b": 5, "a": 1}), D.iloc[0, ::-1], [1, 5]]:
        assert fit.predict(row) == pytest.approx(18)
    for table in [D.iloc[:, ::-1], [D.b, D.a], {"b": D.b, "a": D.a}, D[["a", "b"]].to_numpy()]:
        assert_allclose(fit.predict(table), D.y)
    for other in [D[["a", "y"]], {"p": 1, "q": 5}, pd.Series({"p": 1, "q": 5}), [D.a, D.y], D.a]:
        with pytest.raises(ValueError, match="needs the columns"):
            fit.predict(other)
    line = regress(D.a, 2 * D.a)
    assert line.predict(D.iloc[1]) == pytest.approx(4)
    with pytest.raises(ValueError, match="needs the columns"):
        line.predict(D.b)


def test_a_name_and_unit_are_shown_only_for_the_numbers_that_were_read():
    table = gdkit.read_table(io.BytesIO(b"x,y\nm,s\n0,1\n1,5\n2,2\n4,7\n"))
    for rows in [table, table.sort_values("y"), table[table.y < 7]]:
        assert regress(rows.x, rows.y).labels == ["x (m)", "y (s)"]
        assert regress([rows.x**2], rows.y).labels == ["f(x)", "y (s)"]
        assert MeanSquaredError(rows[["x"]] ** 2, rows.y).x_label == "f(x)"
    with pytest.raises(ValueError, match="same arithmetic"):
        regress(table.x**2, table.y).predict(table)
    table.loc[3, "x"] = 400
    assert regress(table.x, (table.y**2).rename("y²")).labels == ["f(x)", "y²"]
    assert copy.deepcopy(table.attrs)["as_read"] is table.attrs["as_read"]
    assert json.loads(json.dumps(table.attrs))["units"] == {"x": "m", "y": "s"}  # as to_parquet does


def test_the_standard_errors_of_co2():
    co2 = gdkit.dataset("co2")
    fit = regress(co2.year, co2.co2_ppm)
    assert_allclose(fit.standard_errors, [43.0173, 0.0217255], rtol=3e-6)
    assert "−2335 ± 43" in repr(fit) and "1.351 ± 0.022" in repr(fit) and "co2 data" in repr(fit)


@pytest.mark.parametrize("seed", range(5))
def test_standard_errors_match_the_textbook_formula(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(3, 1, size=(12, seed + 1)) * 10.0 ** rng.integers(-2, 3, seed + 1)
    y = rng.normal(size=12) * 10.0 ** rng.integers(-9, 9)
    A = np.c_[np.ones(12), X]
    variance = np.linalg.lstsq(A, y, rcond=None)[1][0] / (12 - A.shape[1])
    assert_allclose(regress(X, y).standard_errors, np.sqrt(variance * np.diag(np.linalg.inv(A.T @ A))), 1e-7)


@pytest.mark.parametrize("x", [np.arange(1, 12), np.linspace(0.1, 7.3, 500), np.arange(1990, 2020)])
def test_an_exact_line_shows_no_rounding(x):
    fit = regress(x, 3 * x)
    assert repr(fit).startswith("y = 0 + 3 × x\n") and not fit.standard_errors.any()
    assert not np.any(fit.plot()[1].lines[-1].get_ydata())
    assert regress(x, 3 * x + 1e-9 * np.cos(7 * x)).standard_errors.all()


def test_two_points_have_no_standard_errors():
    fit = regress([1, 2], [3, 7])
    assert np.isnan(fit.standard_errors).all() and "need more rows" in repr(fit)


@pytest.mark.parametrize(
    ("value", "error", "shown"),
    [
        (-5780.831, 305.8, "−5780 ± 310"),
        (1.23456, 0.0996, "1.23 ± 0.10"),
        (-0.001, 2.04, "0.0 ± 2.0"),
        (6.6261e-34, 1.2e-36, "(6.626 ± 0.012)e−34"),
        (2.9979e8, 4.1e5, "(2.9979 ± 0.0041)e8"),
    ],
)
def test_a_value_is_rounded_to_its_error(value, error, shown):
    assert plus_or_minus(value, error) == shown


def test_powers_are_not_called_copies():
    x = np.linspace(1, 2, 50)
    with pytest.raises(ValueError, match="nearly the same information"):
        regress(np.column_stack([x**power for power in range(1, 11)]), np.sin(x))
