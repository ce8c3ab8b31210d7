"""A line of a file, and a block of such lines."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass
class Block:
    rows: list[Row]
    width: int
    names: list[str] = field(default_factory=list)
    units: dict[str, str] = field(default_factory=dict)
    named: bool = False  # were the names in the file?

    def sample(self) -> list[str]:
        return [cell for row in self.rows[:20] for cell in row.cells]
