import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner
from numpy.testing import assert_allclose

import gdkit
from gdkit.course import worksheet
from gdkit.course.cli import main
from tests.running import all_notebooks

ROOT = Path(__file__).parents[2]


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


def test_the_two_editions(tmp_path):
    run("new", tmp_path / "student")
    run("new", tmp_path / "teacher", "--solutions")
    names = {path.name for path in (tmp_path / "student").iterdir()}
    assert names >= {"data", *(p.name for p in all_notebooks())} and "solutions" not in names
    student, teacher = (
        (tmp_path / who / "01_scalar_descent.ipynb").read_bytes() for who in ("student", "teacher")
    )
    assert b"return ..." in student and b"path.append(w)" not in student
    assert b"return ..." not in teacher and b"path.append(w)" in teacher and b"Your turn" not in teacher


@pytest.mark.parametrize("options", [[], ["--solutions"]])
def test_new_never_overwrites(tmp_path, options):
    run("new", tmp_path, *options)
    assert "Kept" not in run("new", tmp_path, *options).output
    mine, lost = tmp_path / "01_scalar_descent.ipynb", tmp_path / "02_vector_descent.ipynb"
    mine.write_text("my work")
    lost.unlink()
    assert f"Kept {mine}" in run("new", tmp_path, *options).output
    assert mine.read_text() == "my work" and lost.exists()


def test_errors_have_no_traceback(tmp_path):
    (tmp_path / "file").touch()
    for arguments in [
        ("lab", tmp_path),
        ("new", tmp_path / "file/x"),
        ("worksheet", "--count", 0),
        ("oops",),
    ]:
        result = run(*arguments)
        assert result.exit_code and "Error: " in result.output
    assert re.search(r"\d+\.\d+", run("--version").output) and "worksheet" in run("--help").output


def numbers(element):
    return [float(n) for n in re.findall(r"-?[\d.]+", element.get_text(" ").replace("−", "-"))]


def cost_in(paragraph):
    """The printed formula as a function, and the printed α."""
    text = (
        paragraph.get_text().replace("−", "-").replace("²", "**2").replace("w₁", "w[0]").replace("w₂", "w[1]")
    )
    formula = re.sub(r"(?<=[\d\]])(?=[w(])", "*", re.search(r"J\(w\) = (.*?),", text)[1])
    alpha = re.search(r"α = ([\d.]*\d)", text)
    return eval(f"lambda w: {formula}"), alpha and float(alpha[1])


def regime(J, start, alpha):
    run = gdkit.descend(J, start, alpha)
    if run.outcome != "converged":
        return {"diverged": "diverges", "oscillating": "oscillates"}[run.outcome]
    if run.steps == 1:
        return "arrives in one step"
    first, second = np.diff(run.path[:3], axis=0)
    return "zigzags in" if np.sum(first * second) < 0 else "creeps in"


def test_the_key_answers_the_printed_questions():
    for sheet in BeautifulSoup(worksheet.pages(40, 3, key=True), "html.parser").select("section"):
        one, two, three = sheet.select("table")
        (J, alpha), rows = cost_in(one.find_previous("p")), np.reshape(numbers(one), (3, 5))
        run = gdkit.descend(J, rows[0, 1], alpha, max_steps=3, tol=None)
        assert_allclose(rows[:, 1:].T, [run.path[:3], run.costs[:3], run.grads[:3], run.path[1:]], atol=1e-6)
        assert one.find_next("p").b.text == regime(J, rows[0, 1], alpha) and (rows * 2 % 1 == 0).all()
        (J, alpha), rows = cost_in(two.find_previous("p")), np.reshape(numbers(two), (2, 7))
        run = gdkit.descend(J, rows[0, 1:3], alpha, max_steps=2, tol=None)
        assert_allclose(rows[:, 1:], np.c_[run.path[:2], run.grads[:2], run.path[1:]], atol=1e-6)
        for row in three.select("tr")[1:]:
            assert row.select("td")[2].text == regime(
                cost_in(three.find_previous("p"))[0], 1, numbers(row)[0]
            )


def test_sheets_differ_hold_no_answers_and_match_their_key(tmp_path):
    assert run("worksheet", "--count", 500, "--seed", 7, "--out", tmp_path).exit_code == 0
    sheets, key = (
        (tmp_path / f"{name}-7.html").read_text(encoding="utf-8") for name in ("worksheets", "key")
    )
    questions = re.compile(r"1\. One parameter</h2><p>(.*?)</p>.*?<td>0</td><td>(.*?)</td>").findall
    assert len(set(questions(sheets))) == 500 and questions(sheets) == questions(key) and "<b>" not in sheets
    assert sheets == worksheet.pages(500, 7, key=False) and questions(sheets) != questions(
        worksheet.pages(500, 8, False)
    )
    assert "differs" in run("worksheet", "--count", 2, "--seed", 7, "--out", tmp_path).output


def test_the_wheel_holds_the_course_and_nothing_else(tmp_path):
    pytest.importorskip("hatchling", reason='building a wheel needs: pip install -e ".[dev]"')
    source = tmp_path / "source"
    for name in ("gdkit", "notebooks", "exercises", "data"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    expected = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    shutil.copytree(source / "data", source / "notebooks/.ipynb_checkpoints")
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel"], cwd=source, check=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        files = {name for name in wheel.namelist() if ".dist-info/" not in name}
        wheel.extractall(tmp_path / "site")
    assert files == {f"gdkit/{name.removeprefix('gdkit/')}" for name in expected}

    code = (
        "import gdkit; from gdkit.course.cli import main;"
        "print(gdkit.__file__, len(gdkit.dataset('co2'))); main()"
    )
    env = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    said = subprocess.check_output(
        [sys.executable, "-c", code, "new", "course"], cwd=tmp_path, env=env, text=True
    )
    assert f"{tmp_path / 'site/gdkit/__init__.py'} 43" in said
    assert len(list(tmp_path.glob("course/*.ipynb"))) >= len(all_notebooks())
