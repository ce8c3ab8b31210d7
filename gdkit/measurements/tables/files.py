"""From a file to its text, or to a workbook's rows."""

import io
import re
import zipfile
from pathlib import Path
from typing import Any

from .rows import Exact, Row, TableError

MAX_BYTES = 200_000_000
OPENING = 10_000  # bytes that are enough to tell what kind of file this is


def content_of(path: Any) -> bytes | str:
    if hasattr(path, "read"):
        pieces = [path.read(OPENING)]
        size = len(pieces[0])
        while piece := path.read(2**20):
            pieces.append(piece)
            size += len(piece)
            _within_limit(size)
        return "".join(pieces) if isinstance(pieces[0], str) else b"".join(pieces)
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"There is no file at {file.resolve()}. Check its name and its folder.")
    _within_limit(file.stat().st_size)
    return file.read_bytes()


def name_of(path: Any) -> str:
    name = getattr(path, "name", None) if hasattr(path, "read") else Path(path)
    return Path(name).name if isinstance(name, str | Path) else ""


def _within_limit(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"The file holds more than {MAX_BYTES // 10**6} MB. Save just the part that you need."
        )


def _decode(content: bytes, encoding: str | None) -> str:
    from bs4.dammit import UnicodeDammit

    if encoding is None:  # it tries a byte-order mark, and then these two
        return UnicodeDammit(content, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    try:
        return content.decode(encoding)
    except LookupError:
        raise TableError(
            f"There is no encoding called {encoding!r}. Check its spelling, or leave it out."
        ) from None
    except UnicodeError:
        raise TableError(
            f"The file is not in the encoding {encoding!r}. Name another, or leave it out."
        ) from None


def plain_text(content: bytes | str, encoding: str | None) -> bytes:
    """The text in UTF-8, which pandas reads quickest, with a newline at the end of every line."""
    text = (
        (content if isinstance(content, str) else _decode(content, encoding)).removeprefix("\ufeff").encode()
    )
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if b"\0" in text:  # loggers leave these between lines
        text = re.sub(rb"(?m)^\0+|\0+$", b"", text)
    if b"\0" in text or re.search(rb"[\x01-\x08\x0e-\x19]", text[:OPENING]):
        raise TableError(
            "This is not a text file that can be read. Save it as CSV or .xlsx, or give encoding=."
        )
    if not text or text.isspace():
        raise TableError("The file is empty.")
    if re.match(rb"\s*<[?!A-Za-z][^\n]*>\s*\n\s*<", text[:OPENING]):
        raise TableError(
            "This is XML or a web page, not a table. Export it as CSV from the program that made it."
        )
    return text if text.endswith(b"\n") else text + b"\n"


def workbook_rows(content: bytes, sheet: str | None) -> list[Row]:
    import pandas as pd

    try:
        _within_limit(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        with pd.ExcelFile(io.BytesIO(content), engine="openpyxl") as file:
            hidden = [page.title for page in file.book.worksheets if page.sheet_state != "visible"]
            book = pd.read_excel(file, None, header=None, dtype=object, na_filter=False)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise TableError("This is not an .xlsx file that can be read. Save it as CSV or .xlsx.") from None
    names = [name for name, table in book.items() if table.size and (name not in hidden or name == sheet)]
    if not names:
        raise TableError("The file is empty.")
    if sheet not in names and (sheet is not None or len(names) > 1):
        raise TableError(f"The file has the sheets {names}. Choose one, as in sheet={names[0]!r}.")
    table = book[sheet or names[0]].fillna("")
    values = table.loc[:, (table != "").any()].to_numpy().tolist()
    written = ([Exact(v) if isinstance(v, float) else str(v).strip() for v in row] for row in values)
    return [Row(number, row) for number, row in enumerate(written, start=1)]
