"""From a file to its numbered lines of text. A workbook's rows become lines with commas."""

import csv
import io
import re
import zipfile
from pathlib import Path
from typing import Any

import numpy as np

from ...arguments import Array

MAX_BYTES = 200_000_000
MAX_COLUMNS = 1000
OPENING = 10_000  # characters that are enough to tell what kind of file this is
TOO_WIDE = f"A row has more than {MAX_COLUMNS:,} entries, which is the limit. Put each measurement in a row."


class Text:
    """Lines that count from 1. They stay in one block of bytes, where numpy can search a million at once."""

    def __init__(self, text: str) -> None:
        self.content = bytearray().join([b"\n", text.encode(), b"\n"])
        self.bytes = np.frombuffer(self.content, np.uint8)
        self.ends = np.flatnonzero(self.bytes == ord("\n")) + 1
        if '"' in text:
            self._join_quoted_lines()
        self.is_filled = np.diff(self.ends, prepend=0) > 1

    def line(self, number: Any) -> str:
        return self.content[self.ends[number - 1] : self.ends[number]].decode().rstrip("\n")

    def count(self, is_marked: Array) -> Array:
        """How many of the marked bytes each line holds, with a 0 first so that it too counts from 1."""
        return np.diff(np.flatnonzero(is_marked).searchsorted(self.ends), prepend=0)

    def starting_with(self, pattern: str) -> Array:
        """The lines whose start, in lower case, matches."""
        places = [found.start() + 1 for found in re.finditer(f"\n{pattern}".encode(), self.content.lower())]
        return self.ends[:-1].searchsorted(places, "right")

    def joined(self, is_wanted: Array) -> bytes:
        """The wanted lines. They come in long stretches, which are copied whole."""
        stretches = self.ends[np.flatnonzero(np.diff(is_wanted, append=False))].reshape(-1, 2)
        return b"".join(self.bytes[start:end].data for start, end in stretches)

    def _join_quoted_lines(self) -> None:
        """A quoted cell may hold a line break. Put each such row on one line, and leave the others empty."""
        odd = iter(np.flatnonzero(self.count(self.bytes == ord('"')) % 2).tolist())
        for first in odd:
            if not re.search(r'^(?!#)(.*[,;\t| ])?"[^"]*$', self.line(first).replace('""', "")):
                continue  # it is in a comment, or a mark for inches
            last = next(odd, first)
            inside = self.content[self.ends[first] : self.ends[last]].split(b'"')[0]
            if last == first or re.search(rb"(?<![^\s,;|])-?[\d.]+[,;\t|]", inside):
                raise ValueError(f"A quote on line {first} swallows the rows below. Close or remove it.")
            self.bytes[self.ends[first:last] - 1] = ord(" ")
            self.ends[first:last] = self.ends[last]


def text_of(path: Any, encoding: str | None, sheet: str | None) -> Text:
    if not hasattr(path, "read"):
        file = Path(path).expanduser()
        if not file.is_file():
            raise FileNotFoundError(f"There is no file at {file.resolve()}. Check its name and its folder.")
        with file.open("rb") as opened:
            return text_of(opened, encoding, sheet)
    content = path.read(MAX_BYTES + 1)
    _within_limit(len(content))
    if isinstance(content, bytes):
        content = _sheet(content, sheet) if content.startswith(b"PK\x03\x04") else _decoded(content, encoding)
    text = content.removeprefix("\ufeff")
    if "\r" in text:  # looking is quicker than replacing
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:  # loggers leave these between lines
        text = "\n".join(line.strip("\0") for line in text.split("\n"))
    if "\0" in text or re.search(r"[\x01-\x08\x0e-\x19]", text[:OPENING]):
        raise ValueError(
            "This is not a text file that can be read. Save it as CSV or .xlsx, or give encoding=."
        )
    if not text or text.isspace():
        raise ValueError("The file is empty.")
    if re.match(r"\s*<[?!A-Za-z].*>\s*<", text[:OPENING]):
        raise ValueError(
            "This is XML or a web page, not a table. Export it as CSV from the program that made it."
        )
    if "\u00a0" in text:  # a no-break space is a space, unless it marks thousands
        text = re.sub(r"(?<!\d)\u00a0|\u00a0(?!\d{3}\b)", " ", text)
    return Text(text)


def _within_limit(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The file holds more than {MAX_BYTES // 10**6} MB. Save just the part that you need."
        )


def _decoded(content: bytes, encoding: str | None) -> str:
    from bs4.dammit import UnicodeDammit

    if encoding is None:  # it tries a byte-order mark, and then these two
        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(encoding)
    except (LookupError, UnicodeError):
        raise ValueError(
            f"The file can't be read in the encoding {encoding!r}. Name another, or leave it out."
        ) from None


def _sheet(content: bytes, name: str | None) -> str:
    from openpyxl import load_workbook

    try:
        _within_limit(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        wanted = [page for page in book.worksheets if page.sheet_state == "visible" or page.title == name]
        texts = {page.title: text for page in wanted if (text := _as_csv(page)).strip()}
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError("This is not an .xlsx file that can be read. Save it as CSV or .xlsx.") from None
    first = next(iter(texts), "")
    if name not in texts and texts and (name or len(texts) > 1):
        raise ValueError(f"The file has the sheets {list(texts)}. Choose one, as in sheet={first!r}.")
    return texts.get(name or first, "")


def _as_csv(page: Any) -> str:
    page.reset_dimensions()  # or one stray cell would pad every row out to it
    rows = [
        {
            i: text
            for i, value in enumerate(row)
            if value is not None and (text := " ".join(str(value).split()))
        }
        for row in page.values
    ]
    used = sorted(set().union(*rows))
    if len(used) > MAX_COLUMNS:
        raise ValueError(TOO_WIDE)
    table = io.StringIO()
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows(map(row.get, used) if row else [] for row in rows)
    return table.getvalue()
