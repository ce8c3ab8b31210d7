import json
import math
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import explore, problems
from gdkit.explorer import page


def frames(ui):
    return [ui._scene.frame(key) for key in ui._scene.keys]


def damped(grad, w, alpha, beta=0.5):
    while True:
        w = w - beta * alpha * grad(w)
        yield w


@pytest.mark.parametrize(
    ("J", "start", "minimum"),
    [
        (lambda w: (w - 40) ** 2, 0, [40]),
        (lambda w: 1e-9 * (w - 2) ** 2, 5, [2]),
        (lambda w: (1e8 * w - 1) ** 2, 3e-8, [1e-8]),
        (lambda w: w * w if w > 0 else 3 * w * w, -2, [0]),
        (lambda w: w[0] - math.log(w[0]) + w[1] ** 2, [4, 2], [1, 0]),
        (lambda w: (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2, [-1.2, 1], [1, 1]),
        (lambda w: np.arange(1, 6) @ (w - 1) ** 2, np.zeros(5), [1, 1]),
    ],
)
def test_any_cost_gets_a_view_and_notches_from_slow_to_divergent(J, start, minimum):
    ui = explore(J, start)
    box, outcomes = ui._scene.map.box, [frame["rows"][0]["outcome"] for frame in frames(ui)]
    assert (outcomes[0], outcomes[-1]) == ("unfinished", "diverged") and ui.run.cost < ui.run.costs[0]
    assert box.left < minimum[0] < box.right and box.span[0] < 10 * np.linalg.norm(
        np.ravel(start)[:2] - minimum
    )


@pytest.mark.parametrize("J", [lambda w: 1.0, lambda w: -w[0], lambda w: w[0] * w[1], lambda w: abs(w).sum()])
@pytest.mark.parametrize("start", [[0, 0], [1, 2]])
def test_costs_with_no_proper_bottom_still_draw(J, start):
    assert all(frame["marks"] for frame in frames(explore(J, start, max_steps=20)))


def test_the_sliders_and_python_agree():
    ui = explore(problems.bowl, [3, 4], np.arange(1, 21) * 0.1)
    ui.alpha, ui.start = 0.3, [50, -10]
    assert ui.alpha == 0.3 and ui._scene.map.box.holds(ui.start)
    assert_allclose(ui.run.path[1], [20, -4])
    with pytest.raises(ValueError, match="nearest is 0.3"):
        ui.alpha = 0.31


def test_a_race_with_a_setting():
    rules = [gdkit.optimizers.plain, partial(damped, beta=0.25)]
    ui = explore(problems.bowl, [3, 4], [0.1], optimizer=rules, settings={"beta": [0.25, 0.5]})
    assert_allclose([run.path[1] for run in ui.runs.values()], [(2.4, 3.2), (2.85, 3.8)])
    ui.key = "0,1"
    assert_allclose([run.path[1] for run in ui.runs.values()], [(2.4, 3.2), (2.7, 3.6)])


def test_a_frame_for_one_step_is_part_of_the_full_frame():
    scene = explore(problems.ravine, [-5, 2], [0.45])._scene
    whole, one_step = scene.frame("0"), scene.frame("0", 7)
    for full, brief in zip(whole["marks"], one_step["marks"], strict=True):
        assert ["".join(full["pieces"][0 if full["trail"] else 7 : 8])] == brief["pieces"]


def test_labels_stay_text():
    J = gdkit.MeanSquaredError([0, 1, 2], [1, 3, 4], x_label="<b>&", y_label='"</script>')
    ui = explore(J, [0, 0], [0.1])
    assert {"<b>&", '"</script>'} <= set(
        ElementTree.fromstring(ui._scene.ground("0").panels[1].svg()).itertext()
    )
    assert page.fragment(ui._scene, "0").count("</script>") == 1


def test_the_data_sent_does_not_grow_with_the_rows():
    x = np.linspace(0, 4, 100_000)
    assert len(json.dumps(explore(gdkit.MeanSquaredError(x, x**2), [0, 0]).get_state())) < 150_000


def test_save_html_never_replaces_a_notebook(tmp_path):
    with pytest.raises(ValueError, match="ends in .html"):
        explore(problems.parabola, 6).save_html(tmp_path / "work.ipynb")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"alphas": [0.1, -1]}, "positive"),
        ({"alphas": []}, "1 to 500"),
        ({"alphas": np.linspace(0.1, 1, 501)}, "1 to 500"),
        ({"max_steps": 2001}, "2,000"),
        ({"settings": {"gamma": [1]}}, "gamma"),
        ({"optimizer": damped, "settings": {"beta": np.linspace(0, 1, 400)}}, "limit is 5,000"),
        ({"optimizer": "adam"}, "each a function"),
        ({"panels": ["data"]}, "Choose panels"),
        ({"panels": ["contours"]}, "Choose panels"),
        ({"show": (0, 0)}, "two different"),
        ({"grad": lambda w: [1, 2, 3]}, "one number for each"),
    ],
)
def test_bad_input(options, words):
    with pytest.raises(ValueError, match=words):
        explore(problems.bowl, [3, 4], **options)


def kinds(ui):
    return [type(panel).__name__.removesuffix("Panel").lower() for panel in ui._scene.ground(ui.key).panels]


def test_panels_are_chosen_and_a_slice_says_what_it_holds():
    X = np.random.default_rng(0).normal(size=(20, 2))
    J = gdkit.MeanSquaredError(X, 7 + X @ [2, -1])
    assert kinds(explore(J, [0, 0, 0], [0.5])) == ["data", "cost"]
    assert kinds(explore(J, [0, 0, 0], [0.5], panels=["cost", "surface"])) == ["surface", "cost"]
    ui = explore(J, [0, 0, 0], [0.5], show=(1, 2))
    assert kinds(ui) == ["map", "data", "cost"]
    assert "holds θ₀ = 7." in ui._scene.frame(ui._scene.ground_key("0"))["note"]
    assert ui._scene.map.height(ui.run.w[1:]) == pytest.approx(ui.run.cost)


@pytest.mark.parametrize("log", [False, True])
def test_the_cost_axis_fits_the_runs_from_any_start(log):
    ui = explore(problems.rosenbrock, [0.5, 0.5], [1e-9], view=(-3, 3, -3, 3), log=log)
    for start in ([0.5, 0.5], [-3, -3], [1, 1.01]):
        ui.start = start
        ui._scene.frame("0")
        panel = ui._scene.ground("0").panels[-1]
        height = np.log10(ui.run.costs[0]) if log else ui.run.costs[0]
        assert panel.box.bottom + panel.box.span[1] / 2 < height < panel.box.top
