"""Any model over its data: what is drawn is read back off the axes, and compared with the formula."""

import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import plot
from gdkit.drawing.data import has_data, view_of
from gdkit.drawing.terrain import least_cost
from gdkit.explorer.panel import HEIGHT, LEFT, TOP
from gdkit.explorer.run_panels import DataPanel
from gdkit.gradients import Objective

X = np.linspace(0, 3, 12)
Y = np.sin(2 * X)


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def read_back(panel, path):
    pixels = np.array(re.findall(r"(?:M|L| )(-?[\d.]+),(-?[\d.]+)", path), dtype=float).reshape(-1, 2)
    return panel.box.from_unit((pixels - (LEFT, TOP + HEIGHT)) / (panel.width, -HEIGHT))


def drawn(J, theta, style="fit"):
    panel = DataPanel(J, 270)
    run = gdkit.descend(J, theta, 1e-9, max_steps=0)
    (path,) = panel.positions(run, np.array([0]))[style]
    return panel, path, read_back(panel, path)


def own_cost(predict):
    def cost(w):
        return np.mean((predict(w, X) - Y) ** 2)

    cost.X, cost.y, cost.predict = X, Y, predict
    return cost


def test_a_function_with_attributes_gets_its_curve_in_both_renderers():
    J = own_cost(lambda w, x: w[0] * np.sin(w[1] * x))
    panel, _, points = drawn(J, [1.2, 3])
    x = np.linspace(0, 3, 500)
    assert_allclose(np.interp(x, *points.T), 1.2 * np.sin(3 * x), atol=panel.box.span[1] / HEIGHT)
    x, y = np.vstack(plot.fit(J, [1.2, 3]).collections[0].get_segments()).T
    assert_allclose(y, 1.2 * np.sin(3 * x), atol=1e-9)


def test_another_kind_of_predict_is_not_the_protocol():
    J = own_cost(lambda w, x: w * x)
    assert has_data(J)
    J.predict = lambda x: x
    assert not has_data(J)


def test_a_straight_line_takes_two_points():
    _, _, points = drawn(gdkit.MeanSquaredError(X, Y), [0.5, -0.25])
    assert len(points) == 2
    assert_allclose(points[:, 1], 0.5 - 0.25 * points[:, 0], atol=0.002)


@pytest.mark.parametrize("bad", [np.nan, np.inf, 1e300])
def test_a_curve_is_clipped_and_broken_where_it_is_not_finite(bad):
    J = own_cost(lambda w, x: np.where(abs(x - 1.5) < 0.1, bad, w[0] * (x - 1.5)))
    panel, path, points = drawn(J, [2, 0])
    assert path.count("M") == 2 and not re.search("nan|inf", path)
    assert (abs(panel.box.to_unit(points) - 0.5) < 0.505).all()


@pytest.mark.parametrize("size", [1, -1, 1e6])
def test_the_boundary_is_where_the_odds_are_even_and_the_second_class_is_shaded(size):
    J = gdkit.CrossEntropy(np.random.default_rng(0).normal(size=(12, 2)), Y > 0)
    theta = size * np.array([0.3, 1, -2])
    _, _, ends = drawn(J, theta)
    assert len(ends) == 2
    assert_allclose(0.3 + ends @ [1, -2], 0, atol=0.005)
    _, _, corners = drawn(J, theta, "side")
    assert theta[0] + corners.mean(axis=0) @ theta[1:] > 0
    assert drawn(J, [0, 0, 0])[1] == ""


@pytest.mark.parametrize(("unit", "origin"), [(1, 0), (1e-9, 0), (1e6, 0), (1, 2000)])
@pytest.mark.parametrize("steepness", [1, 30, 1e4])
def test_a_saturated_networks_boundary_is_not_drawn_as_stairs(steepness, unit, origin):
    def distance(X):
        return (0.3 + (X / unit - origin) @ [1, -2]) / np.sqrt(5)

    table = unit * (origin + np.random.default_rng(0).uniform(-2, 2, size=(12, 2)))
    J = gdkit.CrossEntropy(table, Y > 0, model=lambda w, X: np.tanh(w[0] * distance(X)) + w[1])
    shapes = view_of(J).shapes(np.array([steepness, 0.0]))
    (boundary,), (side,) = shapes["fit"], shapes["side"]
    assert abs(distance(boundary)).max() < 0.015  # about a pixel
    assert {*map(tuple, boundary)} <= {*map(tuple, side)}


@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf, 1e308])
def test_a_boundary_survives_odds_that_are_not_finite(bad):
    def model(w, X):
        return np.where(abs(X[:, 0] - 0.5) < 0.2, bad, X @ w)

    J = gdkit.CrossEntropy([[-1, -1], [-1, 1], [2, -1], [2, 1]], [0, 0, 1, 1], model=model)
    _, path, points = drawn(J, [1, -2])
    assert len(points) >= 2 and not re.search("nan|inf", path)


def test_with_many_features_each_row_has_its_prediction():
    table = np.column_stack([X, X**2, np.cos(X)])
    J = gdkit.MeanSquaredError(table, Y)
    _, _, points = drawn(J, [0, 0.1, 0, 0.5], "dots")
    assert_allclose(points, np.column_stack([Y, table @ [0.1, 0, 0.5]]), atol=0.01)


def test_the_held_out_cost_is_beside_the_training_cost():
    J = gdkit.MeanSquaredError(X[::2], Y[::2], held_out=(X[1::2], Y[1::2] + 3), penalty=0.5)
    run = gdkit.descend(J, [2, 1], 0.05, max_steps=20)
    expected = [np.mean((a + b * X[1::2] - Y[1::2] - 3) ** 2) / 2 for a, b in run.path]
    unpenalized = [np.mean((a + b * X[::2] - Y[::2]) ** 2) / 2 for a, b in run.path]
    training, held_out = plot.cost(run).lines
    assert_allclose([training.get_ydata(), held_out.get_ydata()], [unpenalized, expected])
    assert [line.get_mfc() == "none" for line in plot.fit(J, run).lines] == [True, False]

    scene = gdkit.explore(J, [2, 1], [0.05], max_steps=20)._scene
    frame, panel = scene.frame("0"), scene.ground("0").panels[-1]
    for style, costs in [("path", unpenalized), ("held-path", expected)]:
        (mark,) = [mark for mark in frame["marks"] if (mark["panel"], mark["style"]) == (2, style)]
        assert_allclose(read_back(panel, "".join(mark["pieces"]))[:, 1], costs, atol=0.01)
    assert (
        f"training = {unpenalized[20]:.4g}   validation = {expected[20]:.4g}"
        in frame["rows"][0]["readouts"][20]
    )


@pytest.mark.parametrize("slope", [2, 0.7, -3.1, 1e-5, 4e7])
def test_an_exact_line_shows_no_rounding(slope):
    x = np.arange(10)
    scene = gdkit.regress(x, slope * (x + 0.5)).explore()._scene
    assert "J − " not in scene.ground("0").panels[-1].y_label
    (row,) = scene.frame(str(scene.sliders[0].first))["rows"]
    assert (row["outcome"], row["text"]) == ("converged", "in 1 step.")


def test_a_least_cost_that_is_small_but_real_is_kept():
    J = gdkit.MeanSquaredError([0, 1, 2], [0, 1e-20, 0])
    assert least_cost(Objective(J, [0, 0])) == pytest.approx(1e-40 / 9, rel=1e-9, abs=0)


def test_a_surface_takes_names_as_typed():
    J = gdkit.MeanSquaredError(X, Y)
    J.names = [r"$\oops$", "b"]
    ax = plot.surface(J)
    ax.figure.canvas.draw()  # this would raise if the name were read as mathematics
    assert ax.get_xlabel() == r"$\oops$"
