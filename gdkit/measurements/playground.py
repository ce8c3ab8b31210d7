"""The playground's upload button, and its first look at a table."""

import io
from functools import cache
from pathlib import Path

import anywidget
import pandas as pd
import traitlets

from ..explorer.scene import Json
from ..explorer.widget import display_widget
from ..formats import Table, plural

MAX_UPLOAD_MB = 200
NO_FILE = "No file is uploaded."
FULL_DIGITS = 15  # as many as a float is sure to hold


class Upload(anywidget.AnyWidget):
    """A button that holds the last file chosen. upload.js sends it in pieces."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    status = traitlets.Unicode(NO_FILE).tag(sync=True)
    max_bytes = traitlets.Int(MAX_UPLOAD_MB * 10**6).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.name = ""  # of the file that was chosen, even if it never arrives
        self._content = bytearray()
        self._size = 0
        self.on_msg(self._receive)

    def file(self) -> io.BytesIO:
        """The chosen file, to give to `read_table`."""
        if not self.name or len(self._content) != self._size:
            raise ValueError(self.status)
        file = io.BytesIO(self._content)
        file.name = self.name
        return file

    def forget(self) -> None:
        self.name, self.status = "", NO_FILE

    def _receive(self, _widget: object, message: Json, pieces: list[memoryview]) -> None:
        if "name" in message:  # a new choice, which ends the old file whatever happens next
            self._size = message["size"]
            self._content = bytearray()
            self.name = message["name"]
        for piece in pieces:
            self._content += piece

        if self._size > self.max_bytes:
            self.status = f"{self.name} is over {MAX_UPLOAD_MB} MB. Upload just the part that you need."
        elif "failed" in message:
            self.status = f"The browser could not open {self.name}. Upload it again."
        elif len(self._content) < self._size:
            share = len(self._content) * 100 // self._size
            self.status = f"Only {share}% of {self.name} has arrived. Wait until it is uploaded."
        else:
            self.status = f"{self.name} is uploaded. Run the cells below."
        self.send({})  # the page shows the status again, even if it is the same as before

    def __repr__(self) -> str:
        return "<an upload button: run this cell in JupyterLab to use it>"

    def _ipython_display_(self, **_: object) -> None:
        display_widget(self, lambda: "To get the upload button, run this cell.")


@cache
def upload_button() -> Upload:
    """The same button each time, so that running its cell again keeps the file."""
    return Upload()


def preview(table: pd.DataFrame) -> Table:
    """Print where a table came from, and return its first rows with every digit."""
    print(f"{table.attrs.get('source') or 'The table'}: {plural(len(table), 'row')}")
    rows = [[_in_full(value) for value in row] for row in table.head().itertuples(index=False)]
    return Table(list(table.columns), rows)


def _in_full(value: object) -> str:
    return f"{value:.{FULL_DIGITS}g}" if isinstance(value, float) else str(value)
