"""Find the system's Chromium, or a browser built on it, and lay out or print a page with it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from .notebooks import CourseError

PLACES = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "msedge",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAYOUT_MS = 20_000  # how long the page may take to lay itself out, on its own clock
TIMEOUT_SECONDS = 180


def find() -> str:
    chosen = os.environ.get("GDKIT_CHROMIUM")
    for place in [chosen] if chosen else PLACES:
        if found := shutil.which(place):
            return found
    raise CourseError(
        f"{chosen or 'Chromium'} was not found. Install Chromium, Chrome or Edge, "
        "or set GDKIT_CHROMIUM to its path."
    )


def laid_out(browser: str, page: Path) -> str:
    """The page's HTML once its scripts have run. Empty if the browser fails."""
    with _scratch(page) as scratch:
        return _run(browser, scratch, "--dump-dom", page.resolve().as_uri())[0]


def print_pdf(browser: str, page: Path) -> bytes:
    url = f"{page.resolve().as_uri()}?print-pdf"
    with _scratch(page) as scratch:
        draft = Path(scratch) / "handout.pdf"
        _, ending = _run(browser, scratch, "--no-pdf-header-footer", f"--print-to-pdf={draft}", url)
        if not draft.exists():
            raise CourseError(
                f"{browser} wrote no PDF. Set GDKIT_CHROMIUM to another browser, or open {url} in Chrome "
                f"and print it from there.\n{ending}"
            )
        return draft.read_bytes()


def _scratch(page: Path) -> tempfile.TemporaryDirectory[str]:
    # Ubuntu's snap browsers have a temporary folder of their own, so we meet beside the page.
    return tempfile.TemporaryDirectory(dir=page.parent, ignore_cleanup_errors=True)


def _run(browser: str, scratch: str, *arguments: str) -> tuple[str, str]:
    """Returns the browser's output, and then how it ended, with any complaints."""
    command = [browser, "--headless", *QUIET, f"--user-data-dir={scratch}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium won't start as root without this
        command.append("--no-sandbox")
    command += [f"--virtual-time-budget={LAYOUT_MS}", *arguments]
    try:
        finished = subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS)
        ending = f"It ended with status {finished.returncode}."
        output, errors = finished.stdout, finished.stderr
    except subprocess.TimeoutExpired as timeout:
        ending = f"It was stopped after {TIMEOUT_SECONDS} seconds."
        output, errors = b"", timeout.stderr or b""
    return output.decode(errors="replace"), f"{ending}\n{errors.decode(errors='replace')}".strip()
