"""Have pandas parse the lines of data. Cells are looked at only in the columns that it leaves as text."""

import io
import math
import re
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Array
from .cells import GAP, GAPS_IN_TEXT, TableError, mostly_numbers, readings
from .layout import ALIGNED, Layout, Options

NINES = re.compile(r"-9{1,2}\.99+|-99\.9|-?9{3,}(\.9+)?")  # instruments write -999 for "no reading"
FAR_BELOW = 4  # times the spread of the column's other values,
FAR_LARGER = 1.5  # or times the largest of them in size
FEWEST_SUMMED = 4  # fewer numbers than this often add up by chance
# Before 3.1, only its slower parser gives exactly the float that Python would.
EXACT: Any = (
    {} if tuple(map(int, pd.__version__.split(".")[:2])) >= (3, 1) else {"float_precision": "round_trip"}
)


def parse(body: bytes, numbers: Array, names: list[str], units: dict[str, str], layout: Layout) -> Any:
    """The columns in lines of data with these numbers. Units written beside values are added to `units`."""
    options, sep = layout.options, layout.sep
    if sep == ALIGNED or not sep.isascii():  # pandas' quick parser takes one byte
        parting = rb"[ \t]{2,}" if sep == ALIGNED else sep.encode()
        body, sep = re.sub(parting, b"\t", re.sub(rb"(?m)^[ \t]+", b"", body)), "\t"
    styles = [readings(cell) for cells in layout.data for cell in layout.entries(cells)]
    points = {options.decimal} if options.decimal else {min(ways) for ways in styles if len(ways) == 1}
    dot_is_point = sep not in ";\t"  # where commas or spaces part the columns, a program wrote the file
    is_sure = len(points) == 1 or (dot_is_point and not points) or b"." not in body
    as_text = [
        i for i, name in enumerate(names) if name in options.text or not (is_sure and i in layout.numeric)
    ]
    table = pd.read_csv(
        io.BytesIO(f"{sep.join('x' * len(names))}\n".encode() + body),
        sep=r"\s+" if sep == " " else sep,
        decimal="," if points == {","} and sep != "," else ".",
        header=0,
        names=range(len(names)),
        usecols=range(len(names)),
        index_col=False,
        dtype=dict.fromkeys(as_text, object),
        na_values=GAPS_IN_TEXT + options.missing,
        keep_default_na=False,
        skipinitialspace=True,
        low_memory=False,
        **EXACT,
    )

    columns = {}
    undecided = {}
    for i, name in enumerate(names):
        if table[i].dtype.kind in "iuf":
            columns[name] = table[i].to_numpy(float, copy=True)
            continue
        codes, found = pd.factorize(table[i])  # a gap gets the code −1, and so the last cell
        cells = layout.unmarked(str(cell).strip() for cell in [*found.tolist(), ""])
        sampled = [cells[code] for code in codes[:: len(codes) // 1000 + 1]]
        if name not in options.text and (mostly_numbers(sampled) or all(map(GAP.fullmatch, cells))):
            undecided[name] = _read(name, cells, codes, numbers, units, options)
            columns[name] = np.empty(0)  # it holds the column's place
        else:
            columns[name] = np.array(
                [None if cell in GAPS_IN_TEXT else cell for cell in cells], dtype=object
            )[codes]
    points |= {min(ways) for ways in undecided.values() if len(ways) == 1}
    for name, ways in undecided.items():
        columns[name] = _choose_point(name, ways, points, dot_is_point, numbers)
    return columns


def _read(
    name: str, cells: list[str], codes: Array, numbers: Array, units: dict[str, str], options: Options
) -> Any:
    """A column's values, for each decimal mark that suits it. `cells` holds each different cell once."""
    ways: dict[str, list[float]] = {point: [] for point in options.decimal or ".,"}
    written: dict[str, int] = {}  # a cell in each unit
    for code, cell in enumerate(cells):
        found = dict.fromkeys(ways, (math.nan, "")) if GAP.fullmatch(cell) else readings(cell)
        ways = {point: values for point, values in ways.items() if point in found}
        for point, values in ways.items():
            value, unit = found[point]
            values.append(value)
            if unit or abs(value) > 0:  # a zero or a gap needs no unit
                written.setdefault(unit, code)
        if not ways or len(written) > 1 or written.keys() - {"", units.get(name)} and name in units:
            advice = (
                f"Write it as a plain number or, if it marks a gap, give {options.plus('missing', cell)}."
            )
            if ways:
                other = numbers[np.argmax(codes == written[min(written)])]
                code = written[max(written)]
                advice = f"The column mixes the units: compare it with line {other}, and with any units row."
            elif found:
                advice = "It doesn't use the same decimal mark as the rest: correct it in the file."
            raise options.doubt(
                int(numbers[np.argmax(codes == code)]),
                f"has {cells[code]!r} in column {name!r}, among numbers. {advice} "
                f"To keep the column as text, give {options.plus('text', name)}. "
                "To read one table of several, give lines=(first, last).",
            )
    if unit := max(written, default=""):
        units[name] = unit
    return {point: np.array(values)[codes] for point, values in ways.items()}


def _choose_point(
    name: str, ways: dict[str, Array], shown: set[Any], dot_is_point: bool, numbers: Array
) -> Array:
    """`shown` holds the decimal marks that the rest of the file is seen to use."""
    differ: Any = np.flatnonzero(abs(ways["."] - ways[","]) > 0) if len(ways) > 1 else []
    if len(differ) == 0:
        return next(iter(ways.values()))
    dot, comma = ways["."][differ[0]], ways[","][differ[0]]
    if len(shown) == 1 or (dot_is_point and not shown and abs(dot) < abs(comma)):
        return ways[min(shown, default=".")]
    raise TableError(
        f"On line {numbers[differ[0]]}, the number in column {name!r} may mean {dot:g} or {comma:g}. "
        'Give decimal="." for the first, or decimal="," for the second.'
    )


def doubt_marks(columns: dict[str, Array], numbers: Array, options: Options) -> None:
    """Ask about every value that may stand for "no reading", all at once."""
    found: dict[str, str] = {}
    for name, values in columns.items():
        for sign in (-1, 1):
            rest = sign * values
            while mark := _mark(rest, sign):
                rest = rest[rest < sign * float(mark)]
                if mark not in options.keep:
                    found.setdefault(
                        mark, f"line {numbers[np.argmax(values == float(mark))]} has {mark} in {name!r}"
                    )
    if found:
        real = options.plus("keep", *found) if options.missing else "missing=[]"
        raise TableError(
            f"Some values may mark a gap: {', and '.join(found.values())}. "
            f"Give {options.plus('missing', *found)} if they do, or {real} if they are real readings."
        )


def _mark(sizes: Array, sign: int) -> str:
    """The most extreme value, if it is a row of nines or a repeated negative, and far beyond the others."""
    largest = np.fmax.reduce(sizes, initial=0)
    written = f"{sign * largest:.15g}"
    is_nines = NINES.fullmatch(written)
    if largest <= 0 or not (is_nines or (sign < 0 and np.count_nonzero(sizes == largest) > 1)):
        return ""
    rest = sizes[sizes < largest]
    if is_nines and rest.max(initial=0) * (2 if sign < 0 else 10) < largest:  # a real 999 is the commoner
        return written
    if sign > 0 or rest.size == 0 or np.ptp(rest) == 0:  # two values are two classes
        return ""
    gap = largest - rest.max()
    is_far = gap > FAR_BELOW * np.ptp(rest) or (gap > np.ptp(rest) and largest > FAR_LARGER * abs(rest).max())
    return written if is_far else ""


def doubt_last_row(columns: list[Array], line: int, options: Options) -> None:
    """A total or a mean may have any label, or none. Its numbers give it away."""
    if sum(len(column) - 1 for column in columns) < FEWEST_SUMMED or line in options.keep:
        return
    for word, statistic in (("total", np.nansum), ("mean", np.nanmean)):
        if all(
            np.isfinite(c[:-1]).sum() > 1 and math.isclose(statistic(c[:-1]), c[-1]) and c[-1] not in c[:-1]
            for c in columns
        ):
            keep = options.plus("keep", line)
            raise options.doubt(
                line, f"holds the {word} of the rows above. If it is a measurement, give {keep}."
            )
