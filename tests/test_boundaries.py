"""Pairs of runs that lie just either side of a verdict, with the right answer known from a closed form."""

from functools import partial

import numpy as np
import pytest

from gdkit import Run, descend, optimizers, problems

BOWL = problems.bowl


@pytest.mark.parametrize("tol", [1e-2, 1e-4, 1e-6, 1e-9])
@pytest.mark.parametrize("alpha", [0.05, 0.2, 0.85])
def test_it_stops_at_the_first_step_within_tol(alpha, tol):
    steps = np.ceil(np.log(tol) / np.log(abs(1 - 2 * alpha)))
    run = descend(BOWL, [3, 4], alpha, tol=tol, max_steps=1000)
    assert run.outcome == "converged" and steps <= run.steps <= steps + 2
    assert descend(BOWL, [3, 4], alpha, tol=tol, max_steps=steps - 1).outcome == "unfinished"


@pytest.mark.parametrize(
    ("alpha", "outcome"), [(1 - 1e-5, "unfinished"), (1, "oscillating"), (1 + 1e-5, "diverged")]
)
def test_a_hair_either_side_of_the_limit(alpha, outcome):
    assert descend(BOWL, [3, 4], alpha).outcome == outcome


@pytest.mark.parametrize(("period", "outcome"), [(3, "oscillating"), (33, "oscillating"), (34, "unfinished")])
def test_the_longest_cycle_that_is_seen(period, outcome):
    angles = 2 * np.pi * np.arange(200) / period
    assert Run.from_path(BOWL, np.column_stack([np.cos(angles), np.sin(angles)])).outcome == outcome


def test_a_small_cycle_far_from_zero_is_still_a_cycle():
    assert (
        descend(lambda w: (w - 1e6) ** 2, 1e6 + 2**-14, 1, grad=lambda w: 2 * (w - 1e6)).outcome
        == "oscillating"
    )


def test_hopping_between_neighbouring_floats_is_not_a_cycle():
    run = Run.from_path(lambda w: (w - 2) ** 2, [5.0, *[2.0, np.nextafter(2.0, 3)] * 10])
    assert run.outcome == "converged"


@pytest.mark.parametrize(("floor", "outcome"), [(1e3, "converged"), (1e6, "converged"), (1e12, "stuck")])
def test_how_large_a_constant_differences_can_see_past(floor, outcome):
    assert descend(lambda w: floor + (w - 1) ** 2, 3, 0.1).outcome == outcome


@pytest.mark.parametrize(("slip", "outcome"), [(0, "converged"), (1e-2, "stuck"), (1, "stuck")])
def test_how_wrong_a_gradient_must_be(slip, outcome):
    assert descend(lambda w: (w - 2) ** 2, 5, 0.1, grad=lambda w: 2 * (w - 2 - slip)).outcome == outcome


@pytest.mark.parametrize(("jitter", "outcome"), [(0, "converged"), (1e-10, "unfinished")])
def test_the_least_jitter_in_a_gradient_is_noticed(jitter, outcome):
    rng = np.random.default_rng(0)
    run = descend(BOWL, [3, 4], 0.1, grad=lambda w: 2 * w + jitter * rng.normal(size=2), max_steps=62)
    assert run.outcome == outcome


@pytest.mark.parametrize(("along", "outcome"), [(1e-8, "converged"), (0, "stuck"), (-1e-8, "stuck")])
def test_the_sign_of_a_faint_curvature_decides(along, outcome):
    curvatures = np.array([2, along])
    run = descend(lambda w: curvatures @ w**2 / 2, [1, 0], 0.3, grad=lambda w: curvatures * w)
    assert run.outcome == outcome


@pytest.mark.parametrize(("beta", "alpha", "outcome"), [(0.9, 1.85, "unfinished"), (0.9, 1.95, "diverged")])
def test_momentums_early_swings_are_not_divergence(beta, alpha, outcome):
    rule = partial(optimizers.momentum, beta=beta)
    assert descend(BOWL, [3, 4], alpha, optimizer=rule, max_steps=40).outcome == outcome


def test_wild_growth_that_is_not_steady_has_diverged():
    path = [1.5**k * (1 + k % 2) * np.array([3.0, 4.0]) for k in range(30)]
    assert Run.from_path(BOWL, path).outcome == "diverged"


@pytest.mark.parametrize(("floor", "outcome"), [(1e5, "unfinished"), (1e9, "diverged")])
def test_how_far_a_slope_must_fall_to_have_no_foot(floor, outcome):
    def J(w):  # it falls like −w² at first, and then ever more slowly toward −floor
        return -floor * w * w / (floor + w * w)

    assert descend(J, 1, 0.03, max_steps=20).outcome == outcome


def test_a_climb_from_the_first_step_is_divergence():
    assert Run.from_path(BOWL, np.outer(1.2 ** np.arange(8), [3, 4])).outcome == "diverged"


def test_a_minimum_blurred_by_rounding_is_not_claimed_to_more_digits():
    options = {"tol": 1e-14, "max_steps": 300}
    assert descend(lambda w: 1 + (w - 1) ** 2, 3, 0.1, **options).outcome == "converged"
    assert descend(lambda w: 1e4 + (w - 1) ** 2, 3, 0.1, **options).outcome == "stuck"


def test_a_gradient_that_jitters_in_its_eighth_digit_is_random():
    rng = np.random.default_rng(0)
    run = descend(BOWL, [3, 4], 0.1, grad=lambda w: 2 * w * (1 + 1e-7 * rng.normal(size=2)))
    assert run.outcome == "unfinished"
