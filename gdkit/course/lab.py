"""Open a folder of lessons in JupyterLab."""

from collections.abc import Sequence
from pathlib import Path

from .notebooks import CourseError, lessons


def open_lab(folder: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import main  # slow to import

    found = lessons(folder)
    if not found:
        raise CourseError(f"There are no notebooks in {folder}. To put the course there: gdkit new {folder}")
    config = Path(__file__).with_name("server_config.py")
    main(
        [str(found[0].resolve()), f"--ServerApp.root_dir={folder.resolve()}", f"--config={config}", *options]
    )
