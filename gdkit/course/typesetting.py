"""A lesson's Markdown and mathematics as HTML that needs no script, font or network."""

import re
from html import escape
from pathlib import Path
from typing import Any

import ziamath
from bs4 import BeautifulSoup, Tag
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .notebooks import CourseError

EM = 24  # the size that formulas are typeset at; the page scales them with its text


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
        if name.startswith("equation"):
            return self.block_math(body)
        if name == "align":
            name = "align*"  # JupyterLab doesn't number the rows either
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def formula(tex: str, inline: bool) -> str:
    ziamath.config.svg2 = False  # plain outlines, with no ids to clash
    ziamath.config.precision = 2
    # ziamath would space := as two signs, and the minus in (4, -1) as a subtraction.
    tidy = re.sub(r"([,(])\s*(-[\d.]+)", r"\1{\2}", tex.strip().replace(":=", "≔"))
    try:
        svg = ziamath.Latex(tidy, size=EM, inline=inline).svg()
    except Exception as error:  # its parser raises many kinds
        raise CourseError(
            f"The formula {tex.strip()} could not be typeset ({type(error).__name__})."
        ) from None
    view_box = re.findall(r'viewBox="(.*?)"', svg)[0]
    _, top, width, height = (float(length) / EM for length in view_box.split())
    style = f"width:{width:.3f}em;height:{height:.3f}em;vertical-align:{-top - height:.3f}em"
    return svg.replace("<svg", f'<svg class="maths" role="img" aria-label="{escape(tex)}" style="{style}"', 1)


def markdown(source: str, folder: Path, attachments: Any = None) -> str:
    renderer = Typesetter(
        escape=False, embed_images=True, exclude_anchor_links=True, path=str(folder), attachments=attachments
    )
    soup = BeautifulSoup(MarkdownWithMath(renderer=renderer).render(source), "html.parser")
    if image := soup.select_one("img:not([src^='data:'])"):
        raise CourseError(
            f"The picture {image.get('src')} must be a file beside the notebook, to work offline."
        )
    for task in soup.select(".needs-kernel"):
        task.decompose()
    for link in soup.select("a[href$='.ipynb']"):
        link.unwrap()
    _unfold_options(soup)
    return str(soup)


def _unfold_options(soup: BeautifulSoup) -> None:
    """Every option shows from the start. The clicker reveals what was folded, the right answer last."""
    folds = soup.select("details")
    wrong = [fold for fold in folds if not _is_right(fold)]
    right = [fold for fold in folds if _is_right(fold)]
    for order, fold in enumerate(wrong + right):
        fold.name = "div"
        fold["class"] = "option"
        hidden = soup.new_tag("div", attrs={"class": "fragment", "data-fragment-index": str(order)})
        if _is_right(fold):
            hidden["class"] = "fragment right"
        hidden.extend([part for part in fold.children if getattr(part, "name", "") != "summary"])
        fold.append(hidden)


def _is_right(fold: Tag) -> bool:
    return any(word.text == "Right." for word in fold.select("strong"))
