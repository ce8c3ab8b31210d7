"""An instructor's own notebook makes a right deck, or a message that names the cell."""

import base64
import re
import sys
from pathlib import Path

import pytest
from nbformat import write
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output, new_raw_cell
from PIL import Image

from gdkit.course.notebooks import CourseError
from tests.course.test_slides import deck_of, inspect_for_a_hall, own_notebook, slides

pytest.importorskip("ziamath", reason='slides need their extra: pip install -e ".[slides]"')

from gdkit.course.slides.sections import sections


def cut(*sources):
    notebook = new_notebook(cells=[new_markdown_cell(source) for source in sources])
    return sections(notebook, Path("talk.ipynb"))


def drawn(*sources):
    """The outlines of the formulas, without the LaTeX that they came from."""
    return re.findall(r'<path d="[^"]*"', "".join(cut(*sources)))


def every_slide(page):
    texts = []
    for number in range(page.evaluate("Reveal.getTotalSlides()")):
        page.evaluate(f"Reveal.slide({number})")
        texts.append(inspect_for_a_hall(page)["text"])
    return texts


@pytest.mark.parametrize(
    ("definition", "use", "by_hand"),
    [
        (r"$\newcommand{\R}{\mathbb{R}}$", r"$x \in \R$", r"$x \in \mathbb{R}$"),
        (r"$$\newcommand{\pd}[2]{\frac{d#1}{d#2}}$$", r"$\pd{J}{w_1}$", r"$\frac{dJ}{dw_1}$"),
        (r"$\def\e{x^2} \newcommand\f{\e+1}$", r"$\f$", "$x^2+1$"),
        (r"$\renewcommand{\vec}[1]{\mathbf{#1}}$", r"$\vec{w}$", r"$\mathbf{w}$"),
        (r"$\newcommand{\p}[2][2]{#2^{#1}}$", r"$\p{x}\p[3]{y}$", "$x^{2}y^{3}$"),
        (r"$\def\n#1{\left\lVert#1\right\rVert}$", r"$\n w$", r"$\left\lVert w\right\rVert$"),
        (r"$\newcommand{\b}{q}$", r"$\begin{matrix}\b\\b\end{matrix}$", r"$\begin{matrix}q\\b\end{matrix}$"),
        (r"$\DeclareMathOperator*{\am}{arg\,min}$", r"$\am_w J$", r"$\operatorname{arg\,min}_w J$"),
        (r"$\DeclareMathOperator{\tr}{tr}$", r"$\tr A$", r"$\operatorname{tr} A$"),
    ],
)
def test_a_macro_is_drawn_as_what_it_stands_for(definition, use, by_hand):
    assert "<svg" not in "".join(cut(f"# Hi\n{definition}"))
    assert drawn(definition, use) == drawn(by_hand) != []


def test_labelled_equations_are_numbered_and_can_be_cited_early():
    one = r"\begin{equation}\label{eq:a_1} x=1\end{equation}"
    rows = r"\begin{align} y&=2 \label{b} \\ z&=3 \tag{S}\label{c} \end{align}"
    assert "See (2), (1) and S." in cut(r"See \eqref{b}, \eqref{eq:a_1} and \ref{c}.", one, rows)[0]
    assert drawn(one, r"$\eqref{eq:a_1}$") == drawn(r"$$x=1\qquad\text{(1)}$$", "$(1)$")


@pytest.mark.parametrize(
    "source",
    [
        r"$\nonsense x$",
        r"$\def\a{\a} \a$",
        r"\eqref{nowhere}",
        r"$\newcommand{\a}{x$",
        "![](attachment:gone.png)",
        "![](gone.png)",
    ],
)
def test_what_cannot_be_shown_names_its_cell(source):
    with pytest.raises(CourseError, match=r"talk\.ipynb, cell 2: "):
        cut("# Hi", source)


def test_each_heading_in_a_cell_starts_a_slide():
    made = cut("# Title\n## Subtitle\nA < B\n## Two\n```python\n# a comment\n```\n### Three\nwords")
    assert len(made) == 3 and "Subtitle" in made[0] and "A &lt; B" in made[0] and "a comment" in made[1]


def test_hidden_cells_and_widgets(browser, tmp_path):
    page = deck_of(
        browser,
        tmp_path,
        "# Talk",
        new_code_cell("answer = 'SEC' + 'RET'; print(answer)", metadata={"tags": ["remove-cell"]}),
        new_markdown_cell("SECRET", metadata={"tags": ["remove-cell"]}),
        new_code_cell("print(answer)", metadata={"tags": ["remove-output"]}),
        "from ipywidgets import interact\ninteract(lambda n: print(n), n=3);",
        "import sys\nprint(sys.prefix)",
    )
    text = "".join(every_slide(page))
    assert "print(answer)" in text and "from JupyterLab" in text and sys.prefix in text
    assert "SECRET" not in page.content() and "'SEC'" not in page.content()


def test_pictures_load_and_shrink_themselves(browser, tmp_path):
    Image.new("RGB", (2000, 4000), "teal").save(tmp_path / "café au lait.png")
    Image.new("RGB", (40, 40), "red").save(tmp_path / "film.gif")
    pasted = new_markdown_cell('## Pasted\n<img src="attachment:a b.gif">\n\n![](attachment:a%20b.gif)')
    pasted.attachments = {
        "a b.gif": {"image/gif": base64.b64encode((tmp_path / "film.gif").read_bytes()).decode()}
    }
    animation = (
        "from matplotlib import animation, pyplot\nfigure = pyplot.figure()\npyplot.close()\n"
        "HTML(animation.FuncAnimation(figure, lambda k: None, frames=2).to_jshtml())"
    )
    page = deck_of(
        browser,
        tmp_path,
        "## Tall\nWords\n\n![](café%20au%20lait.png)\n\nMore words",
        pasted,
        "from IPython.display import HTML, Image\nImage('film.gif')",
        """HTML('<img src="café au lait.png">')""",
        animation,
    )
    assert "More words" in every_slide(page)[0]
    page.wait_for_function("() => [...document.images].filter(image => image.naturalWidth).length === 6")
    assert page.get_by_title("Pause").bounding_box()["width"] > 40 and page.errors == []


def test_a_crowded_slide_is_split_and_questions_are_revealed_in_turn(browser, tmp_path):
    option = "<details><summary>{0}</summary>\n\n**{1}** because{0}\n\n</details>\n"
    questions = "".join(
        f"\n**Predict.**\n\n{option.format(right, 'Right.')}{option.format(wrong, 'Not so.')}"
        for right, wrong in ("AB", "CD")
    )
    lines = [f"Line {n}." for n in range(30)]
    page = deck_of(browser, tmp_path, f"## Two\n{questions}", "## Long\n" + "\n\n".join(lines))
    for expected in ("B", "AB", "ABD", "ABCD"):
        page.keyboard.press("PageDown")
        page.wait_for_function("() => document.getAnimations().length === 0")  # an answer fades in
        assert "".join(re.findall(r"because(\w)", inspect_for_a_hall(page)["text"])) == expected
    long = every_slide(page)[1:]
    assert all(text.startswith("Long") for text in long)
    assert re.findall(r"Line \d+\.", "".join(long)) == lines


def test_only_our_own_handout_is_replaced_or_linked(browser, tmp_path):
    notebook = own_notebook(tmp_path / "a.ipynb", "# One")
    pdf = tmp_path / "a.pdf"

    def build(*options):
        result = slides(notebook, "--out", tmp_path, *options)
        return result.exit_code, "a.pdf" in (tmp_path / "index.html").read_text()

    assert build("--pdf") == (0, True)
    ours = pdf.read_bytes()
    own_notebook(notebook, "# Two")
    assert build() == (0, False)
    assert build("--pdf") == (0, True) and pdf.read_bytes() != ours
    for theirs in (b"%PDF-1.4 my own notes", ours + b"\n1 0 obj an annotation"):
        pdf.write_bytes(theirs)
        assert slides(notebook, "--out", tmp_path, "--pdf").exit_code == 1 and pdf.read_bytes() == theirs


def cells_named(result):
    return sorted({int(cell) for cell in re.findall(r"^talk\.ipynb, cell (\d+): ", result.output, re.M)})


@pytest.mark.parametrize("around", ["$${}$$", "$$\n{}\n$$", "${}$"])
def test_dollars_around_an_environment_add_no_numbers(around):
    first = r"\begin{equation}\label{a} x=1\end{equation}"
    rows = r"\begin{align} y&=2 \\ z&=3 \label{b}\end{align}"
    by_hand = r"\begin{align*} y&=2 \\ z&=3 \qquad\text{(2)}\end{align*}"
    assert drawn(first, around.format(rows)) == drawn(first, around.format(by_hand))


@pytest.mark.parametrize("margin", ["> ", "  "])
def test_a_table_in_a_quote_or_a_list_is_a_table(margin):
    table = "".join(f"{margin}{row}\n" for row in ("| a | b |", "| --- | --- |", r"| $\vert w \vert$ | 2 |"))
    (slide,) = cut(f"- An item\n\n{table}")
    assert slide.count("<td>") == 2 and "|" not in slide


HONEST = [
    "<div>It costs $5 or $6, or US$ 7 and US$ 8, or 9$ and 10$.</div>",
    r"It costs \$5, or \$6.50, paid in \$.",
    "<table><tr><th>cost ($) and tax ($)</th><td>$5</td><td>in $</td></tr></table>",
    r"Open C:\Users\me, or ..\data. |w| is small, and so is a | b - c.",
    "`$x$` and\n\n```\n| a | b |\n| --- | --- |\n\\begin{align} $ ls $\n```",
]
LEFT_AS_TYPED = [
    r"<div>$$ \alpha < \frac{2}{L} $$</div>",
    r"<div>$ 1 - 2\alpha $</div>",
    "<div>$ 1 - 2a $</div>",
    r"<div>$x \text{ for all } y$</div>",
    r"<div>\begin{align} x &= 1 \end{align}</div>",
    "<div>If $a<b$ then</div>",
    "| a | b |\n| --- | --- |\n| $|w|$ | 2 |",
    "a|b\n-|-\n$|w|$|2",
    "<div>\n| a | b |\n| --- | --- |\n</div>",
]


@pytest.mark.parametrize("kind", ["slide", "notes"])
@pytest.mark.parametrize("has_browser", [True, False])
def test_what_is_left_as_typed_is_named_and_honest_text_is_not(
    browser, tmp_path, monkeypatch, kind, has_browser
):
    if not has_browser:
        monkeypatch.setenv("GDKIT_CHROMIUM", "nowhere")
    marked = {"slideshow": {"slide_type": kind}}
    cells = [new_markdown_cell(source, metadata=marked) for source in LEFT_AS_TYPED + HONEST]
    result = slides(own_notebook(tmp_path / "talk.ipynb", "# Talk", *cells), "--out", tmp_path)
    assert result.exit_code == 0 and ("not checked" in result.output) != has_browser
    assert cells_named(result) == list(range(2, 2 + len(LEFT_AS_TYPED))), result.output


def test_type_that_had_to_shrink_is_named_whatever_it_is_in(browser, tmp_path):
    cells = [
        "## Split, and so not shrunk\n" + "A line.\n\n" * 40,
        "## One paragraph\n" + "word " * 600,
        "## Wide\n$$" + "x + " * 60 + "1$$",
        "## A box\n<div>" + "<p>A line.</p>" * 30 + "</div>",
    ]
    result = slides(own_notebook(tmp_path / "talk.ipynb", *cells), "--out", tmp_path)
    assert cells_named(result) == [2, 3, 4] and result.output.count("had to shrink") == 3


def test_a_browser_that_fails_does_not_stop_the_deck(tmp_path, monkeypatch):
    monkeypatch.setenv("GDKIT_CHROMIUM", sys.executable)
    result = slides(own_notebook(tmp_path / "talk.ipynb", "# Hi\n<div>$x$</div>"), "--out", tmp_path)
    assert result.exit_code == 0 and "not checked" in result.output and cells_named(result) == [1]


def test_each_cell_is_shown_or_named(browser, tmp_path):
    (tmp_path / "page.html").write_text("<p>Mine</p>")
    shown = ["%time total = sum(range(9))", new_raw_cell("raw <words>"), "HTML('<b>From $5 to $6</b>')"]
    named = [
        "## Box\n<div>The rate $\\alpha$</div>",
        "pd.DataFrame({r'$\\alpha$': [1]})",
        "class Long:\n" + "    x = 1\n" * 56,
        "pd.DataFrame({'a': range(50)})",
        "pd.DataFrame([[1.23456789] * 18])",
        "IFrame('page.html', 400, 300)",
        "Javascript('1 + 1')",
    ]
    setup = "import pandas as pd\nfrom IPython.display import HTML, IFrame, Javascript"
    result = slides(own_notebook(tmp_path / "talk.ipynb", setup, *shown, *named), "--out", tmp_path)
    assert cells_named(result) == list(range(5, 12)), result.output
    deck = (tmp_path / "talk.html").read_text(encoding="utf-8")
    assert "Wall time" in deck and "raw &lt;words&gt;" in deck
    assert "display.Javascript" not in deck and 'src="page.html"' not in deck


def test_without_its_package_a_deck_shows_the_saved_outputs(tmp_path):
    cell = new_code_cell("import absent", outputs=[new_output("stream", text="as it was saved")])
    notebook = new_notebook(cells=[cell], metadata={"gdkit": {"needs": "absent"}})
    write(notebook, tmp_path / "talk.ipynb")
    assert "absent is not installed" in slides(tmp_path / "talk.ipynb", "--out", tmp_path).output
    assert "as it was saved" in (tmp_path / "talk.html").read_text(encoding="utf-8")
