"""A line that counts up while something slow runs. Quick work prints nothing."""

import sys
import time
import timeit
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds before the line first shows
TIMINGS = 5
REFRESH = 0.5  # seconds between its updates


class Progress:
    def __init__(self, total: int, noun: str) -> None:
        self.total = total
        self.noun = noun
        self.screen = sys.stdout  # as it is now: the slow work may silence its own printing
        self.due = time.monotonic() + PATIENCE
        self.line = ""

    def update(self, done: int) -> None:
        if time.monotonic() >= self.due:
            self.line = f"{self.noun} {done:,} of {self.total:,} (interrupt to stop)"
            self.due = time.monotonic() + REFRESH
            print(f"\r{self.line}", end="", flush=True, file=self.screen)

    def clear(self) -> None:
        if self.line:
            print(f"\r{' ' * len(self.line)}\r", end="", flush=True, file=self.screen)


def tracked(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    progress = Progress(total, noun)
    try:
        for done, item in enumerate(items):
            progress.update(done)
            yield item
    finally:
        progress.clear()


def seconds_a_call(function: Callable[[], object]) -> float:
    """The quickest of a few calls, so that a pause of the machine isn't taken for a slow function."""
    times: list[float] = []
    while len(times) < TIMINGS and (len(times) < 2 or min(times) < REFRESH):
        times.append(timeit.timeit(function, number=1))
    return max(min(times), 1e-9)
