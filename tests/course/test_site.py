"""`gdkit site`, and the site itself in Chromium on loopback.

Set GDKIT_PYODIDE to an unpacked copy of Pyodide's own distribution, and every lesson is run whole too.
"""

import ast
import functools
import importlib.util
import json
import os
import re
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib import metadata
from pathlib import Path

import pytest
from click.testing import CliRunner

from gdkit.checking.library import definitions
from gdkit.course import site
from gdkit.course.cli import main
from gdkit.course.notebooks import lessons, read
from gdkit.course.site import wheels
from gdkit.files import PACKAGE
from tests import browser as ui
from tests.course import pyodide
from tests.running import all_notebooks

WHOLE_PYODIDE = os.environ.get("GDKIT_PYODIDE")
IN_THE_BROWSER = [path for path in all_notebooks() if path.stem != "14_pytorch"]
ANSWER = "def my_slope(w): return 18 * w - 5"

needs_lite = pytest.mark.skipif(
    not importlib.util.find_spec("jupyterlite_pyodide_kernel"), reason='needs: pip install -e ".[site]"'
)


def gdkit(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_a_rebuild_replaces_our_files_and_keeps_the_rest(tmp_path):
    out = write(tmp_path / "out", {"CNAME": "mine"})
    site.move_in(write(tmp_path / "1", {"index.html": "1", "a/dropped": "1", "a/edited": "1"}), out)
    write(out, {"a/edited": "mine"})
    site.move_in(write(tmp_path / "2", {"index.html": "2"}), out)
    assert contents(out) == {"CNAME": b"mine", "a/edited": b"mine", "index.html": b"2"}


@pytest.mark.parametrize("built_before", [False, True])
def test_a_file_of_the_users_stops_the_build_before_anything_changes(tmp_path, built_before):
    out = tmp_path / "out"
    if built_before:
        site.move_in(write(tmp_path / "1", {"a": "1", "index.html": "1"}), out)
    before = contents(write(out, {"index.html": "mine"}))
    with pytest.raises(FileExistsError, match="index.html was not made by gdkit"):
        site.move_in(write(tmp_path / "2", {"a": "2", "index.html": "2"}), out)
    assert contents(out) == before


def test_the_wheel_has_the_data_and_exercises_and_asks_for_nothing(tmp_path):
    wheel = metadata.Distribution.at(tmp_path / "unpacked" / f"gdkit-{metadata.version('gdkit')}.dist-info")
    unpack = [sys.executable, "-m", "zipfile", "-e", wheels.pack("gdkit", tmp_path), tmp_path / "unpacked"]
    subprocess.run(unpack, check=True)
    assert wheel.name == "gdkit" and not wheel.requires
    program = f"import gdkit\n{ANSWER}\n"
    program += "print(gdkit.__file__, len(gdkit.dataset('stackloss')), gdkit.check(my_slope))"
    command = [sys.executable, "-X", "utf8", "-c", program]
    said = subprocess.check_output(command, cwd=tmp_path / "unpacked", encoding="utf-8")
    assert f"{Path('unpacked/gdkit/__init__.py')} 21 " in said and "descend any cost" in said


@pytest.fixture(scope="module")
def runtime():
    folder = Path(WHOLE_PYODIDE) if WHOLE_PYODIDE else pyodide.cached()
    if not folder.exists():
        pytest.skip(f"{folder} is missing. To fetch Pyodide, run: python -m tests.course.pyodide")
    return folder.resolve()


@needs_lite
def test_all_that_the_lessons_import_is_loaded_in_the_browser(runtime):
    lock = runtime / ("pyodide-lock.json" if WHOLE_PYODIDE else pyodide.OFFICIAL_LOCK)
    packages = json.loads(lock.read_bytes())["packages"]
    loaded = pyodide.needed(packages, site.FROM_PYODIDE + pyodide.KERNEL_NEEDS)
    available = {*site.PACKED, *(name for package in loaded for name in packages[package]["imports"])}

    sources = [
        path.read_bytes() for path in PACKAGE.rglob("*.py") if not path.is_relative_to(PACKAGE / "course")
    ]
    for path in IN_THE_BROWSER:
        sources += [cell.source for cell in read(path).cells if cell.cell_type == "code"]
    imported = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import):
            imported |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    assert {"pandas", "bs4", "anywidget"} <= imported
    # Lesson 15's optional part does without PyTorch, as test_engine.py shows.
    assert imported - sys.stdlib_module_names - available == {"torch"}
    assert sum("import torch" in str(source) for source in sources) == 1


@needs_lite
def test_an_instructors_folder_becomes_a_site_with_its_decks(tmp_path):
    pytest.importorskip("sphinx_revealjs")
    course = write(tmp_path / "course", {"data/lib/mine.csv": "x\n1\n", "marks.csv": "secret"})
    ui.write_notebook(course / "01 é&.ipynb", "print(6 * 7)")
    gdkit("site", course, "--out", tmp_path / "site")
    gdkit("new", tmp_path / "edition", "--from", course)
    files = contents(tmp_path / "site/lite/files")
    assert files == contents(tmp_path / "edition")
    assert "data/lib/mine.csv" in files and "marks.csv" not in files
    assert "?path=01%20%C3%A9%26.ipynb" in (tmp_path / "site/index.html").read_text()
    assert (tmp_path / "site/slides/01 é&.html").exists()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def served(runtime, tmp_path_factory):
    """The link, and a function that builds the site again. It is under a path, as on GitHub Pages."""
    root = tmp_path_factory.mktemp("web")
    build = functools.partial(gdkit, "site", "--out", root / "course", "--no-slides", "--pyodide", runtime)
    build()
    with ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=root)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/course/", build
        server.shutdown()


@pytest.fixture
def page(browser):
    page = ui.watched_page(browser, 1280, 900)
    elsewhere = []

    def refuse(route):
        elsewhere.append(route.request.url)
        route.abort()

    page.context.route(re.compile(r"^https?://(?!127\.0\.0\.1:)"), refuse)
    yield page
    page.close()
    assert elsewhere == []


def go_to(page, words):
    """Make the code cell that holds these words the active one, and return it."""
    page.evaluate(
        """async (words) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.activeCellIndex = notebook.widgets.findIndex(
                ({ model }) => model.type === "code" && model.sharedModel.source.includes(words));
            await notebook.scrollToItem(notebook.activeCellIndex, "start");
            notebook.activate();
        }""",
        words,
    )
    return page.locator(".jp-CodeCell.jp-mod-active")


def run(page, words, retyped=None):
    """Press Shift+Enter in the cell that holds these words. Returns its output, as text."""
    cell = go_to(page, words)
    model = page.evaluate_handle("jupyterapp.shell.currentWidget.content.activeCell.model")
    model.evaluate("model => model.clearExecution()")  # the lessons come with saved outputs
    if retyped:
        cell.locator(".cm-content").fill(retyped)
    page.keyboard.press("Shift+Enter")
    page.wait_for_function("model => model.executionCount !== null", arg=model)
    outputs = model.evaluate("model => model.outputs.toJSON()")
    assert not [output for output in outputs if output["output_type"] == "error"]
    return "".join("".join(each.get("text") or each["data"].get("text/plain", "")) for each in outputs)


@needs_lite
def test_a_student_takes_lesson_1_from_the_link(page, served):
    link, build_again = served
    page.goto(link)
    ui.wait_for_kernel(page)
    assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == lessons()[0].name
    run(page, "import gdkit")
    assert "at w = 5 the cost is" in run(page, "J = problems.parabola")

    run(page, "gdkit.explore(J")
    explorer = go_to(page, "gdkit.explore(J").locator(".gdkit-explorer")
    assert ui.drawn_points(explorer)[:2, 0] == pytest.approx([6, 5.2], abs=0.05)
    ui.drag_start(explorer, 0.25, 0.5)
    start, then = ui.drawn_points(explorer)[:2, 0]
    assert start < 0 and then == pytest.approx(start - 0.1 * 2 * (start - 2), abs=0.05)
    assert ui.every_slider_moves_the_picture(explorer)

    wrong = "def my_slope(w): return (3 * w - 1) ** 2 + w\ngdkit.check(my_slope)"
    assert "J itself, not its slope" in run(page, "def my_slope", wrong)
    assert "descend any cost" in run(page, "def my_slope", f"{ANSWER}\ngdkit.check(my_slope)")

    data = (
        "import openpyxl, bs4\nprint(len(gdkit.dataset('stackloss')), len(list(open('data/stackloss.csv'))))"
    )
    assert run(page, "def scalar_descent", data) == "21 22\n"
    button = "from gdkit.measurements.playground import upload_button\nupload_button()"
    run(page, "import openpyxl", button)
    with page.expect_file_chooser() as chooser:
        go_to(page, "upload_button()").locator(".gdkit-upload").click()
    chooser.value.set_files({"name": "lab.csv", "mimeType": "text/csv", "buffer": b"x,y\n1,2\n"})
    page.get_by_text("lab.csv is uploaded").wait_for()
    assert run(page, "upload_button()", "upload_button().file().read()") == repr(b"x,y\n1,2\n")

    saving = "for w in 5, 6: gdkit.explore(J, w, [0.1], max_steps=2).save_html('page.html')\n"
    assert run(page, "upload_button()", saving + "print(open('page.html').read(9))").endswith("<!doctype\n")

    ui.command(page, "docmanager:save")
    build_again()
    page.reload()
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
    assert ANSWER in page.evaluate("jupyterapp.shell.currentWidget.model.toString()")


@needs_lite
def test_an_explorer_outlives_an_error_later_in_run_all(page, served):
    """After an error, JupyterLite drops every message that is waiting, and so the explorer's request."""
    link, _ = served
    page.goto(link)
    ui.wait_for_kernel(page)
    page.evaluate(
        """(sources) => {
            const notebook = jupyterapp.shell.currentWidget.model.sharedModel;
            notebook.deleteCellRange(0, notebook.cells.length);
            notebook.insertCells(0, sources.map((source) => ({ cell_type: "code", source })));
        }""",
        [
            "import gdkit, time\ngdkit.explore(gdkit.problems.parabola, 6, [0.1, 0.3, 0.5])",
            "time.sleep(3)\n1 / 0",
        ],
    )
    ui.run_all(page, explorers=1)
    assert "ZeroDivisionError" in page.evaluate("jupyterapp.shell.currentWidget.model.toString()")
    assert ui.every_slider_moves_the_picture(page.locator(".gdkit-explorer"))


@needs_lite
def test_lesson_15s_network_learns_in_the_browser(page, served):
    """WebAssembly has 32-bit integers, and no PyTorch."""
    link, _ = served
    (path,) = [path for path in lessons() if path.stem == "15_digits"]
    page.goto(f"{link}lite/lab/index.html?path={path.name}")
    ui.wait_for_kernel(page)
    answer = definitions(path.parent)["my_classifier"].answer
    said = ""
    for source in (cell.source for cell in read(path).cells if cell.cell_type == "code"):
        if "def my_classifier" in source:
            said += run(page, source, f"{answer}\n{source.splitlines()[-1]}")
        elif "plot.show" not in source and "penguins" not in source:  # too much for the stand-ins
            said += run(page, source)
    assert "All 650 derivatives agree: True" in said
    assert "Your code: classifier." in said and "PyTorch is not installed" in said
    assert int(re.search(r"network +(\d+) of 360", said)[1]) >= 0.96 * 360
    assert ui.every_slider_moves_the_picture(go_to(page, "gdkit.explore(").locator(".gdkit-explorer"))


def errors_in_a_whole_run(page, link, path):
    page.goto(f"{link}lite/lab/index.html?path={path.name}")
    ui.wait_for_kernel(page)
    ui.command(page, "notebook:clear-all-cell-outputs")
    ui.command(page, "notebook:run-all-cells")
    cells = page.evaluate("jupyterapp.shell.currentWidget.model.toJSON().cells")
    code = [cell for cell in cells if cell["cell_type"] == "code" and cell["source"]]
    outputs = [output for cell in code for output in cell["outputs"]]
    errors = [output["evalue"] for output in outputs if output["output_type"] == "error"]
    return errors or [f"not run: {cell['source']}" for cell in code if not cell["execution_count"]]


if WHOLE_PYODIDE:  # the stand-ins can't draw a plot or hold a table

    @pytest.mark.parametrize("path", IN_THE_BROWSER, ids=lambda path: path.stem)
    def test_every_lesson_runs_whole(page, served, path):
        link, _ = served
        assert errors_in_a_whole_run(page, link, path) == []
