"""What a relay adds, and how soon each death heals: python -m tests.benchmarks.relays [VIEWERS]

A part has returned when it prints its ready line, or, for the broker, when it takes connections.
It has healed when a viewer at a relay has video again; one who is dismissed returns at once.
"""

import asyncio
import os
import signal
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed

from tests.benchmarks.crowd import Viewer
from tests.benchmarks.serving import cpu_seconds, megabytes, show
from tests.streamer.mqtt.network import Network

REPEATS = 5
OUTAGE_SECONDS = 2.0
FROZEN_SECONDS = 12.0  # longer than either end waits for the other
SHORT = "我明天不去學校，你明天去醫院嗎？"
LONG = SHORT * 20


def say(network, text, **fields):
    with network.server.speak() as speaker:
        speaker.send("text", text=text, **fields)


def arrivals(viewer):
    times = {}
    while (message := viewer.next()) != {"type": "idle"}:
        if isinstance(message, bytes):
            times[message] = time.monotonic()
    return times


def added_delay(network):
    with (
        network.server.watch() as own,
        network.watch(network.relays[0]) as relayed,
        ThreadPoolExecutor(2) as readers,
    ):
        own.next(), relayed.next()
        both = readers.map(arrivals, [own, relayed])
        say(network, SHORT * 2)
        here, there = both
    show(f"delay added, over {len(here)} fragments", [there[each] - here[each] for each in here])


async def crowd(network, size):
    relay, loop = network.relays[0], asyncio.get_running_loop()

    async def join(served):
        url = urlsplit(f"ws://127.0.0.1:{served.port}{network.server.room}/watch")
        _, viewer = await loop.create_connection(lambda: Viewer(url), url.hostname, url.port)
        return viewer

    own, *viewers = await asyncio.gather(*map(join, [network.server] + [relay] * size))
    while not all(viewer.videos for viewer in viewers):  # noqa: ASYNC110
        await asyncio.sleep(0.05)
    began, cpu = time.monotonic(), cpu_seconds(relay)
    with network.watch(relay) as last:
        say(network, SHORT * 2)
        await asyncio.to_thread(last.until, "idle")
    load = (cpu_seconds(relay) - cpu) / (time.monotonic() - began)
    await asyncio.sleep(1)
    moments = [[viewer.signs[sign] for viewer in viewers] for sign in own.signs]
    show(f"a sign's first to last of {size} viewers", [max(each) - min(each) for each in moments])
    same = sum(viewer.checksum == own.checksum for viewer in viewers)
    print(f"  {same} got the server's bytes; {load:.0%} of a core, {megabytes(relay):.0f} MB")
    for viewer in own, *viewers:
        viewer.transport.abort()
    await asyncio.sleep(1)


def video(viewer):
    while not isinstance(viewer.next(), bytes):
        pass


def rejoin(network):
    while True:
        with suppress(ConnectionClosed), network.watch(network.relays[0]) as viewer:
            video(viewer), video(viewer)  # the first is the initialisation segment
            return
        time.sleep(0.05)


def kill_broker(network, viewer):
    network.broker.kill()
    time.sleep(OUTAGE_SECONDS)
    network.broker.start()
    returned = time.monotonic()
    viewer.until("room"), video(viewer)
    return returned


def freeze_broker(network, viewer):
    network.broker.process.send_signal(signal.SIGSTOP)
    time.sleep(FROZEN_SECONDS)
    network.broker.process.send_signal(signal.SIGCONT)
    returned = time.monotonic()
    viewer.until("room"), video(viewer)
    return returned


def kill_relay(network, _):
    network.relays[0].process.kill()
    time.sleep(OUTAGE_SECONDS)
    network.relays[0] = network.start_relay()
    returned = time.monotonic()
    rejoin(network)
    return returned


def kill_server(network, viewer):
    network.server.process.kill()
    time.sleep(OUTAGE_SECONDS)
    network.start_server()
    returned = time.monotonic()
    say(network, LONG)
    with suppress(ConnectionClosed):
        viewer.until("nothing")
    rejoin(network)
    return returned


def healing(network, fault):
    seconds = []
    for _ in range(REPEATS):
        with network.watch(network.relays[0]) as viewer:
            say(network, LONG, replaces=1)  # a correction takes the stage from the last round's
            viewer.until("sign")
            returned = fault(network, viewer)
            seconds.append(time.monotonic() - returned)
    show(f"return to video, {fault.__name__.replace('_', ' ')}", seconds)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Network([], os.environ | {"HANDCAST_HOME": folder}) as network,
    ):
        added_delay(network)
        asyncio.run(crowd(network, int(sys.argv[1]) if sys.argv[1:] else 1000))
        for fault in kill_broker, freeze_broker, kill_relay, kill_server:
            healing(network, fault)


if __name__ == "__main__":
    main()
