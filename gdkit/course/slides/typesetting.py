"""A lesson's Markdown and mathematics as HTML that needs no script, font or network."""

import re
from collections.abc import Callable

from bs4 import BeautifulSoup
from mistune import HTMLRenderer
from mistune.plugins.table import table_in_list, table_in_quote
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from .formulas import REFERENCE, Formulas
from .media import parse

# A lecture keeps its own time.
NOTEBOOK_MINUTES = re.compile(r"\bIn (two sittings of )?about \d+ minutes( each)?,? you will")
CUT = "\0"  # no text has this character


class Typesetter(IPythonRenderer):
    """nbconvert's Markdown, with the mathematics drawn ahead of time: no script or font is needed."""

    def __init__(self, draw: Callable[..., str]) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self.draw = draw

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return HTMLRenderer.image(self, text, url, title)  # media.py embeds every picture in one way

    def inline_math(self, body: str) -> str:
        return self.draw(body, inline=True)

    def block_math(self, body: str) -> str:
        svg = self.draw(body, inline=False)
        return f'<div class="display">{svg}</div>' if svg else ""

    def latex_environment(self, name: str, body: str) -> str:
        if name.startswith("equation"):
            return self.block_math(body)
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def typeset(source: str, draw: Callable[..., str]) -> str:
    """The HTML, with each formula replaced by `draw(tex, inline)`."""
    reader = MarkdownWithMath(renderer=Typesetter(draw))
    table_in_quote(reader)
    table_in_list(reader)
    return reader.render(source)


def markdown(source: str, formulas: Formulas) -> list[str]:
    """The HTML, cut before each heading that follows some text."""
    soup = parse(typeset(NOTEBOOK_MINUTES.sub("You will", source), formulas.svg))
    for words in soup.find_all(string=REFERENCE):
        if not words.find_parent(["code", "pre"]):
            words.replace_with(formulas.with_references(str(words)))
    for task in soup.select(".needs-kernel"):
        task.decompose()
    for link in soup.select("a[href$='.ipynb']"):
        link.unwrap()
    for paragraph in soup.select("p:empty"):
        paragraph.decompose()
    _unfold_options(soup)
    for heading in soup.select(":not(h1, h2, h3) + :is(h1, h2, h3)"):
        if heading.parent is soup:
            heading.insert_before(CUT)
    return str(soup).split(CUT)


def _unfold_options(soup: BeautifulSoup) -> None:
    """Every option shows from the start, in one block with its question. The clicker reveals the rest."""
    for fold in soup.select("details"):
        is_right = fold.find("strong", string="Right.")
        hidden = soup.new_tag("div", attrs={"class": "fragment right" if is_right else "fragment"})
        hidden.extend([part for part in fold.children if getattr(part, "name", "") != "summary"])
        fold.append(hidden)
        fold.name = "div"
        fold["class"] = "option"
        before = fold.find_previous_sibling()
        if before and before.get("class") == "question":
            before.append(fold)
            continue
        question = fold.wrap(soup.new_tag("div"))
        question["class"] = "question"
        if before and before.name == "p":
            question.insert(0, before)
