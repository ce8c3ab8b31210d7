"""Cut a notebook into slides."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from nbformat import NotebookNode

from ..notebooks import CourseError
from .formulas import Formulas
from .media import embed
from .outputs import cell_html, hides
from .typesetting import typeset

UNMARKED = "-"  # Jupyter's slide type for a cell that stays on the current slide
NEW_SLIDE = {"slide", "subslide"}
SETUP = re.compile(r"\s*$|import \w|from [\w.]+ import |%")  # a line that a slide can do without


@dataclass
class Slide:
    heading: str = ""  # what a subslide after this one would carry on under
    repeated: str = ""  # the heading that this one carries on under
    body: str = ""
    notes: str = ""

    def add(self, html: str, kind: str, cell: int) -> None:
        """The cell's number stays with its HTML, so that a fault on the slide can be traced to it."""
        if kind == "notes":
            html = html.replace('class="fragment', 'class="')  # notes wait for no click
            html = html.replace("<table>", '<table cellpadding="8">')  # the presenter's view lacks deck.css
            self.notes += f'<div data-cell="{cell}">{html}</div>'
        elif html.strip():
            style = "cell fragment" if kind == "fragment" else "cell"
            self.body += f'<div class="{style}" data-cell="{cell}">{html}</div>'

    def html(self) -> str:
        body = f'<div class="body">{self.repeated}{self.body}</div>'
        return f'<section>{body}<aside class="notes">{self.notes}</aside></section>'


def sections(notebook: NotebookNode, path: Path) -> list[str]:
    """One <section> for each slide, all in a row so that a clicker reaches every one."""
    formulas = Formulas()
    slides: list[Slide] = []
    try:
        for i, cell in enumerate(notebook.cells):  # noqa: B007  (an error names i)
            if cell.cell_type == "markdown":  # hidden cells too, which is where macros are often kept
                typeset(cell.source, formulas.learn)
        for i, kind in enumerate(slide_types(notebook)):
            cell = notebook.cells[i]
            if kind == "skip" or hides(cell, "cell"):
                if kind in NEW_SLIDE:  # the cells after it still belong on a new slide
                    slides.append(_start_slide("", kind, slides))
                continue
            pieces = [embed(html, path.parent, cell) for html in cell_html(cell, formulas)]
            _place(pieces, kind, cell.metadata.get("slideshow", {}).get("notes"), i + 1, slides)
    except CourseError as error:
        raise CourseError(f"{path.name}, cell {i + 1}: {error}") from None
    return [slide.html() for slide in slides if slide.body]


def _place(pieces: list[str], kind: str, cue: str | None, cell: int, slides: list[Slide]) -> None:
    """Put one cell on the slides. Each piece after the first has a heading, and so opens a slide."""
    for i, html in enumerate(pieces):
        if kind in NEW_SLIDE or not slides or (i and kind != "notes"):
            slides.append(_start_slide(html, kind, slides))
        if cue and not i:
            slides[-1].add(f"<p><strong>{escape(cue)}</strong></p>", "notes", cell)
        slides[-1].add(html, kind, cell)


def _start_slide(html: str, kind: str, earlier: list[Slide]) -> Slide:
    """The slide that a cell opens. A subslide with no heading of its own repeats the one before."""
    if own_heading := re.match(r"\s*<h[1-3].*?</h[1-3]>", html, re.S):
        return Slide(heading=re.sub(r"<(/?)h1", r"<\1h2", own_heading[0]))  # a title is repeated smaller
    if kind == "subslide" and earlier:
        return Slide(heading=earlier[-1].heading, repeated=earlier[-1].heading)
    return Slide()


def slide_types(notebook: NotebookNode) -> list[str]:
    """Each cell's slide type. If nobody has marked slides, break at headings and after outputs."""
    kinds = [cell.metadata.get("slideshow", {}).get("slide_type") or UNMARKED for cell in notebook.cells]
    if NEW_SLIDE.intersection(kinds):
        return kinds
    after_output = False
    for i, cell in enumerate(notebook.cells):
        if hides(cell, "cell"):
            continue
        if kinds[i] == UNMARKED:
            kinds[i] = _automatic_type(cell, after_output)
        after_output = bool(cell.get("outputs")) and not hides(cell, "output")
    return kinds


def _automatic_type(cell: NotebookNode, after_output: bool) -> str:
    if cell.cell_type == "code" and not cell.outputs and all(map(SETUP.match, cell.source.splitlines())):
        return "skip"
    if cell.cell_type == "markdown" and cell.source.lstrip().startswith("#"):
        return "slide"
    return "subslide" if after_output else UNMARKED
