import math
import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose

import gdkit
from gdkit import problems
from gdkit.explorer.page import _read
from gdkit.explorer.panel import HEIGHT, LEFT, NARROW_WIDTH, TOP
from gdkit.explorer.surface import OVERHANG, TALL
from tests import browser as ui

HOSTILE = '<b>$a$ & "b"'


def explore(J, w0, alpha=0.1, **options):
    return gdkit.explore(J, w0, [alpha], alpha=alpha, surface=True, **{"max_steps": 8} | options)


def surface_of(explorer):
    return BeautifulSoup(explorer._scene.ground("0").panels[1].svg(), "html.parser")


def mesh_of(explorer):
    return numbers("".join(path["data-solid"] for path in surface_of(explorer).select(".glass")), 3)


def trail_of(explorer):
    marks = explorer._scene.frame("0")["marks"]
    (pieces,) = [mark["pieces"] for mark in marks if (mark["panel"], mark["style"]) == (1, "path")]
    return "".join(pieces)


def numbers(text, columns):
    return np.array(re.findall(r"-?[\d.]+", text), dtype=float).reshape(-1, columns)


@pytest.mark.parametrize(("surface", "count"), [(None, 2), (False, 2), (True, 3), (np.True_, 3)])
def test_surface_takes_any_yes_or_no(surface, count):
    explorer = gdkit.explore(problems.bowl, [3, 4], [0.1], surface=surface)
    assert len(explorer._scene.ground("0").panels) == count


def test_the_mesh_and_the_path_have_the_heights_of_the_cost():
    explorer = explore(lambda w: w[0] ** 2 + w[1], [3, 1], view=(-4, 4, -4, 4))
    width = NARROW_WIDTH
    left, right, bottom, top = explorer._scene.map.box

    def height(x, y):
        return TALL * (x**2 + y - bottom) / (right**2 + top - bottom)

    across, down, heights = mesh_of(explorer).T
    x, y = left + (right - left) * (across - LEFT) / width, top - (top - bottom) * (down - TOP) / HEIGHT
    assert_allclose(heights, height(x, y), atol=0.7)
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
    assert (
        np.isclose(points[-1, :2], (LEFT, TOP + HEIGHT)).all()
        or (points[-1, :2] == (LEFT + NARROW_WIDTH, TOP)).all()
    )
    assert (points >= (LEFT, TOP, 0)).all() and (
        points <= (LEFT + NARROW_WIDTH, TOP + HEIGHT, TALL + OVERHANG)
    ).all()


def test_undefined_ground_is_a_hole():
    across = mesh_of(explore(lambda w: w[0] - math.log(w[0]) + w[1] ** 2, [2, 1], view=(-3, 3, -3, 3)))[:, 0]
    assert across.min() > LEFT + NARROW_WIDTH / 2 and across.max() == LEFT + NARROW_WIDTH


def test_steep_walls_do_not_flatten_the_rest():
    explorer = explore(lambda w: math.exp(3 * w[0]) + w[1] ** 2, [0, 1], view=(-4, 4, -4, 4))
    assert "log-like" in surface_of(explorer).text and len(surface_of(explorer).select(".y-tick")) >= 3
    assert np.median(mesh_of(explorer)[:, 2]) > 0.1 * TALL
    assert "log-like" not in surface_of(explore(problems.bowl, [3, 4])).text


def test_a_path_far_above_a_slice_joins_the_picture_when_it_comes_down():
    explorer = explore(lambda w: w @ w, [1, 1, 9], max_steps=30)
    heights = numbers(trail_of(explorer), 3)[:, 2]
    assert trail_of(explorer).startswith("M")
    assert 0.5 * TALL < heights.max() <= TALL + OVERHANG


def test_one_parameter_is_refused():
    with pytest.raises(ValueError, match="needs two parameters"):
        explore(problems.parabola, 3)


def test_the_still_shows_the_chosen_slice_in_3d():
    scene = explore(lambda w: w @ w, [1, 2, 3], show=(0, 2))._scene
    scene.draw_still("0")
    (solid,) = [ax for ax in plt.gcf().axes if ax.name == "3d"]
    assert len(plt.gcf().axes) == 3
    assert solid.get_ylabel() == scene.objective.names[2]
    plt.close()


def test_level_ground_can_be_drawn():
    explorer = explore(lambda w: 1.0, [1, 2], max_steps=0)
    assert not mesh_of(explorer)[:, 2].any()
    explorer._scene.draw_still("0")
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


def test_the_projection_is_two_rotations(page):
    points = np.random.default_rng(0).uniform(0, 200, (6, 3))
    script = f"""([angles, points]) => {{ {_read("surface.js")}
        return points.map((point) => camera([0, 0, 200, 200], angles)(...point));
    }}"""
    for turn, tilt in [(0, 90), (0, 15), (25, 20), (-130, 55)]:
        moves = np.diff(page.evaluate(script, [{"turn": turn, "tilt": tilt}, points.tolist()]), axis=0)
        turned = (points[:, 0] + 1j * points[:, 1]) * np.exp(1j * np.radians(turn))
        tilted = (turned.imag + 1j * points[:, 2]) * np.exp(1j * np.radians(90 - tilt))
        expected = np.diff(np.column_stack([turned.real, tilted.real]), axis=0)
        assert_allclose(moves / np.linalg.norm(moves), expected / np.linalg.norm(expected), atol=1e-9)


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
        page.locator(".surface").press("ArrowDown")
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
    before = page.locator(".surface .ring").get_attribute("d")
    ui.sliders(page)[-2].press("End")
    ui.settle(page.locator(".gdkit-explorer"))
    assert page.locator(".surface .ring").get_attribute("d") != before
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
