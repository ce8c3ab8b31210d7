import math

import numpy as np
import pytest
from matplotlib.collections import LineCollection
from matplotlib.text import Text
from numpy.testing import assert_allclose

import gdkit
from gdkit import descend, plot, problems
from gdkit.drawing.figures import as_png


def segments(ax):
    ax.figure.canvas.draw()
    return np.vstack([lines.get_segments() for lines in ax.collections if type(lines) is LineCollection])


def test_a_diverging_run_keeps_its_first_steps_and_shows_its_exit():
    ax = plot.landscape(problems.bowl, descend(problems.bowl, [3, 4], 2, max_steps=1000))
    drawn = segments(ax)
    assert_allclose(drawn[:2], [[(3, 4), (-9, -12)], [(-9, -12), (27, 36)]])
    assert_allclose(drawn[..., 0] * 4, drawn[..., 1] * 3, atol=1e-9)  # nothing off the true line
    assert np.ptp(ax.get_xlim()) < 100 and ax.get_aspect() == 1
    assert "leaves at step 3" in [text.get_text() for text in ax.texts]


def test_a_pole_is_not_joined_up():
    x = segments(plot.landscape(lambda w: 1 / w, view=(-2, 2.1)))[..., 0]
    assert (x[:, 0] * x[:, 1] > 0).all()


def test_a_tangent_has_the_true_slope():
    tail, tip = segments(plot.landscape(problems.parabola, tangents=[5]))[-1]
    assert np.divide(*(tip - tail)[::-1]) == pytest.approx(6)


def test_contours_lie_on_their_levels_for_a_cost_that_does_not_broadcast():
    def J(w):
        return math.hypot(*w) if w[0] > -1 else math.log(-1)

    (lines,) = [c for c in plot.landscape(J, view=(-3, 3, -3, 3)).collections if not c.filled]
    assert len(lines.levels) > 5
    for level, path in zip(lines.levels, lines.get_paths(), strict=True):
        assert_allclose(np.hypot(*path.vertices.T), level, atol=0.02)


def test_the_view_is_stretched_only_for_badly_scaled_costs():
    def banana(w):
        return (1 - w[0]) ** 2 + 100 * (w[1] - w[0] ** 2) ** 2

    data = gdkit.dataset("co2")
    years = gdkit.MeanSquaredError(data.year, data.co2_ppm)
    assert plot.landscape(banana, gdkit.Run.from_path(banana, [(-1, 1), (1, 1.000001)])).get_aspect() == 1
    assert np.ptp(plot.landscape(years, descend(years, [0, 0], 4e-7)).get_ylim()) < 3


def test_the_cost_plot_shows_the_height_above_the_least():
    ax = plot.cost(*(descend(problems.bowl, [3, 4], alpha, max_steps=900) for alpha in (0.1, 2)))
    ax.figure.canvas.draw()
    assert ax.get_yscale() == "log" and "J − 4" in ax.get_ylabel() and ax.get_ylim()[1] < 1e10
    assert_allclose(ax.lines[0].get_ydata()[:3], [25, 16, 10.24])


def test_the_surface_carries_the_path_and_its_shadow():
    run = descend(problems.bowl, [3, 4], 0.1)
    ax = plot.surface(problems.bowl, run)
    ax.figure.canvas.draw()
    assert_allclose(ax.lines[0].get_data_3d(), [*run.path.T, run.costs])
    assert np.ptp(ax.lines[1].get_data_3d()[2]) == 0


def test_the_fitted_line_and_labels_as_typed():
    J = gdkit.MeanSquaredError([0, 1, 3, 4], [1, 3, 4, 8], x_label=r"$\oops$", y_label="cost ($)")
    ax = plot.fit(J, [1, 1.5], [0, 2], labels=[r"$\oops$", "_hidden"])
    x, y = segments(ax)[0].T  # drawing would raise if a label were read as mathematics
    assert_allclose(y, 1 + 1.5 * x)
    assert [text.get_text() for text in ax.get_legend().get_texts()] == [r"$\oops$", "_hidden"]


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: plot.landscape(abs), "where to look"),
        (lambda: plot.landscape(problems.bowl, [(3, 4), (0, 0)]), "from_path"),
        (lambda: plot.landscape(problems.bowl, view=(1, 0)), "left, right, bottom, top"),
        (lambda: plot.surface(problems.parabola), "two parameters"),
        (plot.cost, "at least one run"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises((TypeError, ValueError), match=words):
        call()


def test_lettering_on_a_slide_is_large_enough_for_a_hall(monkeypatch):
    monkeypatch.setenv("GDKIT_EXPLORER", "page")
    ax = plot.landscape(problems.bowl, *(descend(problems.bowl, [3, 4], alpha) for alpha in (0.1, 2)))
    as_png("")
    sizes = [text.get_fontsize() for text in ax.figure.findobj(Text) if text.get_text()]
    assert min(sizes) / 72 * 330 / ax.figure.get_figheight() > 15.99


def test_a_run_is_drawn_on_its_own_cost():
    run = gdkit.Run.from_path(lambda w: (w - 30) ** 2, [20, 25, 27.5])
    x, y = plot.landscape(run).lines[0].get_xydata().T
    assert np.allclose(y, (x - 30) ** 2)
