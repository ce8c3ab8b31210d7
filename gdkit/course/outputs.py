"""One cell of an executed notebook as HTML: its words or its code, and its outputs."""

import base64
import re
from html import escape
from pathlib import Path

from nbconvert.filters import strip_ansi
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .notebooks import WIDGET_VIEW
from .typesetting import markdown

SVG = "image/svg+xml"
PICTURES = (SVG, "image/png", "image/jpeg")  # the best first
HIDING_TAGS = {"hide-input", "remove-input"}


def cell_html(cell: NotebookNode, folder: Path) -> str:
    if cell.cell_type == "markdown":
        return markdown(cell.source, folder, cell.get("attachments"))
    if cell.cell_type != "code":
        return ""
    return _code_html(cell) + "".join(_output_html(output, folder) for output in cell.outputs)


def code_style() -> str:
    """The CSS that colours the code."""
    return HtmlFormatter().get_style_defs(".highlight")


def _code_html(cell: NotebookNode) -> str:
    hidden = HIDING_TAGS.intersection(cell.metadata.get("tags", []))
    if hidden or not cell.source.strip():
        return ""
    code = re.sub(r"\n{3,}", "\n\n", cell.source)  # one blank line is all that a slide has room for
    return highlight(code, PythonLexer(), HtmlFormatter())


def _output_html(output: NotebookNode, folder: Path) -> str:
    data = output.get("data", {})
    if WIDGET_VIEW in data:
        return '<p class="gdkit-caption">This widget needs Python: show it from JupyterLab.</p>'
    if "text/html" in data:
        return data["text/html"]
    for kind in PICTURES:
        if kind in data:
            return _picture_html(output, kind)
    if words := data.get("text/markdown") or data.get("text/latex"):
        return markdown(words, folder)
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
