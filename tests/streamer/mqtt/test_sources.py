"""Speech and text that come as MQTT messages, into a room on the real stages."""

import asyncio
import json

import pytest

from streamer.mqtt import sources
from streamer.web.speaking import MAX_SPEAKERS
from tests.streamer.classroom import CAPTION
from tests.streamer.serving import PATIENCE, RATE

PART_BYTES = RATE // 5


class Device:
    def __init__(self, room):
        self.room, self.replies, self.events = room, [], []
        self.sources = sources.Sources(
            room, lambda _, reply: self.replies.append(json.loads(reply))
        )
        room.audience.taps.append(lambda packet: self.events.append(packet))

    def send(self, kind, pcm=b"", source="desk", **fields):
        fields = {"type": kind, "secret": self.room.record.secret, **fields}
        self.sources.take(source, json.dumps(fields).encode() + b"\n" + pcm)

    def speak(self, pcm, lost=(), ends=True):
        parts = [pcm[at : at + PART_BYTES] for at in range(0, len(pcm), PART_BYTES)]
        for part, piece in enumerate(parts):
            if part not in lost and part - len(parts) not in lost:
                self.send("audio", piece, rate=RATE, part=part)
        if ends:
            self.send("end", part=len(parts))

    async def captions(self):
        """Once every source has been closed for idleness."""
        async with asyncio.timeout(PATIENCE):
            while self.room.speak_sockets:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert not self.room.speakers
        kept = [each for each in self.events if each.role == "caption"]
        return [json.loads(each.messages[0])["text"] for each in kept]

    def errors(self):
        return [each["message"] for each in self.replies if each["type"] == "error"]


@pytest.fixture
def device(room, monkeypatch):
    monkeypatch.setattr(sources, "IDLE_SECONDS", 0.02)
    return Device(room)


@pytest.mark.parametrize("lost", [{0, 1, 2, 3}, {9}, {-1}])
async def test_a_sentence_with_a_hole_is_not_signed_and_the_next_is(device, classroom, lost):
    device.speak(classroom.speech(), lost)
    device.speak(classroom.speech())
    assert await device.captions() == [CAPTION]
    assert device.errors() == ["some audio was lost, so its sentence is not signed"]


async def test_a_device_that_dies_leaves_no_sentence(device, classroom):
    device.speak(classroom.speech(), ends=False)
    assert await device.captions() == []
    assert "stopped" in device.errors()[0]


async def test_json_as_an_editor_saves_it_is_signed(device):
    line = {"type": "text", "text": "學校", "secret": device.room.record.secret}
    saved = json.dumps(line, indent=2, ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    device.sources.take("desk", saved.encode("utf-8-sig"))
    assert await device.captions() == ["學校"]
    assert device.replies == [{"type": "received"}]


@pytest.mark.parametrize(
    ("kind", "fields", "cause"),
    [
        ("text", {"text": "好", "secret": None}, "secret is missing"),
        ("text", {"text": "好" * 2001}, "the limit is 2000"),
        ("text", {"text": "好", "replaces": 9}, "no sentence 9"),
        ("text", {"text": "好", "pcm": b"{}"}, "one request"),
        ("audio", {"rate": RATE}, '"part"'),
        ("audio", {"rate": 5, "part": 0}, "sample rate"),
        ("audio", {"rate": RATE, "part": 0, "pcm": b"RIFF0000"}, "WAV"),
        ("audio", {"rate": RATE, "part": 0, "pcm": bytes(2**24 + 1)}, "16 MiB"),
    ],
)
async def test_a_bad_message_is_answered_with_its_cause(device, kind, fields, cause):
    device.send(kind, **fields)
    assert await device.captions() == []
    assert cause in device.errors()[0]
    assert device.room.record.secret not in str(device.replies)


async def test_a_draining_room_hears_its_sources_out_and_takes_no_new_one(device):
    device.send("text", text="一")
    device.room.is_draining = True
    device.send("text", text="二", source="newcomer")
    device.send("text", text="三")
    assert await device.captions() == ["一", "三"]
    assert device.errors() == ["the server is stopping"]
    assert device.replies.count({"type": "received"}) == 2


async def test_sources_and_what_they_send_are_bounded(device, monkeypatch):
    for number in range(MAX_SPEAKERS + 1):
        device.send("end", part=0, source=str(number))
    assert device.errors() == ["the room is full: 32 speakers"]
    await device.captions()
    monkeypatch.setattr(sources, "MAX_WAITING_BYTES", 20_000)
    for text in "一二三":
        device.send("text", text=text)
    assert await device.captions() == ["一", "二"]
    assert "dropped" in device.errors()[1]
    device.send("text", text="四")
    assert await device.captions() == ["一", "二", "四"]
