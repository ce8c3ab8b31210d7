"""`plot` and the explorer draw in different ways, but must make the same choices."""

import re

import numpy as np
import pytest
from matplotlib.colors import to_hex, to_rgb
from numpy.testing import assert_allclose

from gdkit import descend, explore, optimizers, plot, problems
from gdkit.drawing import palette
from gdkit.explorer.panel import HEIGHT, WIDTH


@pytest.mark.parametrize("log", [None, True, False])
@pytest.mark.parametrize(
    ("J", "start", "by_default"),
    [
        (problems.parabola, 6, True),
        (problems.bowl, [3, 4], True),
        (lambda w: (w - 2) ** 2, 6, True),
        (lambda w: w @ w, [3, 4], True),
        (lambda w: w * w + 10, 3, False),
        (lambda w: w @ w - 10, [3, 4], False),
    ],
)
def test_the_same_cost_axis(J, start, by_default, log):
    ui = explore(J, start, [0.1], log=log)
    live, still = ui._scene.ground("0").panels[-1], plot.cost(ui.run, log=log)
    assert live.log == still.get_yscale().endswith("log") == (by_default if log is None else log)
    assert live.y_label == still.get_ylabel()


def test_the_same_colours_and_dashes():
    ui = explore(problems.bowl, [3, 4], [0.1], optimizer=[optimizers.plain] * 12)
    lines = plot.cost(*ui.runs.values()).lines
    css = ui._css
    assert re.findall(r"explorer \.run\d+ { --run: (#\w+);", css.lower()) == [
        to_hex(line.get_color()) for line in lines
    ]
    dashed = [str(i) for i, line in enumerate(lines) if line.get_linestyle() != "-"]
    assert dashed and re.findall(r"\.run(\d+) {.*--dashes: \d", css) == dashed


def test_the_same_tangent():
    scene = explore(problems.parabola, 4, [0.1], view=(-3, 7))._scene
    (live,) = [mark["pieces"][0] for mark in scene.frame("0")["marks"] if mark["style"] == "tangent"]
    pixels = np.array(re.findall(r"[\d.]+", live), dtype=float).reshape(2, 2)
    live_share = (pixels[1] - pixels[0]) / (WIDTH, -HEIGHT)
    ax = plot.landscape(problems.parabola, tangents=[4], view=(-3, 7))
    ((tail, tip),) = ax.collections[-1].get_segments()
    still_span = np.ptp([ax.get_xlim(), ax.get_ylim()], axis=1)
    for share, span in [(live_share, scene.map.box.span), ((tip - tail) / still_span, still_span)]:
        across, up = share * span
        assert_allclose([up / across, np.linalg.norm(share)], [4, 0.4], rtol=0.01)


def test_many_runs_all_look_different():
    lines = plot.cost(*[descend(problems.bowl, [3, 4], 0.1, max_steps=3)] * 12).lines
    assert len({(line.get_color(), line.get_marker()) for line in lines}) == 12
    assert len({(palette.look(i).colour, palette.look(i).dashes) for i in range(30)}) == 30


def linear(colour):
    rgb = np.array(to_rgb(colour))
    return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize(
    ("colours", "paper"), [(palette.COLOURS, "white"), (palette.COLOURS_ON_DARK, "#111111")]
)
def test_every_colour_has_the_contrast_that_wcag_asks_of_graphics(colours, paper):
    for colour in colours:
        dim, bright = sorted(linear(each) @ (0.2126, 0.7152, 0.0722) + 0.05 for each in (colour, paper))
        assert bright / dim >= 3, colour
