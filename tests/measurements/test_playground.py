"""The playground fits the file that the student chose, or says why not."""

import shutil
from functools import partial

import numpy as np
import pandas as pd
import pytest

import gdkit
from gdkit.course.notebooks import read
from gdkit.measurements.playground import Upload, preview, upload_button
from tests import browser as ui
from tests.running import all_notebooks

PLAYGROUND = next(path for path in all_notebooks() if path.stem == "playground")


def test_the_preview_has_the_source_and_every_digit(capsys):
    table = pd.DataFrame({"time": [1700000000.0, 1700000001.25], "id": ["a", "b"]})
    table.attrs["source"] = "log.csv"
    assert repr(preview(table)).split() == ["time", "id", "1700000000", "a", "1700000001.25", "b"]
    assert capsys.readouterr().out == "log.csv: 2 rows\n"


@pytest.mark.parametrize(
    ("size", "then", "words"),
    [(10**9, {}, "over 200 MB"), (8, {}, "Only 0%"), (8, {"failed": True}, "again")],
)
def test_a_file_that_has_not_arrived_is_not_replaced_by_the_one_before(size, then, words):
    upload = Upload()
    upload._receive(upload, {"name": "old.csv", "size": 3}, [b"1,2"])
    assert upload.file().read() == b"1,2"
    upload._receive(upload, {"name": "new.csv", "size": size}, [])
    upload._receive(upload, then, [])
    with pytest.raises(ValueError, match=words):
        upload.file()


def run_alone(words, old="", new="", **given):
    """Run the cell that holds these words, with an edit, and with no table. Returns its names."""
    (source,) = [c.source for c in read(PLAYGROUND).cells if c.cell_type == "code" and words in c.source]
    names = {"np": np, "pd": pd, "gdkit": gdkit, "preview": preview} | given
    exec(source.replace(old, new), names)
    return names


def test_the_planted_slip_is_named_and_its_mend_converges():
    assert "pile up" in run_alone("from_path")["my_run"].reason
    mended = run_alone("from_path", "+=", "=")["my_run"]
    assert mended.outcome == "converged" and mended.alpha == pytest.approx(0.1)


def test_the_curve_needs_no_table_and_agrees_with_scipy():
    optimize = pytest.importorskip("scipy.optimize")
    names = run_alone("model=decay")
    x, y = names["t"], names["counts"]
    best, covariance = optimize.curve_fit(
        names["decay"], x, y, [800, 100, 10], np.sqrt(y), absolute_sigma=True
    )
    assert names["curve"].coefficients == pytest.approx(best, rel=1e-4)
    assert names["curve"].standard_errors == pytest.approx(np.sqrt(covariance.diagonal()), rel=1e-3)


def test_each_run_of_the_whole_notebook_fits_the_latest_upload():
    cells = [cell.source for cell in read(PLAYGROUND).cells if cell.cell_type == "code"]
    cells = [cell.replace("# t, counts", "t, counts") for cell in cells if "explore(" not in cell]
    upload, names = upload_button(), {}
    for tau in (80, 150):
        rows = "".join(f"{t},{500 * np.exp(-t / tau) + 9},{1 + t / 100}\n" for t in range(0, 600, 50))
        content = f"time,counts,error\n{rows}".encode()
        upload._receive(upload, {"name": f"{tau}.csv", "size": len(content)}, [content])
        for cell in cells:
            exec(cell, names)
        assert names["curve"].coefficients == pytest.approx([500, tau, 9])
        assert repr(names["fit"]).startswith("counts = ") and "× time" in repr(names["fit"])
    upload.forget()


def test_a_path_never_beats_an_upload_without_a_word(tmp_path):
    (tmp_path / "old.csv").write_text("x,y\n1,2\n2,4\n")
    with_a_path = partial(
        run_alone, "table = fit = None", 'path = ""  #', f"path = {str(tmp_path / 'old.csv')!r}  #"
    )
    upload = Upload()
    upload._receive(upload, {"name": "new.csv", "size": 3}, [b"1,2"])
    with pytest.raises(ValueError, match=r"upload.forget\(\)"):
        with_a_path(upload=upload)
    upload.forget()
    assert with_a_path(upload=upload)["table"].attrs["source"] == "old.csv"


def test_the_lines_for_clock_times_and_plus_or_minus_work_on_a_file(tmp_path):
    (tmp_path / "log.csv").write_text("n,clock,reading\n1,23:59:50,90+-9\n2,00:00:05.5,4.5 +- 0.5\n")
    table = gdkit.read_table(tmp_path / "log.csv")
    run_alone("to_timedelta", "log[", "table[", table=table)
    assert table[["time", "counts", "error"]].to_numpy().tolist() == [[0, 90, 9], [15.5, 4.5, 0.5]]


def test_a_pasted_loop_of_one_parameter_is_drawn_on_its_own_cost():
    run = gdkit.Run.from_path(lambda w: (w - 30) ** 2, [20, 25, 27.5])
    (source,) = [c.source for c in read(PLAYGROUND).cells if "plot.landscape" in c.source]
    names = {"plot": gdkit.plot, "my_run": run}
    exec(source, names)
    assert names["left"].get_xlim()[1] > 27.5


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("playground")
    shutil.copy(PLAYGROUND, folder)
    with ui.jupyterlab(folder, stock=True) as lab, lab.open(browser, "playground.ipynb") as page:
        ui.run_all(page, explorers=2)
        yield page


def upload_and_step_through(page, path):
    """Upload a file, and press Shift+Enter from the button's cell to the explorer. Returns three outputs."""
    with page.expect_file_chooser() as chooser:
        page.locator(".gdkit-upload").click()
    chooser.value.set_files(path)
    page.get_by_text(f"{path.name} is uploaded").wait_for()
    for _ in range(7):
        page.keyboard.press("Shift+Enter")
        page.wait_for_timeout(200)
        page.wait_for_function("!document.querySelector('.jp-Notebook').innerText.includes('[*]')")
    prompt = page.locator(".jp-CodeCell", has_text="fit.explore()").locator(".jp-InputPrompt")
    before = prompt.inner_text()
    page.keyboard.press("Control+Enter")
    prompt.filter(has_not_text=before).filter(has_not_text="[*]").wait_for()
    *_, table, _, fit, descent, _ = page.locator(".jp-CodeCell .jp-OutputArea").all_inner_texts()
    return table, fit, descent


def test_an_upload_is_fitted_with_its_names_as_typed(page, tmp_path):
    names = ["$x_1$", "cost ($)", "<b>"]
    rows = "\n0,5;2;1700000001\n1,5;4;1700000002\n2,5;6;1700000004\n"
    (tmp_path / "lab.csv").write_text(";".join(names) + rows)
    table, fit, _ = upload_and_step_through(page, tmp_path / "lab.csv")
    assert "lab.csv: 3 rows" in table and "1700000004" in table
    assert "cost ($) = 1 + 2 × $x_1$" in fit and "3 rows of lab.csv" in fit
    page.locator(".gdkit-picture").get_by_text("$x_1$, standardized").wait_for()
    page.wait_for_timeout(1000)  # time for MathJax to do harm, if it were going to
    assert page.locator(".jp-OutputArea th").all_inner_texts() == names
    assert page.locator(".jp-OutputArea mjx-container").count() == 0 and page.errors == []


def test_an_upload_larger_than_one_message_is_fitted(page, tmp_path):
    rows = "".join(f"{'sample' * 100},{i},{7 + 3 * i}\n" for i in range(20_000))
    (tmp_path / "large.csv").write_text("note,x,y\n" + rows)
    assert (tmp_path / "large.csv").stat().st_size > 11 * 2**20
    _, fit, _ = upload_and_step_through(page, tmp_path / "large.csv")
    assert "y = 7 + 3 × x" in fit and "20,000 rows of large.csv" in fit


def test_a_file_that_cannot_be_read_leaves_no_fit(page, tmp_path):
    (tmp_path / "empty.csv").write_text("")
    table, fit, descent = upload_and_step_through(page, tmp_path / "empty.csv")
    assert "empty" in table
    assert "ValueError: No file was read" in fit and "R²" not in fit
    assert "ValueError: There is no fit" in descent


def test_reopened_without_its_kernel_it_says_how_to_get_the_button(page):
    ui.run_all(page, explorers=1)
    ui.wait_for_kernel(page)
    ui.command(page, "docmanager:save")
    page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
    page.reload()
    page.get_by_text("To get the upload button").wait_for()
    page.wait_for_timeout(1000)
    assert "model not found" not in page.locator(".jp-Notebook").inner_text()
