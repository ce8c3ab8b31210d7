"""What the root conftest.py skips, and leaves out of the quick tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

import start

ROOT = Path(__file__).parent.parent
TESTS = """
import pytest
def test_quick(): pass
def test_in_a_browser(browser): pass
def test_with_an_extra(): pytest.importorskip("no_such_package")
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("no_skip", "ending"), [("", "1 passed, 1 skipped, 2 deselected"), ("1", "2 deselected, 1 error")]
)
def test_a_lesson_that_lacks_its_package_is_named_once(tmp_path, no_skip, ending):
    for file in ("conftest.py", "pyproject.toml"):
        shutil.copy(ROOT / file, tmp_path)
    (tmp_path / "test_some.py").write_text(TESTS)
    cells = [nbformat.v4.new_code_cell("1 / 0") for _ in range(3)]
    lesson = nbformat.v4.new_notebook(cells=cells, metadata={"gdkit": {"needs": "no_such_package"}})
    nbformat.write(lesson, tmp_path / "lesson.ipynb")
    command = [sys.executable, *start.COMMANDS["test"], "."]
    env = os.environ | {"GDKIT_NO_SKIP": no_skip}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "this lesson needs no_such_package" in result.stdout and ending in result.stdout.splitlines()[-1]
    assert (result.returncode != 0) == bool(no_skip)
