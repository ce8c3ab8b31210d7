"""What one cell holds: a number in either style, a mark for "missing", or text."""

import re
from collections.abc import Sequence
from functools import lru_cache

# Na and Nd are elements.
MISSING = r"(?!N[ad]$)(?i:|[-–—?*.]+|#?n[/.]?[ad]\.?|-?nan|<na>|null|none|missing|#(div/0|value|num|ref)!)"
# Among words, ND or "none" may well be an answer, so fewer marks count there.
MISSING_TEXT = ["", "NA", "N/A", "n/a", "NaN", "nan", "<NA>", "null", "NULL", "#N/A", "-", "?", "***"]
_BASE = r"[kMGmµμuncdh]?(?:m|g|s|A|V|W|J|N|Pa|Hz|L|l|K|Ω|mol|bar|eV|rad)|°[CF]?"
_BASE += r"|deg\w*|%|pp[mb]|min|sec|h|yr|years|days"
UNIT = rf"(?:{_BASE}|[$€£]|USD|EUR)(?:\^?-?[\d²³])?(?:[/·* ](?:{_BASE})(?:\^?-?[\d²³])?)*"
TIDY = str.maketrans({"−": "-", "–": "-", "\u00a0": " ", "\u202f": " ", "\u2009": " ", "’": "'"})
STAMP = re.compile(r"\d+[-/.:]\d+[-/.:]\d+|\d+:\d\d")  # a date or a time
# Numbers in forms that we don't read, such as 1.5 ± 0.2. Such a column must not pass quietly as text.
NEARLY = re.compile(
    r"[-+]?[\d.,]+ ?(±|\+/-|[x×*] ?10|[dD][-+]\d)|[<>≤≥~] ?\d|\([\d.,]+\)|-?\d+[.,]\d+ ?[^\W\d]+$"
)


def _style(point: str, marks: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:[{marks}]\d\d)*(?:[{marks}]\d{{3}})+(?:[{point}]\d*)?"
    digits = rf"(?:\d+[{point}]?\d*|[{point}]\d+)(?:[eE][-+]?\d+)?|{grouped}|[iI]nf"
    return re.compile(rf"([-+]?)([$€£]?) ?((?<![-+])-)?({digits})(?: ?({UNIT}))?")


STYLES = {".": _style(".", ", '"), ",": _style(",", ". '")}
TO_PYTHON = {".": str.maketrans("", "", ", '"), ",": str.maketrans(",", ".", ". '")}


@lru_cache(maxsize=10_000)
def readings(cell: str) -> dict[str, tuple[float, str]]:
    """The value and unit of a cell, for each decimal mark with which it is a number."""
    tidy = cell if cell.isascii() else cell.translate(TIDY)
    ways = {}
    for point, style in STYLES.items():
        if found := style.fullmatch(tidy):
            sign, currency, late_sign, digits, unit = found.groups("")
            size = float(digits.translate(TO_PYTHON[point]))
            ways[point] = (-size if "-" in (sign, late_sign) else size, currency + unit)
    return ways


def is_number(cell: str) -> bool:
    return bool(readings(cell))


def like_number(cell: str) -> bool:
    """A number, or a slip in one, such as 4..5 or <0.01; but not a name such as 2theta or 1/T."""
    named = re.match(r"\d+(/[^\d]|-?[^\W\d]{2})", cell)
    return is_number(cell) or (not named and bool(re.match(r"[-+−<>≤≥~$€£.,= ]*\d", cell)))


def run_together(cell: str) -> bool:
    """Several numbers in one cell: the sign of a wrong separator."""
    if is_number(cell):
        return False
    parts = re.split(r"[\s;|]+", cell) if re.search(r"[\s;|]", cell) else cell.split(",")
    return len(parts) > 1 and all(map(is_number, parts[:2]))


class Marks:
    """The marks for a missing value: the usual ones, and the caller's."""

    def __init__(self, missing: Sequence[str]) -> None:
        self.blank = re.compile("|".join([MISSING, *map(re.escape, missing)])).fullmatch
        self.in_text = {*MISSING_TEXT, *missing}
        self.values = [float(mark) for mark in missing if re.fullmatch(r"-?\d+\.?\d*", mark)]

    def fits(self, cell: str) -> bool:
        """Whether a cell belongs in a column of numbers, even if in a form that must be refused."""
        return is_number(cell) or bool(self.blank(cell) or NEARLY.match(cell))

    def mostly_numbers(self, column: Sequence[str]) -> bool:
        filled = [cell for cell in column if not self.blank(cell)]
        numbers = [cell for cell in filled if is_number(cell) or NEARLY.match(cell)]
        return 3 * len(numbers) >= len(filled) > 0
