"""One cell of an executed notebook as HTML: its words or its code, and its outputs."""

import base64
import re
from html import escape

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ..notebooks import WIDGET_VIEW
from .formulas import Formulas
from .media import NEEDS_LAB, parse
from .typesetting import markdown

SVG = "image/svg+xml"
PICTURES = (SVG, "image/gif", "image/png", "image/webp", "image/jpeg")  # the best first


def cell_html(cell: NotebookNode, formulas: Formulas) -> list[str]:
    """One piece, or more if the cell has several headings."""
    if cell.cell_type == "markdown":
        return markdown(cell.source, formulas)
    if cell.cell_type == "raw":
        return [f"<pre>{escape(cell.source)}</pre>"]
    outputs = [] if hides(cell, "output") else cell.outputs
    return [_code_html(cell) + "".join(_output_html(output, formulas) for output in outputs)]


def hides(cell: NotebookNode, part: str) -> bool:
    """Whether a tag takes the "input", the "output" or the whole "cell" off the slides."""
    tags = {tag.replace("_", "-") for tag in cell.metadata.get("tags", [])}
    return f"hide-{part}" in tags or f"remove-{part}" in tags


def _code_html(cell: NotebookNode) -> str:
    if hides(cell, "input") or not cell.source.strip():
        return ""
    code = re.sub(r"\n{3,}", "\n\n", cell.source)  # one blank line is all that a slide has room for
    return highlight(code, PythonLexer(), HtmlFormatter())


def _output_html(output: NotebookNode, formulas: Formulas) -> str:
    data = output.get("data", {})
    if WIDGET_VIEW in data:
        return NEEDS_LAB
    if "text/html" in data:
        return str(parse(data["text/html"]))  # which closes any tag that was left open
    for kind in PICTURES:
        if kind in data:
            return _picture_html(output, kind)
    if words := data.get("text/markdown") or data.get("text/latex"):
        return "".join(markdown(words, formulas))
    if data.keys() - {"text/plain"}:  # such as Javascript, whose plain text is only its name
        return NEEDS_LAB
    if output.output_type == "error":
        words = f"{output.ename}: {output.evalue}"
    else:
        words = output.get("text") or data.get("text/plain", "")
    return f'<pre class="output">{escape(strip_ansi(words))}</pre>'


def _picture_html(output: NotebookNode, kind: str) -> str:
    content = output.data[kind]
    if kind == SVG:  # a notebook holds the other kinds in base64 already
        content = base64.b64encode(content.encode()).decode()
    alt = escape(output.metadata.get(kind, {}).get("alt", "A figure"))
    return f'<img class="figure" alt="{alt}" src="data:{kind};base64,{content}">'
