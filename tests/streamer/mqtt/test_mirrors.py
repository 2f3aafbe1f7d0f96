"""A relay's copies of rooms, given a room's parcels with scripted loss."""

import asyncio
import json
import random

import pytest

from streamer.errors import BusyError
from streamer.mqtt import journal, mirror, mirrors, outbox, reports
from streamer.mqtt.parcels import SILENCE_SECONDS, Beat, CatchUp, Heading, pack
from streamer.protocol import Feedback
from streamer.viewers import Audience


class Seat:
    def __init__(self):
        self.messages, self.code = [], None

    def put(self, packet):
        self.messages += packet.messages

    def dismiss(self, code):
        self.code = code

    def events(self, kind):
        events = (json.loads(each) for each in self.messages if isinstance(each, str))
        return [each for each in events if each["type"] == kind]


class Wire:
    """From a room's audience to a relay."""

    def __init__(self, relay, name="room", server="server"):
        self.relay, self.name, self.is_up = relay, name, True
        self.beat = Beat(server=server, rooms=[name])
        self.audience, self.journal = Audience(b"init"), journal.Journal()
        self.audience.taps.append(lambda packet: self.send([self.journal.add(packet)]))
        self.catch_up()

    def send(self, packets=(), init=b"", **fields):
        if self.is_up:
            heading = Heading(stream="s", number=self.journal.number, **fields)
            self.relay.take_parcel(self.name, pack(heading, packets, init))

    def catch_up(self):
        catch_up = CatchUp(about={}, init_bytes=4, left_out=self.journal.left_out)
        self.send(self.journal.holds(), b"init", beat=self.beat, catch_up=catch_up)


@pytest.fixture
def clock(monkeypatch):
    now = [1000.0]
    for module in mirror, mirrors, outbox, reports:
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    return now


@pytest.fixture
def relay(clock):
    return mirrors.Mirrors("relay")


def joining(audience, history):
    with audience.admit(seat := Seat(), history):
        return seat.messages


@pytest.mark.parametrize("seed", range(25))
def test_under_any_loss_video_resumes_at_a_key_frame_and_captions_come_once(relay, seed):
    chance, wire, sent = random.Random(seed), Wire(relay), {}

    def disturb():
        if chance.random() < 0.1:
            wire.is_up = not wire.is_up
        if chance.random() < 0.2:
            wire.catch_up()

    with relay["room"].audience.admit(seat := Seat()):
        for sentence in range(1, 70):
            wire.audience.record("caption", sentence, text=str(sentence))
            sent[sentence] = [bytes([sentence, at]) for at in range(chance.randint(1, 7))]
            for at, fragment in enumerate(sent[sentence]):
                disturb()
                wire.audience.show(sentence, [fragment], entry=at % 3 == 0)
            if chance.random() < 0.5:
                disturb()
                wire.audience.rest()
        wire.is_up = True
        wire.catch_up()
    assert [each["sentence"] for each in seat.events("caption")] == list(sent)
    video = [each for each in seat.messages[1:] if isinstance(each, bytes)]
    assert video == sorted(set(video))
    assert all(at % 3 == 0 or bytes([sentence, at - 1]) in video for sentence, at in video)
    broken = {sentence for sentence, fragments in sent.items() if set(fragments) - set(video)}
    assert broken
    assert {each["sentence"] for each in seat.events("skipped")} == broken
    for history in False, True:
        assert joining(relay["room"].audience, history) == joining(wire.audience, history)


@pytest.mark.parametrize("is_heard", [True, False])
def test_a_reset_clears_the_history_even_if_it_was_missed(relay, is_heard):
    wire = Wire(relay)
    with relay["room"].audience.admit(seat := Seat()):
        wire.audience.record("caption", 1, text="private")
        wire.is_up = is_heard
        wire.audience.forget()
        wire.is_up = True
        wire.catch_up()
    assert len(seat.events("reset")) == 1
    assert joining(relay["room"].audience, history=True) == [b"init"]
    assert "private" not in repr(wire.journal.holds())


def test_a_beat_shows_that_the_last_packet_was_lost(relay):
    wire = Wire(relay)
    wire.is_up = False
    wire.audience.record("caption", 1)
    assert not relay["room"].report().behind
    wire.is_up = True
    wire.send(beat=wire.beat)
    assert relay["room"].report().behind


def test_a_link_is_invalid_only_once_a_server_has_had_time_to_say_so(relay, clock):
    with pytest.raises(BusyError):
        relay.get("other")
    wire = Wire(relay)
    with pytest.raises(BusyError):
        relay.get("other")
    clock[0] += mirrors.SETTLING_SECONDS
    assert relay.get("other") is None
    wire.send(beat=Beat(server="server", rooms=["room", "other"]))
    with pytest.raises(BusyError):
        relay.get("other")


def test_a_room_that_closed_unheard_is_found_out_by_its_own_server_alone(relay):
    first, _, _ = Wire(relay), Wire(relay, "closed"), Wire(relay, "elsewhere", "another server")
    closed, elsewhere = Seat(), Seat()
    with relay["closed"].audience.admit(closed), relay["elsewhere"].audience.admit(elsewhere):
        relay.lose()
        first.catch_up()
    assert (closed.code, elsewhere.code) == (1008, None)
    assert set(relay) == {"room", "elsewhere"}


def test_offline_rooms_do_not_pile_up(relay, clock, monkeypatch):
    monkeypatch.setattr(mirrors, "MAX_ROOMS", 3)
    monkeypatch.setattr(mirrors, "MAX_ABSENT", 5)
    Wire(relay)
    with relay["room"].audience.admit(seat := Seat()):
        for number in range(20):
            clock[0] += SILENCE_SECONDS + 1
            relay.tidy()
            Wire(relay, str(number), str(number))
        assert set(relay) == {"room", "18", "19"}
        assert relay.get("0") is None
        clock[0] += mirrors.KEPT_SECONDS + 1
        relay.tidy()
    assert set(relay) == {"room"}
    assert len(seat.events("error")) == 1


class Presenter:
    def __init__(self):
        self.audience, self.questions, self.is_busy = Audience(b""), [], False

    def take_feedback(self, feedback):
        if self.is_busy:
            raise BusyError("busy")
        self.questions.append(feedback.text)


def test_a_question_is_repeated_until_it_is_taken_and_is_taken_once(relay):
    wire, room = Wire(relay), Presenter()
    copy, heard = relay["room"], reports.Reports(room)
    for _ in range(mirror.MAX_WAITING_FEEDBACK):
        copy.take_feedback(Feedback(kind="slower"))
    with pytest.raises(BusyError, match="too many"):
        copy.take_feedback(Feedback(kind="slower"))
    copy.take_feedback(Feedback(kind="question", text="why"))
    relay.lose()
    with pytest.raises(BusyError, match="cannot be reached"):
        copy.take_feedback(Feedback(kind="again"))
    for room.is_busy in True, False, False:
        assert copy.report().feedback
        heard.take("relay", copy.report())
    wire.send(beat=wire.beat.model_copy(update={"taken": heard.answers()}))
    assert (room.questions, copy.report().feedback) == (["why"], [])


def test_a_silent_relays_viewers_are_no_longer_counted(relay, clock, monkeypatch):
    monkeypatch.setattr(reports, "MAX_RELAYS", 2)
    Wire(relay)
    heard = reports.Reports(room := Presenter())
    with relay["room"].audience.admit(Seat()):
        for name in "abc":
            heard.take(name, relay["room"].report())
        assert (room.audience.relayed, room.audience.arrived.is_set()) == (2, True)
        clock[0] += SILENCE_SECONDS - 1
        heard.take("a", relay["room"].report())
    clock[0] += 2
    heard.count()
    assert room.audience.relayed == 1


@pytest.mark.parametrize(("text", "most"), [("", journal.MAX_RECORDS), ("長" * 2000, 262)])
def test_the_journal_keeps_the_newest(relay, text, most):
    wire = Wire(relay)
    wire.is_up = False
    for sentence in range(1, 1200):
        wire.audience.record("caption", sentence, text=text)
        wire.audience.show(sentence, [b"video"], entry=True)
    captions = [each.sentence for _, each in wire.journal.holds() if each.role == "caption"]
    assert captions == list(range(1200 - len(captions), 1200))
    assert 0.9 * most < len(captions) <= most
    assert len(wire.journal.left_out) == journal.MAX_RECORDS


@pytest.mark.parametrize(("size", "seconds"), [(outbox.MAX_BYTES // 4, 0), (1, 1.5)])
async def test_an_outbox_that_is_too_full_or_too_late_starts_afresh(clock, size, seconds):
    class Broker(list):
        async def publish(self, topic, payload, retain):
            self.append(topic)

    waiting, sent = outbox.Outbox(), Broker()
    for topic in "abcdef":
        waiting.put(topic, bytes(size))
        clock[0] += seconds
    waiting.finish()
    await asyncio.wait_for(waiting.send(sent), 90)
    assert sent == ["e", "f"]
