"""The link between JupyterLab and a kernel, as `gdkit lab` sets it up."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Send each small message at once. By default TCP holds them back, and a drag stutters."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
