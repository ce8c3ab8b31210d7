import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from symtable import symtable

import pytest

from gdkit.course.notebooks import read, refresh
from tests.running import all_notebooks

ROOT = Path(__file__).parent.parent
each_lesson = pytest.mark.parametrize("path", all_notebooks(), ids=lambda path: path.stem)


@each_lesson
def test_a_saved_lesson_reads_well_unopened(path):
    notebook = read(path)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    outputs = [output for cell in code for output in cell.outputs]
    assert all(cell.execution_count for cell in code) and path.stat().st_size < 1_500_000
    assert not any(output.output_type == "error" or output.get("name") == "stderr" for output in outputs)
    assert "widget-view" not in json.dumps(outputs) and "widgets" not in notebook.metadata
    explorers = [o for o in outputs if "gdkit explorer" in o.get("data", {}).get("text/plain", "")]
    assert explorers and all("image/png" in output.data for output in explorers)
    assert all(o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", {}))


@each_lesson
def test_slide_metadata_and_links(path):
    cells = read(path).cells
    assert all(cell.metadata.slideshow.slide_type for cell in cells)
    assert all(c.metadata.slideshow.get("notes") for c in cells if c.metadata.slideshow.slide_type == "slide")
    links = re.findall(r"\]\((\w+\.ipynb)\)", "\n".join(cell.source for cell in cells))
    assert all((path.parent / link).exists() for link in links)


@each_lesson
def test_a_hidden_cell_leaves_no_name_for_a_student_to_pick_up_by_accident(path):
    code = [cell for cell in read(path).cells if cell.cell_type == "code"]
    for i, cell in enumerate(code):
        if cell.metadata.get("jupyter", {}).get("source_hidden"):
            symbols = symtable(cell.source, "cell", "exec").get_symbols()
            left = {each.get_name() for each in symbols if each.is_assigned() and not each.is_namespace()}
            in_sight = "\n".join(later.source for later in code[i:] if "jupyter" not in later.metadata)
            assert left <= set(re.findall(r"\w+", in_sight)), cell.source


@pytest.mark.slow
def test_nbval_notices_a_flipped_sign(tmp_path):
    shutil.copytree(ROOT / "gdkit", tmp_path / "gdkit")
    rules = tmp_path / "gdkit/optimizers.py"
    rules.write_bytes(rules.read_bytes().replace(b"w = w - alpha * grad(w)", b"w = w + alpha * grad(w)"))
    lesson = shutil.copy(all_notebooks()[0], tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-x", lesson]
    env = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert result.returncode == 1 and "our loop ended at 2.125, and gdkit's at 32.375" in result.stdout


@pytest.mark.slow
def test_refresh_keeps_every_cell_as_it_was(tmp_path):
    path = Path(shutil.copy(all_notebooks()[0], tmp_path))
    path.write_bytes(path.read_bytes().replace(b"for setting in [5, 0]", b"for setting in [7, 0]"))
    before = read(path)
    refresh(path)
    assert [(c.source, c.metadata) for c in read(path).cells] == [
        (c.source, c.metadata) for c in before.cells
    ]
    assert b"at w = 7 the cost is 26" in path.read_bytes()


def test_requirements_repeat_the_packages_own():
    wanted = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert set(wanted) <= set((ROOT / "requirements.txt").read_text().splitlines())
    assert all(">=" in line for line in wanted)
