"""Connections to a broker that come back by themselves."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Coroutine, Sequence

from aiomqtt import MqttError, Will
from aiomqtt.exceptions import MqttConnectError

from streamer.errors import StreamerError
from streamer.mqtt.address import parse_address
from streamer.mqtt.client import Client, Receiver
from streamer.mqtt.topics import Topics
from streamer.rates import Rate
from streamer.web.event_loop import new_loop

RETRY_SECONDS = 0.5
_RETRY_REFUSED_SECONDS = 3.0  # each attempt is a line in the broker's log
_BAD_CREDENTIALS = 134, 135

Work = Callable[[Client], Coroutine[None, None, None]]

log = logging.getLogger(__name__)


class Broker:
    """Raises StreamerError for a malformed URL."""

    def __init__(self, url: str) -> None:
        self.address = parse_address(url)
        self.topics = Topics(self.address.prefix)
        self.trouble: str | None = None  # why the latest connection failed
        # An attempt takes a thread from the pool that translates, so rooms take turns.
        self._connecting = asyncio.Lock()
        self._logged: str | None = None
        self._log_rate = Rate(per_second=1 / 60, burst=10)

    async def stay_connected(
        self,
        identifier: str,
        topics: Sequence[str],
        receive: Receiver,
        work: Work,
        will: Will | None = None,
    ) -> None:
        """Run `work` on each connection, and cancel it when that is lost, until it returns."""
        while True:
            client, pause = Client(self.address, identifier, receive, will), RETRY_SECONDS
            try:
                await self._use(client, topics, work)
                return
            except* Exception as failures:
                error = failures.exceptions[0]
                self._note(f"the MQTT broker at {self.address}: {_cause(error)}; trying again")
                if isinstance(error, MqttConnectError):
                    pause = _RETRY_REFUSED_SECONDS
            finally:
                client.cut()
            await asyncio.sleep(pause)

    async def _use(self, client: Client, topics: Sequence[str], work: Work) -> None:
        async with self._connecting:
            await client.__aenter__()  # not `with`: leaving that waits for a broker that hangs
        async with asyncio.TaskGroup() as group:
            watching = group.create_task(client.until_lost())
            answers = await client.subscribe([(topic, 1) for topic in topics])
            if any(getattr(answer, "is_failure", False) for answer in answers):
                raise MqttConnectError(_BAD_CREDENTIALS[1])
            self._note(None)
            await work(client)
            watching.cancel()
        await client.__aexit__(None, None, None)

    def _note(self, trouble: str | None) -> None:
        self.trouble = trouble
        if trouble != self._logged and self._log_rate.allows():
            self._logged = trouble
            log.warning("%s", trouble or f"the MQTT broker at {self.address} is connected")


async def probe(url: str) -> None:
    """Connect once. Raises StreamerError with a cause that is safe to show."""
    address = parse_address(url)

    async def attempt() -> None:
        client = Client(address, f"handcast-{secrets.token_hex(6)}", lambda _: None, None)
        try:
            async with client:
                pass
        except MqttError as error:
            raise StreamerError(f"the MQTT broker at {address}: {_cause(error)}") from None
        finally:
            client.cut()

    def on_own_loop() -> None:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(attempt())

    await asyncio.to_thread(on_own_loop)


def _cause(error: Exception) -> str:
    if isinstance(error, MqttConnectError):
        refuses_user = getattr(error.rc, "value", error.rc) in _BAD_CREDENTIALS
        return "it refuses this user or password" if refuses_user else f"it refuses: {error.rc}"
    if isinstance(error, MqttError) and (error.__cause__ or type(error) is not MqttError):
        return "the connection was lost"
    return str(error) or repr(error)
