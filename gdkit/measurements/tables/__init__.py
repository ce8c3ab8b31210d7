"""Read a table as people save it. Libraries decode and split it; this package finds the block of numbers."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from ...support import arguments
from ...support.labels import with_samples
from ...support.progress import tracked
from .block import find_block
from .cells import Cells, Exact, TableError
from .rows import Block, Row

if TYPE_CHECKING:
    from pandas import DataFrame

MAX_BYTES = 200_000_000
SEPARATORS = ["\t", ";", "|", ",", "  ", " ", "\n"]  # the likelier first; the last means a single column


def read_table(
    path: str | PathLike[str] | IO[bytes],
    *,
    sep: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    lines: tuple[int, int] | None = None,
    missing: Sequence[Any] | None = None,
    text: Sequence[str] = (),
    encoding: str | None = None,
    sheet: str | None = None,
) -> "DataFrame":
    """The table in a text or .xlsx file, with its number columns as floats.

    Leave the options out: if the file can be read in two ways, the error names the one to give.
    Units from a units row are in `table.attrs["units"]`.
    """
    import pandas as pd  # slow to import, and the first lessons don't need it

    if decimal not in (None, ".", ",") or not (header is None or isinstance(header, bool)):
        raise TableError('decimal must be "." or ",", and header must be True or False.')
    content, cells = _content(path), Cells(missing)
    skipped, last = (
        (arguments.count(lines[0], "The first line", 1, 10**9) - 1, lines[1]) if lines else (0, None)
    )
    if content.startswith(b"PK\x03\x04"):
        sep, rows = "\t", _spreadsheet(content, sheet)[skipped:last]
    else:
        wanted = ["\n"] * skipped + _lines(content, encoding)[skipped:last]  # blanks keep the line numbers
        sep = sep or _separator(wanted[: skipped + 500], cells, header, decimal)
        rows = _split(tracked(wanted, len(wanted), "line"), sep)
    block = find_block(rows, cells, header, sep)
    columns, units = cells.convert(block, [text] if isinstance(text, str) else text, decimal, sep)
    table = pd.DataFrame(columns)
    table.attrs["units"] = {name: unit for name, unit in [*units.items(), *block.units.items()] if unit}
    return with_samples(table)


def _content(path: Any) -> bytes:
    if hasattr(path, "read"):
        content = path.read(MAX_BYTES + 1)
        _within_limit(len(content))
        return content.encode() if isinstance(content, str) else bytes(content)
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(f"There is no file at {file.resolve()}. Check its name and its folder.")
    _within_limit(file.stat().st_size)
    return file.read_bytes()


def _within_limit(size: int) -> None:
    if size > MAX_BYTES:
        raise TableError(
            f"The file holds more than {MAX_BYTES // 10**6} MB. Save just the part that you need."
        )


def _lines(content: bytes, encoding: str | None) -> list[str]:
    from bs4.dammit import UnicodeDammit

    # It tries the given encoding, a byte-order mark, and then these two, in that order.
    decoded = UnicodeDammit(content, [encoding] if encoding else [], user_encodings=["utf-8", "cp1252"])
    words = decoded.unicode_markup or ""
    if re.search("[\x00-\x08\x0e-\x19]", words):
        raise TableError(
            "This is not a text file that can be read. Save it as CSV or .xlsx, or give encoding=."
        )
    if not words.strip():
        raise TableError("The file is empty.")
    return io.StringIO(words, newline=None).readlines()


def _spreadsheet(content: bytes, sheet: str | None) -> list[Row]:
    import pandas as pd

    try:
        _within_limit(sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()))
        book = pd.read_excel(
            io.BytesIO(content), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):
        raise TableError("This is not an .xlsx file that can be read. Save it as CSV or .xlsx.") from None
    names = [name for name, table in book.items() if table.size]
    if not names:
        raise TableError("The file is empty.")
    if sheet not in names and (sheet is not None or len(names) > 1):
        raise TableError(f"The file has the sheets {names}. Choose one, as in sheet={names[0]!r}.")
    values = book[sheet or names[0]].fillna("").to_numpy().tolist()
    written = ([Exact(v) if isinstance(v, float) else str(v).strip() for v in row] for row in values)
    return [Row(number, row) for number, row in enumerate(written, start=1)]


def _split(lines: Iterable[str], sep: str) -> list[Row]:
    if len(sep.strip(" ")) > 1:
        raise TableError(f'sep must be one character, such as ";", or " " for spaces, not {sep!r}.')
    if sep == "  ":  # aligned columns whose names or entries hold single spaces
        lines, sep = (re.sub(r"\s{2,}|\t", "\t", line.strip()) for line in lines), "\t"
    elif sep == " ":
        lines = (re.sub(r"^#\s+", "#", line.replace("\t", " ").strip()) for line in lines)
    # A stray quote in a comment must not swallow the lines after it.
    lines = (line.replace('"', "") if line.startswith("#") else line for line in lines)
    reader = csv.reader(lines, delimiter="\x1f" if sep == "\n" else sep, skipinitialspace=True)
    try:
        rows = [Row(reader.line_num, [cell.strip() for cell in row]) for row in reader]
    except csv.Error as error:
        raise TableError(
            f"Line {reader.line_num} can't be read ({error}). Look for an unclosed quote."
        ) from None
    for row in rows:
        if any(cell.count("\n") > 1 and cell.count(sep) > 1 for cell in row.cells):
            raise TableError(
                f"A quote that opens above line {row.line} swallows several rows. Close or remove it."
            )
    return rows


def _separator(lines: list[str], cells: Cells, header: bool | None, decimal: str | None) -> str:
    """The first separator that gives a block of numbers, with none run together, and best with a header."""
    blocks: dict[str, Block] = {}
    trouble = 'No column of numbers was found. If there is one, name the separator, as in sep=";".'
    for sep in SEPARATORS:
        try:
            block = find_block(_split(lines, sep), cells, header, sep, strict=False)
        except TableError as error:
            trouble = str(error) if "quote" in str(error) else trouble
            continue
        if (block.width > 1 or sep == "\n") and not any(map(cells.run_together, block.sample())):
            blocks[sep] = block
    if not blocks:
        raise TableError(trouble)
    most = max(len(block.rows) for block in blocks.values())
    blocks = {sep: block for sep, block in blocks.items() if 2 * len(block.rows) > most}
    if {",", "\n"} <= blocks.keys() and not blocks[","].named:
        rows = blocks[","].rows
        if all(cells.fits(",".join(row.cells)) for row in rows):
            if decimal:
                return "\n"
            raise TableError(
                f'Line {rows[0].line} may hold one number or two. Give sep="," for two columns, or '
                'decimal="," for one with decimal commas (decimal="." if the commas mark thousands).'
            )
    return max(blocks, key=lambda sep: blocks[sep].named and sep != "\n")
