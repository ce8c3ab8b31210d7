"""What all the matplotlib pictures share: lines, the names of axes, a legend, and a form in a notebook."""

import base64
import io
import os
import textwrap
from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from ..arguments import Array, Keywords, Point
from ..formats import number
from ..run import Run
from .geometry import Box, clip
from .palette import look

Labels = Sequence[str] | None
MANY_SEGMENTS = 5000  # past this, a zigzag only goes over the same pixels again
PAGE_WIDTH = 11.5  # inches: the most that a notebook shows without shrinking
SHOWN_DPI = 90
SAVED_DPI = 135  # more dots than are shown, so that it is sharp on a fine screen
FOOTER_POINTS = 1.6  # for each inch of width, so that it can be read when a small window shrinks the figure
SMALLEST_FOOTER = 11  # points, for a narrow figure, which is never shrunk
LETTER_SHAPE = 0.55  # its width, as a share of its size
POINTS_AN_INCH = 72
ROOM_ON_A_SLIDE = (1180, 330)  # pixels: the least that deck.css gives a figure
SMALLEST_ON_A_SLIDE = 16  # pixels


def display_form() -> str:
    """A saved lesson and a slide have no kernel, so the tools that make them ask for another form."""
    return os.environ.get("GDKIT_EXPLORER") or "live"


def as_png(alt: str, footer: str = "") -> tuple[str, dict[str, Any]]:
    """Close the current figure, and return it as Jupyter stores it: the image, and its metadata."""
    figure = plt.gcf()
    if footer:
        size = max(FOOTER_POINTS * figure.get_figwidth(), SMALLEST_FOOTER)
        letters = round(POINTS_AN_INCH * figure.get_figwidth() / (LETTER_SHAPE * size))
        lines = [part for line in footer.splitlines() for part in textwrap.wrap(line, letters)]
        figure.set_figheight(figure.get_figheight() + len(lines) * size / POINTS_AN_INCH)
        figure.supxlabel("\n".join(lines), fontsize=size, parse_math=False)
    if display_form() == "page":
        _letter_for_a_hall(figure)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=SAVED_DPI, facecolor="white")
    plt.close(figure)
    about = {"image/png": {"alt": alt, "width": round(SHOWN_DPI * figure.get_figwidth())}}
    return base64.b64encode(png.getvalue()).decode(), about


def _letter_for_a_hall(figure: Figure) -> None:
    """Enlarge any lettering that would be too small on a slide, even where the figure has least room."""
    pixels_an_inch = min(np.divide(ROOM_ON_A_SLIDE, figure.get_size_inches()))
    least = POINTS_AN_INCH * SMALLEST_ON_A_SLIDE / pixels_an_inch
    for ax in figure.axes:
        ax.tick_params(which="both", labelsize=least)  # ticks are made afresh when it is drawn
    for text in figure.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()), least))


def run_style(i: int, markers: bool = True, **changes: object) -> Keywords:
    """matplotlib's keywords for the line of run number i."""
    own = look(i)
    marker = own.marker if markers else ""
    dashes = (0, own.dashes) if own.dashes else "-"
    return {"color": own.colour, "ls": dashes, "marker": marker, "ms": 3.5, "lw": 1.6} | changes


def draw_line(
    ax: Axes, points: Array, box: Box, colour: str, width: float, dashes: tuple[float, ...] = ()
) -> bool:
    """The part of a line that is inside the box. Returns whether there is any."""
    tails, tips, shows = clip(points, box)
    segments: Any = np.stack([tails, tips], axis=1)[shows]  # matplotlib's stubs refuse an array of lines
    if len(segments) > MANY_SEGMENTS:
        segments = box.from_unit(np.unique(box.to_unit(segments).round(3), axis=0))
    ax.add_collection(LineCollection(segments, colors=colour, lw=width, ls=(0, dashes), capstyle="round"))
    return bool(shows.any())


def name_axes(ax: Axes, x: str, y: str) -> None:
    """Label the axes as typed: matplotlib would read a pair of dollar signs as mathematics."""
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)


def add_legend(
    ax: Axes,
    runs: Sequence[Run | Point],
    labels: Labels,
    markers: bool = True,
    key: Sequence[tuple[Line2D, str]] = (),
) -> None:
    """Name each run, and then whatever else is in `key`."""
    names = _run_names(runs, labels)
    entries = [(Line2D([], [], **run_style(i, markers)), name) for i, name in enumerate(names)] + list(key)
    if not entries:
        return
    handles, words = zip(*entries, strict=True)
    # The labels go in afterwards: matplotlib would drop one that starts with an underscore.
    legend = ax.legend(handles, ["-"] * len(entries), fontsize=9, framealpha=0.9)
    legend.set_zorder(8)
    for text, label in zip(legend.get_texts(), words, strict=True):
        text.set(text=label, parse_math=False)


def _run_names(runs: Sequence[Run | Point], labels: Labels) -> Sequence[str]:
    """With no labels, runs are named by their α, if that tells them apart."""
    if labels is None:
        alphas = [getattr(run, "alpha", None) for run in runs]
        if len(runs) < 2 or None in alphas or len(set(alphas)) < len(runs):
            return []
        return [f"α = {number(run.alpha)}" for run in runs]
    if isinstance(labels, str):
        labels = [labels]
    if len(labels) != len(runs):
        raise ValueError(f"There are {len(labels)} labels for {len(runs)} runs. Give one label for each.")
    return labels
