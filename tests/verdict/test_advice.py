"""Advice has been tried, and can be pasted."""

import re
from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gdkit
from benchmarks.costs import COSTS
from gdkit import descend, optimizers, problems

NEEDS_SCIPY = 'the oracle needs scipy: pip install -e ".[dev]"'
TIMES = np.linspace(0, 600, 40)
COUNTS = 850 * np.exp(-0.008 * TIMES) + 20


def decay(w):
    return np.mean((w[0] * np.exp(-w[1] * TIMES) + w[2] - COUNTS) ** 2) / 2


def rounded(w):
    return round((w[0] - 1) ** 2 + 3 * w[1] ** 2, 4)


def years():
    data = gdkit.dataset("co2")
    return gdkit.MeanSquaredError(data.year, data.co2_ppm)


def keywords(run):
    typed = re.search(r"Try (.*): in a trial", run.reason)[1]
    return eval(f"dict({typed})", {"gdkit": gdkit, "partial": partial, "rounded": rounded})


@pytest.mark.parametrize(
    ("J", "start", "options", "changed"),
    [
        (problems.bowl, [3, 4], {"alpha": 2}, {"alpha"}),
        (problems.bowl, [3, 4], {"alpha": 1e-9}, {"alpha"}),
        (problems.ravine, [-5, 2], {"alpha": 0.45}, {"max_steps"}),
        (decay, [800, 0.01, 10], {"alpha": 0.01}, {"alpha", "max_steps", "scale"}),
        (years(), [0, 0], {"alpha": 0.01}, {"alpha", "max_steps", "scale", "optimizer"}),
        (rounded, [5, 2], {"alpha": 0.1}, {"grad"}),
        (problems.bowl, [3, 4], {"alpha": 0.3, "grad": lambda w: -w}, {"grad"}),
        (lambda w: 1000 * w * w, 5, {"alpha": 0.003, "optimizer": optimizers.adam}, {"alpha", "max_steps"}),
    ],
)
def test_pasting_the_advice_gives_the_retry(J, start, options, changed):
    run = descend(J, start, **options)
    assert set(keywords(run)) == changed
    pasted = descend(J, start, **options | keywords(run))
    assert_array_equal(pasted.path, run.retry().path)
    assert pasted.outcome == run.retry().outcome == "converged"
    assert f"in {pasted.steps:,} step" in run.reason


@pytest.mark.parametrize("name", COSTS)
def test_retries_solve_costs_that_no_lesson_uses(name):
    J, start = COSTS[name]
    advice = pytest.importorskip("benchmarks.advice", reason=NEEDS_SCIPY)
    least = advice.least_cost(J, start)
    runs = advice.follow_advice(J, start, least)
    assert advice.gap_left(runs[-1], least) <= advice.SOLVED
    for before, after in zip(runs, runs[1:], strict=False):
        assert after.cost <= before.cost and after.outcome != "diverged"


def test_trials_are_lazy_silent_repeatable_and_made_once(capsys):
    calls = []

    def J(w):
        calls.append(w)
        print("called")
        assert abs(w) < 10  # trials that go too far must not raise
        return w**4

    run = descend(J, 1, 0.1, grad=lambda w: 4 * w**3)
    assert run.outcome == "unfinished" and len(calls) < 110
    capsys.readouterr()
    reason, made = run.reason, len(calls)
    assert made > 1000 and capsys.readouterr().out.count("called") < 300
    assert run.retry().cost < run.cost and run.reason == reason and len(calls) < made + 10
    assert descend(J, 1, 0.1, grad=lambda w: 4 * w**3).reason == reason


def test_trials_are_bounded_and_show_progress(capsys, monkeypatch):
    calls = []
    curvatures = np.geomspace(1e-6, 1, 2000)
    run = descend(lambda w: calls.append(1) or curvatures @ w**2, np.ones(2000), 1e-3, max_steps=2)
    assert len(calls) < 1.5 * 3 * 4001
    monkeypatch.setattr(gdkit.support.progress, "PATIENCE", 0)
    assert run.retry().cost < run.cost
    assert len(calls) < 450_000 and "Looking for a remedy" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("J", "start", "words"),
    [
        (problems.bowl, [3, 4], "no other minimum"),
        (problems.saddle, [2, 0], "No remedy was found"),
        (lambda w: 7.0, 1, "no setting can move it"),
        (lambda w: -np.log(w), 2, "may be no minimum"),
    ],
)
def test_where_nothing_helps_it_says_so(J, start, words):
    run = descend(J, start, 0.2)
    assert run.retry() is None and words in run.reason


@pytest.mark.parametrize(
    ("J", "start", "alpha"),
    [(lambda w: w**4, 1, 0.1), (abs, 1, 0.3), (decay, [800, 0.01, 10], 1e-7), (np.cosh, 3, 1)],
)
def test_no_limit_is_quoted_where_curvature_varies(J, start, alpha):
    assert "2/L" not in descend(J, start, alpha).reason


def test_a_level_valley_that_a_trial_can_beat_is_not_called_fine():
    x = np.geomspace(1, 500, 20)
    run = descend(lambda w: np.mean((w[0] * x ** w[1] - 70 * x**0.75) ** 2), [50, 1], 0.1)
    assert "nothing to mend" not in run.reason and run.retry().cost < 1e-3 * run.cost


def test_a_cost_that_has_changed_since_is_not_judged():
    centre = [1.0]
    run = descend(lambda w: (w - centre[0]) ** 2, 5, 0.001, grad=lambda w: 2 * (w - centre[0]))
    centre[0] = -3
    assert "Make the run again" in run.reason and "not J's" not in run.reason and run.retry() is None


def test_changing_the_start_or_the_path_afterwards_changes_no_advice():
    start = np.array([3.0, 4.0])
    run = descend(problems.bowl, start, 2)
    start[:] = run.path[:] = 0
    assert_array_equal(run.retry().path[0], [3, 4])


def test_a_retry_on_one_parameter_agrees_with_scipy():
    def J(r):
        return 4 * (r**-12 - r**-6)

    optimize = pytest.importorskip("scipy.optimize", reason=NEEDS_SCIPY)
    assert_allclose(descend(J, 2, 0.01).retry().w, optimize.minimize_scalar(J, (1, 1.1, 2)).x, rtol=1e-5)
