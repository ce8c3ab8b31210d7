"""What the reason says is true, and costs little."""

import math
import re

import numpy as np
import pytest

import gdkit
from benchmarks.costs import COSTS
from gdkit import descend, optimizers, problems
from tests.advice.test_retry import decay


def number_after(words, text):
    return float(re.search(rf"{words} ([−\d.e]*\d)", text)[1].replace("−", "-"))


@pytest.mark.parametrize("n", [2, 15, 400])
@pytest.mark.parametrize("alpha", [1e-4, 0.3, 2])
@pytest.mark.parametrize("grad", [None, lambda w: 2 * w])
def test_showing_a_run_calls_J_at_most_200_times(n, alpha, grad):
    calls = []
    run = descend(lambda w: calls.append(1) or w @ w, np.linspace(1, 2, n), alpha, grad=grad, max_steps=20)
    calls.clear()
    assert ("retry()" in repr(run) + run._repr_html_()) == (run.outcome != "converged")
    assert len(calls) <= 200


def test_a_far_start_gets_its_real_numbers_and_how_near_it_is():
    run = descend(problems.parabola, 1e6, 0.25)
    assert number_after("w =", run.reason) == pytest.approx(run.w, rel=1e-3)
    assert number_after("J =", run.reason) == pytest.approx(run.cost, rel=1e-3)
    assert number_after("about", run.reason) == pytest.approx(run.w - 2, rel=0.01)
    assert "lower tol" in run.reason


def test_the_distance_is_in_the_users_units():
    run = descend(problems.bowl, [3, 4], 1e-5, scale=100, tol=1e-2)
    assert number_after("about", run.reason) == pytest.approx(np.linalg.norm(run.w), rel=0.03)


def test_an_unfinished_run_claims_no_minimum():
    run = descend(problems.ravine, [-5, 2], 0.5, optimizer=optimizers.newton, max_steps=8)
    assert run.outcome == "unfinished" and not re.search("minimum|valley", run.reason)


def test_the_step_of_the_lowest_held_out_cost():
    # From 0, the slope rises toward 2 as 2(1 − 0.9ᵏ). It passes the held-out data's slope of 1 at k = 6.6.
    J = gdkit.MeanSquaredError([-1, 1], [-2, 2], held_out=([-1, 1], [-1, 1]))
    assert "validation cost was lowest at step 7," in descend(J, [0, 0], 0.1).reason


@pytest.mark.parametrize(("start", "words"), [([0, 0], "maximum"), ([0, 3], "saddle point")])
def test_where_newtons_method_stopped(start, words):
    assert words in descend(problems.himmelblau, start, 1, optimizer=optimizers.newton).reason


@pytest.mark.parametrize("rule", [optimizers.plain, optimizers.momentum, optimizers.adam, optimizers.rmsprop])
@pytest.mark.parametrize(
    ("grad", "words"),
    [
        (lambda w: -problems.tilted_bowl.grad(w), "−10 along w₁, but J's own values give 10"),
        (lambda w: problems.tilted_bowl.grad(w) / 2, "5 along w₁, but J's own values give 10"),
        (lambda w: [2 * w[0] + w[1], 2 * w[1]], "8 along w₂, but J's own values give 11"),
        (lambda w: [10, 11], "either may be wrong"),
    ],
)
def test_a_gradient_that_disagrees_with_J_is_shown_under_any_optimizer(rule, grad, words):
    reason = descend(problems.tilted_bowl, [3, 4], 0.1, grad=grad, optimizer=rule).reason
    assert words in reason and "retry" not in reason


def test_one_wrong_slope_among_hundreds_is_noticed():
    slip = np.where(np.arange(300) == 123, 3, 2)
    assert "w₁₂₁ to w₁₄₀" in descend(lambda w: w @ w, np.ones(300), 0.1, grad=lambda w: slip * w).reason


@pytest.mark.parametrize(
    ("J", "grad", "start"),
    [
        (abs, np.sign, 0),
        (lambda w: max(w, 0), lambda w: float(w > 0), 0),
        (lambda w: round(w * w, 3), lambda w: 2 * w, 3),
        (lambda w: np.float32(w * w + 4), lambda w: 2 * w, 3),
        (lambda w: 1e15 + w * w, lambda w: 2 * w, 3),
        (lambda w: math.sin(1e6 * w), lambda w: 1e6 * math.cos(1e6 * w), 1e-6),
        (lambda w: (w - 1e6) ** 2, lambda w: 2 * (w - 1e6), 1e6 + 1),
        (lambda w: math.tanh(1e5 * w), lambda w: 1e5 * (1 - math.tanh(1e5 * w) ** 2), 0),
        (math.sqrt, lambda w: 0.5 / math.sqrt(w), 1e-3),
    ],
)
@pytest.mark.parametrize("steps", [30, 100])
def test_a_right_gradient_is_never_blamed(J, grad, start, steps):
    assert "disagree" not in descend(J, start, 0.1, grad=grad, max_steps=steps).reason


@pytest.mark.parametrize("name", COSTS)
@pytest.mark.parametrize("alpha", [1e-7, 1e-2, 1])
def test_a_cost_with_a_minimum_is_not_said_to_lack_one(name, alpha):
    assert "no minimum" not in descend(*COSTS[name], alpha, max_steps=40).reason


@pytest.mark.parametrize("alpha", np.geomspace(1e-10, 1e-7, 4))
def test_one_steep_parameter_does_not_make_a_run_stuck(alpha):
    assert descend(decay, [800, 0.01, 10], alpha, max_steps=1000).outcome != "stuck"


@pytest.mark.parametrize(
    ("options", "is_said"),
    [
        ({"alpha": 2}, True),
        ({"alpha": 2, "max_steps": 2}, True),
        ({"alpha": 0.001}, False),
        ({"alpha": 0.1, "grad": lambda w: -2 * w}, False),
    ],
)
def test_alpha_is_suspected_only_if_J_grows_and_its_gradient_is_right(options, is_said):
    reason = descend(problems.bowl, [3, 4], **options).reason
    assert ("α is too large" in reason) == is_said and "run.retry" not in reason
