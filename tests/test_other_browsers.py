"""A short visit in Safari's engine and in Firefox. docs/contributing.md says how to run it."""

import pytest

import gdkit
from gdkit.course.notebooks import lessons
from gdkit.explorer import page
from tests import browser as ui

pytest.importorskip("selenium", reason='these browsers need Selenium: pip install -e ".[dev]"')

from selenium.webdriver import Keys  # noqa: E402

from tests import other_browsers  # noqa: E402

BOWL = "gdkit.explore(gdkit.problems.bowl, [3, 4], [0.1, 0.25, 1.5], alpha=0.1)"


@pytest.fixture(scope="module", params=[other_browsers.webkit, other_browsers.firefox])
def window(request, tmp_path_factory):
    with other_browsers.opened(request.param, tmp_path_factory.mktemp("home")) as window:
        yield window


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("course")


@pytest.fixture(scope="module")
def deck(folder):
    """Lesson 2, which has the surface."""
    slides = pytest.importorskip("gdkit.course.slides", reason='needs: pip install -e ".[slides]"')
    slides.build([lessons()[1]], folder, pdf=False)
    return folder / f"{lessons()[1].stem}.html"


def settle(window, within=""):
    window.wait_for_paint()
    window.find(f"{within} .gdkit-picture[data-ready=true]")


def start_follows_a_drag(window, by, within=""):
    """Whether the circle is under the pointer when the hand lets go. After that, a saved page snaps it."""
    settle(window, within)
    window.ask(
        """addEventListener("pointerup", ({ clientX, clientY }) => {
            const near = [[0, 0], [3, 0], [-3, 0], [0, 3], [0, -3]];
            const found = near.map(([x, y]) => document.elementFromPoint(clientX + x, clientY + y));
            window.hits = found.map((node) => node.matches(".start"));
        }, { once: true, capture: true })"""
    )
    start = window.middle(f"{within} .start")
    window.drag(start, start + by)
    hits = window.wait_for("window.hits")
    settle(window, within)
    return all(hits)


def use_the_bowl(window):
    settle(window)
    assert window.find(".outcome").text == "converged"
    window.find(".gdkit-controls input").send_keys(Keys.END)
    window.wait_for("document.querySelector('.outcome').textContent === 'diverged'")
    assert start_follows_a_drag(window, (-120, 30))
    assert window.find(".hint").text.startswith("Start: (−")
    assert window.ask("document.querySelector('.marks .path').getBBox().width") > 50


def test_an_explorer_in_jupyterlab(window, tmp_path):
    ui.write_notebook(tmp_path / "bowl.ipynb", f"import gdkit\n{BOWL}")
    with ui.jupyterlab(tmp_path) as lab:
        window.driver.get(f"{lab.url}/lab/tree/bowl.ipynb?token={lab.token}")
        window.wait_for(ui.KERNEL_IS_IDLE)
        window.wait_for("!document.querySelector('#jupyterlab-splash')")
        window.ask("void jupyterapp.commands.execute('notebook:run-all-cells')")
        use_the_bowl(window)
        window.photograph(tmp_path / "jupyterlab.png")
        window.driver.get("about:blank")


def test_a_saved_page(window, tmp_path, monkeypatch):
    monkeypatch.setattr(page, "MOST_STARTS", 25)
    eval(BOWL, {"gdkit": gdkit}).save_html(tmp_path / "bowl.html")
    window.driver.get((tmp_path / "bowl.html").as_uri())
    use_the_bowl(window)
    window.photograph(tmp_path / "page.png")


def open_slide_with(window, deck, selector):
    window.driver.get("about:blank")
    window.driver.get(deck.as_uri())
    window.find(".reveal.ready")
    window.ask(f"Reveal.slide(Reveal.getSlides().findIndex(slide => slide.querySelector('{selector}')))")
    settle(window, ".present")
    assert window.ask("Reveal.getScale()") < 0.9


def test_no_slide_is_shrunk(window, deck, tmp_path):
    open_slide_with(window, deck, ".gdkit-explorer")
    window.photograph(tmp_path / "slide.png")
    zooms = window.ask("[...document.querySelectorAll('.body')].map(body => getComputedStyle(body).zoom)")
    assert set(zooms) == {"1"}


@pytest.mark.parametrize("zoom", [1, 0.8], ids=["as it is", "shrunk to fit"])
def test_on_a_scaled_slide_the_start_follows_the_pointer(window, deck, zoom):
    open_slide_with(window, deck, ".draggable")
    window.ask(f"document.querySelector('.present .body').style.setProperty('--zoom', {zoom})")
    assert start_follows_a_drag(window, (-60, 40), ".present")


def test_on_a_scaled_slide_the_surface_turns_with_the_pointer(window, deck, tmp_path):
    open_slide_with(window, deck, ".surface")
    width = window.ask("document.querySelector('.present .surface').getBoundingClientRect().width")
    middle = window.middle(".present .surface")
    # It opens turned by 25°, and a drag across the whole panel is 220°. So this squares the floor.
    window.drag(middle, middle - (round(width * 25 / 220), 0))
    floor = "document.querySelector('.present .floor').transform.baseVal.getItem(0).matrix"
    window.wait_for(f"Math.abs({floor}.c / {floor}.a) < Math.tan(Math.PI / 180)")
    window.photograph(tmp_path / "surface.png")
