import math
import subprocess
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gdkit
from gdkit import Run, descend, numerical_gradient, problems

ALL = [problems.parabola, problems.double_well, problems.bowl, problems.tilted_bowl, problems.ravine]


@pytest.mark.parametrize("alpha", [0.1, 0.5, 1, 2])
def test_the_bowl_follows_its_closed_form(alpha):
    run = descend(problems.bowl, [3, 4], alpha, max_steps=30, tol=None)
    path = np.outer((1 - 2 * alpha) ** np.arange(31.0), [3, 4])
    assert run.steps == 30
    assert_allclose(run.path, path)
    assert_allclose(run.costs, (path**2).sum(axis=1) + 4)
    assert_allclose(run.grads, 2 * path)


@pytest.mark.parametrize("J", [*ALL, problems.saddle, problems.rosenbrock, problems.himmelblau], ids=repr)
def test_each_problem_has_the_gradient_and_minima_that_it_claims(J):
    w = np.add(J.start, 0.37)
    exact = [np.imag(J(w + 1e-20j * e.reshape(w.shape))) / 1e-20 for e in np.eye(w.size)]  # the complex step
    assert_allclose(np.ravel(J.grad(w)), exact)
    assert_allclose(np.ravel(numerical_gradient(J, w)), exact, rtol=1e-8)
    for minimum in J.minima:
        assert_allclose(J.grad(minimum), 0, atol=1e-10 if J is problems.himmelblau else 1e-12)
        assert J(minimum) < min(J(np.add(minimum, 0.01)), J(np.add(minimum, -0.01)))


@pytest.mark.parametrize("J", [problems.ravine, lambda w: problems.ravine(w)])
def test_a_scale_descends_in_w_over_scale_and_reports_in_w(J):
    scale = np.array([3, 0.7])
    run = descend(J, [-5, 2], 0.3, scale=scale, max_steps=10)
    factors = 1 - 0.3 * scale**2 * [0.2, 4]
    assert_allclose(run.path, [-5, 2] * factors ** np.arange(11)[:, None], atol=1e-9)
    assert_allclose(run.grads, run.path * [0.2, 4], atol=1e-9)
    assert_array_equal(run.path[0], [-5, 2])


def test_a_scale_makes_no_false_minimum():
    assert descend(problems.bowl, [3, 4], 0.3, scale=[1, 1e-9], max_steps=500).outcome == "unfinished"


def test_a_generator_with_just_enough_yields():
    def five(grad, w, alpha):
        for _ in range(5):
            w = w - alpha * grad(w)
            yield w

    run = descend(problems.parabola, 6, 0.25, optimizer=five, max_steps=5)
    assert (run.steps, run.w, run.outcome) == (5, 2.125, "unfinished")
    assert run.retry().steps <= 5


def halving(grad, w, alpha, J):
    while True:
        step = alpha * grad(w)
        while J(w - step) > J(w):
            step = step / 2
        w = w - step
        yield w


@pytest.mark.parametrize(
    "rule",
    [
        halving,
        lambda grad, w, alpha, *, J: halving(grad, w, alpha, J),
        lambda J, grad, w, alpha: halving(grad, w, alpha, J),
        lambda J, w, alpha: halving(lambda w: numerical_gradient(J, w), w, alpha, J),
    ],
)
@pytest.mark.parametrize("scale", [None, 3])
def test_a_rule_with_a_parameter_named_J_is_handed_the_cost(rule, scale):
    run = descend(lambda w: w - math.log(w), 4, 50, optimizer=rule, scale=scale)
    assert run.w == pytest.approx(1, abs=1e-3) and (np.diff(run.costs) <= 0).all()


def test_an_explicit_gradient_wins():
    assert_allclose(descend(problems.bowl, [3, 4], 1, grad=lambda w: [1, 0], max_steps=1).w, [2, 4])


def test_a_scalar_start_gives_scalars():
    seen = set()
    run = descend(lambda w: seen.add(type(w)) or w * w, 3, 0.1)
    assert seen == {float} and type(run.w) is float and run.path.shape == (run.steps + 1,)


def test_nothing_shares_an_array():
    def careless_cost(w):
        w *= 2
        return w @ w / 4

    def careless_rule(grad, w, alpha):
        while True:
            w -= alpha * grad(w)
            yield w

    start = np.array([3.0, 4.0])
    run = descend(careless_cost, start, 0.1, optimizer=careless_rule, max_steps=2)
    assert_allclose(run.path, [(3, 4), (2.4, 3.2), (1.92, 2.56)])
    assert_array_equal(start, [3, 4])


@pytest.mark.parametrize("start", [np.array([3, 4]), np.array([[3], [4]]), (3, 4)])
def test_integers_and_columns(start):
    for J in [problems.bowl, lambda w: w[0] ** 2 + w[1] ** 2]:
        assert_allclose(descend(J, start, 0.1).path[1], [2.4, 3.2])


@pytest.mark.parametrize("shape", [(2,), (2, 1), (1, 2)])
def test_w_has_the_shape_of_the_start(shape):
    X = np.column_stack([np.ones(5), np.arange(5) - 2])

    def J(w):
        assert w.shape == shape
        return np.mean((X @ w.ravel() - X @ [1, 3]) ** 2)

    run = descend(J, np.zeros(shape), 0.2)
    assert J(run.w) == run.cost < 1e-10 and run.path.shape == (run.steps + 1, 2)


@pytest.mark.parametrize(
    ("names", "letter"), [(["mass", "drag"], "w"), (["θ₀", "θ₁"], "θ"), (["mass"], "mass")]
)
def test_named_parameters_keep_their_names(names, letter):
    def J(w):
        return np.sum((w - 1) ** 2)

    J.names = names
    run = descend(J, np.zeros(len(names)), 0.5)
    assert f"came to rest at {letter} = " in run.reason and run.table().columns[1] == letter


@pytest.mark.parametrize("J", [lambda w: w**4, lambda w: np.float64(w) ** 4, math.cosh])
def test_overflow_is_a_result(J):
    run = descend(J, 3, 2, max_steps=1000, tol=None)
    assert run.outcome == "diverged" and "no finite value" in run.reason
    assert np.isfinite([run.path, run.costs, run.grads]).all()


@pytest.mark.parametrize("root", [math.sqrt, np.sqrt, lambda w: w**0.5])
def test_leaving_the_domain_is_a_result(root):
    run = descend(lambda w: w - 2 * root(w), 4, 20)
    assert (run.outcome, run.steps) == ("diverged", 0) and "no finite value" in run.reason


@pytest.mark.parametrize(
    ("change", "words"),
    [
        *[
            ({"alpha": alpha}, "positive, finite")
            for alpha in (0, -1, math.nan, math.inf, "0.1", None, [0.1])
        ],
        ({"w0": [3, math.nan]}, "missing .* position 1"),
        ({"w0": []}, "empty"),
        ({"w0": "abc"}, "only numbers"),
        ({"w0": [[1, 2], [3, 4]]}, "flat list"),
        ({"w0": [1, 2, 3]}, "2 parameters"),
        ({"J": lambda w: w**2}, "np.sum"),
        ({"J": lambda w: None}, "return line"),
        ({"J": lambda a, b: a + b}, "one argument, w"),
        ({"J": 29.0}, "must be functions"),
        ({"J": lambda w: math.log(-w[0])}, "fails at the start"),
        ({"grad": lambda w: 1.0}, "one number for each"),
        ({"grad": lambda w: None}, "is None"),
        ({"max_steps": 2.5}, "whole number"),
        ({"max_steps": 10**7}, "1,000,000"),
        ({"J": np.sum, "w0": np.ones(10_001)}, "limit is 10,000"),
        ({"J": np.sum, "w0": np.ones(1000), "max_steps": 10**6}, "50,000"),
        ({"tol": -1}, "tol"),
        *[({"scale": scale}, "^scale") for scale in (0, [1, -1], [1, 2, 3], "big", [1, math.inf])],
    ],
)
def test_bad_input_says_what_to_change(change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        descend(**{"J": problems.bowl, "w0": [3, 4], "alpha": 0.1} | change)


def test_the_table_is_the_hand_calculation():
    lines = repr(descend(problems.bowl, [3, 4], 0.1, max_steps=10_000, tol=None).table()).splitlines()
    assert lines[1].split() == ["0", "(3,", "4)", "(6,", "8)", "29", "(2.4,", "3.2)"]
    assert len(lines) < 20 and lines[-1].split()[0] == "10000"


@pytest.mark.parametrize("alpha", [0.01, 0.3, 0.5, 1, 2, 1e200])
def test_a_students_own_loop_gets_the_same_verdict(alpha):
    path = [np.array([3.0, 4.0])]
    with np.errstate(all="ignore"):
        for _ in range(100):
            path.append(path[-1] * (1 - 2 * alpha))
    assert Run.from_path(problems.bowl, path).outcome == descend(problems.bowl, [3, 4], alpha).outcome


def test_importing_changes_no_global_state():
    code = (
        "import matplotlib, numpy; state = lambda: (dict.copy(matplotlib.rcParams), numpy.geterr());"
        "before = state(); import gdkit; assert state() == before"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_data_sets_load_from_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [len(gdkit.dataset(name)) for name in ("co2", "penguins", "stackloss")] == [43, 344, 21]
    with pytest.raises(ValueError, match="Choose from: co2"):
        gdkit.dataset("CO2")


def test_only_a_long_run_shows_progress_and_it_can_be_interrupted(capsys, monkeypatch):
    def J(w):
        if w < 0.5:
            raise KeyboardInterrupt
        return w * w

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    descend(problems.bowl, [3, 4], 0.1)
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(gdkit.progress, "PATIENCE", 0)
    with pytest.raises(KeyboardInterrupt):
        descend(J, 1, 0.01, max_steps=5000)
    out, err = capsys.readouterr()
    assert out == "" and "step 0 of 5,000" in err


def test_progress_stays_out_of_a_log(capsys, monkeypatch):
    monkeypatch.setattr(gdkit.progress, "PATIENCE", 0)
    descend(problems.bowl, [3, 4], 0.1)
    assert capsys.readouterr() == ("", "")
