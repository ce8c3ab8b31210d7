"""A line that counts up while something slow runs. Quick work prints nothing."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds


def tracked(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    clock, line = time.monotonic, ""
    due = clock() + PATIENCE
    try:
        for done, item in enumerate(items):
            if clock() >= due:
                line, due = f"{noun} {done:,} of {total:,} (interrupt to stop)", clock() + 0.5
                print(f"\r{line}", end="", flush=True)
            yield item
    finally:
        if line:
            print(f"\r{' ' * len(line)}\r", end="", flush=True)
