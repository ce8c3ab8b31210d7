"""start.py on a tiny course, with a real .venv and a stand-in for pip."""

import subprocess
import sys
import venv
from pathlib import Path

import pytest

import start

# Leaves what pip's editable install leaves. A .pth file that ends Python stands for one that it can't read.
PIP = """
import pathlib, sys
with open("pip.log", "a") as log:
    print(*sys.argv[1:], file=log)
if pathlib.Path("offline").exists():
    sys.exit("pip's own words")
pathlib.Path(__file__).with_name("_gdkit.pth").write_text("import os; os._exit(1)")
"""


@pytest.fixture
def root(tmp_path, monkeypatch):
    root = tmp_path / "José Álvarez's 课程"
    (root / "gdkit").mkdir(parents=True)
    (root / "gdkit/__init__.py").write_text("edition = 1")
    (root / "gdkit/__main__.py").write_text("import sys; open('ran', 'w').write(' '.join(sys.argv[1:]))")
    (root / "requirements.txt").touch()
    (root / "pyproject.toml").touch()
    monkeypatch.setattr(start, "PYTHON", root / start.PYTHON.relative_to(start.ROOT))
    monkeypatch.setattr(start, "VENV", root / ".venv")
    monkeypatch.setattr(start, "ROOT", root)
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.chdir(tmp_path)
    venv.create(start.VENV, symlinks=sys.platform != "win32")
    (packages() / "pip.py").write_text(PIP)
    call = subprocess.call
    monkeypatch.setattr(subprocess, "call", lambda line, **how: 0 if "venv" in line else call(line, **how))
    return root


def packages():
    return next(start.VENV.rglob("site-packages"))


def edition():
    """As a kernel sees it, from another folder."""
    return int(subprocess.check_output([start.PYTHON, "-c", "import gdkit; print(gdkit.edition)"]))


def pip_calls():
    return (start.ROOT / "pip.log").read_text().splitlines()


def test_gdkit_is_found_with_no_pth_file_and_edits_take_effect(root):
    assert start.main("setup") == 0
    assert list(packages().glob("*.pth")) == []
    assert edition() == 1
    (root / "gdkit/__init__.py").write_text("from .pulled import edition")
    (root / "gdkit/pulled.py").write_text("edition = 2")
    assert edition() == 2


@pytest.mark.parametrize("name", ["_gdkit.pth", "_editable_impl_gdkit.pth"])
@pytest.mark.parametrize("installed", [False, True])
def test_a_venv_whose_python_cannot_start_is_mended(root, name, installed):
    if installed:
        start.main("setup")
    (packages() / name).write_text("import os; os._exit(1)")
    (packages() / "another.pth").touch()
    assert start.main("setup") == 0
    assert edition() == 1
    assert len(pip_calls()) == 1
    assert (packages() / "another.pth").exists()


def test_a_failed_install_names_more_than_the_network_and_is_tried_again(root, capfd):
    (root / "offline").touch()
    with pytest.raises(SystemExit, match=r"(?s)network.*short path, such as C:\\gdkit"):
        start.main("setup")
    assert "pip's own words" in capfd.readouterr().err
    (root / "offline").unlink()
    assert start.main("setup") == 0
    assert len(pip_calls()) == 2


def test_site_installs_its_extras_once_and_runs_in_the_working_directory(root):
    for _ in range(2):
        assert start.main("site", "mine", "--out", "web") == 0
    assert pip_calls() == ["install --quiet -r requirements.txt", "install --quiet -e .[site,slides]"]
    assert Path("ran").read_text() == "site mine --out web"
