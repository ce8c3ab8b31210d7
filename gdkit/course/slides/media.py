"""Fit a cell's HTML for a deck: put its pictures, films and sounds inside it, and say what won't show."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from ..notebooks import CourseError

NEEDS_LAB = '<p class="gdkit-caption needs-lab">This output can only be shown from JupyterLab.</p>'
FORMULA = re.compile(r"\$[^\s$]([^$]*[^\s$])?\$(?!\d)")  # but not "$5 or $6"
# What one slide holds at 16 px, the smallest type that can be read in a hall.
MOST_LINES = 30
MOST_ROWS = 20
LINE_LETTERS = 120


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def faults(html: str) -> Iterator[str]:
    """What the instructor should be told about this cell's slide."""
    soup = parse(html)
    if soup.select(".needs-lab"):
        yield "an output needs JupyterLab or another page, so the slide only says so."
    for block in soup.select("pre, table, ul, ol"):
        lines = sum(1 + len(line) // LINE_LETTERS for line in block.text.splitlines() if block.name == "pre")
        rows = [row.get_text("   ", strip=True) for row in block.select("tr, li")]
        is_wide = block.name == "table" and any(len(row) > LINE_LETTERS for row in rows)
        if lines > MOST_LINES or len(rows) > MOST_ROWS or is_wide:
            yield "it is too big for a slide, and is shrunk until it is hard to read. Split it."
            break
    for code in soup.select("pre, code"):
        code.clear()
    if formula := FORMULA.search(soup.text):
        yield f"{formula[0]} is inside HTML, so it is shown as typed. Move it into Markdown."


def embed(html: str, folder: Path, cell: NotebookNode) -> str:
    soup = parse(html)
    for frame in soup.select("iframe[src]:not([src^='data:'])"):
        frame.replace_with(parse(NEEDS_LAB))
    for tag in soup.select(":is(img, video, audio, source)[src]:not([src^='data:'])"):
        kind, content = _find(unquote(str(tag["src"])), folder, cell)
        tag["src"] = f"data:{kind};base64,{content}"
    for link in soup.select("link[href^='http']"):  # deck.css stands in for matplotlib's icon font
        link.decompose()
    return str(soup)


def _find(name: str, folder: Path, cell: NotebookNode) -> tuple[str, str]:
    """The kind of file, and its content in base64."""
    if name.startswith("attachment:"):
        for key, forms in cell.get("attachments", {}).items():
            if name == f"attachment:{unquote(key)}":
                return next(iter(forms.items()))
        raise CourseError(f"The picture {name} is not attached to this cell. Paste it in again.")
    file = folder / name
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not file.is_file() or not kind.startswith(("image/", "video/", "audio/")):
        raise CourseError(f"The picture {name} must be a file beside the notebook, to work offline.")
    return kind, base64.b64encode(file.read_bytes()).decode()
