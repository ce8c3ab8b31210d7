import os
import subprocess
from pathlib import Path

import pytest

from gdkit.course import chromium
from gdkit.course.notebooks import CourseError


@pytest.fixture
def page(tmp_path):
    page = tmp_path / "José's 100% slides" / "deck.html"
    page.parent.mkdir()
    page.write_text("<h1>Descent</h1>")
    return page


def test_edge_is_found_on_a_mac(monkeypatch):
    edge = "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge"
    monkeypatch.delenv("GDKIT_CHROMIUM", raising=False)
    monkeypatch.setattr(chromium.shutil, "which", {edge: edge}.get)
    assert chromium.find() == edge


def test_a_browser_that_sees_only_the_decks_folder_can_print(page, monkeypatch):
    def snap(command, **_):
        pdf = Path(command[-2].removeprefix("--print-to-pdf="))
        if pdf.is_relative_to(page.parent):
            pdf.write_bytes(b"%PDF")
        return subprocess.CompletedProcess(command, 0, b"", b"")

    monkeypatch.setattr(subprocess, "run", snap)
    assert chromium.print_pdf("snap", page) == b"%PDF"
    assert os.listdir(page.parent) == [page.name]


@pytest.mark.parametrize("hangs, ending", [(False, "status 3"), (True, "stopped after")])
def test_a_browser_that_fails_is_quoted(page, monkeypatch, hangs, ending):
    def broken(command, timeout, **_):
        said = b"No usable sandbox! \xff"
        if hangs:
            raise subprocess.TimeoutExpired(command, timeout, stderr=said)
        return subprocess.CompletedProcess(command, 3, b"", said)

    monkeypatch.setattr(subprocess, "run", broken)
    with pytest.raises(CourseError, match=f"(?s){ending}.*No usable sandbox!"):
        chromium.print_pdf("broken", page)
    assert os.listdir(page.parent) == [page.name]
