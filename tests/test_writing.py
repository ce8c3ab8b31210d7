"""Writing that must work on every system: beside another writer, an open file, or a narrow encoding."""

import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import gdkit
from gdkit import files
from gdkit.files import RECORD, publish, unedited


def interrupt(monkeypatch, owner, step, other_writer):
    """Let another writer do all of its work just after the first call of `step`."""
    real = getattr(owner, step)

    def interrupted(*arguments):
        result = real(*arguments)
        monkeypatch.setattr(owner, step, real)
        other_writer()
        return result

    monkeypatch.setattr(owner, step, interrupted)


@pytest.mark.parametrize(("owner", "step"), [(files, "_line"), (Path, "write_bytes"), (Path, "replace")])
def test_two_writers_in_one_folder_keep_both_files(tmp_path, monkeypatch, owner, step):
    interrupt(monkeypatch, owner, step, lambda: publish(tmp_path, {"b": b"theirs"}))
    publish(tmp_path, {"a": b"ours"})
    assert unedited(tmp_path) == {"a", "b"}
    assert sorted(os.listdir(tmp_path)) == [RECORD, "a", "b"]


def test_two_writers_of_one_file_have_a_draft_each(tmp_path, monkeypatch):
    interrupt(monkeypatch, Path, "write_bytes", lambda: publish(tmp_path, {"a": b"first"}))
    publish(tmp_path, {"a": b"last"})
    assert (tmp_path / "a").read_bytes() == b"last" and unedited(tmp_path) == {"a"}


def test_a_record_that_was_cut_short_still_takes_new_lines_once(tmp_path):
    (tmp_path / RECORD).write_text("half a li")
    for _ in range(2):
        publish(tmp_path, {"a": b"1"})
    assert unedited(tmp_path) == {"a"} and len((tmp_path / RECORD).read_text().splitlines()) == 2


def test_a_file_that_is_open_elsewhere_is_named_and_kept(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    publish(tmp_path, {"handout.pdf": b"old"})
    with open(tmp_path / "handout.pdf"), monkeypatch.context() as patch:
        if os.name != "nt":  # only Windows refuses by itself
            patch.setattr(Path, "replace", refuse)
        with pytest.raises(PermissionError, match="handout.pdf can't be written.* open in another program"):
            publish(tmp_path, {"handout.pdf": b"new"})
    assert (tmp_path / "handout.pdf").read_bytes() == b"old"
    assert sorted(os.listdir(tmp_path)) == [RECORD, "handout.pdf"]
    publish(tmp_path, {"handout.pdf": b"new"})
    assert (tmp_path / "handout.pdf").read_bytes() == b"new"


def test_a_read_only_file_leaves_no_draft(tmp_path):
    path = tmp_path / "a"
    path.touch(stat.S_IREAD)
    try:
        files.write({path: b"new"})
    except PermissionError as error:  # on Windows
        assert "read-only" in str(error)
    assert os.listdir(tmp_path) == ["a"]


@pytest.mark.parametrize(("name", "place"), [("~/x.html", "home/x.html"), ("~x.html", "~x.html")])
def test_a_tilde_for_a_folder_is_the_home(tmp_path, monkeypatch, name, place):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    gdkit.explore(gdkit.problems.parabola, 6, [0.1], max_steps=2).save_html(name)
    assert list(tmp_path.rglob("*.html")) == [tmp_path / place]


def test_the_command_survives_an_output_with_no_greek(tmp_path):
    command = [sys.executable, "-m", "gdkit", "worksheet", "--count", "1", "--out", tmp_path / "α"]
    said = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert said.count(b"Wrote") == 2
