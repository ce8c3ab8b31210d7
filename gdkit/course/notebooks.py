"""Find, read and run notebooks, and save their outputs."""

import contextlib
import importlib.util
import os
import signal
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from ..files import bundled, write

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"  # the kind of output that needs a kernel
PLAYGROUND = "playground.ipynb"
STOCK_LESSONS = [
    "01_scalar_descent",
    "02_vector_descent",
    "03_alpha_regimes",
    "04_linear_regression",
    "05_why_steepest",
    "06_when_to_stop",
    "07_black_box_gradients",
    "08_momentum_and_adam",
    "09_minibatches",
    "10_curvature",
    "11_curve_fitting",
    "12_classification",
    "13_backpropagation",
    "14_pytorch",
    "15_digits",
]


class CourseError(Exception):
    """Something that the person at the keyboard can put right. The message says how."""


def lessons() -> list[Path]:
    """The stock lessons, without any that an instructor has put beside them."""
    return [path for path in lessons_in(bundled("notebooks")) if path.stem in STOCK_LESSONS]


def lessons_in(folder: Path) -> list[Path]:
    """A lesson is a notebook whose name begins with a number."""
    return sorted(folder.glob("[0-9]*.ipynb"))


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, TypeError, KeyError, nbformat.ValidationError) as error:
        raise CourseError(f"{path} is not a Jupyter notebook. Open it in JupyterLab and save it.") from error


def lacks(notebook: NotebookNode) -> str | None:
    """The optional package that a notebook needs, as lesson 14 needs torch, if it is not installed."""
    needed = notebook.metadata.get("gdkit", {}).get("needs")
    return needed if needed and not importlib.util.find_spec(needed) else None


def execute(notebook: NotebookNode, path: Path, explorers: str = "live") -> None:
    """Run every cell, in the folder of `path`. Explorers come out "live", as a "picture" or a "page"."""
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_core.utils import ensure_event_loop
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, DeadKernelError

    current = ""

    def starting(cell: NotebookNode, cell_index: int) -> None:
        nonlocal current
        # nbclient answers Ctrl+C with a traceback. Only the main thread can undo that, or needs to.
        with contextlib.suppress(ValueError):
            signal.signal(signal.SIGINT, signal.default_int_handler)
        first_line = cell.source.strip().partition("\n")[0]
        current = f"{path.name}, cell {cell_index + 1} ({first_line})"

    ensure_event_loop(prefer_selector_loop=True)  # Windows' usual loop can't listen to a kernel
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
        on_cell_start=starting,
        extra_arguments=["--log-level=CRITICAL"],
    )
    # With no folder of kernels to look in, "python3" can only mean the Python that is running this.
    client.create_kernel_manager().kernel_spec_manager = KernelSpecManager(kernel_dirs=[])
    try:
        client.execute(env=os.environ | {"GDKIT_EXPLORER": explorers})
    except CellExecutionError as error:
        raise CourseError(f"{current} failed with {error.ename}: {error.evalue}") from None
    except DeadKernelError:
        raise CourseError(f"{current} stopped the kernel.") from None
    notebook.metadata.pop("widgets", None)  # nbclient needs their state only while it runs an `interact`


def refresh(path: Path) -> None:
    """Run a notebook and save its outputs, with a picture in place of each explorer. No cell is edited."""
    before = path.read_bytes()
    notebook = read(path)
    execute(notebook, path, explorers="picture")
    for cell in notebook.cells:
        for output in cell.get("outputs", []):  # with no kernel behind it, a widget shows as an error
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata["language_info"] = {"name": "python"}  # the rest differs from machine to machine
    if path.read_bytes() != before:
        raise CourseError(f"{path.name} was saved by someone else while it ran, so it is left as it is.")
    write({path: f"{nbformat.writes(notebook)}\n".encode()})
