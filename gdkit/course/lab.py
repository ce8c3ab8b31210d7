"""Open a folder of lessons in JupyterLab."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from urllib.parse import quote

from .notebooks import CourseError

SNAPS = Path("/snap/bin")
BROWSERS = ("firefox", "chromium", "brave", "opera", "vivaldi")


def open_lab(folder: Path, options: Sequence[str]) -> None:
    from jupyterlab.labapp import main  # slow to import

    found = sorted(folder.glob("*.ipynb"))
    if not found:
        raise CourseError(
            f"There are no notebooks in {folder}. Name a folder that has some, or make one: gdkit new DIR"
        )
    ours = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.kernel_websocket_connection_class=gdkit.course.connection.PromptConnection",
    ]
    if not any("default_url" in option for option in options):
        # Both the browser that opens and the link that is printed go here.
        ours.append(f"--LabApp.default_url=/lab/tree/{quote(found[0].name)}")
    with _readable_redirect():
        main([*ours, *options])


@contextlib.contextmanager
def _readable_redirect() -> Iterator[None]:
    """Keep Jupyter's redirect file where the browser can read it.

    Jupyter opens the browser at a file in ~/.local, and Ubuntu's snap browsers may not read a hidden folder
    of the home. Doing without the file would show the server's token to the machine's other users.
    """
    from jupyter_server.serverapp import ServerApp

    if not any((SNAPS / browser).exists() for browser in BROWSERS):
        yield
        return
    visible = Path.home() / "gdkit-links"
    visible.mkdir(mode=0o700, exist_ok=True)
    redirect = visible / f"open-{os.getpid()}.html"
    redirect.touch(mode=0o600)
    # No option sets this, so we make the one server that JupyterLab will then start.
    ServerApp.instance(jpserver_extensions={"jupyterlab": True}, browser_open_file=str(redirect))
    try:
        yield
    finally:
        redirect.unlink(missing_ok=True)
        with contextlib.suppress(OSError):  # another server may be using it
            visible.rmdir()
