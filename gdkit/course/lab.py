"""Open a folder of lessons in JupyterLab, with a link to the kernel that keeps a drag smooth."""

import asyncio
import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from jupyter_server.serverapp import ServerApp
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from jupyterlab.labapp import main

from .notebooks import CourseError

SNAPS = Path("/snap/bin")
BRIEF_SECONDS = 0.2


def open_lab(folder: Path, options: Sequence[str]) -> None:
    found = sorted(folder.glob("*.ipynb"))
    if not found:
        raise CourseError(
            f"There are no notebooks in {folder}. Name a folder that has some, or make one: gdkit new DIR"
        )
    ours = [
        f"--ServerApp.root_dir={folder.resolve()}",
        "--ServerApp.kernel_websocket_connection_class=gdkit.course.lab.PromptConnection",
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
    if not SNAPS.exists():
        yield
        return
    with TemporaryDirectory(prefix="gdkit-link-", dir=Path.home()) as visible:  # only its owner can enter it
        # No option sets this, so we make the one server that JupyterLab will then start.
        ServerApp.instance(jpserver_extensions={"jupyterlab": True}, browser_open_file=f"{visible}/open.html")
        yield


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each small message at once, and doesn't call the kernel busy for a brief reply to a widget.

    Each time the kernel turns busy or idle, JupyterLab redraws its toolbar and fetches the tab's icon.
    That costs more than an explorer's frame does.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._held: dict[str, asyncio.TimerHandle] = {}  # "busy" messages, by the id of their request

    def connect(self) -> asyncio.Future[None] | None:
        self.websocket_handler.set_nodelay(True)  # by default TCP holds small messages back
        return super().connect()

    def disconnect(self) -> Any:  # Jupyter declares it async in one base class, and plain in the other
        for timer in self._held.values():
            timer.cancel()
        return super().disconnect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[bytes]) -> None:
        send = super().handle_outgoing_message
        state, request = self._state_for_a_widget(outgoing_msg)
        if state == "busy":
            self._held[request] = asyncio.get_running_loop().call_later(
                BRIEF_SECONDS, send, stream, outgoing_msg
            )
            return
        if request in self._held:
            self._held.pop(request).cancel()
        send(stream, outgoing_msg)  # "idle" always goes: a widget waits for it before it sends more

    def _state_for_a_widget(self, message: list[bytes]) -> tuple[str, str]:
        """The kernel's state and the request's id, if this is a status that a widget's message caused."""
        unpack = self.session.unpack
        _, (_signature, header, request, _metadata, content, *_buffers) = self.session.feed_identities(
            message
        )
        request = unpack(request)
        if unpack(header)["msg_type"] == "status" and request.get("msg_type") == "comm_msg":
            return unpack(content)["execution_state"], request["msg_id"]
        return "", ""
