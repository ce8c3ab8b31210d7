import html
import json
import math
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from numpy.testing import assert_allclose

import gdkit
from gdkit import problems
from gdkit.explorer import assets
from gdkit.explorer.panel import HEIGHT, LEFT, TOP
from gdkit.explorer.surface_panel import OVERHANG, TALL
from tests import browser as ui

HOSTILE = '<b>$a$ & "b"'


def explore(J, w0, alpha=0.1, **options):
    return gdkit.explore(J, w0, [alpha], alpha=alpha, surface=True, **{"max_steps": 8} | options)


def shape_of(explorer):
    svg = explorer._scene.panels[1].svg()
    return json.loads(html.unescape(re.search('data-surface="(.*?)"', svg)[1]))


def trail_of(explorer):
    marks = explorer._scene.frame("0")["marks"]
    (pieces,) = [mark["pieces"] for mark in marks if mark["style"] == "solid" and mark["trail"]]
    return "".join(pieces)


def numbers(text, columns):
    return np.array(re.findall(r"-?[\d.]+", text), dtype=float).reshape(-1, columns)


def test_the_mesh_and_the_path_have_the_heights_of_the_cost():
    explorer = explore(lambda w: w[0] ** 2 + w[1], [3, 1], view=(-4, 4, -4, 4))
    width = shape_of(explorer)["area"]["width"]
    left, right, bottom, top = explorer._scene.terrain.box

    def height(x, y):
        return TALL * (x**2 + y - bottom) / (right**2 + top - bottom)

    mesh = np.array(shape_of(explorer)["mesh"])
    x, y = np.meshgrid(np.linspace(left, right, len(mesh)), np.linspace(top, bottom, len(mesh)))
    assert_allclose(mesh, height(x, y), atol=2)
    k = np.arange(9)
    x, y = 3 * 0.8**k, 1 - 0.1 * k
    across = LEFT + width * (x - left) / (right - left)
    down = TOP + HEIGHT * (top - y) / (top - bottom)
    assert_allclose(numbers(trail_of(explorer), 3), np.column_stack([across, down, height(x, y)]), atol=1)


@pytest.mark.parametrize("alpha", [1.05, 3, 1e100])
def test_a_diverging_path_is_cut_at_the_edge(alpha):
    explorer = explore(problems.bowl, [1, 1], alpha, max_steps=60, view=(-4, 4, -4, 4))
    trail = trail_of(explorer)
    points = numbers(trail, 3)
    assert "E" in trail
    assert (points >= (LEFT, TOP, 0)).all()
    assert (points <= (LEFT + shape_of(explorer)["area"]["width"], TOP + HEIGHT, TALL)).all()


def test_undefined_ground_is_a_hole():
    mesh = shape_of(explore(lambda w: w[0] - math.log(w[0]) + w[1] ** 2, [2, 1], view=(-3, 3, -3, 3)))["mesh"]
    assert all(row[0] is None and row[-1] is not None for row in mesh)


def test_steep_walls_do_not_flatten_the_rest():
    shape = shape_of(explore(lambda w: math.exp(3 * w[0]) + w[1] ** 2, [0, 1], view=(-4, 4, -4, 4)))
    assert "squeezed" in shape["names"][2]
    assert np.median(shape["mesh"]) > 0.1 * TALL
    assert len(shape["ticks"]) >= 3
    assert shape_of(explore(problems.bowl, [3, 4]))["names"][2] == "cost J"


def test_a_path_far_above_a_slice_joins_the_picture_when_it_comes_down():
    explorer = explore(lambda w: w @ w, [1, 1, 9], max_steps=30)
    heights = numbers(trail_of(explorer), 3)[:, 2]
    assert trail_of(explorer).startswith("M")
    assert 0.5 * TALL < heights.max() <= (1 + OVERHANG) * TALL


def test_one_parameter_is_refused():
    with pytest.raises(ValueError, match="needs two parameters"):
        explore(problems.parabola, 3)


def test_the_still_shows_the_chosen_slice_in_3d():
    scene = explore(lambda w: w @ w, [1, 2, 3], show=(0, 2))._scene
    scene.draw_still([0.1])
    (solid,) = [ax for ax in plt.gcf().axes if ax.name == "3d"]
    assert len(plt.gcf().axes) == len(scene.panels)
    assert solid.get_ylabel() == scene.objective.names[2]
    plt.close()


def test_level_ground_can_be_drawn():
    explorer = explore(lambda w: 1.0, [1, 2], max_steps=0)
    assert not np.any(shape_of(explorer)["mesh"])
    explorer._scene.draw_still([])
    assert len(plt.gcf().axes) == 2
    plt.close()


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    def J(w):
        return w[0] ** 2 + 2 * w[1] ** 2

    J.names = [HOSTILE, "b"]
    path = tmp_path_factory.mktemp("surface") / "page.html"
    gdkit.explore(J, [3, 2], [0.1, 0.2], alpha=0.1, max_steps=5, surface=True).save_html(path)
    return path


@pytest.fixture
def page(browser, saved):
    page = ui.watched_page(browser, 1100, 500, has_touch=True, reduced_motion="reduce")
    page.set_default_timeout(20_000)
    page.goto(saved.as_uri())
    ui.settle(page.locator(".gdkit-explorer"))
    yield page
    assert page.errors == []
    page.close()


def dots(page, panel=".surface"):
    return numbers(page.locator(f"{panel} .dots").first.get_attribute("d").replace("h0", ""), 2)


def is_the_map(page):
    return np.allclose(dots(page), dots(page, "svg:first-child"), atol=0.11)


def middle(page):
    area = page.locator(".surface").bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 3


def test_the_projection_is_two_rotations_and_a_bowl_hides_its_bottom(page):
    source = assets._read("surface_shape.js")
    x, y = np.meshgrid(*[np.linspace(-1, 1, 33)] * 2)
    area = {"left": 0, "top": 0, "width": 200, "depth": 200}
    shape = {"area": area, "tall": 1000, "mesh": (500 * (x**2 + y**2)).tolist()}
    points = np.random.default_rng(0).uniform(0, 200, (6, 3))
    script = f"""([shape, angles, points]) => {{ {source}
        const camera = surfaceCamera(shape, angles);
        return [points.map(camera.project), heightUnit(shape), isHidden(shape, camera, [100, 100, 0])];
    }}"""
    for turn, tilt in [(0, 90), (0, 15), (25, 20), (-130, 55)]:
        seen, unit, hidden = page.evaluate(script, [shape, {"turn": turn, "tilt": tilt}, points.tolist()])
        turned = (points[:, 0] + 1j * points[:, 1]) * np.exp(1j * np.radians(turn))
        tilted = (turned.imag + 1j * unit * points[:, 2]) * np.exp(1j * np.radians(90 - tilt))
        expected = np.diff(np.column_stack([turned.real, tilted.real]), axis=0)
        moves = np.diff(seen, axis=0)
        assert_allclose(moves / np.linalg.norm(moves), expected / np.linalg.norm(expected), atol=1e-9)
        assert hidden == (tilt <= 20)  # the rim is at least 32° above the bottom, and at most 41°


def test_the_button_goes_to_the_map_and_back(page):
    opening = dots(page)
    assert not is_the_map(page)
    page.get_by_role("button", name="From above").click()
    assert is_the_map(page)
    page.emulate_media(reduced_motion="no-preference")
    page.get_by_role("button", name="Side view").press("Space")
    before = page.locator(".surface .dots").get_attribute("d")
    page.wait_for_function(
        "d => document.querySelector('.surface .dots').getAttribute('d') !== d", arg=before
    )
    page.wait_for_timeout(1300)
    assert_allclose(dots(page), opening)


def test_a_drag_straight_down_lands_on_the_map_however_it_was_turned(page):
    page.add_style_tag(content="body { zoom: 0.9; transform: scale(0.8) }")  # as on a slide
    opening = dots(page)
    x, y = middle(page)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 120, y, steps=2)
    assert not np.allclose(dots(page), opening, atol=5)
    page.mouse.move(x + 120, y + 150, steps=4)
    page.mouse.up()
    page.mouse.move(x, y)
    assert is_the_map(page)


def test_keys_tilt_it_and_it_follows_the_sliders(page):
    for _ in range(11):
        page.locator(".surface [role=application]").press("ArrowDown")
    before = dots(page)
    alpha, step = ui.sliders(page)
    alpha.press("End")
    step.press("ArrowLeft")
    ui.settle(page.locator(".gdkit-explorer"))
    assert len(dots(page)) == len(before) - 1
    assert not np.allclose(dots(page), before[:-1], atol=1)
    assert is_the_map(page)
    assert HOSTILE in page.locator(".surface text").all_text_contents()


def test_it_keeps_its_angle_when_a_setting_changes_the_ground(page, tmp_path):
    explorer = explore(lambda w, k=1: w[0] ** 2 + k * w[1] ** 2, [3, 2], max_steps=2, settings={"k": [1, 4]})
    explorer.save_html(tmp_path / "setting.html")
    page.goto((tmp_path / "setting.html").as_uri())
    page.get_by_role("button", name="From above").click()
    before = page.locator(".surface").get_attribute("data-surface")
    ui.sliders(page)[-2].press("End")
    ui.settle(page.locator(".gdkit-explorer"))
    assert page.locator(".surface").get_attribute("data-surface") != before
    assert is_the_map(page)


def test_a_finger_turns_it_and_scrolls_elsewhere(page):
    page.add_style_tag(content="body { height: 3000px }")
    touch = page.context.new_cdp_session(page)

    def swipe_up(x, y):
        for i, kind in enumerate(["touchStart", *["touchMove"] * 4]):
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - 20 * i}]})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    opening = dots(page)
    swipe_up(*middle(page))
    assert not np.allclose(dots(page), opening, atol=3)
    assert page.evaluate("scrollY") == 0
    swipe_up(1000, 250)
    page.wait_for_function("scrollY > 0")
