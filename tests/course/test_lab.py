import os
import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

from gdkit.course import lab
from tests import browser as ui

WITH_A_SNAP = """
import pathlib, sys
from gdkit.course import lab
lab.SNAPS = pathlib.Path("snaps")
lab.open_lab(pathlib.Path("course"), sys.argv[1:])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="snaps are Linux's")
def test_the_printed_link_and_a_snaps_redirect_file_both_open_lesson_1(tmp_path):
    for name in ["course/02.ipynb", "course/01 café #1.ipynb", "snaps/firefox"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={ui.free_port()}"]
    options.append("--LabApp.extension_manager=readonly")
    server = subprocess.Popen(
        [sys.executable, "-c", WITH_A_SNAP, *options],
        cwd=tmp_path,
        env=os.environ | {"HOME": str(tmp_path)},
        stderr=subprocess.PIPE,
        text=True,
    )
    try:
        printed = next(line for line in server.stderr if "file:" in line)
        redirect = Path(urllib.request.url2pathname(printed.split("file:")[1].strip()))
        link = next(line for line in server.stderr if "http://" in line).strip()
        assert re.search(r"/lab/tree/01%20caf%C3%A9%20%231\.ipynb\?token=", link)
        ui.wait_for_server(link)
        with urllib.request.urlopen(link) as answer:
            assert answer.url == link
        assert link in redirect.read_text()
        assert not redirect.relative_to(tmp_path).parts[0].startswith(".")
        assert redirect.parent.stat().st_mode & 0o077 == 0  # it holds the token
    finally:
        server.terminate()
        server.communicate(timeout=60)
    assert not redirect.parent.exists()


def test_a_users_own_first_page_stands(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(lab, "main", calls.append)
    monkeypatch.setattr(lab, "SNAPS", tmp_path / "absent")
    (tmp_path / "01.ipynb").touch()
    lab.open_lab(tmp_path, ["--LabApp.default_url=/doc"])
    [line] = calls
    assert [option for option in line if "default_url" in option] == ["--LabApp.default_url=/doc"]
