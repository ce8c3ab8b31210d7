"""Loops written as a student would write them, sound and not, and what from_path says of each."""

import re
from functools import partial
from itertools import islice

import numpy as np
import pytest

from gdkit import MeanSquaredError, Run, descend, optimizers, problems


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


def stale(grad, w, alpha):
    return optimizers.plain(lambda _: grad(w), w, alpha)


def heavy(grad, w, alpha, beta, share=1, ahead=0):
    v = 0
    while True:
        v = beta * v - alpha * share * grad(w + ahead * beta * v)
        w = w + v
        yield w


def in_turn(grad, w, alpha):
    while True:
        w = w.copy()
        for i in range(len(w)):
            w[i] -= alpha * grad(w)[i]
        yield w


def walk(rule, grad, w, alpha, steps):
    with np.errstate(all="ignore"):
        return np.array([w, *islice(rule(grad, w, alpha), steps)])


def two_bowls(w):
    return w[0] ** 2 + 3 * w[1] ** 2


COUPLED = ["quadratic", "rosenbrock", "regression", "logistic"]
EVERY_COST = [*COUPLED, "bowl", "ravine", "one parameter"]
LINE = MeanSquaredError([1, 2, 3, 4], [2, 3, 5, 9])
RULES = [
    getattr(optimizers, name) for name in ["plain", "momentum", "nesterov", "adagrad", "rmsprop", "adam"]
]


@pytest.mark.parametrize("dtype", [float, np.float32])
@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_sound_loops_of_every_rule_match(rule, dtype, seed):
    rng = np.random.default_rng(seed)
    for name in EVERY_COST:
        J, grad, w, alpha = cost(name, rng)
        path = walk(rule, lambda w, grad=grad: grad(w).astype(dtype), w.astype(dtype), float(alpha), 40)
        run = Run.from_path(J, path, optimizer=rule)
        assert "Every step matches" in run.reason, name
        assert run.alpha == pytest.approx(alpha, rel=2e-3)


@pytest.mark.parametrize(
    ("rule", "meant"),
    [
        (partial(heavy, beta=0.9), optimizers.momentum),
        (partial(heavy, beta=0.5, ahead=1), partial(heavy, beta=0.5, ahead=1)),
        (optimizers.newton, optimizers.newton),
        (partial(optimizers.line_search, J=LINE), optimizers.line_search),
    ],
)
def test_other_sound_loops_match(rule, meant):
    path = walk(rule, LINE.grad, np.array([3.0, -1]), 0.2, 30)
    assert "Every step matches" in Run.from_path(LINE, path, optimizer=meant, alpha=0.2).reason


@pytest.mark.parametrize("alpha", [0.3, 0.4, 0.9, 5])
def test_a_sound_loop_matches_as_it_converges_to_rounding_or_blows_up(alpha):
    path = walk(optimizers.plain, lambda w: w * [2, 6], np.array([3.0, 2]), alpha, 400)
    assert Run.from_path(two_bowls, path).alpha == alpha


WRONG_DERIVATIVES = [
    lambda g, w, c: g + c,
    lambda g, w, c: g + c * w**2,
    lambda g, w, c: g * abs(g) ** c,
    lambda g, w, c: np.append(g[:-1], g[-1] + c * w[0] ** 3),
    lambda g, w, c: np.append(g[0] * (1 + c * w[-1] ** 2), g[1:]),
]


@pytest.mark.parametrize("slip", WRONG_DERIVATIVES)
@pytest.mark.parametrize("seed", range(8))
def test_no_wrong_derivative_passes_as_sound(slip, seed):
    rng = np.random.default_rng(seed)
    for name in ["one parameter", "quadratic", "bowl", "ravine"]:
        J, grad, w, alpha = cost(name, rng)
        c = rng.uniform(0.2, 1)
        w += 0.2 * np.sign(w)  # near 0, some of these slips change almost nothing

        def wrong(w, grad=grad, c=c):
            return slip(grad(w), w, c)

        for given in (None, wrong):
            run = Run.from_path(J, walk(optimizers.plain, wrong, w, alpha, 30), grad=given)
            assert "matches" not in run.reason and "retry" not in run.reason, name


@pytest.mark.parametrize(
    ("factors", "implied", "factor"),
    [([1, 6], "α = 0.05 for w₁, α = 0.1 for w₂", "2"), ([2, 2], "α = 0.1 for w₁, α = 0.03333 for w₂", "3")],
)
def test_a_lost_factor_is_blamed_on_neither_derivative_until_alpha_is_given(factors, implied, factor):
    path = walk(optimizers.plain, lambda w: w * factors, np.array([3.0, 2]), 0.1, 9)
    reason = Run.from_path(two_bowls, path).reason
    assert implied in reason and f"for w₁ or for w₂ is off by a factor of {factor}." in reason
    assert "expected" not in reason
    moves = -0.1 * np.multiply(factors, [3, 2])
    words = f"w₁ moved by {moves[0]:g} (expected -0.6), w₂ moved by {moves[1]:g} (expected -1.2)"
    assert words.replace("-", "−") in Run.from_path(two_bowls, path, alpha=0.1).reason


def test_a_loop_that_rests_where_J_slopes():
    path = walk(optimizers.plain, lambda x: 2 * x - 3, 10.0, 0.1, 100)
    assert "w = 1.5, where the slope is −3" in Run.from_path(lambda x: (x - 3) ** 2, path).reason


def test_a_sum_for_a_mean_shows_once_alpha_is_given_and_the_retry_gives_a_factor():
    path = walk(optimizers.plain, lambda w: 4 * LINE.grad(w), np.zeros(2), 0.005, 20)
    assert "Step 1 differs" in Run.from_path(LINE, path, alpha=0.005).reason
    better = Run.from_path(LINE, path).retry()
    factor = float(re.search(r"multiply α by (\S+)", better.reason)[1])
    mended = walk(optimizers.plain, lambda w: 4 * LINE.grad(w), np.zeros(2), 0.005 * factor, better.steps)
    assert "alpha=" not in better.reason and mended[-1] == pytest.approx(better.w)


SLIPS = {
    "opposite way": on_slopes(lambda g: -g),
    "first gradient": stale,
    "pile up": partial(heavy, beta=1),
    "in turn": in_turn,
    "replaces w": loop(lambda grad, w, alpha, k: -alpha * grad(w)),
}


def slips_named(run):
    return [words for words in [*SLIPS, "integers", "w.copy()"] if words in run.reason]


@pytest.mark.parametrize("words", SLIPS)
@pytest.mark.parametrize("name", COUPLED)
def test_a_slip_is_named_from_a_whole_path_but_not_from_two_points(words, name, capsys):
    J, grad, w, alpha = cost(name, np.random.default_rng(0))
    path = walk(SLIPS[words], grad, w, alpha, 8)
    run = Run.from_path(J, path)
    assert slips_named(run) == [words] and "differs" in run.reason
    assert run.alpha is None and run.retry() is None
    short = Run.from_path(J, path[:2])
    assert slips_named(short) == [] and "only two points" in short.reason
    path[-1] += 0.1 * abs(path).max()
    assert slips_named(Run.from_path(J, path)) == []


@pytest.mark.parametrize(
    "rule",
    [
        *RULES[1:],
        loop(lambda grad, w, alpha, k: w - alpha / (1 + k) * grad(w)),
        partial(optimizers.minibatch, rows=40, size=8),
    ],
)
@pytest.mark.parametrize("name", ["regression", "logistic"])
def test_another_rule_neither_matches_nor_is_called_a_slip(rule, name):
    J, grad, w, alpha = cost(name, np.random.default_rng(0))
    run = Run.from_path(J, walk(rule, grad, w, alpha, 12))
    assert "may follow another rule" in run.reason and slips_named(run) == []


def test_a_J_that_lacks_its_minus_shares_the_blame():
    path = walk(optimizers.plain, LINE.grad, np.zeros(2), 0.1, 9)
    assert "either may be wrong" in Run.from_path(lambda w: -LINE(w), path).reason


@pytest.mark.parametrize(
    ("dtype", "copy", "words"), [(int, np.copy, "integers"), (float, np.asarray, "w.copy()")]
)
def test_slips_with_arrays(dtype, copy, words):
    w = np.array([30, -17], dtype=dtype)
    path = [copy(w)]
    for _ in range(12):
        w[:] = w - 0.03 * LINE.grad(w)
        path.append(copy(w))
    assert slips_named(Run.from_path(LINE, path)) == [words]


@pytest.mark.parametrize("seed", range(30))
def test_integers_are_named_only_if_they_give_the_whole_path(seed):
    rng = np.random.default_rng(seed)
    J, grad, w, alpha = cost(["quadratic", "ravine", "regression"][seed % 3], rng)
    path = [(w * 900).astype(int)]
    for _ in range(12):
        path.append((path[-1] - alpha * grad(path[-1])).astype(int))
    assert slips_named(Run.from_path(J, path)) == ["integers"]
    assert slips_named(Run.from_path(J, path, alpha=alpha)) == ["integers"]
    assert slips_named(Run.from_path(J, path, alpha=2 * alpha)) == []
    path[-1] = path[-1] + 3
    assert slips_named(Run.from_path(J, path)) == []


def test_whole_numbers_from_a_wrong_derivative_are_not_blamed_on_integers():
    path = [[64, 64], [32, 48], [16, 36], [8, 27]]  # w₂'s derivative lacks its 2
    run = Run.from_path(lambda w: w @ w, path)
    assert slips_named(run) == [] and "off by a factor of 2." in run.reason


def test_rows_that_were_never_filled():
    path = np.zeros((200, 2))
    path[:101] = walk(optimizers.plain, LINE.grad, np.ones(2), 0.01, 100)
    assert "up to row 100. Step 101 differs" in Run.from_path(LINE, path).reason


@pytest.mark.parametrize(("resets", "words"), [(True, "Every step matches adam"), (False, "Step 2 differs")])
def test_a_pytorch_loop(resets, words):
    torch = pytest.importorskip("torch")
    w = torch.tensor([3.0, 2.0], requires_grad=True)
    adam, path = torch.optim.Adam([w], lr=0.1), [w.clone()]
    for _ in range(200):
        if resets:
            adam.zero_grad()
        two_bowls(w).backward()
        adam.step()
        path.append(w.clone())
    assert words in Run.from_path(two_bowls, path, optimizer=optimizers.adam).reason
    with pytest.raises(TypeError, match="write optimizer=gdkit.optimizers.adam"):
        Run.from_path(two_bowls, path, optimizer=torch.optim.Adam)


@pytest.mark.parametrize(
    ("J", "words"),
    [
        (lambda w: (w @ w, 2 * w), r"J\(w\)\[0\]"),
        (lambda m, b: m * b, r"J\(w\[0\], w\[1\]\)"),
        (lambda w: w[0] ^ 2, r"w\*\*2"),
    ],
)
def test_a_cost_in_another_form_is_told_what_to_write(J, words):
    with pytest.raises(TypeError, match=words):
        Run.from_path(J, [[3, 4], [2, 3], [1, 2]])


@pytest.mark.parametrize("path", [[1, -1e4, 1e8, -1e12, 1e16, -1.4e20], [1, 3, 2, 1e9, 1e3, 1.4e20]])
def test_a_huge_cost_in_five_steps_has_diverged(path):
    assert Run.from_path(lambda w: w * w, path).outcome == "diverged"


@pytest.mark.parametrize(
    "path", [[[3, 4]], [[3, 4], [np.nan, 1]], [[3, 4], [2, 1]], [[3, 4], [2, 3], [np.inf, 1]]]
)
def test_the_shortest_paths_get_whole_sentences(path):
    reason = Run.from_path(problems.bowl, path).reason
    assert reason.endswith(".") and not re.search("matches|differs", reason)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        (None, "must be a list"),
        ("3, 4", "must be a list"),
        ([], "must be a list"),
        ([[3, 4], [1]], "Point 1 of the path has 1"),
        ([[3, 4], None], "Point 1 of the path is None"),
        ([[3, 4], ["a", "b"]], "Point 1 of the path is"),
        ([([3, 4], 25)], "np.append"),
        ([25.0, 16.0, 10.2], "list of costs"),
        ([[np.nan, 1], [1, 1]], "missing"),
        ([[3, 2, 1, 0.5], [4, 3, 2, 1]], "np.column_stack"),
    ],
)
def test_bad_paths(path, words):
    with pytest.raises((TypeError, ValueError), match=words):
        Run.from_path(lambda w: w[0] ** 2 + w[1] ** 2, path)


@pytest.mark.parametrize("level", [2.5, 2.5e3, 2.5e6, 2.5e8])
@pytest.mark.parametrize("seed", range(40))
def test_a_textbook_line_fit_matches_however_large_y_is(seed, level):
    rng = np.random.default_rng(seed)
    x = rng.normal(size=30)
    y = level * (1 + 0.01 * x + 0.002 * rng.normal(size=30))
    X = np.column_stack([np.ones(30), x])
    path = walk(optimizers.plain, lambda w: X.T @ (X @ w - y) / 30, np.zeros(2), 0.1, 40)
    run = Run.from_path(lambda w: np.mean((X @ w - y) ** 2) / 2, path)
    assert "Every step matches" in run.reason and run.alpha == 0.1


def torch_loop(torch, loss, start, name, steps=60):
    w = torch.tensor(start, dtype=torch.float32, requires_grad=True)
    optimizer, path = getattr(torch.optim, name)([w], lr=0.1), [w.tolist()]
    for _ in range(steps):
        optimizer.zero_grad()
        loss(w).backward()
        optimizer.step()
        path.append(w.tolist())
    return path


def ways_to_give(torch, loss):
    """J in each precision, alone and with its gradient."""

    def grad(w, dtype):
        w = torch.tensor(w, dtype=dtype, requires_grad=True)
        loss(w).backward()
        return w.grad

    for dtype in torch.float32, torch.float64:
        for given in None, partial(grad, dtype=dtype):
            yield (lambda w, dtype=dtype: loss(torch.tensor(w, dtype=dtype)).item()), given


@pytest.mark.parametrize("start", [[0, 0], [69.9, 0]])
@pytest.mark.parametrize("y", [[70, 71, 70.5], [70, 71, 70], [7000, 7100, 7050]])
def test_a_line_in_pytorchs_float32_matches(y, start):
    torch = pytest.importorskip("torch")

    def loss(w):
        return ((w[0] + w[1] * torch.tensor([-1.0, 0, 1]) - torch.tensor(y)) ** 2).mean()

    path = torch_loop(torch, loss, start, "SGD")
    for J, grad in ways_to_give(torch, loss):
        assert "Every step matches" in Run.from_path(J, path, grad=grad).reason


@pytest.mark.parametrize(("name", "rule"), [("SGD", optimizers.plain), ("Adam", optimizers.adam)])
@pytest.mark.parametrize("seed", range(8))
def test_a_relu_network_matches_across_its_corners(seed, name, rule):
    torch = pytest.importorskip("torch")
    x = torch.linspace(-1, 1, 21)[:, None]

    def loss(w):
        return (((x * w[:3] + w[3:6]).relu() @ w[6:9] + w[9] - x[:, 0] ** 2) ** 2).mean()

    start = np.random.default_rng(seed).normal(size=10)
    start[3:6] *= seed % 2  # biases of 0 put the row x = 0 exactly on a corner
    path = torch_loop(torch, loss, start, name)
    for J, grad in ways_to_give(torch, loss):
        assert "Every step matches" in Run.from_path(J, path, grad=grad, optimizer=rule).reason


@pytest.mark.parametrize("seed", range(40))
def test_a_loop_over_single_rows_that_explodes_has_diverged(seed):
    rng = np.random.default_rng(seed)
    x = rng.uniform(0, 10, 20)
    y = 2 * x + 3 + rng.normal(size=20)
    J = MeanSquaredError(x, y)
    rule = partial(optimizers.minibatch, rows=20, size=1, seed=seed)
    for alpha in (0.01, 0.1, 0.12, 0.15):
        run = Run.from_path(J, walk(rule, J.grad, np.zeros(2), alpha, 60))
        if run.cost > 1e12 * run.costs[0] or run.cost < run.costs[0]:
            assert (run.outcome == "diverged") == (run.cost > run.costs[0]), alpha


@pytest.mark.parametrize("rule", [optimizers.plain, optimizers.momentum, *SLIPS.values()])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_checking_a_loop_costs_about_what_the_descent_does(rule, dtype):
    calls = []
    A = np.eye(50) + 0.02

    def J(w):
        calls.append(1)
        return dtype(w @ A @ w / 2)

    start = np.linspace(1, 2, 50)
    descend(J, start, 0.1, max_steps=5)
    needed = len(calls)
    calls.clear()
    assert Run.from_path(J, walk(rule, lambda w: A @ w, start, 0.1, 5)).reason
    assert len(calls) <= 3 * needed


def test_a_parameter_that_J_leaves_out_is_noticed():
    path = walk(optimizers.plain, lambda w: w * [2, 6], np.array([3.0, 2]), 0.1, 9)
    assert "w₂ moved by −1.2 (expected 0)" in Run.from_path(lambda w: w[0] ** 2 + 1, path).reason


def test_a_loop_on_batches_matches_the_rule_that_draws_them():
    rule = partial(optimizers.minibatch, rows=4, size=2)
    assert Run.from_path(LINE, walk(rule, LINE.grad, np.zeros(2), 0.05, 9), optimizer=rule).alpha == 0.05


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_loop_that_only_its_rounding_has_stopped_has_converged(dtype):
    x = np.arange(1.0, 11)
    J = MeanSquaredError(x, 2 * x + 1 + 0.1 * np.sin(7 * x))
    path = walk(optimizers.plain, lambda w: J.grad(w).astype(dtype), np.zeros(2, dtype), 0.04, 3000)
    assert Run.from_path(lambda w: J(w), path, alpha=0.04).outcome == "converged"
