"""Turn the rows of data into columns of floats or of text."""

import math
import re
from typing import TYPE_CHECKING, Any

import numpy as np

from ...progress import tracked
from .bulk import Bulk
from .cells import is_number, readings
from .rows import Exact, Options, Row, TableError
from .shape import Shape
from .top import Top

if TYPE_CHECKING:
    from pandas import DataFrame

SENTINEL = re.compile(r"-9{1,2}\.99+|-99\.9|-?9{3,}(\.9+)?")  # instruments write -999 for "no reading"
FEWEST_SUMMED = 4  # fewer numbers than this often add up by chance
Ways = dict[str, Any]  # a column's values, for each decimal mark that suits all of it


def column_names(top: Top, width: int) -> list[str]:
    names: list[str] = []
    for i, written in enumerate((top.names + [""] * width)[:width]):
        name = written or f"column {i + 1}"
        names.append(name if name not in names else f"{name} ({i + 1})")
    return names


def build_table(rows: list[Row], bulk: Bulk, top: Top, shape: Shape, options: Options) -> "DataFrame":
    import pandas as pd

    names = column_names(top, shape.width)
    units = {name: unit for name, unit in zip(names, top.units, strict=False) if unit}
    lines = [row.line for row in rows]
    places = np.searchsorted(bulk.lines, lines)  # where these rows go among the bulk's
    columns: dict[str, Any] = {}
    undecided: dict[int, Ways] = {}
    for i, name in enumerate(names):
        cells = [row.cells[i] for row in rows]
        plain = bulk.columns.get(i)
        numeric = plain.dtype == float if plain is not None else shape.marks.mostly_numbers(cells)
        if plain is None and all(map(shape.marks.blank, cells)):
            if name != f"column {i + 1}" or any(cells):  # or else a separator ends each line
                columns[name] = np.full(len(rows) + len(bulk.lines), np.nan)
        elif name not in options.text and numeric:
            columns[name] = None  # holds its place
            points = bulk.point if plain is not None and bulk.point else options.decimal or ".,"
            undecided[i], written = _read(name, cells, lines, points, shape, options)
            if written.keys() - {""} and plain is not None and np.nan_to_num(plain).any():
                written[""] = [*written.get("", []), *bulk.lines[abs(plain) > 0][:2]]
            if written.keys() - {""} and name in units:
                written.setdefault(units[name], [top.start - 1])
            if unit := _one_unit(name, written, options):
                units[name] = unit
        else:
            words = np.array([None if cell in shape.marks.in_text else cell for cell in cells], dtype=object)
            rest = np.full(len(bulk.lines), None) if plain is None else np.asarray(plain, dtype=object)
            columns[name] = pd.Series(np.insert(rest, places, words), copy=False)

    shown = {point for ways in undecided.values() if len(ways) == 1 for point in ways}
    every_line = np.insert(bulk.lines, places, lines)
    for i, ways in undecided.items():
        values = _choose_point(names[i], ways, shown, [row.cells[i] for row in rows], lines, shape.sep)
        values = np.insert(
            bulk.columns.pop(i) if i in bulk.columns else np.full(len(bulk.lines), np.nan), places, values
        )
        for mark in shape.marks.values:
            values[values == mark] = np.nan
        _doubt_sentinel(names[i], values, every_line, options)
        columns[names[i]] = values
    if len(undecided) < len(shape.used):
        _doubt_last_row([columns[names[i]] for i in undecided], int(every_line[-1]), options)
    table = pd.DataFrame(columns, copy=False)
    table.attrs["units"] = units
    return table


def _read(
    name: str, cells: list[str], lines: list[int], points: str, shape: Shape, options: Options
) -> tuple[Ways, dict[str, list[int]]]:
    """The values of some cells of one column, and the lines on which each unit is written."""
    ways: dict[str, list[float]] = {point: [] for point in points}
    units: dict[str, list[int]] = {}
    for cell, line in tracked(zip(cells, lines, strict=True), len(cells), f"{name}: row"):
        if shape.marks.blank(cell):
            found = dict.fromkeys(points, (math.nan, ""))
        elif isinstance(cell, Exact):
            found = dict.fromkeys(points, (float(cell), ""))
        else:
            found = readings(cell)
        ways = {point: values for point, values in ways.items() if point in found}
        if not ways:
            raise _bad_cell(name, cell, line, options)
        for point, values in ways.items():
            value, unit = found[point]
            values.append(value)
        if unit or abs(value) > 0:  # a zero or a gap needs no unit
            units.setdefault(unit, []).append(line)
    return {point: np.array(values) for point, values in ways.items()}, units


def _one_unit(name: str, units: dict[str, Any], options: Options) -> str:
    """`units` holds the lines on which each unit is written."""
    if len(units) < 2:
        return max(units, default="")
    seen = " and ".join(f"{unit or 'none'} on line {lines[0]}" for unit, lines in units.items())
    rarest = min(units.values(), key=len)
    raise TableError(
        f"Column {name!r} mixes the units {seen}. Write all its numbers in one unit, in the file. "
        f"To keep the column as text, give {options.plus('text', name)}. "
        + (options.or_skip(rarest[0]) if len(rarest) == 1 else "")
    )


def _bad_cell(name: str, cell: str, line: int, options: Options) -> TableError:
    advice = f"Write it as a plain number or, if it marks a gap, give {options.plus('missing', cell)}."
    if is_number(cell):
        advice = "It doesn't use the same decimal mark as the rest: correct it in the file."
    return TableError(
        f"Line {line} has {cell!r} in column {name!r}, among numbers. {advice} "
        f"To keep the column as text, give {options.plus('text', name)}. {options.or_skip(line)} "
        "To read one table of several, give lines=(first, last)."
    )


def _choose_point(
    name: str, ways: Ways, shown: set[str], cells: list[str], lines: list[int], sep: str
) -> Any:
    if len(ways) == 1 or np.array_equal(ways["."], ways[","], equal_nan=True):
        return next(iter(ways.values()))
    k = int(np.flatnonzero(abs(ways["."] - ways[","]) > 0)[0])
    if len(shown) == 1:
        return ways[min(shown)]
    if not shown and sep not in ";\t" and "," not in cells[k]:
        return ways["."]  # where commas or spaces part the columns, a program wrote the file
    raise TableError(
        f"On line {lines[k]}, {cells[k]} in column {name!r} may mean {ways['.'][k]:g} "
        f"or {ways[','][k]:g}. "
        'Give decimal="." for the first, or decimal="," for the second.'
    )


def _doubt_last_row(columns: list[Any], line: int, options: Options) -> None:
    """A total or a mean may have any label, or none. Its numbers give it away."""
    if not columns or len(columns) * (len(columns[0]) - 1) < FEWEST_SUMMED or line in options.keep:
        return
    for word, statistic in (("total", np.sum), ("mean", np.mean)):
        if all(_sums_up(column, statistic) for column in columns):
            raise TableError(
                f"Line {line} holds the {word} of the rows above it. If it is a measurement all the same, "
                f"give {options.plus('keep', line)}. {options.or_skip(line)}"
            )


def _sums_up(column: Any, statistic: Any) -> bool:
    above = column[:-1][np.isfinite(column[:-1])]
    return len(above) > 1 and math.isclose(statistic(above), column[-1]) and column[-1] not in above


def _doubt_sentinel(name: str, values: Any, lines: Any, options: Options) -> None:
    """Asks about a row of nines that lies far beyond the column's other values."""
    if options.missing == []:
        return
    for sign, farther in ((-1, 2), (1, 10)):  # a real 999 is commoner than a real -999
        sizes = sign * values
        largest = np.fmax.reduce(sizes)
        written = f"{sign * largest:.15g}"
        if largest <= 0 or not SENTINEL.fullmatch(written) or written in options.keep:
            continue
        if farther * sizes[sizes < largest].max(initial=0) < largest:
            real = "missing=[]" if options.missing is None else options.plus("keep", written)
            raise TableError(
                f"On line {lines[np.nanargmax(sizes)]}, {written} in column {name!r} "
                "may mark a missing value. "
                f"Give {options.plus('missing', written)} if it does, or {real} if it is a real reading."
            )
