"""From a file to its numbered lines of text. A workbook's rows become lines with commas."""

import csv
import io
import re
from os import PathLike
from pathlib import Path
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

import numpy as np

from ...arguments import Array

MAX_BYTES = 200_000_000
MAX_COLUMNS = 1000
TOO_WIDE = f"A row has more than {MAX_COLUMNS:,} entries, which is the limit. Put each measurement in a row."
OPENING = 10_000  # bytes that are enough to tell what kind of file this is
XML = rb"\s*<[?!A-Za-z].*>\s*<"
CONTROL_CHARACTER = rb"[\x01-\x08\x0e-\x19]"
OPEN_QUOTE = r'^(?!#)(.*[,;\t| ])?"[^"]*$'  # not in a comment, and not a mark for inches
ROW_IN_QUOTES = r'.*\n[^"]*?(?<![^\s,;|])-?[\d.]+[,;\t|]'  # a number and a separator, after the line break
NO_BREAK_SPACE = r"\u00a0(?!(?<=\d.)\d{3}\b)"  # but not one that marks thousands
WORKBOOK = b"PK\x03\x04"  # how an .xlsx file starts
TYPED = "\f"  # follows a workbook's number, to tell it from text. It is white space, so names never show it.
# In a sheet's XML, a formula and then no value. One that gave "" has the type "str".
UNSAVED_FORMULA = rb'<c r="(\w+)"(?![^>]*"str")[^>]*><f[^<]*(?:</f>)?(?:<v ?/>|<v>%b</v>)?</c>'


class Text:
    """Lines that count from 1. They stay in one block of UTF-8, where numpy can search a million at once."""

    def __init__(self, content: bytes, is_workbook: bool = False) -> None:
        self.content = content
        self.is_workbook = is_workbook
        self.bytes = np.frombuffer(content, np.uint8)
        self.ends = np.r_[-1, np.flatnonzero(self.bytes == ord("\n")), len(content)] + 1
        self.is_quoted = self._follow_quotes() if b'"' in content else None
        self.is_empty = np.r_[False, np.diff(self.ends) <= 1]

    def line(self, number: int) -> str:
        return self.content[self.ends[number - 1] : self.ends[number]].decode().rstrip("\n")

    def widths(self, sep: str) -> Array:
        """How many cells each line has, or 0 where a quote in the middle of a cell leaves that in doubt."""
        is_sep = self.bytes == ord(sep)
        last_cell = 1  # no separator follows it
        if sep == " ":  # count the ends of words instead
            is_word = ~is_sep & (self.bytes != ord("\n"))
            is_sep = np.append(is_word[:-1] > is_word[1:], is_word[-1])
            last_cell = 0
        if self.is_quoted is None:
            return self._count(is_sep) + last_cell
        widths = self._count(is_sep & ~self.is_quoted) + last_cell
        before_quotes = np.flatnonzero(self.is_quoted[1:] > self.is_quoted[:-1])
        strays = before_quotes[~np.isin(self.bytes[before_quotes], list(f'{sep} "\n'.encode()))]
        widths[self.ends.searchsorted(strays, "right")] = 0
        return widths

    def save(self, is_wanted: Array, path: Path) -> None:
        """Write the wanted lines and the empty ones. They come in long stretches, each written whole."""
        stretches = self.ends[np.diff(is_wanted | self.is_empty, append=False)].reshape(-1, 2)
        with path.open("wb") as file:
            file.writelines(self.bytes[start:end].data for start, end in stretches)

    def _count(self, is_marked: Array) -> Array:
        """How many of the marked bytes each line holds, with a 0 first so that it too counts from 1."""
        starts = self.ends[:-1].clip(max=len(is_marked) - 1)
        smallest = np.min_scalar_type(np.diff(self.ends).max())  # sums in one byte are by far the quickest
        return np.r_[0, np.add.reduceat(is_marked.view(np.uint8), starts, dtype=smallest)]

    def _follow_quotes(self) -> Array:
        """Which bytes are in quotes. A row with a quoted line break becomes one line, above empty ones."""
        is_quote = self.bytes == ord('"')
        odd = iter(np.flatnonzero(self._count(is_quote) % 2).tolist())
        for first in odd:
            if re.search(OPEN_QUOTE, self.line(first).replace('""', "")):
                last = next(odd, first)
                self.ends[first:last] = self.ends[last]
                if last == first or re.match(ROW_IN_QUOTES, self.line(first)):
                    raise ValueError(f"A quote on line {first} swallows the rows below. Close or remove it.")
            else:
                is_quote[self.ends[first - 1] : self.ends[first]] = False
        return np.logical_xor.accumulate(is_quote)


def text_of(path: str | PathLike[str] | IO[bytes], encoding: str | None, sheet: str | None) -> Text:
    if not hasattr(path, "read"):
        file = Path(path).expanduser()
        if not file.is_file():
            raise FileNotFoundError(f"There is no file at {file.resolve()}. Check its name and its folder.")
        with file.open("rb") as opened:
            return text_of(opened, encoding, sheet)
    content = path.read(MAX_BYTES + 1)
    _check_size(len(content))
    if is_workbook := content[:4] == WORKBOOK:
        content = _sheet(io.BytesIO(content), sheet)
    if isinstance(content, str) or encoding or not content.isascii():  # ASCII is UTF-8 already
        decoded = _decoded(content, encoding).removeprefix("\ufeff")
        content = re.sub(NO_BREAK_SPACE, " ", decoded).encode()
    if b"\r" in content:  # looking is quicker than replacing
        content = re.sub(rb"\r(?!\n)", b"\n", content).replace(b"\r", b"")
    if b"\0" in content:  # loggers leave these between lines
        content = b"\n".join(line.strip(b"\0") for line in content.split(b"\n"))
    if b"\0" in content or re.search(CONTROL_CHARACTER, content[:OPENING]):
        raise ValueError(
            "This is not a text file that can be read. Save it as CSV or .xlsx, or give encoding=."
        )
    if not content or content.isspace():
        raise ValueError("The file is empty.")
    if re.match(XML, content[:OPENING]):
        raise ValueError(
            "This is XML or a web page, not a table. Export it as CSV from the program that made it."
        )
    return Text(content, is_workbook)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(f"The file holds over {MAX_BYTES // 10**6} MB. Save just the part that you need.")


def _decoded(content: bytes | str, encoding: str | None) -> str:
    if isinstance(content, str):
        return content
    if encoding is None:  # it tries a byte-order mark, and then these two
        from bs4.dammit import UnicodeDammit

        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(encoding)
    except (LookupError, UnicodeError):
        raise ValueError(
            f"The file can't be read in the encoding {encoding!r}. Name another, or leave it out."
        ) from None


def _sheet(file: IO[bytes], name: str | None) -> str:
    from openpyxl import load_workbook

    try:
        archive = ZipFile(file)
        _check_size(sum(part.file_size for part in archive.filelist))
        book = load_workbook(file, read_only=True, data_only=True)
        wanted = [page for page in book.worksheets if page.sheet_state == "visible" or page.title == name]
        texts = {page.title: text for page in wanted if (text := _as_csv(page))}
        # Some programs write 0 for every formula, and leave a request to work them out.
        stand_in = b"0?" if b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml") else b""
    except (BadZipFile, KeyError, OSError, SyntaxError):
        raise ValueError("This is not an .xlsx file that can be read. Save it as CSV or .xlsx.") from None
    first = next(iter(texts), "")
    if name not in texts and (name or len(texts) > 1):
        raise ValueError(f"The file has the sheets {list(texts)}. Choose one, as in sheet={first!r}.")
    name = name or first
    # openpyxl gives a formula with no value as an empty cell, so look in the XML.
    if name and (unsaved := re.search(UNSAVED_FORMULA % stand_in, book[name]._get_source().read())):
        raise ValueError(
            f"The formula in cell {unsaved[1].decode()} has no saved value. "
            "Open the file in a spreadsheet program, let it work out the formulas, and save it."
        )
    return texts.get(name, "")


def _as_csv(page: Any) -> str:
    """`page` is a worksheet of openpyxl, which has no stubs."""
    page.reset_dimensions()  # or one stray cell would pad every row out to it
    rows = [
        {
            i: text + TYPED if type(value) in (int, float) else text
            for i, value in enumerate(row)
            if value is not None and (text := " ".join(str(value).split()))
        }
        for row in page.values
    ]
    used = sorted(set().union(*rows))
    if len(used) > MAX_COLUMNS:
        raise ValueError(TOO_WIDE)
    table = io.StringIO()
    csv.writer(table, quoting=csv.QUOTE_ALL).writerows(row and map(row.get, used) for row in rows)
    return table.getvalue().rstrip()
