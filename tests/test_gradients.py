import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdkit import descend, numerical_gradient


@pytest.mark.parametrize(
    ("J", "w", "slope", "rtol"),
    [
        (lambda w: w**3, 2, 12, 1e-9),
        (lambda w: 1e9 + math.sin(w), 1, math.cos(1), 1e-4),
        (lambda w: math.cosh(1e9 * w), 1e-9, 1e9 * math.sinh(1), 1e-8),
        (lambda w: 1 + math.sin(w), 1e-9, 1, 1e-9),
        (lambda w: (w + 1) ** 2 - 1, 1e-13, 2, 1e-9),
        (lambda w: math.tanh(1e9 * w), 0, 1e9, 1e-7),
        (lambda w: 1 / w, -1e-26, -1e52, 1e-7),
        (math.log, 1e-7, 1e7, 1e-8),
        (math.log, 1e12, 1e-12, 1e-8),
    ],
)
def test_numerical_gradient_over_many_scales(J, w, slope, rtol):
    assert numerical_gradient(J, w) == pytest.approx(slope, rel=rtol)


@pytest.mark.parametrize("level", [2.5, 2.5e4, 2.5e8, 2.5e12])
@pytest.mark.parametrize("seed", range(10))
def test_a_line_has_its_gradient_however_large_y_is(seed, level):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(30), rng.normal(size=30)])
    y = level * (X @ [1, 0.01] + 0.002 * rng.normal(size=30))
    assert_allclose(
        numerical_gradient(lambda w: np.mean((X @ w - y) ** 2) / 2, [0, 0]), -y @ X / 30, rtol=1e-5
    )


def test_ripples_in_tiny_units_are_not_leapt_over():
    def J(w):
        return (1e9 * w) ** 2 - 10 * math.cos(2e9 * w)

    assert numerical_gradient(J, 1e-9) == pytest.approx(2e9 + 2e10 * math.sin(2), rel=1e-7)


def test_a_parameter_with_no_effect_has_no_slope_even_if_J_fails_far_away():
    def J(w):
        assert abs(w[1]) < 100
        return w[0] ** 2 + max(abs(w[1]) - 3, 0)

    assert numerical_gradient(J, [1, 0.5]).tolist() == [pytest.approx(2), 0]


@pytest.mark.parametrize("seed", range(30))
def test_each_parameter_gets_a_nudge_of_its_own_size(seed):
    rng = np.random.default_rng(seed)
    sizes = 10 ** rng.uniform(-9, 6, 4)
    w = sizes * rng.uniform(0.5, 2, 4)

    def J(w):
        u = w / sizes
        return np.exp(u[0] * u[1] / 4) + u[2] / (u[3] + 1)

    exact = [np.imag(J(w + 1e-30j * way)) / 1e-30 for way in np.eye(4)]  # the complex step
    assert_allclose(numerical_gradient(J, w), exact, rtol=1e-6)


def test_a_given_nudge_is_used_as_given():
    assert numerical_gradient(lambda w: w**3, 2, h=0.1) == pytest.approx(12.01)
    assert_allclose(numerical_gradient(lambda w: np.sum(w**3), [2, 2], h=[0.1, 1]), [12.01, 13])


@pytest.mark.parametrize("h", [0, -1, [1, 2, 3], "wide", math.nan, 1e-30])
def test_a_bad_nudge(h):
    with pytest.raises(ValueError, match="^h "):
        numerical_gradient(np.sum, [1, 2], h=h)


@pytest.mark.parametrize("wrap", [lambda J: J, float, lambda J: J.item() / 3 * 3.0000001])
@pytest.mark.parametrize("seed", range(20))
def test_a_cost_in_float32_gets_three_digits(seed, wrap):
    rng = np.random.default_rng(seed)
    w = rng.normal(size=3) * 10 ** rng.uniform(-1, 1)

    def J(w):
        w = w.astype(np.float32)
        return wrap(np.sum(np.sin(w) + w**2 / 8) + np.float32(4))

    exact = np.cos(w) + w / 4
    assert_allclose(numerical_gradient(J, w), exact, atol=1e-3 * abs(exact).max())


def test_a_cost_may_be_a_tensor():
    torch = pytest.importorskip("torch")

    def J(w):
        w = torch.tensor(w, dtype=torch.float32, requires_grad=True)
        return w[:1] ** 2 + 0.1 * w[1:] ** 2 + 4

    assert_allclose(numerical_gradient(J, torch.tensor([3.0, 4.0])), [6, 0.8], rtol=1e-3)
    assert descend(J, [3, 4], 0.9).outcome == "converged"
    with pytest.raises(TypeError, match="array of 2 numbers"):
        descend(torch.tensor, [3, 4], 0.1)


def test_flat_ground_is_not_taken_for_float32():
    assert numerical_gradient(lambda w: max(w, 0) ** 2, -1e-3) == 0
    assert numerical_gradient(lambda w: float(w > 0), -1e-3) == 0
