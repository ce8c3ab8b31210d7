"""Follow docs/teaching.md as an instructor would, with the commands and code on the page."""

import csv
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from gdkit.course.cli import main
from gdkit.course.notebooks import execute, read

PAGE = (Path(__file__).parents[2] / "docs/teaching.md").read_text(encoding="utf-8")
LESSON = "20_shrinking.ipynb"


def steps(heading):
    """Each block of code under the heading, with the words before it and its language."""
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"(.*?)```(\w+)\n(.*?)```", section, re.S)


def type_in(line):
    program, *arguments = shlex.split(line, comments=True)
    if program == "cd":
        os.chdir(*arguments)
    elif program == "gdkit":
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    else:
        result = subprocess.run([sys.executable, "-m", program, *arguments], capture_output=True, text=True)
        assert result.returncode == 0, result.stderr


def follow(recipe):
    file = None
    for words, language, code in recipe:
        if language == "sh":
            for line in code.splitlines():
                type_in(line)
            continue
        file = Path([file, *re.findall(r"`([\w/]+\.(?:py|ipynb))`", words)][-1])
        if file.suffix == ".py":
            file.parent.mkdir(exist_ok=True)
            file.write_text(code, encoding="utf-8")
        else:
            cell = new_markdown_cell if language == "markdown" else new_code_cell
            add(file, cell(code.strip(), metadata={"tags": re.findall(r"the tag `(\w+)`", words)}))


def add(file, *cells):
    notebook = read(file) if file.exists() else new_notebook()
    notebook.cells += cells
    nbformat.write(notebook, file)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    pytest.importorskip("gdkit.course.slides")
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        follow(steps("Adding a lesson"))
        follow(steps("Adding an exercise"))
    return folder


def test_adding_a_lesson(home):
    assert "Shrinking steps" in (home / "my-course/slides/20_shrinking.html").read_text(encoding="utf-8")
    assert "image/png" in read(home / "for-students" / LESSON).cells[1].outputs[-1].data
    assert (home / "for-students/01_scalar_descent.ipynb").exists()


def test_adding_an_exercise(home):
    path = home / "practice" / LESSON
    notebook = read(path)
    stub = notebook.cells[-1]
    slip = new_code_cell(stub.source.replace("...", "w * (1 - alpha) ** steps"))
    answer = read(home / "with-answers" / LESSON).cells[-1]
    notebook.cells = [new_code_cell("import gdkit"), stub, slip, new_code_cell(answer.source)]
    execute(notebook, path)
    said = [cell.outputs[-1].data["text/plain"] for cell in notebook.cells[1:]]
    assert said[0].startswith("Your turn")
    assert said[1].startswith("This is the result you get if you take the slope")
    assert said[2].startswith("Correct.")


IN_A_CELL = """
@gdkit.exercise(cases=[1.0, 4.0], mistakes={"one": dict(says="Half.", change={"2 /": "1 /"})})
def limit(curvature):
    return 2 / curvature
"""
STUBS = {
    "position_after": "def position_after(w, alpha, steps):",
    "limit": "def limit(curvature):",
    "scalar_descent": "def scalar_descent(dJ, w, alpha, steps):",
}
RIGHT = {
    "position_after": "__import__('warnings').warn('harmless') or w * pow(1 - alpha - alpha, steps)",
    "limit": "2 * curvature**-1",
    "scalar_descent": "[w] + [w := w - alpha * dJ(w) for _ in range(steps)]",
}
SUBMISSIONS = {"right": RIGHT, "partly": RIGHT | {"position_after": "w", "limit": "1"}, "empty": {}}


def test_marks_with_nbgrader(home, monkeypatch):
    """Three exercises: one from the instructor's file, one from a cell, and one of ours."""
    pytest.importorskip("nbgrader", reason='needs: pip install -e ".[nbgrader]"')
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)  # as activating does
    monkeypatch.chdir(home / "my-course")
    stubs = [
        f"{STUBS[name]}\n    return ...\n\n\ngdkit.check({name})" for name in ("limit", "scalar_descent")
    ]
    add(Path(LESSON), *map(new_code_cell, [IN_A_CELL, *stubs]))
    release, mark = steps("Marks with nbgrader")
    follow([release])

    released = b"".join(path.read_bytes() for path in Path("release").rglob("*") if path.is_file())
    source = Path("source/20_shrinking", LESSON).read_bytes()
    for secret in (b"(1 - 2 * alpha)", b"2 / curvature"):
        assert secret in source and secret not in released
    for secret in (b"no-two", b"-3.0, 0.1", b"@gdkit.exercise", b"check(position_after)"):
        assert secret not in released
    assert b"check(scalar_descent)" in released

    for student, answers in SUBMISSIONS.items():
        notebook = read(Path("release/20_shrinking", LESSON))
        for cell in notebook.cells:
            for name, answer in answers.items():
                if STUBS[name] in cell.source:
                    cell.source = cell.source.replace("return ...", f"return {answer}")
        folder = Path("submitted", student, "20_shrinking")
        folder.mkdir(parents=True)
        nbformat.write(notebook, folder / LESSON)
    follow([mark])
    with open("grades.csv") as file:
        marks = {row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)}
    assert marks == {"right": ("3.0", "3.0"), "partly": ("1.0", "3.0"), "empty": ("0.0", "3.0")}
