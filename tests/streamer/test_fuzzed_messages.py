"""Spoilt socket and MQTT messages are refused with a cause, and stop nobody."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from streamer import protocol
from streamer.errors import StreamerError
from streamer.mqtt.mirror import Mirror
from streamer.mqtt.mirrors import Mirrors
from streamer.mqtt.parcels import Beat, CatchUp, Heading, Report, pack
from streamer.mqtt.reports import Reports
from streamer.mqtt.speech import read_said
from streamer.viewers import Audience, Packet
from tests.fuzzing import check_each, mutants, mutated_json, mutated_text

REQUESTS = (
    '{"type": "text", "text": "我不要 3 個", "replaces": 1, "secret": "s"}',
    '{"type": "audio", "rate": 16000, "channels": 2, "resumed": true, "part": 0, "secret": "s"}',
    '{"type": "end", "part": 1, "secret": "s"}',
)
FEEDBACK = '{"type": "feedback", "kind": "question", "text": "Why?", "sentence": 1}'
CAUSE = r'"\w+"|JSON|secret|empty|limit'


def spoil(random, text):
    return random.choice([mutated_json, mutated_json, mutated_text])(random, text)


def test_a_request_that_is_read_can_be_passed_on():
    room = SimpleNamespace(is_opened_by="s".__eq__)

    def read(message):
        request = read_said(message.encode(), room).request
        assert protocol.parse(request.model_dump_json()) == request

    check_each(mutants(spoil, REQUESTS, 500), read, CAUSE)


def test_feedback_that_is_read_reaches_the_room_through_a_relay():
    def relay(message):
        feedback, taken = protocol.parse_feedback(message), []
        report = Report(viewers=1, feedback=[(1, feedback)]).model_dump_json()
        room = SimpleNamespace(audience=Audience(b""), take_feedback=taken.append)
        Reports(room).take("relay", Report.model_validate_json(report))
        assert taken == [feedback]

    check_each(mutants(spoil, [FEEDBACK], 300), relay, CAUSE)


def test_a_relay_sends_on_whatever_it_takes_from_a_parcel():
    def parcel(number, catch_up, events):
        packets = [Packet([events[0]], 1, role="caption"), Packet([events[1]])]
        packets.append(Packet([b"video"], 1, True, "fragment"))
        beat = Beat(server="a", rooms=["room"], taken={"relay": 1})
        heading = Heading(stream="s", number=number, beat=beat, catch_up=catch_up)
        return pack(heading, list(enumerate(packets, number - 2)), b"init" * bool(catch_up))

    def spoil_parcels(random, events):
        events = [random.choice([each, spoil(random, each)]) for each in events]
        catch_up = CatchUp(about={"title": "A"}, init_bytes=4, left_out={1: 1})
        for each in parcel(3, catch_up, events), parcel(6, None, events):
            line, _, video = each.partition(b"\n")
            yield random.choice([line, spoil(random, line.decode()).encode()]) + b"\n" + video

    def relay(parcels):
        mirrors, sent = Mirrors("relay"), []
        viewer = Mock(put=lambda packet: sent.append(packet.framed))
        mirrors.take_parcel("room", parcels[0])
        with mirrors["room"].audience.admit(viewer, history=True):
            mirrors.take_parcel("room", parcels[1])
            protocol.event("room", **mirrors["room"].about()).encode()

    events = '{"type": "caption", "text": "no"}', '{"type": "room", "title": "B", "kind": "kiosk"}'
    check_each(map(list, mutants(spoil_parcels, [events], 300)), relay, "cannot be reached")


def test_a_socket_answers_each_spoilt_message_and_stays_open(typing_server):
    with typing_server.speak() as speaker:
        for message in ["[" * 60_000, *mutants(spoil, REQUESTS, 150)]:
            try:
                protocol.parse(message)
            except StreamerError as error:
                speaker.socket.send(message)
                assert speaker.until("error")["message"] == str(error)  # noqa: PT017


@pytest.mark.parametrize("event", ["[" * 5000, '{"type": "room", "title": "\\ud800"}'], ids=len)
def test_an_event_that_a_relay_cannot_read_changes_nothing(event):
    mirror = Mirror("server")
    catch_up = CatchUp(about={"title": "A"}, init_bytes=0, left_out={})
    mirror.take(Heading(stream="s", number=0, catch_up=catch_up), [], b"")
    mirror.take(Heading(stream="s", number=1), [(1, Packet([event]))], b"")
    assert mirror.about()["title"] == "A"
