import re

import pytest
from click.testing import CliRunner
from nbformat import write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gdkit.course.cli import main
from gdkit.course.notebooks import lessons
from tests import browser as ui

pytest.importorskip("ziamath", reason='slides need their extra: pip install -e ".[slides]"')

BODY_PX = 30
SMALLEST_PX = 16
MOST_BYTES = 3_000_000
INSPECT = """() => {
    const slide = Reveal.getCurrentSlide(), body = slide.querySelector(".body");
    const parts = body.querySelectorAll("p, pre, li, table, img, svg, input, .rows, .foot");
    const boxes = [...parts].map(part => part.getBoundingClientRect());
    const shown = node => node.checkVisibility() && node.getBoundingClientRect().width > 1;
    const hasWords = node => [...node.childNodes].some(child => child.nodeType === 3 && child.data.trim());
    const rendered = node => {
        const matrix = node.getScreenCTM?.();
        const scale = matrix ? Math.hypot(matrix.a, matrix.b) : node.currentCSSZoom;
        return parseFloat(getComputedStyle(node).fontSize) * scale;
    };
    const words = [...body.querySelectorAll("*")].filter(node => hasWords(node) && shown(node));
    const prose = body.querySelectorAll(".cell > p:not(.gdkit-caption), li, .question > p, summary");
    return {
        outside: boxes.filter(b => b.left < 0 || b.top < 0 || b.right > 1280.5 || b.bottom > 720.5).length,
        sizes: [body, ...prose].map(rendered),
        smallest: Math.min(...words.map(rendered)),
        text: slide.innerText,
        notes: slide.querySelector(".notes").textContent,
        folded: slide.querySelectorAll(".fragment:not(.visible)").length,
    };
}"""


def slides(*arguments):
    return CliRunner().invoke(main, ["slides", *map(str, arguments)], catch_exceptions=False)


def inspect_for_a_hall(page):
    seen = page.evaluate(INSPECT)
    where = f"slide {page.evaluate('Reveal.getIndices().h') + 1}: {seen['text'][:200]}"
    assert seen["outside"] == 0, f"Something overflows on {where}"
    assert set(seen["sizes"]) == {BODY_PX}, f"Too much to fit on {where}"
    assert seen["smallest"] >= SMALLEST_PX, f"Small text on {where}"
    return seen


def open_deck(browser, path):
    page = ui.watched_page(browser, 1280, 720, offline=True)
    page.goto(path.as_uri())
    page.locator(".reveal.ready").wait_for()
    return page


@pytest.mark.parametrize("lesson", lessons(), ids=lambda path: path.stem)
def test_walk_a_deck_offline_with_a_clicker(browser, tmp_path, lesson):
    """For one lesson alone: pytest tests/course/test_slides.py -k 04_"""
    result = slides(lesson, "--out", tmp_path)
    assert result.exit_code == 0 and f"{lesson.name}, " not in result.output, result.output
    path = tmp_path / f"{lesson.stem}.html"
    assert path.name in (tmp_path / "index.html").read_text(encoding="utf-8")
    assert path.stat().st_size < MOST_BYTES
    page, predictions, explorers = open_deck(browser, path), 0, 0
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        assert page.evaluate("Reveal.getIndices().h") == number
        seen = inspect_for_a_hall(page)
        assert number > 0 or "minutes" not in seen["text"]
        assert not re.search(r"\$|\\[a-zA-Z]{2}|^import |\*\*[A-Z]", seen["text"], re.M)
        assert not page.locator(".present .notes").is_visible()
        assert not seen["notes"] or seen["notes"][:40] not in seen["text"]
        assert "| ---" not in seen["notes"]
        assert "Right." not in seen["text"]
        for _ in range(seen["folded"]):
            page.keyboard.press("PageDown")
        if "Predict." in seen["text"]:
            page.locator(".present .right").wait_for()
            predictions += 1
        if "Press Play" in seen["text"]:
            assert page.locator(".present .gdkit-explorer").count(), "Too many words to share its slide."
        for explorer in page.locator(".present .gdkit-explorer").all():
            assert ui.picture(explorer) and ui.every_slider_moves_the_picture(explorer)
            assert page.evaluate("Reveal.getIndices().h") == number  # the slider kept the arrow keys
            inspect_for_a_hall(page)
            assert explorer.locator(".panels").bounding_box()["height"] >= 330
            if explorer.locator(".fixed-start").count():
                assert "drag" not in seen["text"].lower(), "The start is fixed here: use a needs-kernel span."
            explorers += 1
        page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    assert page.evaluate("Reveal.getIndices().h") == number - 1 and predictions and explorers
    assert page.errors == [] and [url for url in page.requests if not url.startswith("blob:")] == [
        path.as_uri()
    ]
    page.close()


def test_the_presenters_view_has_the_notes(browser, tmp_path):
    title = new_markdown_cell("# Downhill in fog", metadata={"slideshow": {"notes": "Open with the fog"}})
    table = new_markdown_cell("> a|b\n> -|-\n> 1|2", metadata={"slideshow": {"slide_type": "notes"}})
    page = deck_of(browser, tmp_path, title, table)
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    popup.value.get_by_text("Open with the fog").wait_for()
    assert popup.value.locator("td").first.bounding_box()["width"] > 20  # its numbers don't run together
    current = popup.value.frame_locator("#current-slide iframe")
    current.get_by_role("heading", name="downhill in fog").wait_for()


def own_notebook(path, *cells):
    write(new_notebook(cells=[as_cell(cell) for cell in cells]), path)
    return path


def as_cell(cell):
    if not isinstance(cell, str):
        return cell
    return new_markdown_cell(cell) if cell.startswith("#") else new_code_cell(cell)


def deck_of(browser, folder, *cells):
    result = slides(own_notebook(folder / "talk.ipynb", *cells), "--out", folder)
    assert result.exit_code == 0, result.output
    return open_deck(browser, folder / "talk.html")


def test_an_instructors_own_unmarked_notebook_and_its_handout(browser, tmp_path):
    cells = ["# A <b> talk\n$x^2$", "import math", "## Long", "print('<i>\\n' * 40)", "math.pi"]
    assert slides(own_notebook(tmp_path / "my talk.ipynb", *cells), "--out", tmp_path, "--pdf").exit_code == 0
    page = open_deck(browser, tmp_path / "my talk.html")
    assert page.title() == "A <b> talk" and page.locator(".maths").count() == 1
    page.keyboard.press("PageDown")
    assert "print(" in inspect_for_a_hall(page)["text"]
    page.keyboard.press("PageDown")  # the output is too long for any slide, so it alone is shrunk
    seen = page.evaluate(INSPECT)
    assert seen["outside"] == 0 and seen["text"].count("<i>") == 40
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "my talk.pdf").read_bytes())) == 4


def test_a_failing_cell_is_named_and_earlier_decks_stay_whole(tmp_path):
    good, bad = own_notebook(tmp_path / "a.ipynb", "1"), own_notebook(tmp_path / "b.ipynb", "2")
    slides(bad, "--out", tmp_path)
    before = (tmp_path / "b.html").read_bytes()
    result = slides(good, own_notebook(bad, "x = 1", "x / 0"), "--out", tmp_path)
    assert result.exit_code == 1 and "b.ipynb, cell 2 (x / 0) failed with ZeroDivisionError" in result.output
    assert (tmp_path / "b.html").read_bytes() == before and "a.html" in (tmp_path / "index.html").read_text()


def test_refusals_say_what_to_change(tmp_path, monkeypatch):
    notebook = own_notebook(tmp_path / "a.ipynb", "# Hi\n![logo](http://localhost/logo.png)")
    assert "beside the notebook" in slides(notebook, "--out", tmp_path).output
    monkeypatch.setenv("GDKIT_CHROMIUM", "nowhere")
    assert "Install Chromium" in slides(notebook, "--out", tmp_path, "--pdf").output
    (tmp_path / "index.html").write_text("mine")
    assert "was not made by gdkit" in slides(notebook, "--out", tmp_path).output
    notebook.write_text("not JSON")
    assert "not a Jupyter notebook" in slides(notebook, "--out", tmp_path / "elsewhere").output
