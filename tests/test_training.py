"""Batches and schedules go with any rule, and do what PyTorch's do."""

from functools import partial

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import gdkit
from gdkit import descend, optimizers, plot, problems

RNG = np.random.default_rng(0)
X = RNG.normal(size=(50, 2))
Y = X @ [2, -1] + 3 + RNG.normal(size=50)
LINE = gdkit.MeanSquaredError(X, Y)
START = np.array([1.0, -2, 0.5])
STEPS = 60


def warm_up_then_decay(k):
    return min(k / 5, 0.97**k)


def batches_by_hand(size, seed):
    rng = np.random.default_rng(seed)
    while True:
        yield from np.split(rng.permutation(50), range(size, 50, size))


def adamw(grad, w, alpha):
    v = s = 0
    for k in range(1, 10**6):
        g = grad(w)
        v, s = 0.9 * v + 0.1 * g, 0.999 * s + 0.001 * g**2
        w = w * (1 - alpha * 0.3) - alpha * v / (1 - 0.9**k) / (np.sqrt(s / (1 - 0.999**k)) + 1e-8)
        yield w


def halved_in_place(grad, w, alpha):
    alpha /= 2
    while True:
        w -= 2 * alpha * grad(w)
        yield w


@pytest.mark.parametrize("scale", [None, [2, 0.5, 1]])
@pytest.mark.parametrize(
    ("rule", "name", "options"),
    [
        (optimizers.plain, "SGD", {}),
        (optimizers.momentum, "SGD", {"momentum": 0.9}),
        (optimizers.nesterov, "SGD", {"momentum": 0.9, "nesterov": True}),
        (optimizers.adagrad, "Adagrad", {}),
        (optimizers.rmsprop, "RMSprop", {}),
        (optimizers.adam, "Adam", {}),
        (adamw, "AdamW", {"weight_decay": 0.3}),
        (halved_in_place, "SGD", {}),
    ],
)
def test_the_path_is_pytorchs(rule, name, options, scale):
    torch = pytest.importorskip("torch")
    units = torch.tensor(scale or [1, 1, 1], dtype=torch.float64)
    u = (torch.tensor(START) / units).requires_grad_()
    theirs = getattr(torch.optim, name)([u], lr=0.05, **options)
    scheduler = torch.optim.lr_scheduler.LambdaLR(theirs, warm_up_then_decay)
    path = [START]
    for _, rows in zip(range(STEPS), batches_by_hand(8, seed=3), strict=False):
        theirs.zero_grad()
        w = u * units
        (((w[0] + torch.tensor(X[rows]) @ w[1:] - torch.tensor(Y[rows])) ** 2).mean() / 2).backward()
        theirs.step()
        scheduler.step()
        path.append((u * units).tolist())
    settings = {"batch": 8, "seed": 3, "schedule": warm_up_then_decay, "scale": scale, "max_steps": STEPS}
    assert_allclose(descend(LINE, START, 0.05, optimizer=rule, **settings).path, path, rtol=0, atol=1e-12)


def test_a_schedule_multiplies_a_rules_own_changing_alpha():
    def shrinking(grad, w, alpha):
        while True:
            w = w - alpha * grad(w)
            alpha = 0.99 * alpha
            yield w

    run = descend(
        problems.parabola, 6, 0.1, optimizer=shrinking, schedule=lambda k: 1 / (1 + k), max_steps=30
    )
    k = np.arange(30)
    assert_allclose(run.path[1:], 2 + 4 * np.cumprod(1 - 2 * 0.1 * 0.99**k / (1 + k)))


@pytest.mark.parametrize("rule", [optimizers.line_search, optimizers.newton, optimizers.momentum])
@pytest.mark.parametrize(("J", "start"), [(problems.rosenbrock, [-1.2, 1]), (problems.double_well, 1.6)])
def test_a_constant_schedule_is_another_alpha(rule, J, start):
    run = partial(descend, J, start, optimizer=rule, max_steps=10)
    assert_allclose(run(0.0002, schedule=lambda k: 0.5).path, run(0.0001).path, rtol=1e-12)


def velocity(grad, w, alpha):
    v = 0
    while True:
        v = 0.9 * v - alpha * grad(w)
        w = w + v
        yield w


def velocity_with_a_rounded_alpha(grad, theta, alpha):
    assert type(alpha) is float
    v = 0
    while True:
        v = 0.9 * v - round(alpha, 3) * grad(theta)
        theta += v
        yield 1 * theta


def velocity_by_delegation(grad, w, alpha):
    yield from velocity(grad, w, alpha)


@pytest.mark.parametrize("start", [6, [6], [[6]]])
@pytest.mark.parametrize(
    "rule", [velocity, velocity_with_a_rounded_alpha, velocity_by_delegation, optimizers.momentum]
)
def test_a_schedule_multiplies_the_step_however_the_rule_is_written(rule, start):
    w, v = 6, 0
    for k in range(10):
        v = 0.9 * v - 0.1 * 2 * (w - 2)
        w += v / (1 + k)
    run = descend(problems.parabola, start, 0.1, optimizer=rule, schedule=lambda k: 1 / (1 + k), max_steps=10)
    assert_allclose(run.w, w)


@pytest.mark.parametrize("start", [6, [6]])
def test_a_rule_that_uses_w_itself_goes_on_from_the_shortened_step(start):
    def with_decay(grad, w, alpha):
        while True:
            w = w * (1 - 2 * alpha) - alpha * grad(w)
            yield w

    run = descend(
        problems.parabola, start, 0.1, optimizer=with_decay, schedule=lambda k: 1 / (1 + k), max_steps=20
    )
    assert_allclose(run.rows[1:, 0], 1 + 5 * np.cumprod(1 - 0.4 / np.arange(1, 21)))


def test_a_line_search_loses_no_steps_to_a_schedule():
    run = descend(
        problems.bowl, [3, 4], 1, optimizer=optimizers.line_search, schedule=lambda k: 0.1, max_steps=9
    )
    assert_allclose(run.path, np.outer(0.9 ** np.arange(10), [3, 4]))  # the search halves α once


def test_a_schedule_is_not_asked_about_a_step_past_the_last():
    assert descend(problems.parabola, 6, 0.25, schedule=[1, 0, 1].__getitem__, max_steps=3).w == 3


def test_the_minibatch_rule_takes_the_same_path():
    rule = partial(optimizers.minibatch, rows=50, size=8, decay=0.1, seed=2)
    ours = descend(LINE, START, 0.1, batch=8, seed=2, schedule=lambda k: 1 / (1 + 0.1 * k))
    for optimizer in rule, lambda grad, w, alpha: rule(grad, w, alpha):
        theirs = descend(LINE, START, 0.1, optimizer=optimizer)
        assert_allclose(ours.path, theirs.path, rtol=1e-13)
        assert ours.epochs[7] == 1 and (ours.epochs == theirs.epochs).all()


def test_a_rule_that_asks_twice_in_a_step_gets_one_batch():
    rows = next(batches_by_hand(8, seed=0))
    run = descend(LINE, START, 1, optimizer=optimizers.newton, batch=8, max_steps=1)
    assert_allclose(run.w, np.linalg.lstsq(np.c_[np.ones(8), X[rows]], Y[rows], rcond=None)[0])


def with_y(w):
    return w @ w


with_y.y = Y


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"J": lambda w: w @ w, "batch": 8}, "cost on data"),
        ({"J": with_y, "batch": 8}, r"grad\(w, rows\)"),
        ({"grad": lambda w: w, "batch": 8}, r"grad\(w, rows\)"),
        ({"batch": 0}, "batch must"),
        ({"batch": 8, "seed": -1}, "seed must"),
        ({"batch": 8, "optimizer": partial(optimizers.minibatch, rows=50)}, "its own batches"),
        ({"schedule": 0.9}, "function of the step"),
        ({"schedule": lambda k: 1 - k / 10}, r"schedule\(11\)"),
        ({"schedule": lambda k: None}, r"schedule\(0\) is None"),
    ],
)
def test_bad_batches_and_schedules(change, words):
    with pytest.raises((TypeError, ValueError), match=words):
        descend(**{"J": LINE, "w0": START, "alpha": 0.01} | change)


def test_cost_plots_count_epochs_where_there_are_batches():
    batched, whole = descend(LINE, START, 0.1, batch=8, max_steps=14), descend(LINE, START, 0.1, max_steps=3)
    ax = plot.cost(batched, whole)
    assert ax.get_xlabel() == "epoch" and [line.get_xdata()[-1] for line in ax.lines] == [2, 3]
    assert plot.cost(batched, epochs=False).lines[0].get_xdata()[-1] == 14


def test_the_explorer_has_a_slider_for_the_batch():
    settings = {"optimizer": optimizers.adam, "schedule": warm_up_then_decay, "seed": 1, "max_steps": 20}
    ui = gdkit.explore(LINE, START, [0.1], batch=10, settings={"batch": [5, 10, 50]}, **settings)
    assert_array_equal(ui.run.path, descend(LINE, START, 0.1, batch=10, **settings).path)
    assert "epoch 2.0" in ui._scene.frame("0,0")["rows"][0]["readouts"][20]
    costs = gdkit.explore(LINE, START, [0.1], batch=10, **settings)._scene.ground("0").panels[-1]
    assert (costs.x_label, costs.box.right) == ("epoch", 4)
    with pytest.raises(TypeError, match="cost on data"):
        gdkit.explore(problems.bowl, [3, 4], settings={"batch": [5]})
