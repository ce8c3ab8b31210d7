"""With no options, an explorer opens on a readable picture of a run that gets somewhere."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gdkit import descend, explore, optimizers, problems
from gdkit.advice.trials import Trials

T = np.linspace(0, 600, 40)
RACE = {"plain": optimizers.plain, "adam": optimizers.adam}


def decay(w):
    return np.mean((w[0] * np.exp(-w[1] * T) + w[2] - 850 * np.exp(-0.008 * T) - 20) ** 2)


def rosenbrock(w):
    return np.sum(100 * (w[1:] - w[:-1] ** 2) ** 2 + (1 - w[:-1]) ** 2)


def cost_panel(ui):
    ui._scene.frame(ui.key)
    return ui._scene.ground(ui.key).panels[-1]


def share_of_cost_axis(ui):
    panel = cost_panel(ui)
    heights = np.log10(ui.run.costs) if panel.log else ui.run.costs
    return np.ptp(heights) / panel.box.span[1]


def test_notches_suit_adam():
    ui = explore(lambda w: 1000 * w * w, 5, optimizer=optimizers.adam)
    notches = ui._scene.sliders[0].values
    assert abs(ui.run.w) < 0.1 and ui.run.costs[1:].max() < ui.run.costs[0]
    assert notches[0] <= 0.01 and notches[-1] > 10  # Adam's first step is α long


@pytest.mark.parametrize("J", [np.log, lambda w: -np.log(w), lambda w: np.exp(-w), lambda w: 3 * w])
def test_a_cost_with_no_bottom_opens_on_a_run_in_the_picture(J):
    ui = explore(J, 2)
    terrain = ui._scene.map
    assert terrain.box.holds(terrain.place(ui.run)).all()
    assert terrain.box.span[0] < 200 and abs(ui.run.w - 2) > 0.1 * terrain.box.span[0]


def test_a_start_at_the_minimum_gets_notches_that_suit_a_dragged_start():
    ui = explore(lambda w: w**4, 0)
    ui.start = 0.9
    assert ui.run.cost < 0.01


def test_a_well_beside_a_wall_is_visible():
    box = explore(lambda r: 4 * (r**-12 - r**-6), 2)._scene.map.box
    assert box.holds(np.array([2 ** (1 / 6), -1])) and box.span[1] < 3


@pytest.mark.parametrize("start", [np.zeros(5), [-1.2, 1, -1.2, 1, 1]])
def test_the_cost_axis_fits_the_run(start):
    assert share_of_cost_axis(explore(rosenbrock, start)) > 0.25


@pytest.mark.parametrize("scale", [None, [800, 0.01, 100]])
def test_a_badly_scaled_fit_shows_its_low_point_and_the_run_asked_for(scale):
    ui = explore(decay, [800, 0.01, 10], scale=scale)
    box = ui._scene.map.box
    assert box.holds(np.array([[800, 0.01], [850, 0.008]])).all() and (box.span < [500, 0.02]).all()
    assert_allclose(ui.run.path, descend(decay, [800, 0.01, 10], ui.alpha, scale=scale).path)


def test_each_racer_gets_its_own_alpha():
    ui = explore(rosenbrock, [-1.2, 1], optimizer=RACE)
    plain, adam = ui.runs.values()
    assert adam.alpha > 30 * plain.alpha and adam.cost < plain.cost < 5
    assert ui._scene.frame(ui.key)["rows"][1]["name"] == f"adam, α = {adam.alpha:g}"


def test_the_slider_multiplies_the_alphas_given():
    ui = explore(problems.bowl, [3, 4], optimizer=RACE, alpha={"plain": 0.1, "adam": 0.5})
    assert ui.alpha == 0.1
    ui.alpha = 0.3
    assert [run.alpha for run in ui.runs.values()] == [0.3, 1.5]


@pytest.mark.parametrize("options", [{"alpha": 0.2}, {"alphas": [0.2]}])
def test_racers_share_a_plain_alpha(options):
    ui = explore(problems.bowl, [3, 4], optimizer=RACE, **options)
    assert [run.alpha for run in ui.runs.values()] == [0.2, 0.2]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"alpha": {"Adam": 1}}, "'plain', 'adam'"),
        ({"alpha": {"adam": -1}}, "positive"),
        ({"alpha": {"adam": 1}, "alphas": [1]}, "not both"),
        ({"scale": [1, 2, 3]}, "scale"),
    ],
)
def test_bad_alphas_and_scales(options, words):
    with pytest.raises(ValueError, match=words):
        explore(problems.bowl, [3, 4], optimizer=RACE, **options)


def test_a_rule_that_is_handed_the_cost_has_settings():
    def careful(J, grad, w, alpha, share=0.5):
        while True:
            w = min(w, w - share * alpha * grad(w), key=J)
            yield w

    ui = explore(problems.bowl, [3, 4], [0.1], optimizer=careful, settings={"share": [0.25]})
    assert_allclose(ui.run.path[1], [2.85, 3.8])
    with pytest.raises(ValueError, match="'alpha'"):
        explore(problems.bowl, [3, 4], optimizer=careful, settings={"alpha": [1]})


def test_frames_make_no_trials(monkeypatch):
    scene = explore(problems.bowl, [3, 4], [0.001, 0.5, 2])._scene
    monkeypatch.delattr(Trials, "attempt")
    rows = [scene.frame(key)["rows"][0] for key in scene.keys]
    assert [row["outcome"] for row in rows] == ["unfinished", "converged", "diverged"]


@pytest.mark.parametrize("seed", range(3))
def test_a_noisy_cost_gets_a_view_of_some_ground(seed):
    rng = np.random.default_rng(seed)
    box = explore(lambda w: w * w + 1e-3 * rng.normal(), 3, max_steps=20)._scene.map.box
    assert -100 < box.left < 0 and 3 < box.right < 100


@pytest.mark.parametrize(("x", "truth"), [((280, 360), (2e3, 340)), ((0, 200), (3e-4, 1.4e-5))])
def test_very_unequal_parameters_both_shape_the_contours(x, truth):
    x = np.linspace(*x, 15)
    y = truth[0] + truth[1] * x
    box = explore(lambda w: np.mean((w[0] + w[1] * x - y) ** 2), [0, 0])._scene.map.box
    across, up = box.span**2 * [1, np.mean(x**2)]  # how much J curves over each side of the picture
    assert 1 / 30 < across / up < 30
    assert box.holds(np.array([(0, 0), truth])).all()
