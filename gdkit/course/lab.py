"""Open a folder of lessons in JupyterLab."""

from collections.abc import Sequence
from pathlib import Path

from .notebooks import CourseError


def open_lab(folder: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import main  # slow to import

    found = sorted(folder.glob("*.ipynb"))
    if not found:
        raise CourseError(
            f"There are no notebooks in {folder}. Name a folder that has some, or make one: gdkit new DIR"
        )
    connection = "--ServerApp.kernel_websocket_connection_class=gdkit.course.connection.PromptConnection"
    main([str(found[0].resolve()), f"--ServerApp.root_dir={folder.resolve()}", connection, *options])
