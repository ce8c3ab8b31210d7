"""Find the system's Chromium, or a browser built on it."""

import os
import shutil

from .notebooks import CourseError

PLACES = [
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find() -> str:
    chosen = os.environ.get("GDKIT_CHROMIUM")
    for place in [chosen] if chosen else PLACES:
        if found := shutil.which(place):
            return found
    problem = f"GDKIT_CHROMIUM is {chosen}, which is not a program" if chosen else "Chromium was not found"
    raise CourseError(f"{problem}. Install Chromium, Chrome or Edge, or set GDKIT_CHROMIUM to its path.")
