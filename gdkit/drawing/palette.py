"""The colours of every picture, and the dashes and markers that tell runs apart without colour."""

from typing import NamedTuple

# Five of Okabe and Ito's colours and Tol's indigo: clear on white, and to readers with colour blindness.
COLOURS = ["#D55E00", "#0072B2", "#009E73", "#CC79A7", "#332288", "#000000"]
COLOURS_ON_DARK = ["#F07818", "#56B4E9", "#00AD7E", "#D983B3", "#F0E442", "#FFFFFF"]
GROUND = "#5b7083"

# These come round at other rates than the colours, so runs that share a colour differ in both.
MARKERS = "osD^vPX"
DASHES = [(), (4, 2.5), (1, 2), (6, 2, 1, 2), (9, 3)]  # drawn and skipped lengths, in line widths
RUNS_PER_DASH = 3


class Look(NamedTuple):
    colour: str
    colour_on_dark: str
    marker: str
    dashes: tuple[float, ...]


def look(i: int) -> Look:
    """How run number i is drawn, counting from 0."""
    shade = i % len(COLOURS)
    dashes = DASHES[i // RUNS_PER_DASH % len(DASHES)]
    return Look(COLOURS[shade], COLOURS_ON_DARK[shade], MARKERS[i % len(MARKERS)], dashes)
