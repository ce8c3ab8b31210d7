"""A line that counts up while something slow runs. Quick work prints nothing."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds before the line first shows
REFRESH = 0.5  # seconds between its updates


def tracked(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    line = ""
    due = time.monotonic() + PATIENCE
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due:
                line = f"{noun} {done:,} of {total:,} (interrupt to stop)"
                due = time.monotonic() + REFRESH
                print(f"\r{line}", end="", flush=True)
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", flush=True)
