"""A retry does better, can be pasted, and is searched for only on request."""

import re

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


def years():
    data = gdkit.dataset("co2")
    return gdkit.MeanSquaredError(data.year, data.co2_ppm)


def keywords(run):
    return eval(f"dict({re.search(r'This run used (.*?)[.]( |$)', run.reason)[1]})", {"gdkit": gdkit})


@pytest.mark.parametrize(
    ("J", "start", "options", "extra"),
    [
        (problems.bowl, [3, 4], {"alpha": 2}, set()),
        (problems.bowl, [3, 4], {"alpha": 1e-30}, set()),
        (problems.ravine, [-5, 2], {"alpha": 0.45}, set()),
        (decay, [800, 0.01, 10], {"alpha": 0.01}, {"scale"}),
        (years(), [0, 0], {"alpha": 0.01}, {"optimizer"}),
        (years(), [0, 0], {"alpha": 0.01, "schedule": lambda k: 0.9**k}, {"optimizer", "schedule"}),
        (lambda w: 1000 * w * w, 5, {"alpha": 0.003, "optimizer": optimizers.adam}, set()),
    ],
)
def test_pasting_the_keywords_gives_the_retry(J, start, options, extra):
    better = descend(J, start, **options).retry()
    assert set(keywords(better)) == {"alpha", "max_steps"} | extra
    assert_array_equal(descend(J, start, **options | keywords(better)).path, better.path)
    assert better.outcome == "converged"


@pytest.mark.parametrize("name", COSTS)
def test_retries_solve_costs_that_no_lesson_uses(name):
    J, start = COSTS[name]
    advice = pytest.importorskip("benchmarks.advice", reason=NEEDS_SCIPY)
    least = advice.least_cost(J, start)
    runs = advice.follow_advice(J, start, least)
    assert advice.gap_left(runs[-1], least) <= advice.SOLVED
    for before, after in zip(runs, runs[1:], strict=False):
        assert after.cost <= before.cost and after.outcome != "diverged"


def test_trials_are_silent_and_repeatable(capsys):
    def J(w):
        print("called")
        assert abs(w) < 10  # trials that go too far must not raise
        return w**4

    run = descend(J, 1, 0.1, grad=lambda w: 4 * w**3)
    capsys.readouterr()
    better = run.retry()
    assert better.cost < run.cost and capsys.readouterr().out.count("called") < 30
    assert_array_equal(run.retry().path, better.path)


@pytest.mark.parametrize("steps", [2, 5000])
def test_the_budget_does_not_grow_with_the_run(steps):
    calls = []
    curvatures = np.geomspace(1e-6, 1, 30)
    run = descend(lambda w: calls.append(1) or curvatures @ w**2, np.ones(30), 1e-4, max_steps=steps)
    calls.clear()
    assert run.retry().cost < run.cost
    assert len(calls) < 250_000


@pytest.mark.parametrize(("J", "start"), [(problems.saddle, [2, 0]), (lambda w: 7.0, 1)])
def test_where_nothing_helps_it_suggests_another_start(J, start, capsys):
    assert descend(J, start, 0.2).retry() is None
    assert "another start" in capsys.readouterr().out


def test_a_converged_run_has_no_retry(capsys):
    assert descend(problems.bowl, [3, 4], 0.3).retry() is None
    assert "has converged" in capsys.readouterr().out


@pytest.mark.parametrize("seed", range(4))
def test_the_held_out_cost_never_gets_worse(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, 60)
    y = np.sin(2 * x) + 0.3 * rng.normal(size=60)
    J = gdkit.MeanSquaredError(
        x[:11], y[:11], features=lambda x: x[:, None] ** np.arange(1, 10), held_out=(x[11:], y[11:])
    )
    best_step = descend(J, J.start, 0.5, max_steps=2000).held_out_costs.argmin()
    run = descend(J, J.start, 0.5, max_steps=best_step)
    assert J.held_out_cost(J.minima[0]) > 2 * J.held_out_cost(run.w)  # so converging would be worse
    assert J.held_out_cost((run.retry() or run).w) <= J.held_out_cost(run.w)


def test_a_decay_that_has_collapsed_to_a_level_line_needs_another_start(capsys):
    t = np.linspace(0, 9000, 40)
    J = gdkit.MeanSquaredError(
        t, 25_000 * np.exp(-t / 2500), model=lambda w, t: w[0] * np.exp(-w[1] * t) + w[2]
    )
    run = descend(J, [800, 0.01, 10], 0.01)
    for _ in range(4):
        run = run and run.retry()
    said = capsys.readouterr().out
    assert run is None and "another start" in said and "regress(" in said


def test_a_gradient_that_disagrees_with_J_is_not_retried(capsys):
    assert descend(problems.bowl, [3, 4], 0.3, grad=lambda w: -w).retry() is None
    assert "either may be wrong" in capsys.readouterr().out


def test_a_cost_that_has_changed_since_is_not_judged(capsys):
    centre = [1.0]
    run = descend(lambda w: (w - centre[0]) ** 2, 5, 0.001, grad=lambda w: 2 * (w - centre[0]))
    centre[0] = -3
    assert "disagree" not in run.reason and run.retry() is None
    assert "Make the run again" in capsys.readouterr().out


def test_changing_the_start_or_the_path_afterwards_changes_no_retry():
    start = np.array([3.0, 4.0])
    run = descend(problems.bowl, start, 2)
    start[:] = run.path[:] = 0
    assert_array_equal(run.retry().path[0], [3, 4])


def test_a_retry_keeps_the_batches():
    x = np.random.default_rng(0).normal(size=64)
    better = descend(gdkit.MeanSquaredError(x, 3 + 2 * x), [0, 0], 50, batch=8).retry()
    assert better.settings["batch"] == 8
    assert_allclose(better.w, [3, 2], rtol=1e-4)


def test_a_retry_on_one_parameter_agrees_with_the_closed_form():
    assert_allclose(descend(lambda r: 4 * (r**-12 - r**-6), 2, 0.01).retry().w, 2 ** (1 / 6), rtol=1e-5)


def corner(w):
    return abs(w[0] - 2) + abs(w[1] + 1)


@pytest.mark.parametrize("alpha", [1e-4, 0.01, 0.3, 5])
@pytest.mark.parametrize(
    ("J", "start"),
    [
        *[(corner, start) for start in ([1, 0.8], [5, 5], [2, 0.8], [2.0001, 7], [-3.17, 1.234])],
        (lambda w: abs(w - 3), -2.137),
        (lambda w: max(abs(w[0]), 3 * abs(w[1] - 1)), [2, -1]),
        (lambda w: np.sqrt(abs(w[0])) + w[1] ** 2, [1.3, 2]),
        (problems.double_well, 1.6),
        (problems.rosenbrock, [-1.2, 1]),
    ],
)
def test_a_retry_does_as_well_as_lesson_3s_search_by_powers(J, start, alpha):
    run = descend(J, start, alpha)
    by_powers = min(descend(J, start, power, max_steps=20).cost for power in (0.001, 0.01, 0.1, 0.3, 1))
    if run.outcome != "converged":
        assert (run.retry() or run).cost <= by_powers + 1e-6


def test_only_a_curve_on_data_is_sent_to_regress(capsys):
    better = descend(corner, [1, 0.8], 0.003).retry()
    assert descend(problems.saddle, [2, 0], 0.2).retry() is None
    assert "regress" not in better.reason + capsys.readouterr().out


@pytest.mark.parametrize("start", [[5, 5], [1, 0.8], [-3.17, 1.234]])
def test_rounding_is_not_taken_for_a_curvature_to_scale_by(start):
    better = descend(corner, start, 0.01).retry()
    assert better.alpha > 1e-6 and (better.settings["scale"] is None or max(better.settings["scale"]) < 10)
