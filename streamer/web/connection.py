"""uvicorn's WebSocket connection, with the few controls that ASGI does not offer."""

import socket
from asyncio import BaseTransport
from contextlib import suppress

from starlette.websockets import WebSocket
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State

from streamer import metrics
from streamer.protocol import event
from streamer.viewers import Packet

MAX_QUEUED_BYTES = 2**20  # about 20 s of recorded signing
_SEND_BUFFER_BYTES = 2**17  # left alone, the kernel hides minutes of a stalled viewer's lag


class Connection(WebSocketsSansIOProtocol):
    _heard_since_ping = False

    @staticmethod
    def of(websocket: WebSocket) -> "Connection":
        connection: Connection = websocket.state.connection
        return connection

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        self.app_state = {**self.app_state, "connection": self}
        raw = transport.get_extra_info("socket")
        with suppress(OSError):  # macOS refuses once the peer has gone
            raw.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)

    @property
    def is_one_too_many(self) -> bool:
        return len(self.connections) > (self.config.limit_concurrency or 0)

    @property
    def was_cut_off(self) -> bool:
        """Whether it ended without the peer's closing it."""
        return self.conn.close_rcvd is None

    def put(self, packet: Packet) -> None:
        """Straight to the socket. Overflow drops the peer: video with holes cannot be played."""
        if self.close_sent or self.transport.is_closing():
            return
        self.transport.write(packet.framed)
        if self.transport.get_write_buffer_size() > MAX_QUEUED_BYTES:
            metrics.DROPPED.inc()
            self.abort()

    def dismiss(self, code: int) -> None:
        if self.conn.state is State.OPEN and not self.transport.is_closing():
            self.conn.send_close(code)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.close()
            self._abort_if_stalled()

    def allow_messages_of(self, size: int) -> None:
        self.conn.max_message_size = size

    def abort(self) -> None:
        self.transport.abort()

    def shutdown(self) -> None:
        super().shutdown()
        self._abort_if_stalled()

    def data_received(self, data: bytes) -> None:
        self._heard_since_ping = True
        super().data_received(data)

    def handle_parser_exception(self) -> None:
        """Say why before closing. The library has closed already, and would send nothing more."""
        if not self.close_sent and (close := self.conn.close_sent):
            limit = f"a message is limited to {(self.conn.max_message_size or 0) >> 10} KiB"
            cause = limit if close.code == CloseCode.MESSAGE_TOO_BIG else close.reason
            error = event("error", message=cause or "the text is not UTF-8")
            self.transport.write(Frame(Opcode.TEXT, error.encode()).serialize(mask=False))
        super().handle_parser_exception()

    def send_keepalive_ping(self) -> None:
        self._heard_since_ping = False
        super().send_keepalive_ping()

    def keepalive_timeout(self) -> None:
        """A fast speaker's pong waits behind its audio, all of which a close would throw away."""
        sending = self.read_paused or self._heard_since_ping
        if sending and self.ping_timeout and not self.transport.get_write_buffer_size():
            self._heard_since_ping = False
            self.pong_timer = self.loop.call_later(self.ping_timeout, self.keepalive_timeout)
        else:
            super().keepalive_timeout()
            self._abort_if_stalled()

    def _abort_if_stalled(self) -> None:
        """An orderly close waits for the buffer to drain, which a stalled peer's never does."""
        if self.transport.get_write_buffer_size():
            self.abort()
