"""The link between JupyterLab and a kernel, as `gdkit lab` sets it up, so that a drag is smooth."""

import asyncio
from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection

BRIEF_SECONDS = 0.2


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each small message at once, and doesn't call the kernel busy for a brief reply to a widget.

    Each time the kernel turns busy or idle, JupyterLab redraws its toolbar and fetches the tab's icon.
    That costs more than an explorer's frame does.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._held: dict[str, asyncio.TimerHandle] = {}  # "busy" messages, by the id of their request

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)  # by default TCP holds small messages back
        return super().connect()

    def disconnect(self) -> Any:
        for timer in self._held.values():
            timer.cancel()
        return super().disconnect()

    def handle_outgoing_message(self, stream: str, outgoing_msg: list[Any]) -> None:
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

    def _state_for_a_widget(self, message: list[Any]) -> tuple[str, str]:
        """The kernel's state and the request's id, if this is a status that a widget's message caused."""
        unpack = self.session.unpack
        _, (_signature, header, request, _metadata, content, *_buffers) = self.session.feed_identities(
            message
        )
        request = unpack(request)
        if unpack(header)["msg_type"] == "status" and request.get("msg_type") == "comm_msg":
            return unpack(content)["execution_state"], request["msg_id"]
        return "", ""
