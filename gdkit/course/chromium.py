"""Find the system's Chromium, or a browser built on it, and print with it."""

import contextlib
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
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LAYOUT_MS = 20_000  # how long the page may take to lay itself out, on its own clock
TIMEOUT_SECONDS = 180


def find() -> str:
    chosen = os.environ.get("GDKIT_CHROMIUM")
    places = [chosen] if chosen else PLACES
    for place in places:
        if found := shutil.which(place):
            return found
    problem = f"GDKIT_CHROMIUM is {chosen}, which is not a program" if chosen else "Chromium was not found"
    raise CourseError(f"{problem}. Install Chromium, Chrome or Edge, or set GDKIT_CHROMIUM to its path.")


def print_pdf(browser: str, url: str) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        draft = Path(scratch) / "handout.pdf"
        command = [browser, "--headless", *QUIET, f"--user-data-dir={scratch}", "--no-pdf-header-footer"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # Chromium won't start as root without this
            command.append("--no-sandbox")
        command += [f"--virtual-time-budget={LAYOUT_MS}", f"--print-to-pdf={draft}", url]
        with contextlib.suppress(subprocess.TimeoutExpired):
            subprocess.run(command, capture_output=True, timeout=TIMEOUT_SECONDS, check=False)
        if not draft.exists():
            raise CourseError(f"{browser} wrote no PDF. Open {url} in Chrome, and print it from there.")
        return draft.read_bytes()
