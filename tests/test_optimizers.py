from functools import partial

import numpy as np
import pytest
from numpy.linalg import norm
from numpy.testing import assert_allclose, assert_array_equal

import gdkit
from gdkit import descend, optimizers, problems


# On J = w² from w = 1 at α = 0.1. The gradient is 2w, so it starts at 2.
@pytest.mark.parametrize(
    ("rule", "steps"),
    [
        (optimizers.momentum, [1 - 0.2, 0.8 - 0.1 * (1.8 + 1.6)]),
        (optimizers.nesterov, [1 - 0.1 * (2 + 1.8), 0.62 - 0.1 * (1.24 + 0.9 * 3.04)]),
        (optimizers.adagrad, [1 - 0.1, 0.9 - 0.18 / (4 + 3.24) ** 0.5]),
        (partial(optimizers.rmsprop, rho=0.75), [1 - 0.2, 0.8 - 0.16 / (0.75 + 0.64) ** 0.5]),
        (optimizers.rmsprop, [1 - 0.2 / 0.2]),
        (optimizers.adam, [1 - 0.1, 0.9 - 0.1 * (0.36 / 0.19) / (0.007236 / 0.001999) ** 0.5]),
    ],
)
def test_steps_worked_by_hand(rule, steps):
    options = {"optimizer": rule, "max_steps": len(steps), "tol": None}
    assert_allclose(descend(lambda w: w**2, 1, 0.1, **options).path[1:], steps, atol=1e-7)
    beside_another = descend(lambda w: w[0] ** 2 + 7 * w[1] ** 2, [1, -3], 0.1, **options)
    assert_allclose(beside_another.path[1:, 0], steps, atol=1e-7)


def test_momentum_follows_its_closed_form():
    step = np.array([[1 + 0.9 - 0.05 * 2, -0.9], [1, 0]])  # (next w, w) from (w, last w)
    expected = [(np.linalg.matrix_power(step, k) @ (3, 3))[0] for k in range(41)]
    run = descend(problems.bowl, [3, 4], 0.05, optimizer=optimizers.momentum, max_steps=40)
    assert_allclose(run.path[:, 0], expected)


def test_flying_through_the_minimum_is_not_converging():
    run = descend(problems.bowl, [3, 4], 0.5, optimizer=optimizers.momentum, max_steps=1)
    assert run.cost == 4 and run.outcome == "unfinished"
    assert (
        descend(problems.bowl, [3, 4], 0.5, optimizer=optimizers.momentum, max_steps=500).outcome
        == "converged"
    )


@pytest.mark.parametrize("seed", range(100))
def test_momentum_is_judged_by_its_own_limit(quadratic, seed):
    rng = np.random.default_rng(seed)
    J, grad, start, minimum, L = quadratic(seed)
    beta = rng.choice([0.5, 0.9, 0.99])
    options = {"grad": grad, "optimizer": partial(optimizers.momentum, beta=beta)}
    limit = 2 * (1 + beta) / L
    safe = descend(
        J, start, limit * rng.uniform(0.01, 0.995), max_steps=int(10 ** rng.uniform(0, 2.8)), **options
    )
    assert safe.outcome in ("converged", "unfinished")
    assert safe.outcome != "converged" or norm(safe.w - minimum) < 2e-6 * norm(start - minimum)
    assert descend(J, start, limit * 1.04, **options).outcome == "diverged"


def test_return_in_place_of_yield_is_explained():
    with pytest.raises(TypeError, match="`return` ends a function"):
        descend(problems.bowl, [3, 4], 0.1, optimizer=lambda grad, w, alpha: w - alpha * grad(w))

    def once(grad, w, alpha):
        yield w - alpha * grad(w)

    with pytest.raises(ValueError, match="while True"):
        descend(problems.bowl, [3, 4], 0.1, optimizer=once)


def test_a_setting_out_of_range():
    with pytest.raises(ValueError, match="less than 1"):
        descend(problems.bowl, [3, 4], 0.1, optimizer=partial(optimizers.momentum, beta=1))


@pytest.fixture
def line():
    rng = np.random.default_rng(0)
    x = rng.normal(size=50)
    return gdkit.MeanSquaredError(x, 3 + 2 * x + rng.normal(size=50))


def test_each_epoch_uses_every_row_once_and_alpha_decays():
    seen = []
    rule = optimizers.minibatch(lambda w, rows: seen.append(rows) or 1, 0, 1, rows=10, size=4, decay=1)
    assert [next(rule) for _ in range(6)][-1] == pytest.approx(-sum(1 / k for k in range(1, 7)))
    first, second = np.concatenate(seen).reshape(2, 10).tolist()
    assert sorted(first) == sorted(second) == list(range(10)) and first != second


def test_minibatches_are_seeded_and_a_whole_batch_is_plain_descent(line):
    a, b, c = (
        descend(line, [0, 0], 0.1, optimizer=partial(optimizers.minibatch, rows=50, size=5, seed=s))
        for s in (1, 1, 2)
    )
    assert_array_equal(a.path, b.path)
    assert not np.allclose(a.path, c.path)
    whole = descend(line, [0, 0], 0.5, optimizer=partial(optimizers.minibatch, rows=50, size=50))
    assert_allclose(whole.path, descend(line, [0, 0], 0.5).path)


@pytest.mark.parametrize("seed", range(40))
def test_noise_is_taken_for_neither_success_nor_disaster(line, seed):
    rng = np.random.default_rng(seed)
    rule, steps = partial(optimizers.minibatch, rows=50, size=4, seed=seed), int(rng.integers(1, 200))
    for start in ([0, 0], line.minima[0]):
        assert descend(line, start, 0.2, optimizer=rule, max_steps=steps).outcome == "unfinished"
        run = descend(line, start, 0.2, grad=lambda w: line.grad(w, rng.choice(50, 4)), max_steps=steps)
        assert run.outcome == "unfinished"
    assert descend(line, [0, 0], 4, optimizer=rule).outcome == "diverged"


def test_line_search_worked_by_hand():
    # On w² from 1, the rates 3 and 1.5 climb. At 0.75 J falls by 0.75, and 0.1 × 0.75 × 2² is demanded.
    run = descend(lambda w: w**2, 1, 3, optimizer=optimizers.line_search, max_steps=2)
    assert_allclose(run.path, [1, -0.5, 0.25])


@pytest.mark.parametrize("J", [problems.rosenbrock, problems.himmelblau, problems.double_well], ids=repr)
def test_line_search_never_climbs_however_large_alpha_is(J):
    run = descend(J, J.start, 1e6, optimizer=optimizers.line_search)
    assert run.outcome in ("converged", "unfinished") and (np.diff(run.costs) <= 0).all()


def test_line_search_ends_on_a_gradient_that_points_the_wrong_way():
    run = descend(problems.bowl, [3, 4], 1, grad=lambda w: -w, optimizer=optimizers.line_search, max_steps=3)
    assert "disagree" in run.reason and run.cost == pytest.approx(29)


@pytest.mark.parametrize("seed", range(20))
def test_newton_takes_one_step_on_any_bowl(quadratic, seed):
    J, grad, start, minimum, _ = quadratic(seed, condition=1e4)
    run = descend(J, start, 1, grad=grad, optimizer=optimizers.newton, max_steps=1)
    assert norm(run.w - minimum) < 1e-6 * norm(start - minimum)


@pytest.mark.parametrize("J", [problems.rosenbrock, lambda w: problems.rosenbrock(w)])
def test_newton_takes_a_handful_on_rosenbrock(J):
    run = descend(J, [-1.2, 1], 1, optimizer=optimizers.newton)
    assert run.outcome == "converged" and run.steps <= 8
    assert_allclose(run.path[[1, -1]], [(-1.1752809, 1.3806742), (1, 1)], atol=1e-5)


def test_newton_climbs_to_a_top_and_takes_any_form_of_w():
    assert descend(problems.himmelblau, [0, 0], 1, optimizer=optimizers.newton).cost > 181
    assert descend(problems.parabola, 6, 1, optimizer=optimizers.newton).w == pytest.approx(2)
    assert_allclose(descend(problems.bowl, [[3], [4]], 1, optimizer=optimizers.newton).w, 0, atol=1e-9)
