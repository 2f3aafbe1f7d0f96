"""Input that has no end, or is far too large. `tests.benchmarks.limits` measures the refusals."""

import os
import struct
from pathlib import Path

import pytest

from recognizer.audio import MAX_HOURS, read_blocks
from recognizer.voice import Voice
from renderer.video.clips import probe
from streamer.errors import REFUSALS
from streamer.pairs import read_phrasebook
from streamer.tables import read_table
from streamer.textfiles import MAX_CELLS, read_text
from streamer.translators import MAX_MODEL_BYTES, load_model
from tests.benchmarks.limits.inputs import lines, sound, sparse, text
from tests.renderer.filming import blank_clip
from translator.phrasebook.book import MAX_ENTRIES

DEVICE = Path("/dev/zero")


@pytest.mark.parametrize(
    ("read", "cause"),
    [
        (lambda: read_text(DEVICE), "limit of 64 MB"),
        (lambda: Voice.load(Path(os.devnull)), "a device"),
        (lambda: read_table(Path(text("a", "," * (MAX_CELLS + 1))), ["text"]), "cells"),
        (lambda: load_model("en", Path(sparse("a", MAX_MODEL_BYTES + 1))), "for a translator"),
        (lambda: next(read_blocks(Path(sound(MAX_HOURS * 3600 + 1)))), "hours"),
        (lambda: read_phrasebook([Path(lines("a", "a\tA", 3 * MAX_ENTRIES))], "en"), "far over"),
    ],
)
def test_it_is_refused_with_the_cause(read, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(REFUSALS, match=cause):
        read()


def test_a_picture_past_the_limit_is_refused(tmp_path, monkeypatch):
    clip = blank_clip(tmp_path / "a.mp4")
    monkeypatch.setattr("renderer.video.clips.MAX_PIXELS", probe(clip).pixels - 1)
    with pytest.raises(REFUSALS, match="picture is larger"):
        probe(clip)


@pytest.mark.parametrize("stated", [2**31 - 1, 2**32 - 1])
def test_sound_is_counted_when_a_recorder_could_not_state_its_length(stated, tmp_path, monkeypatch):
    header = b"RIFF", stated, b"WAVEfmt ", 16, 1, 1, 8000, 16000, 2, 16, b"data", stated
    second = struct.pack("<4sI8sIHHIIHH4sI", *header) + bytes(16000)
    (saved := tmp_path / "a.wav").write_bytes(second)

    def piped():
        outlet, inlet = os.pipe()
        with os.fdopen(outlet, "rb"):
            with os.fdopen(inlet, "wb") as file:
                file.write(second)
            return list(read_blocks(Path(f"/dev/fd/{outlet}")))

    assert [block.seconds for block in (*read_blocks(saved), *piped())] == [1, 1]
    monkeypatch.setattr("recognizer.audio.MAX_HOURS", 0.5 / 3600)
    with pytest.raises(REFUSALS, match="hours"):
        piped()
