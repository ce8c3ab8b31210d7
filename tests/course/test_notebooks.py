import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from nbformat.v4 import new_code_cell, new_notebook

import start
from gdkit.course.cli import main
from gdkit.course.notebooks import execute, lessons


def test_interact_runs_in_our_python_whatever_kernel_the_user_has(tmp_path, monkeypatch):
    theirs = tmp_path / "kernels/python3"
    theirs.mkdir(parents=True)
    spec = {"argv": [str(tmp_path / "missing")], "display_name": "Theirs", "language": "python"}
    (theirs / "kernel.json").write_text(json.dumps(spec))
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))
    cells = [
        "from ipywidgets import interact\ninteract(lambda n: print(n), n=3)",
        "import sys; print(sys.prefix)",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in cells])
    execute(notebook, tmp_path / "talk.ipynb")
    assert notebook.cells[1].outputs[0].text.strip() == sys.prefix
    assert "widgets" not in notebook.metadata


def test_slides_take_the_folders_lessons_or_else_ours(tmp_path, monkeypatch):
    slides = pytest.importorskip("gdkit.course.slides")
    built = []
    monkeypatch.setattr(slides, "build", lambda paths, *_: built.append(paths))
    monkeypatch.chdir(tmp_path)
    Path("Untitled.ipynb").touch()
    assert "stock" in CliRunner().invoke(main, ["slides"]).output
    Path("01_scalar_descent.ipynb").touch()
    CliRunner().invoke(main, ["slides"])
    assert set(built[0]) >= set(lessons())
    assert built[1] == [Path("01_scalar_descent.ipynb")]


def test_start_reads_a_notebooks_name_from_the_working_directory(tmp_path, monkeypatch):
    folders = []
    monkeypatch.setattr(start, "install", lambda *_: None)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda _, cwd: folders.append(cwd))
    monkeypatch.chdir(tmp_path)
    start.main("slides", "my.ipynb")
    start.main("lab")
    assert folders == [tmp_path, start.ROOT]
