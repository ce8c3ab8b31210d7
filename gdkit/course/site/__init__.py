"""The course as a JupyterLite site: static files, with Python running in the student's browser."""

import json
import shutil
import subprocess
import sys
from importlib import metadata, util
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from click import echo

from ...files import publish, unedited
from ..editions import copy_course
from ..editions.sources import notebooks_of
from ..notebooks import PLAYGROUND, CourseError
from . import wheels

# Pyodide loads only what a cell itself imports, so all that gdkit imports is loaded as the kernel starts.
FROM_PYODIDE = ["numpy", "matplotlib", "pandas", "contourpy", "beautifulsoup4", "typing-extensions"]
# Pyodide has none of these. Our own copies also match the widgets' JavaScript, which comes from here too.
PACKED = ["gdkit", "ipywidgets", "anywidget", "psygnal", "comm", "openpyxl", "et_xmlfile"]
EXTENSIONS = ["jupyterlite_pyodide_kernel", "jupyterlab_widgets", "anywidget"]
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
WHEELS_URL = "../../../../wheels"  # from the kernel's script, so that the site works at any address


def build(source: Path, out: Path, slides: bool, pyodide: Path | None) -> None:
    if not util.find_spec("jupyterlite_pyodide_kernel"):
        raise CourseError('A site needs JupyterLite. In a clone of the course, run: pip install ".[site]"')
    if pyodide and not (pyodide / "pyodide-lock.json").is_file():
        raise CourseError(f"{pyodide} has no pyodide-lock.json. Give --pyodide an unpacked copy of Pyodide.")
    with TemporaryDirectory() as temporary:
        work = Path(temporary)
        draft = work / "draft"
        copy_course(source, work / "files", "student")
        if pyodide:
            shutil.copytree(pyodide, work / "static/pyodide")
        echo("Building JupyterLite.")
        _build_lite(work, draft / "lite")
        link = f"lite/lab/index.html?path={quote(notebooks_of(source)[0].name)}"
        (draft / "index.html").write_text(
            f'<!doctype html><title>The course</title><meta http-equiv="refresh" content="0; url={link}">'
            f'<a href="{link}">Open the course</a>'
        )
        if slides:
            _build_slides(source, draft / "slides")
        move_in(draft, out)


def _build_lite(work: Path, lite: Path) -> None:
    packed = [wheels.pack(name, work / "wheels") for name in PACKED]
    packages = FROM_PYODIDE + [f"{WHEELS_URL}/{wheel.name}" for wheel in packed]
    page = {
        "exposeAppInBrowser": True,  # for tests
        # Don't ask which kernel to use, whichever one a notebook was saved with.
        "settingsOverrides": {"@jupyterlab/notebook-extension:tracker": {"autoStartDefaultKernel": True}},
        "litePluginSettings": {KERNEL: {"loadPyodideOptions": {"packages": packages}}},
    }
    options = {
        "output_dir": str(lite),
        "no_sourcemaps": True,
        "ignore_contents": [r"/\."],  # the default would drop a folder of data named lib or build
        "ignore_sys_prefix": ["federated_extensions"],  # others, such as nbgrader's, need a server
        "federated_extensions": [str(_extension(name)) for name in EXTENSIONS],
    }
    (work / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": page}))
    (work / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    command = [sys.executable, "-X", "utf8", "-m", "jupyterlite_core", "build"]
    result = subprocess.run(command, cwd=work, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        raise CourseError(f"JupyterLite could not build the site. It said:\n{result.stderr}")
    shutil.move(work / "wheels", lite / "wheels")


def _extension(name: str) -> Path:
    """The folder of a package's JupyterLab extension."""
    files = metadata.files(name) or []
    manifest = next(file for file in files if "labextensions" in file.parts and file.name == "package.json")
    return Path(manifest.locate()).resolve().parent


def _build_slides(source: Path, out: Path) -> None:
    try:
        from .. import slides

        slides.build([path for path in notebooks_of(source) if path.name != PLAYGROUND], out, False)
    except ImportError:
        echo('The site has no decks. For those, in a clone of the course, run: pip install ".[slides]"')


def move_in(draft: Path, out: Path) -> None:
    """Publish the draft, and then remove what an earlier site left in our folders, unless it was edited."""
    paths = (path for path in draft.rglob("*") if path.is_file())
    files = {path.relative_to(draft).as_posix(): path.read_bytes() for path in paths}
    publish(out, files)
    for name in unedited(out) - files.keys():
        if "/" in name:
            (out / name).unlink()
