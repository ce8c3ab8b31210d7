"""Set up the course and open it. This needs only Python 3.11 or newer.

python start.py            open JupyterLab at lesson 1
python start.py test       run the unit tests, and check every notebook
python start.py slides     write slides that work offline into slides/ (add --pdf for handouts)
python start.py refresh    run the lessons again and save their outputs (for maintainers)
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
COMMANDS = {
    "lab": ["-m", "gdkit", "lab", "notebooks"],
    "test": ["-m", "pytest", "--nbval", "--nbval-current-env"],
    "slides": ["-m", "gdkit", "slides"],
    "refresh": ["-m", "gdkit.course.refresh"],
    "setup": ["-c", "print('The course is installed in .venv.')"],
}
TAKE_NOTEBOOKS = ("slides", "refresh")  # whose paths are typed from wherever the user is
HELP = ("-h", "--help")
USAGE_ERROR = 2  # the exit status for a command that we don't know


def install(name: str, *what: str) -> None:
    """Run pip, unless it has already succeeded with these requirements in this folder."""
    files = [(ROOT / file).read_bytes() for file in ("requirements.txt", "pyproject.toml")]
    wanted = hashlib.sha256(b"".join([*files, bytes(ROOT)])).hexdigest()
    stamp = VENV / f"installed-{name}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This takes a few minutes, the first time only.", flush=True)
    if name == "course" and subprocess.call([sys.executable, "-m", "venv", VENV]) != 0:
        sys.exit("Could not make .venv. On Debian or Ubuntu, first run: sudo apt install python3-venv")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", *what], cwd=ROOT) != 0:
        sys.exit("The install failed; pip's message is above. Check the network, then run this again.")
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
    if command == "slides":
        install("slides", "-e", ".[slides]")
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the program that we start
    folder = Path.cwd() if command in TAKE_NOTEBOOKS else ROOT
    return subprocess.call([PYTHON, *COMMANDS[command], *options], cwd=folder)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
