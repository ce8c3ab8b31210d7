"""Put the pictures, films and sounds that a cell's HTML names inside it, so that a deck works offline."""

import base64
import mimetypes
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from bs4 import BeautifulSoup

from .notebooks import CourseError


def embed(soup: BeautifulSoup, folder: Path, attachments: Any = None) -> None:
    if frame := soup.select_one("iframe[src^='http']"):
        raise CourseError(f"{frame['src']} needs the network. Link to it, or give the cell slide type Skip.")
    for tag in soup.select(":is(img, video, audio, source)[src]:not([src^='data:'])"):
        kind, content = _find(unquote(str(tag["src"])), folder, attachments or {})
        tag["src"] = f"data:{kind};base64,{content}"
    for link in soup.select("link[href^='http']"):  # deck.css stands in for matplotlib's icon font
        link.decompose()


def _find(name: str, folder: Path, attachments: Any) -> tuple[str, str]:
    """The kind of file, and its content in base64."""
    if name.startswith("attachment:"):
        for key, forms in attachments.items():
            if name == f"attachment:{unquote(key)}":
                return next(iter(forms.items()))
        raise CourseError(f"The picture {name} is not attached to this cell. Paste it in again.")
    file = folder / name
    kind = mimetypes.guess_type(file.name)[0] or ""
    if not file.is_file() or not kind.startswith(("image/", "video/", "audio/")):
        raise CourseError(f"The picture {name} must be a file beside the notebook, to work offline.")
    return kind, base64.b64encode(file.read_bytes()).decode()
