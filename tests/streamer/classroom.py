"""A voice, a grammar and a pack of real recordings, made with the commands that a user runs."""

import csv
import shutil
import subprocess
import sys
import wave
from dataclasses import dataclass
from pathlib import Path

from tests.shared_data import shared
from tests.streamer.serving import RATE, joined_words

GRAMMAR = """#JSGF V1.0 UTF-8 zh;
grammar classroom;
public <plan> = <who> [<when>] [不] 去 <where> {plan};
public <wish> = <who> (想 | 要) (喝 (水 | 茶 | 咖啡) | 買 (藥 | 票));
<who> = 我 | 你 | 我們 | 老師 | 學生 | 媽媽;
<when> = 今天 | 明天 | 昨天 | 下午;
<where> = 學校 | 醫院 | 銀行 | 郵局 | 教室;
"""
SPOKEN = ["我", "明天", "去", "学校"]  # as the recordings' transcripts write them
CAPTION = "我明天去學校"
GLOSSES = ["明天", "我", "去", "學校"]
CREDIT = "台灣手語線上辭典，國立中正大學"
CLIPS = {*GLOSSES, "你", "醫院"}


@dataclass(frozen=True)
class Classroom:
    folder: Path

    @classmethod
    def build(cls, folder):
        clips, source = folder / "clips", shared("signs/tsl-video")
        clips.mkdir()
        with (source / "index.csv").open(encoding="utf-8") as index:
            header, *rows = csv.reader(index)
        rows = [row for row in rows if row[1] in CLIPS]
        with (clips / "index.csv").open("w", encoding="utf-8", newline="") as index:
            csv.writer(index).writerows([header, *rows])
        for row in rows:
            shutil.copy(source / row[0], clips)
        (folder / "grammar.jsgf").write_text(GRAMMAR, encoding="utf-8")
        terms = ["--language", "zh", "--credit", CREDIT]
        for arguments in (
            ["enroll", folder / "voice", shared("speech/zh-words/transcripts.tsv")],
            ["signs", "import", clips, "--name", folder / "pack", *terms],
        ):
            command = [sys.executable, "-m", "streamer", *arguments]
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return cls(folder)

    @property
    def options(self):
        names = {"--voice": "voice", "--grammar": "grammar.jsgf", "--signs": "pack"}
        return [part for option, name in names.items() for part in (option, self.folder / name)]

    def speech(self, words=SPOKEN, rate=RATE):
        return joined_words(shared("speech/zh-words"), words, rate)

    def recording(self, path):
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(self.speech())
        return path
