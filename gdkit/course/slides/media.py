"""Fit a cell's HTML for a deck: put its pictures, films and sounds inside it."""

import base64
import mimetypes
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from ..notebooks import CourseError

NEEDS_LAB = '<p class="gdkit-caption needs-lab">This output can only be shown from JupyterLab.</p>'


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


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
