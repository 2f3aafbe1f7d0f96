"""A lesson's transcript: on disk as it goes, exported, and deleted."""

import asyncio
import os
import shutil
from itertools import pairwise
from pathlib import Path

import av
import pytest

from streamer.errors import StreamerError
from streamer.room_records import Choices
from streamer.transcripts import writing
from streamer.transcripts.exporting import FORMATS
from streamer.transcripts.lessons import lessons_in, read_lesson
from streamer.transcripts.writing import LESSON_GAP_SECONDS, Transcript
from tests.streamer.serving import Served

SAMPLE = Path(__file__).with_name("transcript-v1.jsonl")
MARKUP = "<b>好</b> {\\an8}\n\n9\n00:00:00,000 --> 09:00:00,000\n../x"


def say(served, *texts, **fields):
    with served.watch() as viewer, served.speak() as speaker:
        for text in texts:
            speaker.send("text", text=text, **fields)
            viewer.until("caption", text=text)


def texts(folder):
    return [[line.text for line in read_lesson(path).lines] for path in lessons_in(folder)]


def test_a_lesson_killed_half_way_is_on_disk_goes_on_and_can_be_deleted(home, tmp_path):
    with Served() as served:
        say(served.ready(), "我去", MARKUP)
        say(served, "我不去", replaces=1)
    with Served() as served:
        say(served.ready(), "再見")
        (lesson,) = served.call("GET", "transcripts").json()["lessons"]
        address = f"transcripts/{lesson['lesson']}"
        lines = served.call("GET", f"{address}.txt").text.splitlines()
        assert lines == ["我不去", " ".join(MARKUP.split()), "再見"]
        for ending in "srt", "vtt":
            subtitles = tmp_path / f"lesson.{ending}"
            subtitles.write_bytes(served.call("GET", f"{address}.{ending}").content)
            assert "<b>" not in subtitles.read_text(encoding="utf-8")
            with av.open(subtitles) as file:
                cues = [(p.pts, p.duration, bytes(p).decode()) for p in file.demux() if p.size]
            assert (cues[0][2], cues[-1][2]) == ("我不去", "再見")
            assert all(a[0] + a[1] <= b[0] < 600_000 for a, b in pairwise(cues))
        for wrong in f"{address}.exe", "transcripts/..%2F..%2Frooms.txt", "transcripts/none.txt":
            assert served.call("GET", wrong).status_code == 404

        with served.watch() as viewer:
            assert served.call("DELETE", address).status_code == 204
            viewer.until("reset")
        assert not [path for path in home.glob("transcripts/**/*") if path.is_file()]
        with served.watch("?history=1") as late:
            say(served, "你好")
            assert late.until("caption")["text"] == "你好"
        assert served.call("GET", "transcripts/latest.txt").text == "你好\n"


def test_no_transcript_writes_nothing_that_was_said(home):
    with Served("--no-transcript") as served:
        say(served.ready(), "你好")
        assert served.call("GET", "transcripts").json() == {"lessons": []}
    assert [path.name for path in home.iterdir()] == ["rooms"]


def test_a_long_silence_begins_another_lesson(tmp_path):
    Transcript(tmp_path).add(1, "morning", 1.0, Choices())
    (path,) = lessons_in(tmp_path)
    long_ago = path.stat().st_mtime - LESSON_GAP_SECONDS - 1
    os.utime(path, (long_ago, long_ago))
    Transcript(tmp_path).add(1, "afternoon", 1.0, Choices())
    assert texts(tmp_path) == [["morning"], ["afternoon"]]


def test_a_row_that_was_broken_off_spoils_no_other(tmp_path):
    Transcript(tmp_path).add(1, "before", 1.0, Choices())
    with lessons_in(tmp_path)[0].open("ab") as file:
        file.write('\n{"line":2,"start":1,"end":2,"text":"中'.encode()[:-1])
    Transcript(tmp_path).add(1, "after", 1.0, Choices())
    assert texts(tmp_path) == [["before", "after"]]


async def test_what_the_disk_refused_is_written_when_it_can_be(tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "MAX_UNSAVED_LINES", 3)
    folder = tmp_path / "room"
    folder.touch()
    transcript = Transcript(folder)
    for number in range(1, 5):
        transcript.add(number, str(number), 0.0, Choices())
    assert transcript.fault
    folder.unlink()
    retrying = asyncio.create_task(transcript.keep_trying())
    await asyncio.sleep(0)
    retrying.cancel()
    await asyncio.wait([retrying])
    assert (transcript.fault, texts(folder)) == (None, [["2", "3", "4"]])


def test_a_pasted_text_or_a_correction_does_not_delay_the_subtitles_of_speech(
    tmp_path, monkeypatch
):
    transcript = Transcript(tmp_path)
    for now, sentence, text, spoken in (
        (0, 1, "字" * 280, 0),
        (1, 1, "字" * 300, 0),
        (12, 2, "說", 2),
    ):
        monkeypatch.setattr(writing, "time", lambda now=now: 1e9 + now)
        transcript.add(sentence, text, spoken, Choices())
    subtitles = FORMATS["srt"].write(read_lesson(lessons_in(tmp_path)[0]))
    (spoken,) = [cue for cue in subtitles.split("\n\n") if "說" in cue]
    assert "\n00:00:10," in spoken.partition(" -->")[0]
    assert subtitles.count("字") == 300


def test_version_1_is_listed_and_exported(handcast, home, tmp_path):
    (home / "transcripts" / "room").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "transcripts" / "room")
    (lesson,) = handcast.json("transcripts", "list")
    assert (lesson["title"], lesson["started"]) == ("七年甲班", "2027-01-04T09:10:00+08:00")
    handcast.run("transcripts", "export", lesson["file"], "--output", tmp_path / "a.SRT")
    assert (tmp_path / "a.SRT").read_text(encoding="utf-8").split("\n\n")[:2] == [
        "1\n00:00:00,000 --> 00:00:01,500\n明天不要考試",
        "2\n00:01:02,250 --> 00:01:04,000\n請打開課本",
    ]


@pytest.mark.parametrize(
    ("content", "cause"), [('{"handcast_transcript": 2}', "newer"), ("notes", "not a Handcast")]
)
def test_another_file_is_refused_and_never_added_to(tmp_path, content, cause):
    (other := tmp_path / "9.jsonl").write_text(content)
    with pytest.raises(StreamerError, match=cause):
        read_lesson(other)
    Transcript(tmp_path).add(1, "new", 1.0, Choices())
    assert other.read_text() == content
