"""Frames in a form that compresses well, for a saved page. page.js undoes it exactly.

From one step to the next, a line of text keeps its shape and its numbers change a little. So
["L10.5,7", "L10.9,6"] is stored as the shapes "L00.0,0" and "L00.0,0", and the changes [[105, 4], [7, -1]].
"""

import re
from collections.abc import Sequence

from .scene import Json

NUMBER = re.compile(r"[0-9]{1,7}(?:\.[0-9]{1,7})?")  # 14 digits at most, which JavaScript holds exactly
DIGITS_TO_ZERO = str.maketrans("123456789", "0" * 9)


def squeeze(frame: Json) -> Json:
    marks = [mark | {"pieces": _squeeze_lines(mark["pieces"])} for mark in frame["marks"]]
    rows = [row | {"readouts": _squeeze_lines(row["readouts"])} for row in frame["rows"]]
    return frame | {"marks": marks, "rows": rows}


def _squeeze_lines(lines: Sequence[str]) -> list[list]:
    changes: list[list[int]] = []  # a list for each place in a line
    latest: list[int] = []
    for line in lines:
        for place, digits in enumerate(NUMBER.findall(line)):
            if place == len(changes):
                changes.append([])
                latest.append(0)
            value = int(digits.replace(".", ""))
            changes[place].append(value - latest[place])
            latest[place] = value
    return [[line.translate(DIGITS_TO_ZERO) for line in lines], changes]
