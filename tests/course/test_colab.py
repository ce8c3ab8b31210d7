"""Colab itself is never reached. Its new machine is played by a new environment and an empty folder."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from gdkit.course.notebooks import read
from tests.course.test_class_pack import ROOT, run

pytestmark = pytest.mark.slow

URL = "https://example.org/you/gdkit"
EXERCISE = "import gdkit\n\n@gdkit.exercise(cases=[1.0, 4.0])\ndef limit(c):\n    return 2 / c\n"
LESSON = """
import gdkit

def limit(c):
    return 2 / c

print(gdkit.__file__, gdkit.check(limit), open("data/mine.csv").read(), open("data/kept.csv").read())
"""


def own_course(folder):
    files = {"exercises/20_mine.py": EXERCISE, "data/mine.csv": "teacher's", "data/kept.csv": "replaced"}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    nbformat.write(new_notebook(cells=[new_code_cell(LESSON)]), folder / "20_mine.ipynb")
    return folder


def test_it_is_the_students_edition_with_one_more_cell(tmp_path):
    run("new", tmp_path / "plain")
    said = run("new", tmp_path / "colab", "--colab", URL).output
    assert "link from one lesson to another" in said
    for path in (tmp_path / "plain").glob("*.ipynb"):
        notebook = read(tmp_path / "colab" / path.name)
        nbformat.validate(notebook)
        assert URL in notebook.cells[0].source and notebook.cells[1:] == read(path).cells
    assert "Kept" not in run("new", tmp_path / "colab", "--colab", URL).output


def test_a_notebook_from_before_cells_had_ids_stays_valid(tmp_path):
    (tmp_path / "1.ipynb").write_text('{"nbformat": 4, "nbformat_minor": 0, "metadata": {}, "cells": []}')
    run("new", tmp_path / "colab", "--colab", URL, "--from", tmp_path)
    nbformat.validate(read(tmp_path / "colab/1.ipynb"))


@pytest.mark.parametrize(
    "options",
    [
        [URL, "--solutions"],
        [URL, "--nbgrader"],
        [""],
        ["git@example.org:you/gdkit.git"],
        ["https://you:secret@example.org/you/gdkit"],
    ],
)
def test_what_students_must_not_get_or_cannot_use_is_refused(tmp_path, options):
    result = run("new", tmp_path / "colab", "--colab", *options)
    assert result.exit_code == 1 and "Error: --colab" in result.output
    assert not (tmp_path / "colab").exists()


def test_the_address_stays_text_and_the_cell_does_nothing_beside_gdkit(tmp_path, monkeypatch, capsys):
    url = 'file:///José\'s "course" {url} $HOME \\n\n; #'
    run("new", tmp_path / "colab", "--colab", url, "--from", own_course(tmp_path / "mine"))
    cell = read(tmp_path / "colab/20_mine.ipynb").cells[0].source
    commands = []

    def fail(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, 1, "", "no such repository")

    monkeypatch.setattr(subprocess, "run", fail)
    exec(cell, {})
    assert commands == [] and capsys.readouterr().out == ""
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(RuntimeError, match="(?s)Show your teacher.*no such repository"):
        exec(cell, {})
    assert len(commands) == 1 and url in commands[0]


def python_without_gdkit(folder):
    """A new environment that sees every package of this one but gdkit, so that nothing is downloaded."""
    venv.create(folder)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder}))
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if "gdkit" not in package.name and package.suffix != ".pth":
            (packages / package.name).symlink_to(package)
    return Path(sysconfig.get_path("scripts", "venv", {"base": folder}), Path(sys.executable).name)


def test_one_notebook_on_a_new_machine_gets_gdkit_and_the_teachers_files(tmp_path):
    pytest.importorskip("hatchling", reason='building a wheel needs: pip install -e ".[dev]"')
    fork = tmp_path / "José's fork"
    for name in ("gdkit", "notebooks", "exercises", "data"):
        shutil.copytree(ROOT / name, fork / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, fork)
    edition = fork / "autumn/for colab"
    run("new", edition, "--colab", f"file://{fork}", "--from", own_course(tmp_path / "mine"))
    for command in ("init", "add .", "-c user.name=T -c user.email=t@example.org commit -m Course"):
        subprocess.run(["git", *command.split()], cwd=fork, check=True, capture_output=True)

    machine = tmp_path / "machine"
    (machine / "data").mkdir(parents=True)
    (machine / "data/kept.csv").write_text("student's")
    python = python_without_gdkit(tmp_path / "env")
    # pip reads the last of these backwards: 0 means that it builds with the hatchling that it can see.
    env = os.environ | {"PYTHONPATH": "", "PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}

    def there(code):
        return subprocess.run([python, "-c", code], cwd=machine, env=env, capture_output=True, text=True)

    assert "No module named 'gdkit'" in there("import gdkit").stderr
    notebook = "\n".join(cell.source for cell in read(edition / "20_mine.ipynb").cells)
    first = there(notebook)
    assert first.returncode == 0, first.stderr
    for expected in ("Ready.", str(tmp_path / "env"), "Correct.", "teacher's student's"):
        assert expected in first.stdout
    assert there(notebook).stdout == first.stdout.partition("Ready.\n")[2]
