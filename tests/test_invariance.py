"""What must not matter doesn't: units, an added constant, the parameters' order, float32, w as a column."""

import re
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdkit import Run, descend, numerical_gradient, optimizers

SEEDS = range(4)


class Problem(NamedTuple):
    """Written with plain arithmetic, so that it works in float32 too."""

    J: object
    grad: object
    start: np.ndarray
    alpha: float
    minimum: object = None


def bowl(rng):
    a, b, c = rng.uniform(1, 2), rng.uniform(1, 2), rng.uniform(0.3, 0.8)
    p, q = rng.uniform(1, 3, 2).tolist()
    return Problem(
        lambda w: a * (w[0] - p) ** 2 + b * (w[1] - q) ** 2 + c * (w[0] - p) * (w[1] - q) + 1,
        lambda w: [2 * a * (w[0] - p) + c * (w[1] - q), 2 * b * (w[1] - q) + c * (w[0] - p)],
        rng.uniform(-3, -1, 2),
        0.2,
        [p, q],
    )


def line(rng):
    x = rng.normal(0.4, 1, 30).astype(np.float32)
    y = (rng.uniform(1, 3) + rng.uniform(1, 3) * x + rng.normal(0, 0.3, 30)).astype(np.float32)
    return Problem(
        lambda w: np.sum((w[0] + w[1] * x - y) ** 2) / 60,
        lambda w: [np.mean(w[0] + w[1] * x - y), np.mean((w[0] + w[1] * x - y) * x)],
        np.zeros(2),
        0.5,
        np.polyfit(x.astype(float), y.astype(float), 1)[::-1],
    )


def smooth_v(rng):
    """Far from its minimum it is straight, so a nudge that is too wide or too fine gives another slope."""
    p, q = rng.uniform(0.5, 2, 2).tolist()
    return Problem(
        lambda w: (1 + (w[0] - p) ** 2 + 2 * (w[1] - q) ** 2) ** 0.5,
        lambda w: np.array([w[0] - p, 2 * (w[1] - q)]) / (1 + (w[0] - p) ** 2 + 2 * (w[1] - q) ** 2) ** 0.5,
        rng.uniform(-2, -1, 2),
        0.5,
        [p, q],
    )


def saddle(rng):
    p = rng.uniform(1, 2)
    return Problem(
        lambda w: (w[0] - p) ** 2 - w[1] ** 2 + 1,
        lambda w: [2 * (w[0] - p), -2 * w[1]],
        np.array([rng.uniform(3, 4), 0]),
        0.3,
    )


def ring(rng):
    angle = rng.uniform(0, 2 * np.pi)
    return Problem(
        lambda w: (w[0] ** 2 + w[1] ** 2 - 1) ** 2,
        lambda w: 4 * (w[0] ** 2 + w[1] ** 2 - 1) * np.array([w[0], w[1]]),
        rng.choice([0.5, 1.3]) * np.array([np.cos(angle), np.sin(angle)]),
        0.05,
    )


def hyperbola(rng):
    return Problem(
        lambda w: (w[0] * w[1] - 2) ** 2,
        lambda w: 2 * (w[0] * w[1] - 2) * np.array([w[1], w[0]]),
        rng.uniform(0.6, 2.2, 2),
        0.05,
    )


class Writing(NamedTuple):
    """Another way to write the same problem."""

    cost_unit: float = 1
    units: tuple = (1, 1)
    constant: float = 0
    order: int = 1
    dtype: type = np.float64
    finish: object = lambda J: J
    shape: tuple = (2,)

    def inner(self, w):
        assert np.shape(w) == self.shape
        return (np.ravel(w)[:: self.order] / self.units).astype(self.dtype)

    def outer(self, u):
        return np.multiply(u, self.units)[:: self.order].reshape(self.shape)

    def J(self, problem):
        return lambda w: self.cost_unit * self.finish(problem.J(self.inner(w)) + self.constant)

    def grad(self, problem):
        return lambda w: self.cost_unit * self.outer(problem.grad(self.inner(w)) / np.square(self.units))

    def rule(self, grad, w, alpha):
        """Plain descent on the first problem, in these units."""
        while True:
            w = w - alpha / self.cost_unit * self.outer(self.units) * grad(w)
            yield w


WRITINGS = {
    "as it is": Writing(),
    **{f"J × {unit:g}": Writing(cost_unit=unit) for unit in (1e-9, 1e-3, 1e4, 1e9)},
    **{f"w × {unit:g}": Writing(units=(unit, unit)) for unit in (1e-9, 1e-4, 1e5, 1e9)},
    **{f"w × {units}": Writing(units=units) for units in [(1e-9, 1e9), (1e9, 1), (1, 1e-9), (1e3, 1e-3)]},
    **{f"J + {constant:g}": Writing(constant=constant) for constant in (-1, 1e2, -1e4)},
    "everything at once": Writing(1e7, (1e-8, 1e6), 30, -1, shape=(2, 1)),
    "the other order": Writing(order=-1),
    "a column": Writing(shape=(2, 1)),
    "float32": Writing(dtype=np.float32),
    "float32, finished in float64": Writing(dtype=np.float32, finish=lambda J: J.item() * 7 / 7.000000001),
    "float32 in other units": Writing(1e-6, (1e6, 1e-6), dtype=np.float32, finish=float),
}
each_writing = pytest.mark.parametrize("writing", WRITINGS.values(), ids=WRITINGS)


def run_of(problem, writing, has_formula, alpha=None, **options):
    grad = writing.grad(problem) if has_formula else None
    start = writing.outer(problem.start)
    return descend(
        writing.J(problem), start, alpha or problem.alpha, grad=grad, optimizer=writing.rule, **options
    )


@each_writing
@pytest.mark.parametrize("has_formula", [False, True])
@pytest.mark.parametrize("make", [bowl, line, smooth_v])
def test_a_minimum_is_found(make, has_formula, writing):
    for seed in SEEDS:
        problem = make(np.random.default_rng(seed))
        run = run_of(problem, writing, has_formula)
        assert run.outcome == "converged" and "disagree" not in run.reason, (seed, run)
        assert_allclose(
            writing.inner(run.w), problem.minimum, rtol=2e-3 if writing.dtype is np.float32 else 1e-4
        )
        assert writing.J(problem)(run.w) == run.cost


@each_writing
@pytest.mark.parametrize("has_formula", [False, True])
@pytest.mark.parametrize(
    ("make", "options", "outcome", "words"),
    [
        (bowl, {"alpha": 0.003}, "unfinished", "It ended at"),
        (bowl, {"alpha": 1.2, "max_steps": 12}, "diverged", "α is too large"),
        (saddle, {}, "stuck", "saddle point"),
        (ring, {}, "stuck", "may be equally good"),
        (hyperbola, {}, "stuck", "may be equally good"),
    ],
)
def test_other_outcomes_and_their_reasons(make, options, outcome, words, has_formula, writing):
    for seed in SEEDS:
        run = run_of(make(np.random.default_rng(seed)), writing, has_formula, **options)
        assert run.outcome == outcome and words in run.reason and "disagree" not in run.reason, (seed, run)


@each_writing
@pytest.mark.parametrize("make", [bowl, line, smooth_v])
def test_differences_give_the_gradient(make, writing):
    for seed in SEEDS:
        problem = make(np.random.default_rng(seed))
        w = writing.outer(problem.start)
        rtol = 3e-3 if writing.dtype is np.float32 else 1e-4
        assert_allclose(numerical_gradient(writing.J(problem), w), writing.grad(problem)(w), rtol=rtol)


@each_writing
@pytest.mark.parametrize("wrong", [0, 1])
def test_a_wrong_formula_is_noticed(wrong, writing):
    for seed in SEEDS:
        problem = bowl(np.random.default_rng(seed))
        slipped = problem._replace(grad=lambda w, p=problem: np.multiply(p.grad(w), np.eye(2)[wrong] + 1))
        assert "disagree" in run_of(slipped, writing, True, alpha=0.1).reason


def loop(problem, writing, rule, steps):
    """A loop's points, in the precision that its J has."""
    grad, start = writing.grad(problem), writing.outer(problem.start).astype(writing.dtype)
    points = rule(lambda w: grad(w).astype(writing.dtype), start, problem.alpha)
    return [start, *(w.astype(writing.dtype) for w in islice(points, steps))]


def on_slopes(change):
    return lambda writing, grad, w, alpha: writing.rule(lambda at: change(grad(at)), w, alpha)


def stale(writing, grad, w, alpha):
    return writing.rule(lambda _: grad(w), w, alpha)


def in_turn(writing, grad, w, alpha):
    while True:
        for i in np.arange(2)[:: writing.order]:
            w = w.copy()
            w[i] = next(writing.rule(grad, w, alpha))[i]
        yield w


def halved(g):
    return g * np.reshape([0.5, 1], g.shape)


@each_writing
@pytest.mark.parametrize("has_formula", [False, True])
@pytest.mark.parametrize("make", [bowl, line, smooth_v, ring])
def test_a_sound_loop_matches(make, has_formula, writing):
    for seed, steps in zip(SEEDS, [3, 10, 40, 150], strict=True):
        problem = make(np.random.default_rng(seed))
        options = {"optimizer": writing.rule, "grad": writing.grad(problem) if has_formula else None}
        path = loop(problem, writing, writing.rule, steps)
        for alpha in (None, problem.alpha):
            run = Run.from_path(writing.J(problem), path, alpha=alpha, **options)
            assert "Every step matches" in run.reason, (seed, run)
            assert run.alpha == pytest.approx(problem.alpha, rel=2e-3)


@each_writing
@pytest.mark.parametrize("make", [bowl, line])
@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (on_slopes(np.negative), "opposite way"),
        (stale, "first gradient"),
        (in_turn, "in turn"),
        (on_slopes(halved), "off by a factor of 2[.]"),
    ],
)
def test_a_wrong_loop_is_read_rightly(wrong, words, make, writing):
    for seed in SEEDS:
        problem = make(np.random.default_rng(seed))
        path = loop(problem, writing, partial(wrong, writing), 6)
        run = Run.from_path(writing.J(problem), path, optimizer=writing.rule)
        assert "differs" in run.reason and re.search(words, run.reason) and run.alpha is None, (seed, run)


@pytest.mark.parametrize("rule", [optimizers.plain, optimizers.momentum, optimizers.adam])
@pytest.mark.parametrize("seed", range(24))
def test_however_coarse_J_is_no_sound_loop_is_accused_and_no_wrong_one_passes(seed, rule):
    rng = np.random.default_rng(seed)
    problem = [bowl, line, smooth_v][seed % 3](rng)._replace(alpha=0.1)
    noise = 10 ** rng.uniform(-12, -1)
    for writing in [
        Writing(constant=10 ** rng.uniform(6, 20)),
        Writing(constant=10 ** rng.uniform(0, 9), dtype=np.float32),
        Writing(finish=partial(round, ndigits=int(rng.integers(0, 12)))),
        Writing(finish=lambda J: J + noise * rng.normal()),
    ]:
        check = partial(Run.from_path, writing.J(problem), optimizer=rule, alpha=[None, 0.1][seed % 2])
        sound = check(loop(problem, writing, rule, 15)).reason
        assert "Every step matches" in sound or "too coarse to tell" in sound, sound
        wrong = check(
            loop(problem, writing, lambda grad, *rest: rule(lambda w: grad(w) + 2, *rest), 15)
        ).reason
        assert "matches" not in wrong or rule is optimizers.adam, wrong
        assert not re.search("The (whole )?path is what", wrong), wrong
