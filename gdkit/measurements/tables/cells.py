"""What one cell holds: a number in either style, a mark for "missing", or text."""

import re
from functools import lru_cache

# Na and Nd are elements.
GAP = re.compile(
    r"(?!N[ad]$)(?i:|[-–—?*.]+|#?n[/.]?[ad]\.?|-?nan|<na>|null|none|missing|#(div/0|value|num|ref)!)"
)
# Among words, ND or "none" may well be an answer, so fewer marks count there.
GAPS_IN_TEXT = ["", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "null", "NULL", "#N/A", "-", "?", "***"]
_BASE = r"[kMGmµμuncdh]?(?:m|g|s|A|V|W|J|N|Pa|Hz|L|l|K|Ω|mol|bar|eV|rad)|°[CF]?"
_BASE += r"|deg\w*|%|pp[mb]|min|sec|h|yr|years|days"
UNIT = rf"(?:{_BASE}|[$€£]|USD|EUR)(?:\^?-?[\d²³])?(?:[/·* ](?:{_BASE})(?:\^?-?[\d²³])?)*"
TIDY = str.maketrans("−–\u00a0\u202f\u2009’", "--   '")
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


class TableError(ValueError):
    """The file can't be read, or can be read in two ways. The message says what would settle it."""


def _style(point: str, marks: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{marks}]\d\d)*(?:[{marks}]\d{{3}})+(?:[{point}]\d*)?"
    digits = rf"(?:\d+(?:[{point}]\d*)?|[{point}]\d+)(?:[eE][-+]?\d+)?|{grouped}|[iI]nf"
    return re.compile(rf"([-+]?)([$€£]?) ?((?<![-+])-)?({digits})(?: ?({UNIT}))?")


STYLES = {".": _style(".", ", '"), ",": _style(",", ". '")}


@lru_cache(maxsize=10_000)
def readings(cell: str) -> dict[str, tuple[float, str]]:
    """The value and unit of a cell, for each decimal mark with which it is a number. Empty if it is none."""
    ways = {}
    for point, style in STYLES.items():
        if found := style.fullmatch(cell.translate(TIDY)):
            sign, currency, late_sign, digits, unit = found.groups("")
            size = float(digits.translate(TO_PYTHON[point]))
            ways[point] = (-size if "-" in (sign, late_sign) else size, currency + unit)
    return ways


def like_number(cell: str) -> bool:
    """A number, or a slip in one, such as 4..5 or <0.01; but not a name such as 2theta or 1/T."""
    return bool(readings(cell) or re.match(r"(?!\d+(/\D|-?[^\W\d]{2}))[-+−<>≤≥~$€£.,= ]*\d", cell))


def mostly_numbers(cells: list[str]) -> bool:
    filled = [cell for cell in cells if not GAP.fullmatch(cell)]
    return 3 * sum(bool(readings(cell)) for cell in filled) >= len(filled) > 0
