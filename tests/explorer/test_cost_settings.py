"""A slider for a setting of the cost, and races in which a racer fails."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import explore, optimizers, problems
from gdkit.explorer import page


def ravine(w, narrowness=20):
    return (w[0] ** 2 + narrowness * w[1] ** 2) / 2


def ravine_grad(w, narrowness=20):
    return np.array([w[0], narrowness * w[1]])


def narrowing(**options):
    return explore(ravine, [-4, 2], [0.01, 0.04], alpha=0.04, settings={"narrowness": [1, 5, 20]}, **options)


def ticks(svg):
    return re.findall(r'<text class="[xy]-tick".*?</text>', svg)


@pytest.mark.parametrize("grad", [None, ravine_grad])
def test_the_run_follows_the_setting(grad):
    ui = narrowing(grad=grad, max_steps=10)
    assert ui.key == "1,2"
    for notch, narrowness in enumerate([1, 5, 20]):
        ui.key = f"1,{notch}"
        shrink = 1 - 0.04 * np.array([1, narrowness])
        assert_allclose(ui.run.path, [-4, 2] * shrink ** np.arange(11)[:, None], atol=1e-7)


def test_the_ground_changes_in_a_steady_view_and_is_shared_by_every_alpha():
    scene = narrowing()._scene
    names = [scene.frame(f"0,{notch}")["ground"] for notch in range(3)]
    assert names == [scene.frame(f"1,{notch}")["ground"] for notch in range(3)]
    grounds = [scene.frame(name)["panels"] for name in names]
    assert len({panels[0] for panels in grounds}) == 3
    assert all(ticks(panels[0]) == ticks(grounds[0][0]) != [] for panels in grounds)
    terrain, _ = scene.ground("0,1")
    assert_allclose(terrain.z, ravine(np.meshgrid(terrain.x, terrain.y), 5))


def test_a_curve_keeps_every_setting_in_view():
    def lifted(w, height):
        return (w - height) ** 2 + height

    scene = explore(lifted, 1.0, [0.1], settings={"height": [-5, 0, 9]})._scene
    for notch, height in enumerate([-5, 0, 9]):
        terrain, panels = scene.ground(f"0,{notch}")
        scene.frame(f"0,{notch}")
        assert terrain.box == scene.map.box
        assert terrain.box.holds(np.array([height, height]))
        assert panels[-1].box.bottom < height < panels[-1].box.top


def test_a_penalty_reaches_the_cost_and_its_gradient():
    x = np.linspace(-1, 1, 9)
    J = gdkit.MeanSquaredError(x, 1 + 2 * x)
    ui = explore(J, [0, 0], [0.3], max_steps=500, settings={"penalty": [0, 1]})
    assert_allclose(ui.run.w, [1, 2], atol=1e-4)
    ui.key = "0,1"
    assert ui.run.w[1] < 1.5
    assert_allclose(gdkit.numerical_gradient(lambda w: J(w, penalty=1), ui.run.w), 0, atol=1e-4)
    assert len(ui._scene.ground("0,1")[1]) == 3


def test_the_still_picture_follows_the_setting():
    scene = narrowing()._scene
    assert "narrowness = 5" in scene.draw_still("1,1")
    assert any(np.isclose(line.get_ydata()[0], ravine([-4, 2], 5)) for line in plt.gcf().axes[-1].lines)


def test_a_setting_needs_no_steps():
    scene = explore(ravine, [-4, 2], max_steps=0, settings={"narrowness": [1, 20]})._scene
    assert "J = 10" in scene.frame("0,0")["rows"][0]["readouts"][0]
    assert "J = 48" in scene.frame("0,1")["rows"][0]["readouts"][0]


def test_settings_of_the_cost_and_the_optimizer_together():
    settings = {"narrowness": [1, 20], "beta": [0, 0.5]}
    scene = explore(ravine, [-4, 2], [0.01], optimizer=optimizers.momentum, settings=settings)._scene
    assert len({scene.frame(key)["ground"] for key in scene.keys}) == 2


def test_a_gradient_without_the_setting_is_refused():
    with pytest.raises(ValueError, match="its gradient doesn't"):
        narrowing(grad=lambda w: ravine_grad(w))


def test_a_setting_at_which_the_cost_fails_spoils_no_other():
    def wide(w, width=1):
        return float(w @ w) / width

    scene = explore(wide, [1, 2], [0.1], settings={"width": [0, 1]})._scene
    assert "ZeroDivisionError" in scene.frame("0,0")["rows"][0]["text"]
    assert scene.frame("0,1")["rows"][0]["outcome"] == "converged"
    assert page.fragment(scene, "0,1", budget=0)


def slip(grad, w, alpha):
    while True:
        w = w - alpha * grad(w)[5]
        yield w


@pytest.mark.parametrize("alphas", [None, [0.1, 0.2]])
def test_one_racers_error_leaves_the_others_running(alphas):
    ui = explore(problems.bowl, [3, 4], alphas, optimizer=[slip, optimizers.plain])
    frame = ui._scene.frame(ui.key)
    failed, fine = frame["rows"]
    assert failed["name"].startswith("slip") and failed["outcome"] == "error"
    assert f"in slip, line {slip.__code__.co_firstlineno + 2}: w = w - alpha * grad(w)[5]" in failed["text"]
    assert fine["outcome"] == "converged"
    assert {mark["run"] for mark in frame["marks"]} == {1}
    assert "IndexError" in ui._scene.draw_still(ui.key)


def test_twelve_may_race():
    ui = explore(problems.bowl, [3, 4], [0.1], alpha=0.1, optimizer=[optimizers.plain] * 12)
    assert len(ui._scene.frame("0")["rows"]) == 12
    with pytest.raises(ValueError, match="1 to 12"):
        explore(problems.bowl, [3, 4], optimizer=[optimizers.plain] * 13)
