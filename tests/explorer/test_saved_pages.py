"""Pages with no kernel: the prepared starts, the byte budget, and real input in a browser."""

import base64
import itertools
import json
import time
import zlib

import numpy as np
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose

import gdkit
from gdkit import explore, problems
from gdkit.explorer import page
from tests import browser as hand
from tests.explorer.test_cost_settings import narrowing, slip


def saddle():
    view = (-1.4, 2.4, -1.3, 1.3)
    return explore(problems.saddle, [2, 0], [0.1, 0.2], alpha=0.2, max_steps=20, view=view)


def starts_on(ui, budget=page.SLIDE_BYTES):
    saved = BeautifulSoup(page.fragment(ui._scene, ui.key, budget), "html.parser").div["data-saved"]
    _, starts = json.loads(zlib.decompress(base64.b64decode(json.loads(saved)["table"])))
    return np.array([eval(start["frames"][ui.key]["where"].replace("−", "-")) for start in starts])


def test_starts_lie_on_and_off_a_saddles_line():
    heights = starts_on(saddle())[:, 1]
    assert np.count_nonzero(heights == 0) > 3 and 0 < abs(heights[heights != 0]).min() <= 0.3


@pytest.mark.parametrize("slowness", [1, 20])
def test_starts_are_round_and_reach_both_diagonals_on_any_machine(monkeypatch, slowness):
    ui = explore(problems.tilted_bowl, [4, -1], [0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5], log=False)
    usual = starts_on(ui)
    ticks = itertools.count()
    monkeypatch.setattr("time.monotonic", lambda: next(ticks) * slowness / 10_000)
    starts = starts_on(ui)
    assert starts.tolist() == usual.tolist() and (starts % 0.5 == 0).all()
    for sign in (1, -1):
        assert np.count_nonzero(starts[:, 0] == sign * starts[:, 1]) >= 3


def test_with_no_steps_the_starts_are_a_fine_grid():
    x = np.linspace(0, 6, 20)
    starts = starts_on(
        explore(gdkit.MeanSquaredError(x, 312 + 14 * x), [325, 5], max_steps=0, view=(295, 340, -2, 30))
    )
    assert np.diff(np.unique(starts[:, 0])).max() < 2.5


def test_no_start_is_prepared_where_there_is_no_cost():
    starts = starts_on(explore(lambda w: w - np.log(w), 3.0, [0.1], view=(-2, 4), max_steps=5))
    assert len(starts) > 10 and starts.min() > 0


def test_a_slow_cost_gets_a_few_seconds_for_the_view_and_the_other_starts(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setattr("time.monotonic", lambda: 0.02 * len(calls))  # as if each call took 20 ms
    monkeypatch.setattr(
        "timeit.repeat", lambda call, **_: [-time.monotonic() + (call(), time.monotonic())[1]]
    )

    def J(w):
        calls.append(w)
        return w @ w

    asked = explore(J, np.ones(10), [0.1], alpha=0.1, max_steps=20, view=(-2, 2, -2, 2))
    needed = len(calls)
    asked.save_html(tmp_path / "page.html")
    one_run = 21 * 21  # 21 points, and a difference each way for ten parameters
    assert len(calls) - needed - one_run < 5 / 0.02
    calls.clear()
    explore(J, np.ones(10), max_steps=20)
    assert len(calls) - needed < 6 / 0.02


def test_a_page_keeps_to_its_budget_and_comes_out_the_same():
    ui = explore(problems.ravine, [-5, 2], [0.1, 0.45], alpha=0.1)
    fixed = len(page.fragment(ui._scene, "0", budget=0).encode())
    budget = fixed + 80_000
    html = page.fragment(ui._scene, "0", budget=budget)
    assert fixed + 30_000 < len(html.encode()) <= budget
    assert html == page.fragment(ui._scene, "0", budget=budget)
    assert ui.start.tolist() == [-5, 2]


@pytest.fixture
def opened(browser, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "PAGE_BYTES", 250_000)
    context = browser.new_context(has_touch=True, viewport={"width": 1100, "height": 700})
    errors = []

    def open_page(ui):
        ui.save_html(tmp_path / "page.html")
        tab = context.new_page()
        tab.on("pageerror", lambda error: errors.append(error))
        tab.goto((tmp_path / "page.html").as_uri())
        explorer = tab.locator(".gdkit-explorer")
        hand.settle(explorer)
        return explorer

    yield open_page
    context.close()
    assert not errors


def start_of(explorer):
    hand.settle(explorer)
    words = explorer.locator(".hint").text_content()
    return [float(x) for x in words.split("(")[1].split(")")[0].replace("−", "-").split(",")]


def test_the_start_snaps_by_key_mouse_and_finger(opened):
    ui = saddle()
    explorer = opened(ui)
    assert "snaps" in explorer.locator(".hint").text_content()
    assert explorer.locator(".progress").text_content() == ""
    for key, side in [("ArrowUp", 1), ("ArrowDown", 0), ("ArrowDown", -1)]:
        explorer.locator(".start").press(key)
        assert start_of(explorer)[0] == 2 and np.sign(start_of(explorer)[1]) == side

    hand.drag_start(explorer, 0.2, 0.35)
    start = start_of(explorer)
    assert_allclose(start, [-0.64, 0.39], atol=0.3)
    hand.sliders(explorer)[0].press("Home")
    assert_allclose(
        hand.drawn_points(explorer)[:3], start * np.array([0.8, 1.2]) ** [[0], [1], [2]], atol=0.01
    )
    ui.start, ui.alpha = start, 0.1
    (row,) = ui._scene.frame("0")["rows"]
    assert explorer.locator(".readout").text_content() == row["readouts"][-1]
    assert hand.play(explorer)[-2:] == [1, 2]

    circle = explorer.locator(".start").bounding_box()
    x, y = circle["x"] + circle["width"] / 2, circle["y"] + circle["height"] / 2
    finger = explorer.page.context.new_cdp_session(explorer.page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    for across in range(20, 201, 20):
        points = [{"x": x + across, "y": y}]
        finger.send("Input.dispatchTouchEvent", {"type": "touchMove", "touchPoints": points})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert start_of(explorer)[0] > start[0] + 1


def test_the_ground_follows_its_slider_from_any_start(opened):
    explorer = opened(narrowing(max_steps=10))
    contours = explorer.locator("svg .contour").first
    narrow = contours.get_attribute("d")
    hand.sliders(explorer)[1].press("Home")
    hand.drag_start(explorer, 0.8, 0.8)
    start = np.array(start_of(explorer))
    assert start[0] > 0
    assert contours.get_attribute("d") != narrow
    assert_allclose(hand.drawn_points(explorer)[1], start * 0.96, atol=0.02)
    hand.sliders(explorer)[1].press("End")
    assert_allclose(hand.drawn_points(explorer)[1], start * [0.96, 0.2], atol=0.02)
    assert contours.get_attribute("d") == narrow


def test_a_racers_error_can_be_read_beside_the_race(opened):
    explorer = opened(
        explore(problems.bowl, [3, 4], [0.1], max_steps=5, optimizer=[slip, gdkit.optimizers.plain])
    )
    reason = explorer.locator("[data-outcome=error] .reason")
    assert "in slip, line" in reason.text_content()
    assert reason.bounding_box()["width"] > 200
    assert_allclose(hand.drawn_points(explorer, ".path.run1")[1], [2.4, 3.2], atol=0.03)


def test_a_page_follows_the_system_into_the_dark_theme_and_out(opened):
    tab = opened(saddle()).page
    tab.emulate_media(color_scheme="dark")
    tab.locator(".gdkit-explorer.dark").wait_for()
    tab.emulate_media(color_scheme="light")
    tab.locator(".gdkit-explorer:not(.dark)").wait_for()
    assert tab.locator(".title").first.evaluate("title => getComputedStyle(title).fill") == "rgb(0, 0, 0)"


def test_an_explorer_that_was_off_the_page_takes_up_the_theme(opened):
    """JupyterLab takes cells off the page. The fixture fails on any error."""
    explorer = opened(saddle())
    explorer.evaluate(
        """async (explorer) => {
            explorer.remove();
            document.body.style.setProperty("--jp-ui-font-color1", "white");
            await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
            document.body.append(explorer);
        }"""
    )
    explorer.page.locator(".gdkit-explorer.dark").wait_for()
