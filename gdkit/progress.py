"""A line that counts up while something slow runs, if a person is there to see it."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds before the line first shows
REFRESH = 0.5  # seconds between its updates


def tracked(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    due = time.monotonic() + PATIENCE
    line = ""
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due and is_watched():
                line = f"{noun} {done:,} of {total:,} (interrupt to stop)"
                due = time.monotonic() + REFRESH
                print(f"\r{line}", end="", flush=True, file=sys.stderr)
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", flush=True, file=sys.stderr)


def is_watched() -> bool:
    """A terminal is. So is a notebook whose reader could answer input(), which a test run's can't."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return getattr(shell.kernel, "_allow_stdin", True)  # type: ignore[union-attr]
    return sys.stderr.isatty()
