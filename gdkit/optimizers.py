"""Update rules. Each is the loop you would write yourself, plus `yield`."""

from collections.abc import Iterator

from .inputs import Function, Point


def plain(grad: Function, w: Point, alpha: float) -> Iterator[Point]:
    """Step against the gradient."""
    while True:
        w = w - alpha * grad(w)
        yield w
