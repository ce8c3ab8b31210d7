"""Find, read and run notebooks."""

import os
from pathlib import Path
from typing import Any

import nbformat
from nbformat import NotebookNode

from ..support.bundled import bundled

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the kind of output that needs a kernel


class CourseError(Exception):
    """Something that the person at the keyboard can put right. The message says how."""


def all_notebooks() -> list[Path]:
    return sorted(bundled("notebooks").glob("*.ipynb"))


def lessons() -> list[Path]:
    return [path for path in all_notebooks() if path.name[0].isdigit()]


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a Jupyter notebook. Open it in JupyterLab and save it.") from error


def execute(notebook: NotebookNode, path: Path, explorers: str = "live") -> None:
    """Run every cell, in the folder of `path`. Explorers come out "live", as a "picture" or a "page"."""
    from nbclient import NotebookClient
    from nbclient.exceptions import DeadKernelError

    current = ""

    def starting(cell: NotebookNode, cell_index: int) -> None:
        nonlocal current
        first_line = cell.source.strip().partition("\n")[0]
        current = f"{path.name}, cell {cell_index + 1} ({first_line})"

    def failed(execute_reply: Any, cell: NotebookNode, **_: Any) -> None:
        if "raises-exception" not in cell.metadata.get("tags", []):
            reply = execute_reply["content"]
            raise CourseError(f"{current} failed with {reply.get('ename')}: {reply.get('evalue')}")

    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
        on_cell_start=starting,
        on_cell_error=failed,
        extra_arguments=["--log-level=ERROR"],
    )
    try:
        client.execute(env=os.environ | {"GDKIT_EXPLORER": explorers})
    except DeadKernelError:
        raise CourseError(f"{current} stopped the kernel.") from None
