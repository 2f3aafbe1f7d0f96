"""The files that the manual's examples suppose a reader to have."""

import shutil

import av

from tests.recognizer.tunes import say, write_wav
from tests.renderer.filming import film
from tests.renderer.packing import eaf
from tests.shared_data import shared
from tests.streamer.manual.pages import ROOT, blocks


def gather(folder):
    shutil.copytree(ROOT / "examples", folder / "examples")
    (lessons := folder / "home/transcripts/room").mkdir(parents=True)
    for place in folder, lessons:
        shutil.copy(ROOT / "tests/streamer/transcript-v1.jsonl", place / "lesson.jsonl")
    _recordings(folder)
    _texts(folder)
    (folder / "tsl-clips").mkdir()
    film(folder / "tsl-clips" / "老師.mp4")


def _recordings(folder):
    mandarin = shared("speech/zh-commands/BAC009S0150W0005.flac")
    order = min(shared("speech/en-coffee").glob("*.flac"))
    (folder / "week").mkdir()
    for source, names in (mandarin, "lesson.mp4 lesson.m4a"), (order, "order.m4a week/1.m4a"):
        for each in names.split():
            _as_aac(source, folder / each)
    shutil.copy(shared("speech/en-coffee/grammar.jsgf"), folder / "cafe.jsgf")
    (folder / "words").mkdir()
    write_wav(folder / "words" / "tea.wav", say("rise"))
    _write(folder / "words" / "transcripts.tsv", ["tea.wav\ttea"])
    _write(folder / "counter.jsgf", ["public <order> = tea;"])


def _as_aac(source, target):
    with av.open(source) as original, av.open(target, "w") as copy:
        stream = copy.add_stream("aac", rate=16000, layout="mono")
        for frame in [*original.decode(audio=0), None]:
            copy.mux(stream.encode(frame))


def _texts(folder):
    rows = (ROOT / "translator/built_in/zh.tsv").read_text("utf-8").splitlines()[10::25]
    for name, part in {"pairs": rows[:18], "more": rows[18:], "dev": rows[:5]}.items():
        _write(folder / f"{name}.tsv", part)
    shutil.copy(folder / "dev.tsv", folder / "test.tsv")
    texts, glosses = zip(*(row.split("\t") for row in rows[:18]), strict=True)
    _write(folder / "lesson.txt", texts)
    _write(folder / "glosses.txt", glosses)
    times = "{0}\n00:00:{0:02},000 --> 00:00:{0:02},900\n{1}\n"
    _write(folder / "lesson.srt", (times.format(*each) for each in enumerate(texts, 1)))
    tiers = {
        tier: [(line, 3000 * n, 3000 * n + 2000) for n, line in enumerate(lines)]
        for tier, lines in {"中文": texts, "手語": glosses}.items()
    }
    eaf(folder / "story.eaf", tiers)
    _write(folder / "terms.txt", ["光合作用"])
    _write(folder / "counter.txt", ["請稍等", "謝謝"])
    _write(folder / "school.tsv", ["下課\t下課"])
    _write(folder / "counter.tsv", blocks(ROOT / "docs/reference/phrasebook.md", "tsv"))


def _write(path, lines):
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
