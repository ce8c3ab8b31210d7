"""The cell that lets a lesson start alone on a new machine, as each does in Colab."""

import re
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell

from ..notebooks import CourseError, read

# Students have no key for ssh, and a password before an @ would be handed out to them all.
PUBLIC_URL = re.compile(r"(https?|file)://[^@]+")
INSTALL = """\
# Run this first. On a new machine, as in Colab, it fetches the course. Anywhere else it does nothing.
import importlib.util


def _fetch_course(url, folder):
    import os, pathlib, shutil, subprocess, sys, tempfile

    def run(*command):
        no_password = os.environ | {{"GIT_TERMINAL_PROMPT": "0"}}
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", env=no_password)
        if done.returncode:
            raise RuntimeError(f"Could not install from {{url}}. Show your teacher this:\\n{{done.stderr}}")

    print("Installing the course...")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as clone:
        run("git", "clone", "--depth=1", url, clone)
        run(sys.executable, "-m", "pip", "install", clone)
        importlib.invalidate_caches()
        found = [path.parent for path in pathlib.Path(clone).rglob("*.ipynb") if path.parent.name == folder]
        if not found:
            print(f"{{url}} has no folder {{folder}}, so your teacher's own data and exercises are missing.")
            return
        for file in found[0].rglob("*"):
            here = file.relative_to(found[0])
            if file.is_file() and file.suffix != ".ipynb" and not here.exists():
                here.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, here)
    print("Ready.")


if not importlib.util.find_spec("gdkit"):
    _fetch_course({url!r}, {folder!r})"""


def with_install_cell(path: Path, url: str, folder: Path) -> bytes:
    """The lesson at `path`, for an edition that is kept in `folder` of the repository at `url`."""
    if not PUBLIC_URL.fullmatch(url):
        raise CourseError(
            "--colab needs your repository's public address, with no password or @ in it, "
            "such as https://github.com/you/gdkit."
        )
    code = INSTALL.format(url=url, folder=folder.resolve().name)
    # With a fixed id, writing the edition again gives the same file.
    cell = new_code_cell(code, id="install-gdkit", metadata={"slideshow": {"slide_type": "skip"}})
    notebook = read(path)
    if notebook.nbformat_minor < 5:  # such a notebook's cells may not have ids
        del cell["id"]
    notebook.cells.insert(0, cell)
    return nbformat.writes(notebook).encode()
