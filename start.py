"""Set up the course and open it. This needs only Python 3.11 or newer.

python start.py            open JupyterLab at lesson 1
python start.py test       run the quick tests, and check every notebook
python start.py slides     write slides that work offline into slides/ (add --pdf for handouts)
python start.py site       write the course as a website, which needs no install, into site/
python start.py refresh    run the notebooks that you name, and save their outputs (for maintainers)
python start.py setup      only make .venv and install into it
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
SITE_PACKAGES = "Lib/site-packages" if os.name == "nt" else "lib/python*/site-packages"
COMMANDS = {
    "lab": ["-m", "gdkit", "lab", "notebooks"],
    "test": ["-m", "pytest", "--nbval", "--nbval-current-env", "-m", "not slow", "--quiet"],
    "slides": ["-m", "gdkit", "slides"],
    "site": ["-m", "gdkit", "site"],
    "refresh": ["-m", "gdkit", "refresh"],
    "setup": ["-c", "print('The course is installed in .venv.')"],
}
EXTRAS = {"slides": ".[slides]", "site": ".[site,slides]"}
TAKE_NOTEBOOKS = ("slides", "site", "refresh")  # whose paths are typed from wherever the user is
HELP = ("-h", "--help")
USAGE_ERROR = 2  # the exit status for a command that we don't know
INSTALL_FAILED = """
The install failed, and pip's message above says why. Mend that, then run this again. If it mentions:
  a connection, a proxy or SSL     check the network, or try another
  "Long Path" or "No such file"    on Windows, move this folder to a short path, such as C:\\gdkit
  "No space left"                  free some room on the disk
  "denied"                         close JupyterLab if it is running, or move this folder to one of your own
For anything else, see docs/troubleshooting.md."""
SIGNPOST = """\
# Written by start.py: load gdkit from the course's folder.
import importlib.util
import sys

spec = importlib.util.spec_from_file_location("gdkit", {path!a})
sys.modules["gdkit"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules["gdkit"])
"""


def link_package() -> None:
    """Make `import gdkit` in .venv load this folder's code, so that edits and `git pull` take effect.

    pip does that with a .pth file, which can't be relied on. Python skips one that iCloud has marked as
    hidden. Python 3.11 on Windows misreads an accent in one, and may then fail to start at all.
    """
    signpost = SIGNPOST.format(path=str(ROOT / "gdkit" / "__init__.py"))
    for packages in VENV.glob(SITE_PACKAGES):
        for pth in packages.glob("*gdkit.pth"):
            pth.unlink()
        module = packages / "gdkit" / "__init__.py"
        if not module.exists() or module.read_bytes() != signpost.encode():
            module.parent.mkdir(exist_ok=True)
            module.write_bytes(signpost.encode())


def install(name: str, *what: str) -> None:
    """Run pip, unless it has already succeeded with these requirements in this folder."""
    link_package()  # first, as pip itself needs a Python that starts
    files = [(ROOT / file).read_bytes() for file in ("requirements.txt", "pyproject.toml")]
    wanted = hashlib.sha256(b"".join([*files, bytes(ROOT)])).hexdigest()
    stamp = VENV / f"installed-{name}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, the first time only.", flush=True)
    if name == "course" and subprocess.call([sys.executable, "-m", "venv", VENV]) != 0:
        sys.exit("Could not make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", *what], cwd=ROOT) != 0:
        sys.exit(INSTALL_FAILED)
    link_package()
    stamp.write_text(wanted)


def main(command: str = "lab", *options: str) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        sys.exit("The course needs Python 3.11 or newer: https://www.python.org/downloads/")
    if command in HELP:
        print(__doc__)
        return 0
    if command.startswith("-"):  # an option for JupyterLab, such as --no-browser
        return main("lab", command, *options)
    if command not in COMMANDS:
        print(__doc__)
        return USAGE_ERROR
    install("course", "-r", "requirements.txt")
    if command in EXTRAS:
        install(command, "-e", EXTRAS[command])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that we start
    folder = Path.cwd() if command in TAKE_NOTEBOOKS else ROOT
    return subprocess.call([PYTHON, *COMMANDS[command], *options], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
