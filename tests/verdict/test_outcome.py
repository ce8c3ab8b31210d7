import numpy as np
import pytest
from numpy.linalg import norm

import gdkit
from gdkit import descend, problems


@pytest.mark.parametrize("seed", range(60))
def test_the_limit_two_over_L_decides(quadratic, seed):
    J, grad, start, minimum, L = quadratic(seed)
    grad = grad if seed % 3 else None
    below, at, above = (descend(J, start, f * 2 / L, grad=grad, max_steps=600) for f in (0.9, 1, 1.04))
    assert (below.outcome, at.outcome, above.outcome) == ("converged", "oscillating", "diverged")
    assert norm(below.w - minimum) < 2e-6 * norm(start - minimum)
    quoted = float(at.reason.partition("2/L = ")[2].rstrip(".").replace("−", "-"))
    assert quoted == pytest.approx(2 / L, rel=1e-3)


@pytest.mark.parametrize("seed", range(150))
def test_no_verdict_is_false_however_the_run_is_cut_short(quadratic, seed):
    rng = np.random.default_rng(seed)
    J, grad, start, minimum, L = quadratic(seed, condition=10 ** rng.uniform(0, 12))
    run = descend(J, start, rng.uniform(0.01, 1.99) / L, grad=grad, max_steps=int(10 ** rng.uniform(0, 2.5)))
    assert run.outcome not in ("diverged", "oscillating")
    assert run.outcome != "converged" or norm(run.w - minimum) < 2e-6 * norm(start - minimum)


@pytest.mark.parametrize("seed", range(20))
def test_a_start_at_the_minimum(quadratic, seed):
    J, grad, _, minimum, L = quadratic(seed)
    assert descend(J, minimum * (1 + 2e-16), 0.5 / L, grad=grad if seed % 2 else None).outcome == "converged"


@pytest.mark.parametrize(
    ("J", "start", "alpha", "outcome"),
    [
        (lambda w: 1e-12 * problems.bowl(w), [3, 4], 0.1, "unfinished"),
        (problems.bowl, [0, 0], 0.1, "converged"),
        (lambda w: problems.bowl(w), [3e-6, 4e-6], 0.1, "converged"),
        (problems.saddle, [2, 0], 0.1, "stuck"),
        (problems.saddle, [2, 0.1], 0.1, "diverged"),
        (lambda w: -(w**2), 0, 0.1, "stuck"),
        (lambda w: w**3, 1, 1 / 3, "stuck"),
        (lambda w: 1 - np.exp(-(w**2)), 0.5, 20, "stuck"),
        (lambda w: 7.0, 1, 0.1, "stuck"),
        (lambda w: np.exp(-w), 0, 1, "unfinished"),
        (abs, 1, 0.3, "oscillating"),
        (lambda w: 1e6 + (w - 1) ** 2, 3, 0.1, "converged"),
        (lambda w: 1e12 + (w - 1) ** 2, 3, 0.1, "stuck"),
        (lambda w: 1e20 + (w - 1) ** 2, 3, 0.1, "stuck"),
    ],
)
def test_awkward_ground(J, start, alpha, outcome):
    assert descend(J, start, alpha).outcome == outcome


def test_calendar_years_stall_and_the_reason_says_why():
    data = gdkit.dataset("co2")
    run = descend(gdkit.MeanSquaredError(data.year, data.co2_ppm), [0, 0], 4e-7, max_steps=2000)
    assert run.outcome == "unfinished" and "standardize" in run.reason and "5.1" in run.reason


def test_the_zero_of_a_wrong_gradient_is_not_a_minimum():
    run = descend(lambda w: (w - 2) ** 2, 5, 0.1, grad=lambda w: 2 * w)
    assert run.outcome == "stuck" and "numerical_gradient" in run.reason


def test_a_gradient_of_the_wrong_sign_is_suspected():
    assert "sign" in descend(problems.bowl, [3, 4], 0.1, grad=lambda w: -2 * w).reason


@pytest.mark.parametrize(("flattest", "outcome"), [(1, "converged"), (1e-9, "unfinished"), (-1e-2, "stuck")])
def test_hundreds_of_parameters_are_judged_rightly_and_cheaply(flattest, outcome):
    curvatures, calls = np.append(np.linspace(1, 2, 499), flattest), []
    start = np.append(np.ones(499), flattest > 0)

    def grad(w):
        calls.append(1)
        return curvatures * w

    run = descend(lambda w: curvatures @ w**2 / 2, start, 0.6, grad=grad, max_steps=50)
    assert run.outcome == outcome and len(calls) < 500  # fewer than one whole table of second derivatives
