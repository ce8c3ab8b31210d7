"""What the verdict says is true."""

import math
import re
from functools import partial

import numpy as np
import pytest

from benchmarks.costs import COSTS
from gdkit import descend, optimizers, problems
from tests.verdict.test_advice import decay

X = np.array([-2, -1, -0.5, 1, 2, 3])


def said(*arguments, **options):
    return descend(*arguments, **options).verdict.evidence


def separable(w):
    z = w[0] + w[1] * X
    return np.mean(np.logaddexp(0, z) - (X > 0) * z)


@pytest.mark.parametrize("alpha", np.geomspace(1e-10, 1e-7, 7))
@pytest.mark.parametrize("steps", [100, 2000])
def test_one_steep_parameter_does_not_make_the_slope_vanish(alpha, steps):
    run = descend(decay, [800, 0.01, 10], alpha, max_steps=steps)
    assert run.outcome != "stuck" and "vanished" not in run.verdict.evidence


@pytest.mark.parametrize(
    ("J", "start", "alpha", "where"),
    [
        (abs, 1, 0.1, "w = 0"),
        (abs, 1, 0.137, "w = 0"),
        (lambda w: max(3 * (w - 2), 2 - w) + 100, 7, 0.11, "w = 2"),
        (lambda w: abs(w[0] - 3) + (w[1] - 1) ** 2, [1, 4], 0.13, "w = (3, 1)"),
    ],
)
def test_a_corner_is_named(J, start, alpha, where):
    assert "corner" in said(J, start, alpha) and where in said(J, start, alpha)


@pytest.mark.parametrize("name", COSTS)
@pytest.mark.parametrize("alpha", [1e-7, 1e-2, 1])
def test_a_smooth_cost_with_a_minimum_is_accused_of_nothing(name, alpha):
    assert not re.search("corner|noisy|no minimum", said(*COSTS[name], alpha, max_steps=40))


@pytest.mark.parametrize(("start", "alpha"), [([3, 1], 0.02), ([1, 3.3], 0.05), ([-1, -1], 0.1)])
def test_a_valley_of_equally_good_points(start, alpha):
    run = descend(lambda w: (w[0] * w[1] - 2) ** 2, start, alpha)
    assert run.cost < 1e-10 and "not a minimum" not in run.reason
    assert run.outcome == "converged" or ("equally good" in run.reason and "nothing to mend" in run.reason)


@pytest.mark.parametrize(
    ("J", "start", "alpha"),
    [
        (problems.saddle, [2, 0], 0.2),
        (lambda w: w**3, 1, 1 / 3),
        (lambda w: w[0] ** 2 - w[1] ** 4, [1, 0], 0.3),
    ],
)
def test_not_a_minimum_comes_with_a_lower_point(J, start, alpha):
    run = descend(J, start, alpha)
    point = re.search(r"not a minimum: J is lower by \S+ at w = (.*)\.$", run.verdict.evidence)[1]
    assert run.outcome == "stuck" and J(eval(point.replace("−", "-"))) < run.cost


@pytest.mark.parametrize(
    ("J", "start", "steps"),
    [
        *[(problems.saddle, [2, 0.05], steps) for steps in (12, 40, 100)],
        (separable, [0, 0], 100),
        (lambda w: math.exp(-w), 0, 100),
        (lambda w: 3 * w, 0, 5),
    ],
)
def test_running_away_downhill(J, start, steps):
    run = descend(J, start, 0.1, max_steps=steps)
    assert "running away downhill" in run.reason and "no minimum" in run.reason and run.retry() is None


@pytest.mark.parametrize(
    "J", [lambda w: max(w, 0) ** 2, lambda w: w - 50 * math.log(w), lambda w: (w + 1e7) ** 2]
)
def test_a_long_way_to_a_floor_is_not_running_away(J):
    assert "no minimum" not in said(J, 100, 1e-9)


@pytest.mark.parametrize("start", [[2, 0.1], [2, 0], [0.01, 3]])
@pytest.mark.parametrize("units", [1e-9, 1e9])
def test_units_do_not_matter(start, units):
    assert (
        descend(problems.saddle, np.multiply(start, units), 0.1).outcome
        == descend(problems.saddle, start, 0.1).outcome
    )


def test_a_zigzag_that_dies_and_one_that_does_not():
    assert "not dying down" in said(problems.ravine, [-5, 2], 0.5)
    assert f"{100 * (1 - 0.92**25):.0f}% narrower than 25 steps" in said(problems.ravine, [-5, 2], 0.48)


def test_newtons_method_has_nothing_to_mend():
    def newton(grad, w, alpha):
        while True:
            hessian = [[2 - 400 * w[1] + 1200 * w[0] ** 2, -400 * w[0]], [-400 * w[0], 200]]
            w = w - alpha * np.linalg.solve(hessian, grad(w))
            yield w

    run = descend(lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2, [-1.2, 1], 1, optimizer=newton)
    assert run.outcome == "converged" and run.steps < 9 and "α" not in run.reason


def refuses(w):
    if w < 0:
        raise ValueError("w must be in 0..inf")
    return (w - 1) ** 2


@pytest.mark.parametrize("J", [refuses, lambda w: (w - 1) ** 2 if w > 0 else math.inf])
def test_leaving_the_domain_is_not_an_overflow(J):
    assert "no value, at w = −2.2" in said(J, 5, 0.9)


def test_pythons_silent_overflow_is_one():
    assert "too big" in said(lambda w: w * w * w * w, 3, 2, grad=lambda w: 4 * w * w * w)


@pytest.mark.parametrize(
    "spoil",
    [
        *[partial(round, ndigits=digits) for digits in (1, 3, 6, 9)],
        np.float32,
        lambda J: J + 1e-4 * math.sin(1e9 * J),
        lambda J, rng=np.random.default_rng(0): J + 1e-3 * rng.normal(),  # noqa: B008
    ],
)
def test_a_noisy_or_rounded_cost_is_noticed_and_mended(spoil):
    run = descend(lambda w: spoil((w - 1) ** 2 + 1), 5, 0.1)
    assert run.outcome != "converged" and "noisy or rounded" in run.reason
    better = run.retry() or run
    assert abs(better.w - 1) < 0.25


@pytest.mark.parametrize("rule", [optimizers.plain, optimizers.momentum, optimizers.adam, optimizers.rmsprop])
@pytest.mark.parametrize(
    ("grad", "words"),
    [
        (lambda w: -problems.tilted_bowl.grad(w), "sign is the wrong way"),
        (lambda w: problems.tilted_bowl.grad(w) / 2, "0.5 times"),
        (lambda w: [2 * w[0] + w[1], 2 * w[1]], "along w₂ is 8, but J's own is 11"),
        (lambda w: [10, 11], "not J's"),
    ],
)
def test_a_wrong_gradient_is_named_under_any_optimizer(rule, grad, words):
    assert words in said(problems.tilted_bowl, [3, 4], 0.1, grad=grad, optimizer=rule)


@pytest.mark.parametrize(
    ("J", "grad", "start"),
    [
        (abs, np.sign, 0),
        (lambda w: max(w, 0), lambda w: float(w > 0), 0),
        (lambda w: round(w * w, 3), lambda w: 2 * w, 3),
        (lambda w: 1e15 + w * w, lambda w: 2 * w, 3),
        (lambda w: math.sin(1e6 * w), lambda w: 1e6 * math.cos(1e6 * w), 1e-6),
        (lambda w: (w - 1e6) ** 2, lambda w: 2 * (w - 1e6), 1e6 + 1),
        (lambda w: math.tanh(1e5 * w), lambda w: 1e5 * (1 - math.tanh(1e5 * w) ** 2), 0),
        (math.sqrt, lambda w: 0.5 / math.sqrt(w), 1e-3),
    ],
)
def test_a_right_gradient_is_never_blamed(J, grad, start):
    assert "not J's" not in said(J, start, 0.1, grad=grad)
