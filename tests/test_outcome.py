from functools import partial

import numpy as np
import pytest
from numpy.linalg import norm

import gdkit
from gdkit import descend, optimizers, problems


@pytest.mark.parametrize("seed", range(60))
def test_the_limit_two_over_L_decides(quadratic, seed):
    J, grad, start, minimum, L = quadratic(seed)
    grad = grad if seed % 3 else None
    below, at, above = (descend(J, start, f * 2 / L, grad=grad, max_steps=600) for f in (0.9, 1, 1.04))
    assert (below.outcome, at.outcome, above.outcome) == ("converged", "oscillating", "diverged")
    assert norm(below.w - minimum) < 2e-6 * norm(start - minimum)


@pytest.mark.parametrize("seed", range(150))
def test_no_verdict_is_false_however_the_run_is_cut_short(quadratic, seed):
    rng = np.random.default_rng(seed)
    J, grad, start, minimum, L = quadratic(seed, condition=10 ** rng.uniform(0, 12))
    run = descend(J, start, rng.uniform(0.01, 1.99) / L, grad=grad, max_steps=int(10 ** rng.uniform(0, 2.5)))
    assert run.outcome not in ("diverged", "oscillating")
    assert run.outcome != "converged" or norm(run.w - minimum) < 2e-6 * norm(start - minimum)


@pytest.mark.parametrize("seed", range(20))
def test_a_start_at_the_minimum(quadratic, seed):
    J, grad, _, minimum, L = quadratic(seed)
    assert descend(J, minimum * (1 + 2e-16), 0.5 / L, grad=grad if seed % 2 else None).outcome == "converged"


@pytest.mark.parametrize(
    ("J", "start", "alpha", "outcome"),
    [
        (lambda w: 1e-12 * problems.bowl(w), [3, 4], 0.1, "unfinished"),
        (problems.bowl, [0, 0], 0.1, "converged"),
        (lambda w: problems.bowl(w), [3e-6, 4e-6], 0.1, "converged"),
        (problems.saddle, [2, 0], 0.1, "stuck"),
        (problems.saddle, [2, 0.1], 0.1, "diverged"),
        (lambda w: -(w**2), 0, 0.1, "stuck"),
        (lambda w: w**3, 1, 1 / 3, "stuck"),
        (lambda w: 1 - np.exp(-(w**2)), 0.5, 20, "stuck"),
        (lambda w: 7.0, 1, 0.1, "stuck"),
        (lambda w: max(w[0], 0) ** 2 + w[1] ** 2, [1, 1], 0.1, "stuck"),
        (lambda w: np.exp(-w), 0, 1, "unfinished"),
        (abs, 1, 0.3, "oscillating"),
        (lambda w: 1e6 + (w - 1) ** 2, 3, 0.1, "converged"),
        (lambda w: 1e12 + (w - 1) ** 2, 3, 0.1, "stuck"),
        (lambda w: 1e20 + (w - 1) ** 2, 3, 0.1, "stuck"),
    ],
)
def test_awkward_ground(J, start, alpha, outcome):
    assert descend(J, start, alpha).outcome == outcome


def test_calendar_years_stall():
    data = gdkit.dataset("co2")
    run = descend(gdkit.MeanSquaredError(data.year, data.co2_ppm), [0, 0], 4e-7, max_steps=2000)
    assert run.outcome == "unfinished"


def test_the_zero_of_a_wrong_gradient_is_not_a_minimum():
    run = descend(lambda w: (w - 2) ** 2, 5, 0.1, grad=lambda w: 2 * w)
    assert run.outcome == "stuck" and "disagree" in run.reason


@pytest.mark.parametrize(("flattest", "outcome"), [(1, "converged"), (1e-9, "unfinished"), (-1e-2, "stuck")])
def test_hundreds_of_parameters_are_judged_rightly_and_cheaply(flattest, outcome):
    curvatures, calls = np.append(np.linspace(1, 2, 499), flattest), []
    start = np.append(np.ones(499), flattest > 0)

    def grad(w):
        calls.append(1)
        return curvatures * w

    run = descend(lambda w: curvatures @ w**2 / 2, start, 0.6, grad=grad, max_steps=50)
    assert run.outcome == outcome and len(calls) < 500  # fewer than one whole table of second derivatives


@pytest.mark.parametrize("seed", range(30))
def test_an_inflection_is_never_a_minimum(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(1, 5))
    turn = np.linalg.qr(rng.normal(size=(n, n)))[0] if seed % 2 else np.eye(n)
    centre, floor, power = rng.normal(size=n) * (seed % 3), rng.choice([0, 5]), rng.choice([3, 5])

    def J(w):
        u = turn @ (w - centre)
        return floor + u[0] ** power + u[1:] @ u[1:]

    def grad(w):
        u = turn @ (w - centre)
        return turn.T @ np.append(power * u[0] ** (power - 1), 2 * u[1:])

    start = centre + turn.T @ rng.uniform(0.5, 2, n)
    for given in (None, grad):
        run = descend(J, start, rng.choice([0.5, 1]), grad=given, optimizer=optimizers.newton)
        assert run.outcome != "converged"


@pytest.mark.parametrize("power", [4, 6, 10])
def test_a_flat_bottom_is_still_a_minimum(power):
    assert (
        descend(lambda w: w**power, 1, 1, optimizer=optimizers.newton, max_steps=200).outcome == "converged"
    )


@pytest.mark.parametrize("start", [1e3, 1e5, 1e7, -1e7, 1e9])
@pytest.mark.parametrize("alpha", [0.5, 1, 2, 3])
def test_never_converged_where_J_curves_downward(start, alpha):
    run = descend(problems.double_well, start, alpha, optimizer=optimizers.newton)
    assert run.outcome != "converged" or 12 * run.w**2 - 4 > 0


def test_a_loose_tol_does_not_mistake_the_next_valley_for_an_inflection():
    assert descend(problems.double_well, 3, 0.01, tol=1e-2, max_steps=500).outcome == "converged"


def test_newtons_method_on_a_slope_that_fades_to_nothing_has_an_outcome():
    run = descend(lambda w: np.exp(-w), 0, 1, optimizer=optimizers.newton, max_steps=1000)
    assert run.outcome in ("stuck", "unfinished") and run.w > 700


def ring(w):
    return (w @ w - 1) ** 2


@pytest.mark.parametrize("tol", [1e-3, 1e-6, None])
@pytest.mark.parametrize(
    ("J", "start"),
    [
        *[(ring, start) for start in ([1, 0.5], [0.3, 0.5], [1.5, 0], [0.5, 0], [1.5, 1e-3], [0.6, 0.8])],
        *[(ring, start) for start in ([1, 0.5, -0.3], [0.2, 0.1, 0.4])],
        *[(lambda w: (w[0] * w[1] - 2) ** 2, start) for start in ([3, 1], [1, 3.3], [-1, -1])],
        (lambda w: 3 * (w[0] + w[1] - 2) ** 2 + 5, [3, 1]),
        (lambda w: 3 * (w[1] - np.sin(w[0])) ** 2, [0.5, 2]),
        (lambda w: 3 * (w[0] - 1) ** 2, [3, 1]),
        (lambda w: ring(w[:2]) + 3 * (w[2] - 1) ** 2, [1, 0.5, 3]),
    ],
)
def test_a_valley_of_equally_good_points_has_one_outcome(J, start, tol, capsys):
    run = descend(J, start, 0.04, tol=tol, max_steps=200)
    assert run.outcome == "stuck" and run.reason.endswith("may be equally good.")
    assert run.retry() is None and "equally good" in capsys.readouterr().out


@pytest.mark.parametrize("near_zero", [0, 1e-30, 1e-15, 1e-7])
@pytest.mark.parametrize("grad", [None, lambda w: 2 * (w - [1, 0])])
def test_a_parameter_that_stays_near_zero_makes_no_valley(grad, near_zero):
    assert (
        descend(lambda w: (w[0] - 1) ** 2 + w[1] ** 2 + 1, [3, near_zero], 0.3, grad=grad).outcome
        == "converged"
    )


@pytest.mark.parametrize("tilt", [1e-1, 1e-3, 1e-5])
def test_a_valley_whose_floor_slopes_has_a_minimum(tilt):
    run = descend(lambda w: ring(w) - tilt * w[0], [1.01, 1e-3 * tilt], 1, optimizer=optimizers.newton)
    assert run.outcome == "converged"


@pytest.mark.parametrize("penalty", [0, 0.01])
@pytest.mark.parametrize("seed", range(40))
def test_a_bowl_in_float32_is_never_a_saddle(seed, penalty):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(30), rng.normal(size=30)]).astype(np.float32)
    y = (X @ rng.normal(size=2) * 3 + rng.normal(size=30)).astype(np.float32)

    def J(w):
        return np.sum((X @ w.astype(np.float32) - y) ** 2).item() / 30 + penalty * w @ w

    run = descend(J, [0, 0], 0.3)
    assert run.outcome == "converged"
    assert run.w == pytest.approx(np.linalg.solve(X.T @ X / 30 + penalty * np.eye(2), X.T @ y / 30), abs=1e-3)


@pytest.mark.parametrize("seed", range(40))
def test_no_curvature_is_named_that_is_within_Js_rounding(seed):
    rng = np.random.default_rng(seed)
    centre, digits, constant = rng.normal(size=2), int(rng.integers(1, 12)), 10 ** rng.uniform(8, 18)
    for spoil in partial(round, ndigits=digits), lambda J: (J + constant) - constant, np.float16:
        run = descend(lambda w, spoil=spoil: spoil(np.sum((w - centre) ** 2) + 1), [3, 4], 0.3)
        assert "downward" not in run.reason


def test_a_run_is_not_stuck_while_a_gentle_slope_is_left():
    """The steep parameter has arrived, and makes the whole gradient look small. The other is on a hump."""
    run = descend(lambda w: 1e8 * w[0] ** 2 + np.cos(w[1]), [1, 1], 4e-9)
    assert run.outcome == "unfinished"


@pytest.mark.parametrize("tol", [1e-2, 1e-3])
def test_a_flat_bottom_may_be_a_little_lower_than_its_curvature_says(tol):
    assert descend(lambda w: w**10, 1, 1, optimizer=optimizers.newton, tol=tol).outcome == "converged"


def test_the_distance_counts_the_directions_that_were_not_measured():
    curvatures = np.linspace(1, 1.1, 500)
    run = descend(lambda w: curvatures @ w**2 / 2, np.ones(500), 0.2, grad=lambda w: curvatures * w)
    assert run.distance == pytest.approx(norm(run.w), rel=0.1)


def test_a_run_that_was_thrown_high_and_is_coming_down_has_not_diverged():
    path = [1, 2, *(1e8 * 0.9 ** np.arange(10))]
    assert gdkit.Run.from_path(lambda w: w * w, path).outcome == "unfinished"


@pytest.mark.parametrize("unit", [1e-9, 1, 1e9])
@pytest.mark.parametrize(("constant", "outcome"), [(1e6, "converged"), (1e12, "stuck")])
def test_what_rounding_hides_does_not_depend_on_units(constant, outcome, unit):
    assert descend(lambda w: constant + (w / unit - 1) ** 2, 3 * unit, 0.1 * unit**2).outcome == outcome


def test_a_right_gradient_finds_the_minimum_of_a_rounded_cost():
    run = descend(lambda w: ((w - 1) ** 2 + 1e10) - 1e10, 3, 0.1, grad=lambda w: 2 * (w - 1))
    assert run.outcome == "converged"


@pytest.mark.parametrize("start", [[2, 0.1], [2, 0], [0.01, 3]])
@pytest.mark.parametrize("units", [1e-9, 1e9])
def test_units_do_not_matter(start, units):
    scaled = descend(problems.saddle, np.multiply(start, units), 0.1)
    assert scaled.outcome == descend(problems.saddle, start, 0.1).outcome


@pytest.mark.parametrize(
    "spoil",
    [
        *[partial(round, ndigits=digits) for digits in (1, 3, 6, 9)],
        lambda J: J + 1e-4 * np.sin(1e9 * J),
        lambda J, rng=np.random.default_rng(0): J + 1e-3 * rng.normal(),  # noqa: B008
    ],
)
def test_a_noisy_or_rounded_cost_does_not_converge(spoil):
    assert descend(lambda w: spoil((w - 1) ** 2 + 1), 5, 0.1).outcome != "converged"


def test_a_saddle_with_no_curvature():
    assert descend(lambda w: w[0] ** 2 - w[1] ** 4, [1, 0], 0.3).outcome == "stuck"
