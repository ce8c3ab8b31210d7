"""Read a finished deck, and say what won't show rightly."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from .. import chromium
from ..notebooks import CourseError
from .media import parse

# Dollars are money in "$5 or $6", "US$" and "($)", or if two plain words stand between them.
FORMULA = r"(?<!\w)\$(?![)\]/]|[^$]*\b[a-z]{2,} [A-Za-z]{2})[^$]+\$(?!\d)"
COMMAND = r"(?<![\w:.\\])\\[a-zA-Z]{2}.*"  # such as \begin, but not C:\Users
TABLE = r"(?m)^\| .*|^(?=.*-)(?=.*\|)[ |:-]+$"  # a row, or the line under the head
ADVICE = {
    f"{FORMULA}|{COMMAND}": "Write a formula as $...$ outside any HTML, and code between backticks.",
    TABLE: r"Give each row of a table the same number of | signs. In a formula there, write \vert for |.",
}


def faults(page: Path) -> Iterator[str]:
    html = ""
    with suppress(CourseError, OSError):  # the words can be checked without a browser
        html = chromium.laid_out(chromium.find(), page)
    deck = parse(html if "data-cell" in html else page.read_text("utf-8"))
    if not deck.select(".reveal.ready"):
        yield "not checked for type that had to shrink: that needs a working Chromium, Chrome or Edge."
    for body in deck.select(".body[style*='--zoom']"):  # fit.js sets this as a last resort
        cells = " or ".join(str(cell["data-cell"]) for cell in body.select("[data-cell]"))
        yield f"cell {cells}: it is too big for a slide, so its type had to shrink. Split it."
    for code in deck.select("pre, code"):
        code.clear()
    for cell in deck.select("[data-cell]"):
        where = f"cell {cell['data-cell']}"
        if cell.select(".needs-lab"):
            yield f"{where}: an output needs JupyterLab or another page, so the slide only says so."
        if any("$" in "".join([tag.name, *tag.attrs]) for tag in cell.select("*")):
            yield f"{where}: the < in a formula is taken for HTML, and hides words. Move it into Markdown."
        for pattern, advice in ADVICE.items():
            if found := [each for words in cell.strings for each in re.findall(pattern, words)]:
                yield f'{where}: "{" ".join(found[0].split())}" is shown as typed. {advice}'
