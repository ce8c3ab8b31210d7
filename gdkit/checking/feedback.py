"""What `check` returns, and how it looks in a notebook."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from IPython import get_ipython
from IPython.display import display

from .. import plot
from ..drawing.figures import as_png
from ..formats import as_typed
from ..run import Run


@dataclass(repr=False)
class Feedback:
    mistake: str | None
    headline: str
    hint: str = ""
    example: Sequence[str] = ()
    paths: Sequence[Run] = ()  # the student's, then the right one
    shown_in: int | None = None  # the run of the cell that last showed it

    @property
    def passed(self) -> bool:
        return self.mistake is None

    @property
    def message(self) -> str:
        lines = [f"Correct. {self.headline}" if self.passed else self.headline]
        lines += [f"    {line}" for line in self.example]
        if self.hint:
            lines.append(f"Hint: {self.hint}")
        return "\n".join(lines)

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.message

    def show(self) -> None:
        """In a notebook, display it, unless this cell already has."""
        shell = get_ipython()
        if shell and self.shown_in != shell.execution_count:
            self.shown_in = shell.execution_count
            display({"text/plain": self.message, "text/html": self._repr_html_()}, raw=True)

    _ipython_display_ = show

    def _repr_html_(self) -> str:
        colour, lead = ("#009E73", "✓ Correct.") if self.passed else ("#D55E00", "✗")
        if self.mistake == "not-attempted":
            colour, lead = "#999999", ""
        html = f"<p><strong>{lead}</strong> {escape(self.headline)}</p>"
        if example := escape("\n".join(self.example)):
            html += (
                f'<pre style="white-space: pre-wrap; word-break: normal; margin: 0 0 1em 1em">{example}</pre>'
            )
        if self.hint:
            html += f"<p><strong>Hint:</strong> {escape(self.hint)}</p>"
        if self.paths:
            plot.landscape(*self.paths, ax=plot.panels(1, 3.4), labels=["yours", "expected"])
            source = f"data:image/png;base64,{as_png('')[0]}"
            html += "<p>Here is where that leads on another example:</p>"
            html += f'<img width="400" alt="Your path beside the expected one" src="{source}">'
        return as_typed(f'<div style="border-left: 4px solid {colour}; padding: 0.3em 0.9em">{html}</div>')
