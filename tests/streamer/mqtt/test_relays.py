"""A server, the shipped Mosquitto and two relays, each a process of its own."""

import json
import os
import random
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed

from streamer.mqtt.parcels import Beat, CatchUp, Heading, pack
from streamer.viewers import Packet
from tests.streamer.classroom import CAPTION
from tests.streamer.mqtt.brokers import PASSWORD
from tests.streamer.mqtt.network import Network
from tests.streamer.serving import PATIENCE, RATE, client, wait_for

LONG = "你明天去醫院，我明天去學校，你去學校，我去醫院"


@pytest.fixture(scope="module")
def network(classroom, tmp_path_factory):
    env = os.environ | {"HANDCAST_HOME": str(tmp_path_factory.mktemp("home"))}
    with Network(classroom.options, env) as network:
        yield network


def say(network, text):
    with network.server.speak() as speaker:
        speaker.send("text", text=text)


def hush(network, viewer):
    """A correction with no signs puts the signer to rest without the wait."""
    with network.server.speak() as speaker:
        speaker.send("text", text="。", replaces=viewer.events("caption")[0]["sentence"])
    viewer.until("idle")


def close_code(viewer):
    with pytest.raises(ConnectionClosed) as closed:
        viewer.until("nothing")
    return closed.value.rcvd.code


def raw_until_idle(viewer):
    messages = [viewer.socket.recv(PATIENCE)]
    while messages[-1] != '{"type": "idle"}':
        messages.append(viewer.socket.recv(PATIENCE))
    return messages


def test_two_relays_carry_the_servers_own_bytes(network):
    first, second = network.relays
    with (
        network.broker.device("relay", "handcast/#") as listener,
        network.server.watch() as own,
        network.watch(first) as one,
        network.watch(second) as other,
    ):
        say(network, "學校")
        stream = raw_until_idle(own)
        assert raw_until_idle(one) == raw_until_idle(other) == stream
        assert sum(isinstance(each, bytes) for each in stream) > 5
        listener.until("/events", b"idle")
    events = [each.payload.decode() for each in listener.received if each.topic.endswith("events")]
    assert events == [each for each in stream if isinstance(each, str)]
    assert not any(network.server.secret.encode() in each.payload for each in listener.received)


def test_a_rooms_paths_work_at_a_relay(network):
    server, relay = network.server, network.relays[0]
    about = server.call("GET", "about").json()
    assert relay.call("GET", f"{server.room}/about").json() == about | {"learn": False}
    for path in server.room, f"{server.room}/embed", "/health":
        assert relay.call("GET", path).status_code == 200
    assert relay.call("GET", "/rooms/unknown/about").status_code == 404
    with client(f"ws://127.0.0.1:{relay.port}/rooms/unknown/watch") as viewer:
        assert close_code(viewer) == 1008


def test_a_late_viewer_gets_a_key_frame_and_its_caption(network):
    with network.watch(network.relays[0]) as early:
        say(network, "明天去醫院")
        early.until("sign", index=1)
        with network.watch(network.relays[0]) as late:
            assert late.next() == early.received[0]
            assert late.until("caption")["text"] == "明天去醫院"
            hush(network, late)
            assert late.frames()[0].key_frame
    with network.watch(network.relays[0], "?history=1") as returning:
        returning.until("caption", text="明天去醫院")


def test_a_stalled_viewer_is_dropped_and_the_others_go_on(network):
    """A scripted room, since a real one takes minutes to fill a viewer's queue."""
    relay, topic = network.relays[1], "handcast/rooms/heavy/stream"
    relay.urls["watch_url"] = f"ws://127.0.0.1:{relay.port}/rooms/heavy/watch"
    catch_up, beat = CatchUp(about={}, init_bytes=1, left_out={}), Beat(server="s", rooms=["heavy"])
    fragment = Packet([bytes(2**17)], 1, True, "fragment")
    with network.broker.device("server") as room:
        room.publish(
            topic, pack(Heading(stream="s", number=0, beat=beat, catch_up=catch_up), [], b"i")
        )
        wait_for(lambda: relay.call("GET", "/rooms/heavy/about").status_code == 200)
        with relay.stalled_viewer(), relay.watch() as viewer:
            viewer.next()
            for number in range(1, 25):
                room.publish(topic, pack(Heading(stream="s", number=number), [(number, fragment)]))
                assert viewer.next() == fragment.messages[0]
            assert "handcast_dropped_viewers_total 1.0" in relay.call("GET", "/metrics").text


def test_the_presenter_counts_relayed_viewers_and_gets_their_questions(network):
    first, second = network.relays
    with network.server.status() as presenter, network.watch(first) as asker, network.watch(second):
        presenter.until("status", viewers=2)
        for question in "#/+ 為什麼？", "第二題":
            asker.send("feedback", kind="question", text=question)
            asker.until("sent")
            assert presenter.until("feedback")["text"] == question


def test_a_device_speaks_and_garbage_hurts_nobody(network, classroom):
    server, room = network.server, f"handcast{network.server.room}"
    generator, secret = random.Random(7), {"secret": network.server.secret}
    garbage = [b"{}", b"[1]", b"null", b"[" * 9000, b'{"secret": "\\ud800"}', b"\xff\n\xfe", b""]
    garbage += [b'{"stream": "x", "number": 1, "packets": [{}]}', generator.randbytes(999)]
    with (
        network.broker.device("anything") as faulty,
        network.broker.device("speaker", "handcast/#") as device,
        network.watch(network.relays[1]) as viewer,
    ):
        for topic in "status", "stream", "events", "relays/x", "speak/x", "speak/", "speak/a b":
            for payload in garbage:
                faulty.publish(f"{room}/{topic}", payload)
        device.publish(f"{room}/speak/desk", {"type": "text", "text": "不行", "secret": "wrong"})
        assert b"secret is missing or wrong" in device.until("replies/desk").payload
        heading = json.dumps({"type": "audio", "rate": RATE, "part": 0} | secret).encode()
        device.publish(f"{room}/speak/desk", heading + b"\n" + classroom.speech())
        device.publish(f"{room}/speak/desk", {"type": "end", "part": 1} | secret)
        assert viewer.until("caption", final=True)["text"] == CAPTION
        viewer.until("sign")
        hush(network, viewer)
        assert not viewer.events("error")
    assert all("/replies/" in each.topic for each in device.received)
    assert server.log() == network.relays[1].log() == ""
    assert server.secret not in network.broker.log()


def test_a_room_is_opened_renamed_and_closed(network):
    server, relay = network.server, network.relays[0]
    links = server.call("POST", "/rooms", json={"title": "一"}).json()
    room, secret = links["viewer_url"].partition(str(server.port))[2], links["page_url"][-32:]
    wait_for(lambda: relay.call("GET", f"{room}/about").status_code == 200)
    with client(f"ws://127.0.0.1:{relay.port}{room}/watch") as viewer:
        server.call("PATCH", f"{room}/settings", secret, json={"title": "二"}).raise_for_status()
        assert viewer.until("room", title="二")["learn"] is False
        assert relay.call("GET", f"{room}/about").json()["title"] == "二"
        with network.broker.device("relay", f"handcast{room}/status") as listener:
            server.call("DELETE", room).raise_for_status()
            assert close_code(viewer) == 1008
            listener.until("status", b"closed")
            assert listener.until("status").payload == b""
    assert relay.call("GET", f"{room}/about").status_code == 404


def test_viewers_stay_through_a_brokers_death_and_miss_no_caption(network):
    with network.watch(network.relays[0]) as viewer, network.server.watch() as own:
        say(network, LONG)
        viewer.until("sign")
        network.broker.kill()
        assert viewer.until("error")["unreachable"]
        assert network.relays[0].call("GET", "/rooms/unknown/about").status_code == 503
        with network.watch(network.relays[1]) as late:
            late.until("error", unreachable=True)
        say(network, "！")
        own.until("sign", index=2)  # past the opening, which a catch-up would bring whole
        network.broker.start()
        viewer.until("skipped", reason="lost", text=LONG)
        hush(network, viewer)
        own.until("idle")
    assert [each["text"] for each in viewer.events("caption")] == [LONG, "！", "。"]
    own_frames = {frame.pts: frame.to_ndarray().tobytes() for frame in own.frames()}
    frames = {frame.pts: frame.to_ndarray().tobytes() for frame in viewer.frames()}
    assert frames.items() < own_frames.items()
    assert max(frames) == max(own_frames)
    assert len(network.server.log().splitlines()) <= 5
    assert PASSWORD[:4] not in network.server.log() + network.relays[0].log()


def test_a_killed_server_leaves_its_will_and_returns_with_a_new_stream(network):
    room = f"handcast{network.server.room}"
    line = {"type": "text", "text": "學校", "secret": network.server.secret}
    with ExitStack() as stack:
        device = stack.enter_context(network.broker.device("anything", f"{room}/status"))
        assert device.until("status", b"online").retain
        viewer = stack.enter_context(network.watch(network.relays[0]))
        device.publish(f"{room}/speak/captioner", line, retain=True)
        viewer.until("sign")
        network.server.process.kill()
        device.until("status", b"offline")
        viewer.until("error", unreachable=True)
        heard = len(viewer.received)
        network.start_server()
        say(network, "醫院")
        assert close_code(viewer) == 1012
        assert viewer.received[heard:] == []
    with network.watch(network.relays[0], "?history=1") as viewer:
        viewer.until("idle")
        assert [(each["sentence"], each["text"]) for each in viewer.events("caption")] == [
            (1, "醫院")
        ]
        assert viewer.frames()[0].key_frame


def test_a_stopped_server_says_so_and_its_links_stay_valid(network):
    with network.broker.device("relay", f"handcast{network.server.room}/status") as listener:
        assert network.server.stop(signal.SIGINT)[0] == 0
        listener.until("status", b"offline")
    assert network.relays[0].call("GET", f"{network.server.room}/about").status_code == 200
    assert network.relays[1].stop(signal.SIGTERM)[0] == 0
    network.broker.kill()
    relay = network.start_relay()
    assert relay.call("GET", "/health").status_code == 503
    network.broker.start()
    wait_for(lambda: relay.call("GET", "/health").status_code == 200)
    with network.watch(relay) as viewer:
        assert close_code(viewer) == 1013


def test_a_relay_loads_no_speech_or_translation():
    code = "import sys, streamer.mqtt.relaying; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "aiomqtt" in loaded
    assert not {"numba", "onnxruntime", "ctranslate2", "streamer.room"} & set(loaded)
