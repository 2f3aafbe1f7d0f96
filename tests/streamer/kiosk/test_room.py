"""A kiosk's room in this process."""

import asyncio
import json
from dataclasses import replace

from streamer.capacity import Capacity
from streamer.kiosk.setup import set_up
from streamer.recognition.recognizers import Recognition
from streamer.room_records import Choices, RoomRecord
from streamer.stages import Catalogue, Sources
from tests.streamer.serving import watching
from translator.utterance import Utterance


def room_of(tmp_path, lines=""):
    path = tmp_path / "kiosk.toml"
    path.write_text(f'language = "en"\n{lines}')
    sources, choices, _, make, _ = set_up(path, Sources(Recognition("zh")), Choices(), None)
    return make(Catalogue(sources).stages(choices), RoomRecord(), Capacity())


async def next_event(viewer):
    while isinstance(message := await viewer.get(), bytes):
        pass
    return json.loads(message)


async def test_partial_captions_show_unless_staff_confirm(tmp_path):
    for confirm, first in ("never", "caption"), ("always", "interpreter"):
        room = room_of(tmp_path, f'confirm = "{confirm}"')
        with watching(room.audience) as viewer:
            room.hear_part(sentence := room.new_sentence(), ["hello"])
            await room.accept_speech(sentence, Utterance("hello", ()), room.stages, [], 1.0)
            room.ask_for_interpreter()
            assert (await next_event(viewer))["type"] == first
    assert room.pending(sentence).utterance.text == "hello"


async def test_a_fault_is_logged_without_its_sentence(tmp_path, caplog):
    class Failing:
        def translate(self, text, _):
            raise KeyError(text)

    room, name = room_of(tmp_path), "Abraham"
    room.stages = replace(room.stages, translator=Failing())
    running = asyncio.create_task(room.run())
    with watching(room.audience) as viewer:
        await room.say(name)
        assert (await next_event(viewer))["text"] == name
    running.cancel()
    await asyncio.wait([running])
    assert "KeyError" in caplog.text
    assert name not in caplog.text
