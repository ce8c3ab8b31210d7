"""The explorer's script and style sheet, put together from the files beside this one and the palette."""

from pathlib import Path

from ..drawing import palette
from .racers import MAX_RACERS

SCRIPTS = [
    "dom.js",
    "frames.js",
    "paint.js",
    "drag.js",
    "play.js",
    "surface_shape.js",
    "surface_turn.js",
    "surface.js",
    "view.js",
]
PATH_WIDTH = 1.6


def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def _themed(on_white: str, on_dark: str) -> str:
    return f"light-dark({on_white}, {on_dark})"


def _palette_css() -> str:
    faint = _themed(palette.GROUND, palette.GROUND_ON_DARK)
    blue = _themed(palette.COLOURS[1], palette.COLOURS_ON_DARK[1])
    rules = [
        f".gdkit-picture, .gdkit-controls {{ --faint: {faint}; --blue: {blue}; --path-width: {PATH_WIDTH}; }}"
    ]
    for i in range(MAX_RACERS):
        look = palette.look(i)
        rules.append(f".gdkit-picture .run{i} {{ --run: {_themed(look.colour, look.colour_on_dark)}; }}")
        if look.dashes:
            lengths = " ".join(f"{length * PATH_WIDTH:g}" for length in look.dashes)
            rules.append(f".gdkit-picture .path.run{i} {{ stroke-dasharray: {lengths}; }}")
    return "\n".join(rules) + "\n"


VIEW_JS = "\n".join(_read(name) for name in SCRIPTS)
VIEW_CSS = _palette_css() + _read("view.css") + _read("surface.css")
PAGE_JS = _read("page.js")
