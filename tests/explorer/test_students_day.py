"""What a student does around an explorer: saving, coming back, a small laptop, a tablet, a lecture."""

import io

import anywidget
import nbformat
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

import gdkit
from gdkit.drawing import palette
from gdkit.explorer.page import VIEW_CSS, VIEW_JS, fragment
from gdkit.explorer.widget import HOW_TO_RUN
from tests import browser as ui

SETUP = """
import gdkit
from gdkit import optimizers
line = gdkit.MeanSquaredError([0, 1, 2, 3], [1, 3, 4, 7])
rules = [optimizers.plain, optimizers.momentum, optimizers.adam] * 2
"""
BOWL = "gdkit.explore(gdkit.problems.bowl, [3, 4], [0.01, 0.1, 0.25], alpha=0.1)"
CELLS = {
    "two panels": BOWL,
    "three panels": "gdkit.explore(line, [0, 0], [0.01, 0.1])",
    "four panels": "gdkit.explore(line, [0, 0], [0.01, 0.1], surface=True)",
    "a race of six": "gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1, 0.2], optimizer=rules)",
}
NOTEBOOK = "day.ipynb"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("day")
    ui.write_notebook(folder / NOTEBOOK, SETUP, *CELLS.values(), "")
    return folder


@pytest.fixture(scope="module")
def lab(browser, folder):
    with ui.jupyterlab(folder, stock=True) as lab:
        yield lab


@pytest.fixture(scope="module")
def small_laptop(lab, browser):
    with lab.open(browser, NOTEBOOK, 1024, 600, has_touch=True) as page:
        page.set_default_timeout(30_000)
        yield page


@pytest.fixture
def page(small_laptop):
    """One page serves every test. Its cells are run again only if a test has left them dead."""
    if small_laptop.locator(".gdkit-picture:not(.no-kernel)").count() < len(CELLS):
        ui.run_all(small_laptop, len(CELLS))
    return small_laptop


@pytest.fixture
def bowl(page):
    explorer = page.locator(".gdkit-explorer").first
    ui.sliders(explorer)[-1].press("End")
    explorer.evaluate("explorer => explorer.scrollIntoView({block: 'center'})")
    ui.settle(explorer)
    return explorer


def active_cell(page):
    return page.evaluate("jupyterapp.shell.currentWidget.content.activeCellIndex")


def save_by_keyboard(page):
    with page.expect_response(lambda reply: reply.request.method == "PUT" and NOTEBOOK in reply.url):
        page.keyboard.press("Control+s")


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def swipe(page, start, end):
    screen = page.context.new_cdp_session(page)
    for i, (x, y) in enumerate(np.linspace(start, end, 8)):
        kind = "touchMove" if i else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("name", CELLS)
def test_controls_picture_and_verdict_fit_a_small_laptop(page, name):
    pane = page.locator(".jp-WindowedPanel-outer").bounding_box()
    explorer = page.locator(".gdkit-explorer").nth(list(CELLS).index(name))
    assert page.locator("#filebrowser").is_visible() and pane["height"] < 500
    assert explorer.bounding_box()["height"] <= pane["height"]
    assert explorer.evaluate("explorer => explorer.scrollWidth <= explorer.clientWidth")
    sizes = (
        "all => all.map(t => parseFloat(getComputedStyle(t).fontSize) * t.ownerSVGElement.getScreenCTM().a)"
    )
    assert min(explorer.locator("text").evaluate_all(sizes)) > 9.9
    row = explorer.locator(".panels").bounding_box()
    for tick in explorer.locator(".x-tick, .y-tick").all():
        box = tick.bounding_box()
        assert row["x"] <= box["x"] and box["x"] + box["width"] <= row["x"] + row["width"]


def test_a_live_explorer_shows_nothing_meant_for_a_dead_one(page):
    assert page.locator(".gdkit-saved").count() == len(CELLS)
    assert page.locator(".gdkit-saved:visible, .stopped:visible").count() == 0


@pytest.mark.parametrize("control", ["input", ".start"])
def test_only_the_keys_that_a_control_uses_are_taken(page, bowl, control):
    control = bowl.locator(control).first
    control.click()
    before = ui.picture(bowl)
    page.keyboard.press("ArrowDown")
    assert ui.picture(bowl) != before and active_cell(page) == 1
    page.keyboard.press("ArrowUp")
    save_by_keyboard(page)
    control.press("Escape")
    assert page.evaluate("document.activeElement.matches('.jp-Cell')")
    control.press("Shift+Enter")
    page.wait_for_function("jupyterapp.shell.currentWidget.content.activeCellIndex === 2")
    ui.wait_for_kernel(page)
    ui.settle(bowl)


def test_a_finger_drags_the_start_taps_it_elsewhere_and_scrolls_the_page(page, bowl):
    handle = bowl.locator(".start")
    top = bowl.bounding_box()["y"]
    assert handle.bounding_box()["width"] >= 24
    target = middle(handle) + np.array([-50, 90])
    swipe(page, middle(handle) + 15, target)
    ui.settle(bowl)
    assert middle(handle) == pytest.approx(target, abs=3) and bowl.bounding_box()["y"] == top

    target += (40, -70)
    page.touchscreen.tap(*target)
    before = ui.picture(bowl)
    assert middle(handle) == pytest.approx(target, abs=3)

    elsewhere = target + np.array([-60, 80])
    swipe(page, elsewhere, elsewhere - (0, 90))
    assert ui.picture(bowl) == before and bowl.bounding_box()["y"] < top - 30


def test_a_scrubber_left_part_way_says_where_the_verdict_is(bowl):
    hint = "verdict => getComputedStyle(verdict, '::before').content"
    assert bowl.locator(".verdict").evaluate(hint) == "none"
    ui.sliders(bowl)[-1].press("Home")
    ui.settle(bowl)
    assert "last step" in bowl.locator(".verdict").evaluate(hint) and bowl.locator(".outcome").is_hidden()


def test_after_a_restart_it_says_so_and_the_next_day_there_is_a_picture(page, bowl):
    save_by_keyboard(page)
    page.get_by_role("menuitem", name="Kernel").click()
    page.get_by_text("Restart Kernel…").click()
    with page.expect_response(lambda reply: "/restart" in reply.url):
        page.locator(".jp-Dialog .jp-mod-accept").click()
    bowl.get_by_text("Run this cell again").wait_for()

    page.reload()
    page.get_by_text("model not found").first.wait_for(state="attached")
    page.get_by_alt_text(HOW_TO_RUN).first.wait_for()
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
    assert "Converged in 62 steps" in page.locator(".gdkit-saved img").first.get_attribute("alt")
    for picture in page.locator(".gdkit-saved img").all()[:3]:  # in the race, others cover the first path
        assert has_a_path(picture.screenshot())


def test_a_classmates_untrusted_copy_has_the_picture_too(page, folder):
    save_by_keyboard(page)
    notebook = nbformat.read(folder / NOTEBOOK, as_version=4)
    notebook.cells[0].source += "# changed elsewhere, so its signature is unknown"
    nbformat.write(notebook, folder / "copy.ipynb")
    ui.command(page, "docmanager:open", path="copy.ipynb")
    page.wait_for_function("jupyterapp.shell.currentWidget.title.label === 'copy.ipynb'")
    copy = page.locator(f"#{page.evaluate('jupyterapp.shell.currentWidget.id')}")
    copy.get_by_alt_text(HOW_TO_RUN).first.wait_for()
    assert copy.locator(".jp-OutputArea style").count() == 0
    assert has_a_path(copy.locator(".gdkit-saved img").first.screenshot())
    assert "model not found" not in copy.inner_text() and "<gdkit explorer" not in copy.inner_text()
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")


def has_a_path(png):
    pixels = imread(io.BytesIO(png))[..., :3]
    return (abs(pixels - to_rgb(palette.COLOURS[0])).max(axis=-1) < 0.15).sum() > 50


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    slides = pytest.importorskip("gdkit.course.slides", reason='needs: pip install -e ".[slides]"')
    folder = tmp_path_factory.mktemp("deck")
    ui.write_notebook(folder / "talk.ipynb", "import gdkit", BOWL, "1 + 1")
    slides.build([folder / "talk.ipynb"], folder, pdf=False)
    return folder / "talk.html"


def test_on_slides_a_slider_keeps_its_arrows_and_the_screen_can_be_blanked(browser, deck):
    page = ui.watched_page(browser, 1280, 720)
    page.goto(deck.as_uri())
    explorer = page.locator(".gdkit-explorer")
    before = ui.picture(explorer)
    ui.sliders(explorer)[0].press("ArrowRight")
    assert ui.picture(explorer) != before and page.evaluate("Reveal.isFirstSlide()")
    for key in "b.":
        ui.sliders(explorer)[0].press(key)
        assert page.evaluate("Reveal.isPaused()")
        page.keyboard.press(key)
        assert not page.evaluate("Reveal.isPaused()")
    page.close()


@pytest.mark.parametrize(
    ("theme", "colours"), [("light", palette.COLOURS), ("dark", palette.COLOURS_ON_DARK)]
)
def test_lines_are_drawn_by_a_browser_that_lacks_light_dark(browser, tmp_path, theme, colours):
    path = tmp_path / "bowl.html"
    gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1]).save_html(path)
    path.write_text(path.read_text("utf-8").replace("light-dark(", "unknown("), "utf-8")
    page = ui.watched_page(browser, 1000, 700, color_scheme=theme)
    page.goto(path.as_uri())
    stroke = page.locator(".path").first.evaluate("path => getComputedStyle(path).stroke")
    assert stroke == f"rgb{tuple(bytes.fromhex(colours[0][1:]))}"
    assert "light-dark(" not in VIEW_CSS + VIEW_JS
    page.close()


def test_the_display_keeps_the_metadata_that_anywidget_gives_colab(monkeypatch):
    for_colab = {"application/vnd.jupyter.widget-view+json": {"colab": {"custom_widget_manager": {}}}}
    monkeypatch.setattr(anywidget.AnyWidget, "_repr_mimebundle_", lambda _: ({}, for_colab))
    explorer = gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1])
    assert explorer._repr_mimebundle_()[1] == for_colab


@pytest.mark.parametrize(
    ("ink", "colours"), [("#212121", palette.COLOURS), ("#d5d5d5", palette.COLOURS_ON_DARK)]
)
def test_in_a_frame_that_fits_its_content_with_colabs_theme(browser, ink, colours):
    explorer = gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1])
    page = ui.watched_page(browser, 1000, 20)
    page.set_content(f"<body style='--colab-primary-text-color: {ink}'>{fragment(explorer._scene, '0', 0)}")
    ui.settle(page.locator(".gdkit-explorer"))
    assert page.locator(".panels > svg").first.bounding_box()["height"] > 300
    stroke = page.locator(".path").first.evaluate("path => getComputedStyle(path).stroke")
    assert stroke == f"rgb{tuple(bytes.fromhex(colours[0][1:]))}"
    page.close()
