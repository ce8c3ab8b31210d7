"""Pictures show the run, on costs that no lesson uses. test_experimenting.py covers the lessons."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import descend, explore, optimizers, plot, problems
from tests.explorer.seen import assert_the_runs_can_be_seen, ticks_of
from tests.explorer.test_map_holds_the_minimum import COSTS

SOME = ["log cosh", "two corners", "quartic", "banana", "wall", "dip"]
X = np.linspace(-1, 1, 40)


@pytest.mark.parametrize("log", [None, False])
@pytest.mark.parametrize(("size", "added"), [(1, 0), (1e-9, 0), (1e9, 0), (1, -1e3), (1, 1e5)])
@pytest.mark.parametrize("name", SOME)
def test_at_every_notch_in_any_units(name, size, added, log):
    n, J = COSTS[name]
    alphas = np.logspace(-4, 1.5, 8) / size
    start = np.array([-2.0, 1.5][:n]).squeeze()
    scene = explore(
        lambda w: size * J(w) + added, start, alphas, max_steps=30, log=log, panels=["cost"]
    )._scene
    for key in scene.keys:
        assert_the_runs_can_be_seen(scene, key)


@pytest.mark.parametrize("log", [True, False])
@pytest.mark.parametrize("start", [[3, 4], [0, 0], [1e-3, 0], [-6, 5]])
def test_in_a_race_and_after_the_start_has_moved(start, log):
    rules = [optimizers.plain, optimizers.adam, optimizers.newton]
    ui = explore(problems.bowl, [3, 4], [0.001, 0.5, 1, 1.1, 50], optimizer=rules, log=log, max_steps=40)
    ui.start = start
    for key in ui._scene.keys:
        if any(start) or not log:  # with nothing but 0 to show, a log axis has nothing to read
            assert_the_runs_can_be_seen(ui._scene, key)
        assert "error" not in [row["outcome"] for row in ui._scene.frame(key)["rows"]]


@pytest.mark.parametrize("log", [True, False])
def test_the_axes_hold_still_while_the_runs_fit(log):
    scene = explore(problems.bowl, [3, 4], [0.05, 0.1, 0.15, 0.2, 0.8, 0.9, 1], log=log)._scene
    assert len({tuple(scene.frame(key)["axes"]) for key in scene.keys}) == 1


@pytest.mark.parametrize("level", [-7e40, -3, 0, 2e-30])
def test_a_level_cost_has_an_axis_to_read(level):
    scene = explore(lambda w: level + 0 * w, 1, [0.1], log=False, panels=["cost"])._scene
    assert_the_runs_can_be_seen(scene, "0")


def test_rounding_is_not_blown_up_into_a_trend():
    scene = explore(lambda w: 0.7 * (w - 0.1) ** 2 + 3, 2.3, [1 / 0.7], log=False)._scene
    values = [value for _, value in ticks_of(scene.frame("0")["axes"][1], 1)]
    assert np.ptp(values) > 3


def test_a_still_plot_draws_each_cost_where_it_is_and_names_zero():
    def J(w):
        return w * w

    run = gdkit.Run.from_path(J, np.sqrt([24, 2e-11, 5e-20, 0]))
    ax = plot.cost(run)
    ax.figure.canvas.draw()
    assert_allclose(ax.lines[0].get_ydata(), [24, 2e-11, 5e-20, 0])
    heights = (ax.transData + ax.transAxes.inverted()).transform(ax.lines[0].get_xydata())[:, 1]
    assert (np.diff([1, *heights, 0]) < -0.01).all()
    assert (ax.get_yticks()[0], ax.get_yticklabels()[0].get_text()) == (0, "0")


@pytest.mark.parametrize("log", [None, True, False])
@pytest.mark.parametrize("alpha", [1e-6, 0.1, 0.5, 1.1, 2, 1e7])
def test_a_still_plot_shows_the_first_steps_and_is_well_filled(alpha, log):
    ax = plot.cost(descend(problems.bowl, [3, 4], alpha, max_steps=900), log=log)
    ax.figure.canvas.draw()
    points = (ax.transData + ax.transAxes.inverted()).transform(ax.lines[0].get_xydata())
    assert (abs(points[:3] - 0.5) <= 0.5).all() and (np.ptp(points.clip(0, 1), axis=0) > 0.25).all()


def fitted(**options):
    J = gdkit.MeanSquaredError(X[::5], X[::5] ** 2, held_out=(X, X**2 + X), **options)
    return J, [1.0, 2.0]


@pytest.mark.parametrize(("penalty", "label"), [(0, "cost J"), (1, "cost, no penalty")])
def test_the_axis_is_named_for_what_is_drawn(penalty, label):
    ui = explore(*fitted(penalty=penalty), [0.1], log=False)
    assert ui._scene.ground("0").panels[-1].y_label == plot.cost(ui.run, log=False).get_ylabel() == label


def test_the_verdict_repeats_nothing_and_keeps_the_best_step_for_advice():
    def verdict(*problem, **options):
        (row,) = explore(*problem, [0.1], **options)._scene.frame("0")["rows"]
        return f"{row['outcome']} {row['text']}"

    assert verdict(problems.bowl, [3, 4]) == "converged in 62 steps."
    assert verdict(*fitted(), max_steps=20, advice=False) == "unfinished after 20 steps."
    assert "lowest at step" in verdict(*fitted(), max_steps=20)
    assert "lower tol" in verdict(problems.bowl, [3e4, 4e4])


@pytest.mark.parametrize("levels", [range(0, 100, 10), [30, 10, 20, 20.0]])
def test_contours_at_the_levels_asked_for(levels):
    view = (-4, 4, -4, 4)
    (lines,) = [
        c for c in plot.landscape(problems.bowl, view=view, levels=levels).collections if not c.filled
    ]
    assert list(lines.levels) == [10, 20, 30]
    assert explore(problems.bowl, [3, 4], [0.1], view=view, levels=levels)._scene.map.levels[:3] == [
        10,
        20,
        30,
    ]


def test_levels_are_heights_and_not_a_count():
    with pytest.raises(ValueError, match="values of J"):
        plot.landscape(problems.bowl, levels=10)
