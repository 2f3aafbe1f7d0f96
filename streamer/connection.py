"""uvicorn's WebSocket connection, with the few controls that ASGI does not offer."""

import socket
from asyncio import BaseTransport

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

_SEND_BUFFER_BYTES = 2**17  # left alone, the kernel hides minutes of a stalled viewer's lag


class Connection(WebSocketsSansIOProtocol):
    @staticmethod
    def of(websocket: WebSocket) -> "Connection":
        connection: Connection = websocket.state.connection
        return connection

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = {**self.app_state, "connection": self}
        raw = transport.get_extra_info("socket")
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
        raw.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def allow_messages_of(self, size: int) -> None:
        self.conn.max_message_size = size

    def abort(self) -> None:
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        self._abort_if_stalled()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._abort_if_stalled()

    def _abort_if_stalled(self) -> None:
        """An orderly close waits for the buffer to drain, which a stalled peer's never does."""
        if self.transport.get_write_buffer_size():
            self.abort()
