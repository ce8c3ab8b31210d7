"""A notebook's LaTeX as SVG, with its macros and the numbers of its equations."""

import re
from html import escape

import ziamath
from ziamath.tex import tex2mml

from ..notebooks import CourseError
from .macros import Macro, expand

EM = 24  # the size that formulas are typeset at; the page scales them with its text
MARK = re.compile(r"\\(label|tag)\*?\{([^}]*)\}")
REFERENCE = re.compile(r"\\(eq)?ref\{([^}]*)\}")
ROW_SPACE = re.compile(r"\\\\\s*\[-?[\d.]+\s*[a-z]{2}\]")  # as in \\[2ex], which ziamath would print
ROWS = re.compile(r"\s*(\\begin\{(?:align|gather)\*?\})(.*)(\\end\{(?:align|gather)\*?\})\s*", re.S)


class Formulas:
    """What one formula leaves for the others. Every formula is `learn`ed before any is drawn."""

    def __init__(self) -> None:
        self.macros: dict[str, Macro] = {}
        self.numbers: dict[str, str] = {}  # by label
        self.count = 0

    def learn(self, tex: str, inline: bool) -> str:
        """Stands in for `svg` on a first reading, and draws nothing."""
        for row in _rows(expand(tex, self.macros))[1]:
            marks = dict(MARK.findall(row))
            if "label" not in marks:
                continue
            if "tag" not in marks:
                self.count += 1
            self.numbers[marks["label"]] = marks.get("tag", str(self.count))
        return ""

    def with_references(self, text: str) -> str:
        def number(found: re.Match[str]) -> str:
            if found[2] not in self.numbers:
                raise CourseError(rf"{found[0]} refers to nothing. Put \label{{{found[2]}}} in an equation.")
            return f"({self.numbers[found[2]]})" if found[1] else self.numbers[found[2]]

        return REFERENCE.sub(number, text)

    def svg(self, tex: str, inline: bool) -> str:
        """Empty for a formula that only defines macros."""
        shown = expand(tex, self.macros)
        if not shown.strip():
            return ""
        start, rows, end = _rows(self.with_references(shown))
        numbered = start + r"\\".join(self._numbered(row) for row in rows) + end
        return _draw(numbered.strip(), inline)

    def _numbered(self, row: str) -> str:
        marks = dict(MARK.findall(row))
        number = marks.get("tag") or self.numbers.get(marks.get("label", ""))
        bare = re.sub(r"\\(nonumber|notag)\b", "", MARK.sub("", row))
        return rf"{bare}\qquad\text{{({number})}}" if number else bare


def _rows(tex: str) -> tuple[str, list[str], str]:
    """The parts that may each have a number, and what comes before and after them."""
    if found := ROWS.fullmatch(tex):
        return found[1], found[2].split(r"\\"), found[3]
    return "", [tex], ""


def _draw(tex: str, inline: bool) -> str:
    ziamath.config.svg2 = False  # plain outlines, with no ids to clash
    ziamath.config.precision = 2
    # ziamath would space := as two signs, and the minus in (4, -1) as a subtraction.
    tidy = re.sub(r"([,(])\s*(-[\d.]+)", r"\1{\2}", tex.replace(":=", "≔"))
    tidy = ROW_SPACE.sub(lambda _: r"\\", tidy)
    tidy = tidy.replace("{align}", "{align*}")  # or it would number the rows itself, each time from (1)
    try:
        unknown = re.search(r"\\[a-zA-Z]+", tex2mml(tidy, inline=inline))
        svg = ziamath.Latex(tidy, size=EM, inline=inline).svg()
    except Exception as error:  # its parser raises many kinds
        raise CourseError(f"The formula {tex} could not be typeset ({type(error).__name__}).") from None
    if unknown:
        raise CourseError(rf"Slides don't know {unknown[0]}, in {tex}. Define it with \newcommand.")
    view_box = re.findall(r'viewBox="(.*?)"', svg)[0]
    _, top, width, height = (float(length) / EM for length in view_box.split())
    style = f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em"
    return svg.replace("<svg", f'<svg class="maths" role="img" aria-label="{escape(tex)}" style="{style}"', 1)
