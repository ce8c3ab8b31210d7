"""A line that counts up while something slow runs, if a person is there to see it."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")
PATIENCE = 2.0  # seconds before the line first shows
REFRESH = 0.5  # seconds between its updates
WIDTH = 60  # letters: enough to wipe out the longest line


def tracked(items: Iterable[Item], total: int, noun: str) -> Iterator[Item]:
    due = time.monotonic() + PATIENCE
    show = None
    try:
        for done, item in enumerate(items):
            if time.monotonic() >= due and (show := show or _new_line()):
                show(f"{noun} {done:,} of {total:,} (interrupt to stop)")
                due = time.monotonic() + REFRESH
            yield item
    finally:
        if show:
            show("")


def _new_line() -> Callable[[str], None] | None:
    """A function that rewrites one line, in a terminal or a notebook."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        return _in_terminal if sys.stderr.isatty() else None
    if not getattr(shell.kernel, "_allow_stdin", True):  # type: ignore[union-attr]
        return None  # nobody could answer input(), so this is a test run
    from IPython.display import display

    # Not stderr: a notebook paints that pink, like an error, even when it is empty.
    output = display({}, raw=True, display_id=True)
    return lambda words: output.update({"text/plain": words} if words else {}, raw=True)


def _in_terminal(words: str) -> None:
    print(f"\r{words:{WIDTH}}\r", end="", flush=True, file=sys.stderr)
