"""The course as a JupyterLite site: static files, with Python running in the student's browser."""

import hashlib
import json
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib import metadata, util
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

from . import wheels
from .editions import copy_course
from .notebooks import PLAYGROUND, CourseError
from .sources import notebooks_of

# Pyodide loads only what a cell itself imports, so all that gdkit imports is loaded as the kernel starts.
FROM_PYODIDE = ["numpy", "matplotlib", "pandas", "contourpy", "beautifulsoup4", "typing-extensions"]
# Pyodide has none of these. Our own copies also match the widgets' JavaScript, which comes from here too.
PACKED = ["gdkit", "ipywidgets", "anywidget", "psygnal", "comm", "openpyxl", "et_xmlfile"]
EXTENSIONS = ["jupyterlite_pyodide_kernel", "jupyterlab_widgets", "anywidget"]
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"
WHEELS_URL = "../../../../wheels"  # from the kernel's script, so that the site works at any address
MANIFEST = ".gdkit-site.json"  # each file that we wrote, with its hash


def build(source: Path, out: Path, slides: bool, pyodide: Path | None, report: Callable[[str], None]) -> None:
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
        report("Building JupyterLite.")
        _build_lite(work, draft / "lite")
        link = f"lite/lab/index.html?path={quote(notebooks_of(source)[0].name)}"
        (draft / "index.html").write_text(
            f'<!doctype html><title>The course</title><meta http-equiv="refresh" content="0; url={link}">'
            f'<a href="{link}">Open the course</a>'
        )
        if slides:
            _build_slides(source, draft / "slides", report)
        publish(draft, out)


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
    files = [file for file in metadata.files(name) or [] if "labextensions" in file.parts]
    return Path(next(file for file in files if file.name == "package.json").locate()).resolve().parent


def _build_slides(source: Path, out: Path, report: Callable[[str], None]) -> None:
    def progress(line: str) -> None:
        if str(out) not in line:  # the draft's place is of no use to anyone
            report(line)

    try:
        from . import slides

        slides.build([path for path in notebooks_of(source) if path.name != PLAYGROUND], out, False, progress)
    except ImportError:
        report('The site has no decks. For those, in a clone of the course, run: pip install ".[slides]"')


def publish(draft: Path, out: Path) -> None:
    """Put the draft in `out`. Only our own files, unedited, are replaced or removed."""
    manifest = out / MANIFEST
    try:
        before = dict(json.loads(manifest.read_bytes())) if manifest.exists() else {}
    except (ValueError, TypeError):
        raise CourseError(f"{manifest} is damaged. Choose another --out.") from None
    new = {name: _hash(draft / name) for name in _files_in(draft)}
    present = {name: _hash(out / name) for name in _files_in(out) if name in before or name in new}
    ours = {name for name, digest in present.items() if digest in (before.get(name), new.get(name))}
    if in_the_way := sorted(present.keys() & new.keys() - ours):
        raise CourseError(
            f"{out / in_the_way[0]} was not made by gdkit site, or has been edited. "
            "Move it, or choose another --out."
        )
    for name in ours:
        (out / name).unlink()
    out.mkdir(parents=True, exist_ok=True)
    manifest.write_text(json.dumps(new, indent=0))
    for name in new:
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(draft / name, out / name)


def _files_in(folder: Path) -> list[str]:
    return [path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()]


def _hash(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()
