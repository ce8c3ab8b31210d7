"""Print a deck as a PDF, and tell our handouts from anyone else's files.

A handout ends with a PDF comment that holds two checksums: its own and its deck's. So a handout that someone
has annotated is theirs, and one whose deck has changed is out of date.
"""

import hashlib
import itertools
from pathlib import Path

from . import chromium

STAMP = b"\n%gdkit slides "


def write(browser: str, page: Path) -> None:
    printed = chromium.print_pdf(browser, f"{page.resolve().as_uri()}?print-pdf")
    draft = page.with_name(f".{page.stem}.pdf.part")
    draft.write_bytes(printed + STAMP + _checksum(printed) + b" " + _checksum(page.read_bytes()))
    draft.replace(page.with_suffix(".pdf"))


def is_ours(pdf: Path) -> bool:
    return _deck_checksum(pdf) is not None


def is_current(pdf: Path) -> bool:
    return _deck_checksum(pdf) == _checksum(pdf.with_suffix(".html").read_bytes())


def may_be_ours(pdf: Path) -> bool:
    """A PDF with no stamp that Chromium printed with no window, as gdkit's first release did."""
    content = _content(pdf)
    return STAMP not in content and b"Skia/PDF" in content and b"HeadlessChrome" in content


def set_aside(pdf: Path) -> Path:
    names = (pdf.with_suffix(f".old{number}.pdf") for number in itertools.count(1))
    return pdf.rename(next(name for name in names if not name.exists()))


def _deck_checksum(pdf: Path) -> bytes | None:
    """None unless the file is just as we wrote it."""
    printed, _, stamp = _content(pdf).rpartition(STAMP)
    own, _, deck = stamp.partition(b" ")
    untouched = own == _checksum(printed) and len(deck) == len(own)
    return deck if untouched else None


def _content(pdf: Path) -> bytes:
    return pdf.read_bytes() if pdf.is_file() else b""


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
