"""Inputs of any size, drawn at random from the shared data."""

import csv
import json
import random
import wave
from functools import cache
from itertools import count

import numpy as np

from recognizer.audio import read_blocks
from tests.shared_data import shared
from tests.streamer.serving import RATE

_CORPORA = {"zh": "tsl-ministry", "en": "asl-ncslgr"}


@cache
def _table(name):
    return [line.split("\t") for line in shared(name).read_text("utf-8").splitlines()]


@cache
def _clips():
    with shared("signs/tsl-video/index.csv").open(encoding="utf-8") as index:
        return list({row["path"]: row["gloss"] for row in csv.DictReader(index)}.items())


def _pcm(path):
    samples = np.concatenate([block.at(RATE) for block in read_blocks(path)])
    return (samples.clip(-1, 1) * 32_767).astype("<i2").tobytes()


class Inputs:
    """The same question gets the same input, so that a peer is given what Handcast was."""

    def __init__(self, folder, seed):
        self._folder, self._seed, self._numbers = folder, seed, count()

    def drawn(self, rows, number, purpose=""):
        return random.Random(f"{self._seed} {number} {purpose}").sample(rows, number)

    def path(self, name=""):
        """One that is not in use."""
        (folder := self._folder / str(next(self._numbers))).mkdir(parents=True)
        return folder / name

    def file(self, lines, name="a.txt"):
        (path := self.path(name)).write_text("".join(f"{each}\n" for each in lines), "utf-8")
        return path

    def pairs(self, number, language="zh", purpose=""):
        return self.drawn(_table(f"text/{_CORPORA[language]}/train.tsv"), number, purpose)

    def pairs_file(self, *which):
        return self.file(map("\t".join, self.pairs(*which)), "pairs.tsv")

    def sentences(self, *which):
        return [text for text, _ in self.pairs(*which)]

    def text(self, characters, purpose=""):
        """Chinese. Each `purpose` has its own, so that no answer is remembered from another row."""
        return "".join(self.sentences(characters // 2, "zh", purpose))[:characters]

    def terms(self, number):
        names = {row[1] for row in _table("signs/tsl-entries.tsv")[1:] if row[1].isalpha()}
        return self.drawn(sorted(names), number)

    def bitext(self, number):
        """Chinese and English, from the start of chapter after chapter."""
        chapters, sides = self.drawn(range(12), 12), ([], [])
        for chapter in chapters:
            start = shared("bitext/zh-en") / str(chapter)
            texts = [
                start.with_suffix(f".{side}.txt").read_text("utf-8").splitlines()
                for side in ("source", "target")
            ]
            for link in json.loads(start.with_suffix(".gold.json").read_text()):
                if len(sides[0]) < number:
                    for side, text, lines in zip(sides, texts, link, strict=True):
                        side += [text[line] for line in lines]
        return [self.file(side) for side in sides]

    def recordings(self, name, number, purpose=""):
        """Each one's 16-bit sound and its words."""
        rows = self.drawn(_table(f"speech/{name}/transcripts.tsv"), number, purpose)
        return [(_pcm(shared(f"speech/{name}") / file), text) for file, _, text in rows]

    def speech(self, name, seconds):
        """Recordings in a row, a pause after each, from the first word and for that long."""
        rows = _table(f"speech/{name}/transcripts.tsv")
        files = (shared(f"speech/{name}") / row[0] for row in self.drawn(rows, len(rows), seconds))
        pcm = _pcm(next(files))
        levels = np.abs(np.frombuffer(pcm, "<i2") / 2)
        pcm = pcm[2 * max(0, np.argmax(levels > levels.max() / 4) - RATE // 5) :] + bytes(RATE)
        while len(pcm) < 2 * RATE * seconds:
            pcm += _pcm(next(files)) + bytes(RATE)
        return pcm[: 2 * RATE * seconds]

    def wav(self, pcm):
        with wave.open(str(path := self.path("a.wav")), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(pcm)
        return path

    def takes(self, number):
        rows = self.recordings("en-enrolment", number)
        return self.file((f"{self.wav(pcm)}\t{text}" for pcm, text in rows), "takes.tsv")

    def clips(self, number, purpose=""):
        """Each one's path and gloss."""
        clips = self.drawn(_clips(), number, purpose)
        return [(shared("signs/tsl-video") / name, gloss) for name, gloss in clips]

    def clip_folder(self, number):
        folder = self.path()
        for path, gloss in self.clips(number):
            (folder / f"{gloss}.mp4").write_bytes(path.read_bytes())
        return folder

    def pose_folder(self, number):
        """A lexicon that spoken-to-signed reads too."""
        folder = self.path()
        rows = ["path,spoken_language,signed_language,start,end,words,glosses,priority"]
        for path in self.drawn(sorted(shared("signs/asl-pose").glob("*.pose")), number):
            (folder / path.name).write_bytes(path.read_bytes())
            rows.append(f"{path.name},en,ase,0,0,{path.stem},{path.stem},0")
        (folder / "index.csv").write_text("\n".join(rows))
        return folder

    def lesson(self, lines, purpose=""):
        heading = {"handcast_transcript": 1, "started": "2026-09-01T09:00:00+08:00"}
        rows = [heading | {"title": "", "language": "zh"}] + [
            {"line": line, "start": 5 * line, "end": 5 * line + 4, "text": text}
            for line, text in enumerate(self.sentences(lines, "zh", purpose), 1)
        ]
        return self.file(map(json.dumps, rows), "lesson.jsonl")

    def lessons(self, folder, number, lines):
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in range(number):
            self.lesson(lines, lesson).rename(folder / f"2026-09-01-{lesson:04}.jsonl")

    def kiosk(self, buttons):
        """It hears orders for coffee, and holds each for its staff."""
        plain = {row[0] for row in _table("text/asl-ncslgr/train.tsv") if len(row[0]) < 40}
        texts = self.drawn(sorted(plain), buttons)
        settings = {"language": "en", "confirm": "always", "buttons": texts, "replies": texts}
        settings["grammar_file"] = str(shared("speech/en-coffee/grammar.jsgf"))
        lines = (f"{key} = {json.dumps(v, ensure_ascii=False)}" for key, v in settings.items())
        return self.file(lines, "kiosk.toml")
