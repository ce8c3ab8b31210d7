import numpy as np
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


@pytest.mark.parametrize(("m", "n"), [(1, 1), (2, 3), (50, 1), (500, 4)])
def test_the_summary_of_the_data_gives_the_textbook_sums(m, n):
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
