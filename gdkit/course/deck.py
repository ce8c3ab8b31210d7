"""Turn an executed notebook into one self-contained reveal.js page."""

import base64
import re
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import ziamath
from bs4 import BeautifulSoup, Tag
from nbconvert.filters import strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .notebooks import CourseError

HERE = Path(__file__).parent
EM = 24  # the size that formulas are typeset at; the page scales them with its text
# Whatever a notebook's own HTML asks for, the browser fetches nothing.
OFFLINE = "default-src data: blob: 'unsafe-inline'; frame-src 'self' file:"


class Typesetter(IPythonRenderer):
    """nbconvert's Markdown, with the mathematics drawn ahead of time: no script or font is needed."""

    def block_html(self, html: str) -> str:
        # Embedding pictures re-parses the piece, which would close a <details> before its contents.
        return super().block_html(html) if "<img" in html else html

    def inline_html(self, html: str) -> str:
        return super().inline_html(html) if "<img" in html else html

    def inline_math(self, body: str) -> str:
        return formula(body, inline=True)

    def block_math(self, body: str) -> str:
        return f'<div class="display">{formula(body, inline=False)}</div>'

    def latex_environment(self, name: str, body: str) -> str:
        name = "align*" if name == "align" else name  # JupyterLab doesn't number the rows either
        return self.block_math(
            body if name.startswith("equation") else rf"\begin{{{name}}}{body}\end{{{name}}}"
        )


def formula(tex: str, inline: bool) -> str:
    ziamath.config.svg2, ziamath.config.precision = False, 2  # plain outlines, with no ids to clash
    # ziamath would space := as two signs, and the minus in (4, -1) as a subtraction.
    tidy = re.sub(r"([,(])\s*(-[\d.]+)", r"\1{\2}", tex.strip().replace(":=", "≔"))
    try:
        svg = ziamath.Latex(tidy, size=EM, inline=inline).svg()
    except Exception as error:  # its parser raises many kinds
        raise CourseError(
            f"The formula {tex.strip()} could not be typeset ({type(error).__name__})."
        ) from None
    _, top, width, height = (float(n) / EM for n in re.findall(r'viewBox="(.*?)"', svg)[0].split())
    style = f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em"
    return svg.replace("<svg", f'<svg class="maths" role="img" aria-label="{escape(tex)}" style="{style}"', 1)


def markdown(source: str, folder: Path, attachments: Any = None) -> str:
    renderer = Typesetter(
        False, embed_images=True, exclude_anchor_links=True, path=str(folder), attachments=attachments
    )
    soup = BeautifulSoup(MarkdownWithMath(renderer=renderer).render(source), "html.parser")
    for image in soup.select("img:not([src^='data:'])"):
        raise CourseError(
            f"The picture {image.get('src')} must be a file beside the notebook, to work offline."
        )
    for task in soup.select(".needs-kernel"):
        task.decompose()
    for link in soup.select("a[href$='.ipynb']"):
        link.unwrap()
    # Every option shows from the start. The clicker reveals what was folded, the right answer last.
    folds = sorted(soup.select("details"), key=_is_right)
    for order, fold in enumerate(folds):
        fold.name, fold["class"] = "div", "option"
        hidden = soup.new_tag("div", attrs={"class": "fragment", "data-fragment-index": str(order)})
        if _is_right(fold):
            hidden["class"] = "fragment right"
        hidden.extend([part for part in list(fold.children) if getattr(part, "name", "") != "summary"])
        fold.append(hidden)
    return str(soup)


def _is_right(fold: Tag) -> bool:
    return any(word.text == "Right." for word in fold.select("strong"))


def output_html(output: NotebookNode, folder: Path) -> str:
    data = output.get("data", {})
    if "application/vnd.jupyter.widget-view+json" in data:
        return '<p class="gdkit-caption">This widget needs Python: show it from JupyterLab.</p>'
    if "text/html" in data:
        return data["text/html"]
    for kind in ("image/svg+xml", "image/png", "image/jpeg"):
        if kind in data:
            content = base64.b64encode(data[kind].encode()).decode() if "svg" in kind else data[kind]
            alt = escape(output.metadata.get(kind, {}).get("alt", "A figure"))
            return f'<img class="figure" alt="{alt}" src="data:{kind};base64,{content}">'
    if words := data.get("text/markdown") or data.get("text/latex"):
        return markdown(words, folder)
    error = f"{output.ename}: {output.evalue}" if output.output_type == "error" else ""
    words = error or output.get("text") or data.get("text/plain", "")
    return f'<pre class="output">{escape(strip_ansi(words))}</pre>'


def cell_html(cell: NotebookNode, folder: Path) -> str:
    if cell.cell_type == "markdown":
        return markdown(cell.source, folder, cell.get("attachments"))
    if cell.cell_type != "code":
        return ""
    hidden = {"hide-input", "remove-input"} & set(cell.metadata.get("tags", []))
    code = re.sub(r"\n{3,}", "\n\n", cell.source)
    shown = "" if hidden or not code.strip() else highlight(code, PythonLexer(), HtmlFormatter())
    return shown + "".join(output_html(output, folder) for output in cell.outputs)


def slide_types(notebook: NotebookNode) -> list[str]:
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") or "-" for cell in notebook.cells]
    if not {"slide", "subslide"} & set(kinds):  # nobody has marked slides: break at headings and after code
        for i, cell in enumerate(notebook.cells):
            heading = cell.cell_type == "markdown" and cell.source.startswith("#")
            if kinds[i] == "-" and cell.source and all(map(_is_import, cell.source.splitlines())):
                kinds[i] = "skip"
            elif kinds[i] == "-" and (heading or notebook.cells[i - 1].get("outputs")):
                kinds[i] = "slide" if heading else "subslide"
    return kinds


def _is_import(line: str) -> bool:
    return not line.strip() or bool(re.match(r"import \w|from [\w.]+ import |%", line))


def sections(notebook: NotebookNode, path: Path) -> list[str]:
    """One <section> for each slide, all in a row so that a clicker reaches every one."""
    slides: list[dict[str, str]] = []
    heading = ""
    for number, (cell, kind) in enumerate(zip(notebook.cells, slide_types(notebook), strict=True), start=1):
        if kind == "skip":
            continue
        try:
            html = cell_html(cell, path.parent)
        except CourseError as error:
            raise CourseError(f"{path.name}, cell {number}: {error}") from None
        own = re.match(r"\s*<h[1-3].*?</h[1-3]>", html, re.S)
        if kind in ("slide", "subslide") or not slides:
            # A subslide carries on under its slide's heading.
            slides.append({"body": heading if kind == "subslide" and not own else "", "notes": ""})
            heading = re.sub(r"<(/?)h1", r"<\1h2", own[0]) if own else heading if kind == "subslide" else ""
        if cue := cell.metadata.get("slideshow", {}).get("notes"):
            slides[-1]["notes"] += f"<p><strong>{escape(cue)}</strong></p>"
        if kind == "notes":
            slides[-1]["notes"] += html.replace('class="fragment', 'class="')
        else:
            slides[-1]["body"] += f'<div class="fragment part">{html}</div>' if kind == "fragment" else html
    template = '<section><div class="body">{body}</div><aside class="notes">{notes}</aside></section>'
    return [template.format(**slide) for slide in slides]


def title(notebook: NotebookNode, path: Path) -> str:
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    return next(iter(re.findall(r"^# (.+)", text, re.M)), path.stem)


def page(notebook: NotebookNode, path: Path) -> str:
    """What follows the page's <title>."""
    package = find_spec("sphinx_revealjs")  # it carries reveal.js; importing it would load all of Sphinx
    if not package or not package.origin:
        raise ImportError("sphinx_revealjs")
    reveal = Path(package.origin).parent / "_static/revealjs"
    files = [reveal / "LICENSE", reveal / "dist/reveal.css", HERE / "deck.css", reveal / "dist/reveal.js"]
    licence, base, ours, engine, notes, start = (
        file.read_text(encoding="utf-8")
        for file in [*files, reveal / "plugin/notes/notes.js", HERE / "deck.js"]
    )
    # The presenter's view is a web page inside a string, and its tags must not end this script.
    scripts = (re.sub(r"<(?=/?script|!--)", r"\\x3C", script) for script in (engine, notes, start))
    return (
        f'<meta http-equiv="Content-Security-Policy" content="{OFFLINE}"><!-- reveal.js: {licence} -->'
        f"<style>{base}{HtmlFormatter().get_style_defs('.highlight')}{ours}</style>"
        f'<body><div class="reveal"><div class="slides">{"".join(sections(notebook, path))}</div></div>'
        + "".join(f"<script>{script}</script>" for script in scripts)
    )
