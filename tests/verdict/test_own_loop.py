"""Loops written as a student would write them, sound and not, and what from_path says of each."""

from collections import Counter
from functools import partial
from itertools import islice

import numpy as np
import pytest

from gdkit import MeanSquaredError, Run, optimizers, problems


def cost(name, rng):
    """J, its gradient (which takes rows, if there are data), a start and a stable α."""
    X = np.column_stack([np.ones(40), rng.normal(0.7, 1, (40, 2))])
    y = X @ rng.normal(size=3) + rng.normal(size=40)
    A = X[:5, 1:].T @ X[:5, 1:] / 5 + 0.2 * np.eye(2)
    every = slice(None)
    J, grad, w, L = {
        "quadratic": (lambda w: (w - 1) @ A @ (w - 1) / 2, lambda w, r=None: A @ (w - 1), 2, np.trace(A)),
        "bowl": (lambda w: w @ w, lambda w, r=None: 2 * w, 2, 2),
        "ravine": (lambda w: w[0] ** 2 + 9 * w[1] ** 2, lambda w, r=None: w * [2, 18], 2, 18),
        "one parameter": (lambda w: np.cosh(w[0] - 2), lambda w, r=None: np.sinh(w - 2), 1, 17),
        "rosenbrock": (
            lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2,
            lambda w, r=None: (
                np.array([2 * w[0] - 2, 0]) + 200 * (w[1] - w[0] ** 2) * np.array([-2 * w[0], 1])
            ),
            2,
            3000,
        ),
        "regression": (
            lambda w: np.mean((X @ w - y) ** 2) / 2,
            lambda w, r=every: X[r].T @ (X[r] @ w - y[r]) / len(X[r]),
            3,
            4,
        ),
        "logistic": (
            lambda w: np.mean(np.logaddexp(0, X @ w) - (y > y.mean()) * (X @ w)),
            lambda w, r=every: X[r].T @ (0.5 + np.tanh(X[r] @ w / 2) / 2 - (y > y.mean())[r]) / len(X[r]),
            3,
            1,
        ),
    }[name]
    return J, grad, rng.uniform(-1.5, 1.5, w), rng.uniform(0.1, 0.6) / L


def loop(step):
    def rule(grad, w, alpha):
        for k in range(10**9):
            w = step(grad, w, alpha, k)
            yield w

    return rule


def on_slopes(change):
    return loop(lambda grad, w, alpha, k: w - alpha * change(grad(w)))


def last_times(factor):
    return on_slopes(lambda g: np.append(g[:-1], factor * g[-1]))


def stale(grad, w, alpha):
    return optimizers.plain(lambda _: grad(w), w, alpha)


def heavy(grad, w, alpha, beta, share=1, ahead=0):
    v = 0
    while True:
        v = beta * v - alpha * share * grad(w + ahead * beta * v)
        w = w + v
        yield w


def in_turn(grad, w, alpha, way=1):
    while True:
        w = w.copy()
        for i in range(len(w))[::way]:
            w[i] -= alpha * grad(w)[i]
        yield w


def newton(grad, w, alpha, k):
    hessian = [(grad(w + h) - grad(w - h)) / 2e-5 for h in 1e-5 * np.eye(len(w))]
    return w - 0.5 * np.linalg.lstsq(hessian, grad(w), rcond=None)[0]


def line_search(grad, w, alpha, k):
    g = grad(w)
    alpha *= 64
    while grad(w - alpha * g) @ g < 0:
        alpha /= 2
    return w - alpha * g


def every(n, rule):
    return lambda *given: islice(rule(*given), n - 1, None, n)


SGD = partial(optimizers.minibatch, rows=40, size=1)
SOUND = {
    "plain": optimizers.plain,
    **{name: getattr(optimizers, name) for name in ["momentum", "nesterov", "adagrad", "rmsprop", "adam"]},
    "averaged momentum": partial(heavy, beta=0.9, share=0.1),
    "heavy momentum": partial(heavy, beta=0.99),
    "look ahead": partial(heavy, beta=0.9, ahead=1),
    "decay": loop(lambda grad, w, alpha, k: w - alpha / (1 + k) * grad(w)),
    "line search": loop(line_search),
    "newton": loop(newton),
    "sign": on_slopes(np.sign),
    "normalised": on_slopes(lambda g: g / np.linalg.norm(g)),
    "clipped": on_slopes(lambda g: np.clip(g, -0.3, 0.3)),
    "scaled": last_times(0.5),
    "minibatch": partial(SGD, size=8),
    "sgd": lambda grad, w, alpha: SGD(grad, w, alpha / 4),
    "epochs": lambda grad, w, alpha: every(40, SGD)(grad, w, alpha / 10),
    "every 10th": every(10, optimizers.plain),
    "every 10th of momentum": every(10, optimizers.momentum),
}
BUGS = [
    ("climbs", on_slopes(lambda g: -g)),
    ("one climbs", last_times(-1)),
    ("frozen", last_times(0)),
    ("stale", stale),
    ("piles up", partial(heavy, beta=1)),
    ("in turn", in_turn),
    ("in turn", partial(in_turn, way=-1)),
    ("wrong partial", on_slopes(lambda g: g[::-1])),
    ("replaced", loop(lambda grad, w, alpha, k: -alpha * grad(w))),
    ("one astray", loop(lambda grad, w, a, k: w - a * np.append(grad(w)[:-1], np.cos(2.0 * k)))),
]
FORMS = {
    "exact": lambda path: path,
    "float32": lambda path: path.astype(np.float32),
    "printed": lambda path: path.round(4),
}


def walk(rule, grad, w, alpha, steps):
    with np.errstate(all="ignore"):
        return np.array([w, *islice(rule(grad, w, alpha), steps)])


COUPLED = ["quadratic", "rosenbrock", "regression", "logistic"]
SEPARATE = ["bowl", "ravine", "one parameter"]  # on these, some slips change nothing or look like others


def findings(rule, seed, form, lengths=(2, 3, 5, 30), costs=COUPLED):
    rng = np.random.default_rng(seed)
    for name in costs:
        for steps in lengths:
            J, grad, w, alpha = cost(name, rng)
            given = [None, grad, lambda w, grad=grad: -grad(w)][rng.integers(3)]
            with np.errstate(all="ignore"):
                path = FORMS[form](walk(rule, grad, w, alpha, steps))
            yield Run.from_path(J, path, grad=given).verdict.finding


@pytest.mark.parametrize("form", ["exact", "printed"])
@pytest.mark.parametrize("name", SOUND)
def test_no_sound_loop_is_called_a_bug(name, form):
    found = findings(SOUND[name], 0, form, (3, 12), COUPLED + SEPARATE)
    assert [each for each in found if each.status == "fault"] == []


@pytest.mark.parametrize(("kind", "rule"), BUGS)
def test_each_bug_is_named(kind, rule):
    assert Counter(each.kind for each in findings(rule, 0, "exact", (5, 12))) == {kind: 8}


@pytest.mark.parametrize("name", ["momentum", "nesterov", "adagrad", "rmsprop", "adam", "newton"])
def test_known_rules_are_named_and_get_no_trials(name):
    J, grad, w, alpha = cost("logistic", np.random.default_rng(1))
    run = Run.from_path(J, walk(SOUND[name], grad, w / 10, alpha / 10, 8))
    assert name in run.reason.lower()
    assert (run.alpha, run.retry()) == (None, None)


LINE = MeanSquaredError([1, 2, 3, 4], [2, 3, 5, 9])


@pytest.mark.parametrize(("kind", "rule"), BUGS)
def test_a_buggy_loop_gets_no_advice_on_alpha(kind, rule):
    run = Run.from_path(LINE, walk(rule, LINE.grad, np.array([3.0, -1]), 0.03, 10))
    assert run.verdict.finding.kind == kind
    assert "α" not in run.reason and "alpha=" not in run.reason
    assert run.reason == run.reason.strip() and run.retry() is None


def test_the_students_wrong_gradient_is_not_trusted():
    def wrong(w):
        return LINE.grad(w) * [1, -1]

    run = Run.from_path(LINE, walk(optimizers.plain, wrong, np.zeros(2), 0.01, 6), grad=wrong)
    assert "steps in θ₁ go with the slope" in run.reason
    assert run.retry() is None


@pytest.mark.parametrize("form", FORMS)
def test_a_plain_loop_gets_its_alpha_and_a_trial(form):
    run = Run.from_path(LINE, FORMS[form](walk(optimizers.plain, LINE.grad, np.zeros(2), 0.03, 10)))
    assert run.alpha == 0.03
    assert run.retry().cost < run.cost
    assert "In your loop" in run.reason


def test_a_sign_slip_on_a_round_bowl():
    assert Run.from_path(lambda w: w * w, [5, 6, 7.2]).verdict.finding.kind == "climbs"


def test_a_plain_loop_that_has_converged_to_rounding_is_plain():
    run = Run.from_path(LINE, walk(optimizers.plain, LINE.grad, np.zeros(2), 0.2, 3000))
    assert (run.outcome, run.verdict.finding.kind) == ("converged", "plain")


def test_a_converged_loop_still_gets_its_note():
    run = Run.from_path(LINE, walk(in_turn, LINE.grad, np.zeros(2), 0.2, 1500))
    assert run.outcome == "converged"
    assert "θ₁ is taken after θ₀" in run.reason


@pytest.mark.parametrize(
    ("dtype", "copy", "kind"), [(int, np.copy, "truncated"), (float, np.asarray, "same array")]
)
def test_slips_with_arrays(dtype, copy, kind):
    w = np.array([30, -17], dtype=dtype)
    path = [copy(w)]
    for _ in range(12):
        w[:] = w - 0.03 * LINE.grad(w)
        path.append(copy(w))
    assert Run.from_path(LINE, path).verdict.finding.kind == kind


def test_equal_steps_in_one_parameter_are_a_bug_only_once_they_go_uphill():
    path = 3.1 - np.arange(12) * 3 / 7
    assert Run.from_path(lambda w: w * w, path[:4]).verdict.finding.status == "unsure"
    assert Run.from_path(lambda w: w * w, path).verdict.finding.kind == "stale"


@pytest.mark.parametrize("path", [[1, -1e4, 1e8, -1e12, 1e16, -1.4e20], [1, 3, 2, 1e9, 1e3, 1.4e20]])
def test_a_huge_cost_in_five_steps_has_diverged(path):
    assert Run.from_path(lambda w: w * w, path).outcome == "diverged"


@pytest.mark.parametrize(
    "path", [[[3, 4]], [[3, 4], [np.nan, 1]], [[3, 4], [2, 1]], [[3, 4], [2, 3], [np.inf, 1]]]
)
def test_the_shortest_paths_get_whole_sentences(path):
    verdict = Run.from_path(problems.bowl, path).verdict
    assert verdict.evidence.endswith(".") and verdict.advice.endswith(".")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        (None, "must be a list"),
        ("3, 4", "must be a list"),
        ([], "must be a list"),
        ([[3, 4], [1]], "Point 1 of the path has 1"),
        ([[3, 4], None], "Point 1 of the path is None"),
        ([[3, 4], ["a", "b"]], "Point 1 of the path is"),
        ([([3, 4], 25)], "Append w alone"),
        ([25.0, 16.0, 10.2], "list of costs"),
        ([[np.nan, 1], [1, 1]], "missing"),
    ],
)
def test_bad_paths(path, words):
    with pytest.raises(ValueError, match=words):
        Run.from_path(lambda w: w[0] ** 2 + w[1] ** 2, path)


def test_the_diagnosis_is_lazy_and_does_not_grow_with_the_path():
    calls = []

    def grad(w):
        calls.append(w)
        return LINE.grad(w)

    run = Run.from_path(LINE, walk(in_turn, LINE.grad, np.zeros(2), 0.002, 5000), grad=grad)
    assert len(calls) < 5200
    assert "in turn" in run.reason
    assert len(calls) < 7000
