"""aiomqtt's client, with the few controls that it does not offer."""

import asyncio
import logging
import socket
import ssl
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

import aiomqtt

from streamer.mqtt.address import Address

KEEPALIVE_SECONDS = 5
_CONNECT_SECONDS = 2  # short, so that a broker which has returned is soon tried again
_ANSWER_SECONDS = 10

Receiver = Callable[[aiomqtt.Message], None]
Result = TypeVar("Result")

log = logging.getLogger(__name__)
_UNHEARD = logging.Logger("mqtt", logging.CRITICAL)  # it would log each attempt to connect


class Client(aiomqtt.Client):
    """For one connection. Messages are not queued: `receive` takes each as it is read."""

    def __init__(
        self, address: Address, identifier: str, receive: Receiver, will: aiomqtt.Will | None
    ) -> None:
        class Unqueued(asyncio.Queue[aiomqtt.Message]):
            def put_nowait(self, message: aiomqtt.Message) -> None:
                try:
                    receive(message)
                except Exception:  # it would end the connection, and so hurt everyone else
                    log.exception("an MQTT message was passed over")

        super().__init__(
            address.host,
            address.port,
            username=address.username,
            password=address.password,
            tls_context=address.tls,
            identifier=identifier,
            will=will,
            keepalive=KEEPALIVE_SECONDS,
            timeout=_ANSWER_SECONDS,
            queue_type=Unqueued,
            logger=_UNHEARD,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        )
        self._client.connect_timeout = _CONNECT_SECONDS
        self._is_cut = False

    async def until_lost(self) -> None:
        """Raises MqttError when the connection ends."""
        await anext(self.messages)

    def cut(self) -> None:
        """End without waiting for the broker. aiomqtt leaves a failed attempt's socket open."""
        self._is_cut = True
        if isinstance(opened := self._client.socket(), socket.socket):
            with suppress(OSError):
                socket.socket.shutdown(opened, socket.SHUT_RDWR)

    def _client_connect(self) -> None:
        try:
            super()._client_connect()
        except ssl.SSLCertVerificationError as error:
            cause = f"its certificate is not trusted ({error.verify_message})"
            raise OSError(f"{cause}; name a private authority with ?ca=FILE") from None
        except (ssl.SSLError, ConnectionResetError):
            raise OSError("TLS failed; is this its TLS port, and does it want ?cert=FILE") from None
        except OSError as error:
            raise OSError(error.strerror or "it does not answer") from None
        if self._is_cut:  # while this thread was connecting
            self.cut()

    def _on_disconnect(self, *details: Any, **named: Any) -> None:
        """aiomqtt would go on waiting for the answer to an attempt that the broker has closed."""
        if not self._connected.done():
            cause = "it closed the connection; it may want mqtts://, or ?cert=FILE"
            self._connected.set_exception(aiomqtt.MqttError(cause))
        super()._on_disconnect(*details, **named)
        for outcome in self._connected, self._disconnected:
            if outcome.done() and not outcome.cancelled():
                outcome.exception()  # or asyncio logs it as never retrieved

    async def _wait_for(self, fut: Awaitable[Result], timeout: float | None) -> Result:  # noqa: ASYNC109
        """`asyncio.wait_for`, which aiomqtt uses, can swallow a cancellation in Python 3.11."""
        try:
            async with asyncio.timeout(timeout or self.timeout):
                return await asyncio.shield(fut) if asyncio.isfuture(fut) else await fut
        except TimeoutError:
            raise aiomqtt.MqttError("it does not answer") from None
