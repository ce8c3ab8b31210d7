"""No command loses work: not on a full disk, and not by replacing a file that someone has edited."""

import contextlib
import os
import signal
import stat
import subprocess
import sys

import pytest

import gdkit
from gdkit.course import site
from gdkit.files import RECORD
from tests import browser as ui
from tests.course.test_class_pack import run

resource = pytest.importorskip("resource", reason="a full disk is imitated with a limit that Windows lacks")


@contextlib.contextmanager
def full_disk(room=20_000):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != RECORD}


def save(path, start):
    gdkit.explore(gdkit.problems.parabola, start, [0.1], max_steps=3).save_html(path)


def test_a_page_is_replaced_whole_or_not_at_all(tmp_path):
    save(tmp_path / "page.html", 6)
    before = contents(tmp_path)
    with full_disk(), pytest.raises(OSError, match="too large"):
        save(tmp_path / "page.html", 5)
    assert contents(tmp_path) == before
    save(tmp_path / "page.html", 5)
    assert contents(tmp_path) != before


@pytest.mark.parametrize("saved_before", [False, True])
def test_a_page_that_is_not_ours_stays(tmp_path, saved_before):
    page = tmp_path / "page.html"
    if saved_before:
        save(page, 6)
    page.write_text("mine")
    with pytest.raises(FileExistsError, match="Move it"):
        save(page, 5)
    assert page.read_text() == "mine"


@pytest.mark.parametrize("command", [["new"], ["worksheet", "--out"]])
def test_a_failed_command_leaves_no_stump_and_can_be_run_again(tmp_path, command):
    with full_disk():
        failed = run(*command, tmp_path)
    assert failed.exit_code == 1 and contents(tmp_path) == {}
    again = run(*command, tmp_path)
    assert again.exit_code == 0 and "Kept" not in again.output and contents(tmp_path)


def test_the_old_site_outlives_a_failed_build(tmp_path):
    draft, out = tmp_path / "draft", tmp_path / "out"
    draft.mkdir()
    for name in "ab":
        (draft / name).write_text("old")
    site.move_in(draft, out)
    before = contents(out)
    (draft / "a").write_text("new")
    (draft / "b").write_text("long" * 10_000)
    with full_disk(), pytest.raises(OSError, match="too large"):
        site.move_in(draft, out)
    assert contents(out) == before
    site.move_in(draft, out)
    assert (out / "a").read_text() == "new"


def test_a_deck_that_was_edited_by_hand_stays(tmp_path):
    pytest.importorskip("ziamath")
    ui.write_notebook(tmp_path / "talk.ipynb", "1")
    assert run("slides", tmp_path / "talk.ipynb", "--out", tmp_path).exit_code == 0
    deck = tmp_path / "talk.html"
    deck.write_bytes(deck.read_bytes() + b"mine")
    assert "has been edited" in run("slides", tmp_path / "talk.ipynb", "--out", tmp_path).output
    assert deck.read_bytes().endswith(b"mine")


def test_refresh_keeps_a_link_and_the_files_mode(tmp_path):
    real, link = tmp_path / "real.ipynb", tmp_path / "link.ipynb"
    ui.write_notebook(real, "print(6 * 7)")
    real.chmod(0o640)
    link.symlink_to(real)
    assert run("refresh", link).exit_code == 0
    assert link.is_symlink() and b"42" in real.read_bytes() and stat.S_IMODE(real.stat().st_mode) == 0o640
    assert sorted(os.listdir(tmp_path)) == ["link.ipynb", "real.ipynb"]


def test_ctrl_c_ends_a_refresh_quietly(tmp_path):
    path = tmp_path / "a.ipynb"
    ui.write_notebook(path, f"import os, time\nos.kill(os.getppid(), {signal.SIGINT})\ntime.sleep(60)")
    before = contents(tmp_path)
    ended = subprocess.run([sys.executable, "-m", "gdkit", "refresh", path], capture_output=True, text=True)
    assert ended.stderr.strip() == "Aborted!" and contents(tmp_path) == before
