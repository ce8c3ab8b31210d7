"""What a notebook shows in a live explorer's place, once it is opened without its kernel.

JupyterLab shows a saved widget as "model not found", whatever else that output holds. So a second output
holds a picture, and its style sheet shows whichever of the two is of use.
"""

import base64
from html import escape
from xml.etree import ElementTree

from ..drawing import palette
from .assets import VIEW_CSS
from .scene import Json

REVIVE = "This is a saved picture. To bring it alive, run this cell and the ones above it."
START_RADIUS = "5"
# An untrusted notebook drops the style sheet, and shows the picture below the widget's line of text.
# Other notebook programs keep it hidden, since there it can't tell whether the explorer is alive.
STYLE = """
.gdkit-keepsake { display: none; }
.jp-OutputArea-child .gdkit-keepsake { display: block; }
.jp-OutputArea-child:has(.gdkit-explorer) + .jp-OutputArea-child:has(.gdkit-keepsake),
.jp-OutputArea-child:not(:has(.gdkit-explorer)):has(+ .jp-OutputArea-child .gdkit-keepsake) { display: none; }
.gdkit-keepsake img { max-height: 60vh; object-fit: contain; }
/* A live explorer takes a moment to load. Don't tell the student to run it meanwhile. */
.gdkit-keepsake .revive { animation: gdkit-wait 1s; }
@keyframes gdkit-wait { from, to { visibility: hidden; } }
"""


def html(background: Json, frame: Json, key: str) -> str:
    """The last step of `frame`, which is for the sliders at `key`, with its verdicts."""
    settings = [
        f"{slider['label']} = {slider['readouts'][int(notch)]}"
        for slider, notch in zip(background["sliders"], key.split(","), strict=False)
    ]
    lines = [escape(f"At {', '.join(settings)}.")] if settings else []
    lines += [_verdict(row, run) for run, row in enumerate(frame["rows"])]
    picture = base64.b64encode(_svg(background["panels"], frame)).decode()
    return (
        f'<style>{STYLE}</style><div class="gdkit-keepsake"><p class="revive"><b>{REVIVE}</b></p>'
        f'<img alt="The explorer, as it first appeared" src="data:image/svg+xml;base64,{picture}">'
        # The class keeps JupyterLab from reading a name between dollar signs as mathematics.
        f'<p class="tex2jax_ignore mathjax_ignore">{"<br>".join(lines)}</p></div>'
    )


def _verdict(row: Json, run: int) -> str:
    parts = [row["name"], row["outcome"], row["text"] or row["readouts"][-1]]
    swatch = f'<span style="color: {palette.look(run).colour}">■</span> ' if row["name"] else ""
    return swatch + escape(": ".join(filter(None, parts)))


def _svg(backgrounds: list[str], frame: Json) -> bytes:
    """The panels side by side. Only the browser can project a surface, so that is left out."""
    solid = {mark["panel"] for mark in frame["marks"] if mark["style"] == "solid"}
    whole = ElementTree.Element("svg", xmlns="http://www.w3.org/2000/svg", style="background: white")
    ElementTree.SubElement(whole, "style").text = VIEW_CSS
    row = ElementTree.SubElement(
        whole, "g", {"class": "gdkit-picture fixed-start", "font-family": "sans-serif"}
    )
    left = 0.0
    for place, background in enumerate(backgrounds):
        if place in solid:
            continue
        panel = ElementTree.fromstring(background)
        _, _, width, height = panel.attrib["viewBox"].split()
        holder = ElementTree.SubElement(row, "g", transform=f"translate({left})")
        holder.extend(panel)
        holder.extend(_path(mark) for mark in frame["marks"] if mark["panel"] == place)
        left += float(width)
    x, y = map(str, frame["start"])
    ElementTree.SubElement(row, "circle", {"class": "start"}, cx=x, cy=y, r=START_RADIUS)
    whole.attrib |= {"viewBox": f"0 0 {left} {height}", "width": str(left), "height": height}
    return ElementTree.tostring(whole)


def _path(mark: Json) -> ElementTree.Element:
    pieces = mark["pieces"] if mark["trail"] else mark["pieces"][-1:]
    return ElementTree.Element("path", {"class": f"{mark['style']} run{mark['run']}"}, d="".join(pieces))
