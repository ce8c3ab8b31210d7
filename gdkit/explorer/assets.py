"""The explorer's script and style sheet, put together from the files beside this one and the palette."""

from pathlib import Path

from ..drawing import palette
from .racers import MAX_RACERS

SCRIPTS = [
    "dom.js",
    "frames.js",
    "paint.js",
    "drag.js",
    "keys.js",
    "play.js",
    "surface_shape.js",
    "surface_turn.js",
    "surface.js",
    "view.js",
]
PATH_WIDTH = 1.6
FAULT = "#b3261e"
FAULT_ON_DARK = "#ff9c92"


def _read(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def _colours(within: str, faint: str, fault: str, runs: list[str]) -> str:
    shared = f"--faint: {faint}; --blue: {runs[1]}; --fault: {fault};"
    rules = [f"{within} .gdkit-picture, {within} .gdkit-controls {{ {shared} }}"]
    rules += [f"{within} .gdkit-picture .run{i} {{ --run: {colour}; }}" for i, colour in enumerate(runs)]
    return "\n".join(rules)


def _palette_css() -> str:
    looks = [palette.look(i) for i in range(MAX_RACERS)]
    on_dark = [look.colour_on_dark for look in looks]
    # Each theme has its own rules, since older iPads have no CSS function that picks a colour by theme.
    dark_lab = _colours('[data-jp-theme-light="false"]', palette.GROUND_ON_DARK, FAULT_ON_DARK, on_dark)
    dark_page = _colours(".gdkit-page", palette.GROUND_ON_DARK, FAULT_ON_DARK, on_dark)
    rules = [
        _colours("", palette.GROUND, FAULT, [look.colour for look in looks]),
        dark_lab,
        f"@media (prefers-color-scheme: dark) {{ {dark_page} }}",
        f".gdkit-picture {{ --path-width: {PATH_WIDTH}; }}",
    ]
    for i, look in enumerate(looks):
        if look.dashes:
            lengths = " ".join(f"{length * PATH_WIDTH:g}" for length in look.dashes)
            rules.append(f".gdkit-picture .path.run{i} {{ stroke-dasharray: {lengths}; }}")
    return "\n".join(rules) + "\n"


VIEW_JS = "\n".join(_read(name) for name in SCRIPTS)
VIEW_CSS = _palette_css() + _read("view.css") + _read("data.css") + _read("surface.css")
PAGE_JS = _read("prepared.js") + _read("page.js")
