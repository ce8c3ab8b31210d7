"""A line of a file, what the caller said about the file, and the error that asks for more."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple


class TableError(ValueError):
    """The file can't be read, or can be read in two ways. The message says what would settle it."""


class Exact(str):
    """A spreadsheet's own number, in which a dot is certainly the point."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def label(self) -> str:
        return next(filter(None, self.cells), "")

    def among(self, chosen: Collection[int | str]) -> bool:
        return self.line in chosen or self.label in chosen


@dataclass(frozen=True)
class Options:
    decimal: str | None
    header: bool | None
    units: bool | None
    missing: list[str] | None
    text: list[str]
    skip: list[int | str]
    keep: list[int | str]

    def plus(self, option: str, *values: int | str) -> str:
        """An option as the caller should write it next, with what they gave already."""
        return f"{option}={[*(getattr(self, option) or []), *values]!r}"

    def or_skip(self, line: int) -> str:
        return f"If the line is no part of the table, give {self.plus('skip', line)}."
