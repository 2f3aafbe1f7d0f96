"""Rows of a name, a limit, words of its refusal, and the command line for input of a size."""

import os
from pathlib import Path

from recognizer import audio, expansion, glossary, jsgf, phrases, voice
from renderer import plot
from renderer.notation import words
from renderer.packs import archive, elan, pack
from renderer.video import clips
from streamer import textfiles
from streamer import translators as models
from streamer.aligning import reading
from streamer.commands import notation, sign
from streamer.glossary import MAX_TERM_CHARACTERS
from streamer.kiosk.settings import MAX_BUTTONS
from tests.benchmarks.limits import inputs
from tests.benchmarks.limits.inputs import enrolment, lines, sound, sparse, text, video
from translator import pairs, translation
from translator.aligner import aligning
from translator.phrasebook import book, entries

_ZERO, _ARGUMENT_BYTES = "/dev/zero", 130_000  # the most that Linux passes


def _english(command):
    return lambda *last: [*command.split(), *last, "--language", "en"]


_file, _train = _english("translate --file"), _english("train --output m")
_book, _model = _english("translate a --phrasebook"), _english("translate a --model")
_import, _sign = _english("signs import --name p"), _english("sign --glosses")
_serve = _english("serve --port 0")


def _hear(option, name):
    return _english("recognize")(sound(1), option, name)


def _rule(body):
    return _hear("--grammar", text("g.jsgf", f"#JSGF V1.0;\ngrammar g;\n{body};"))


def _expanding(items):
    return _rule(f"<a> = {'x ' * 1000};\npublic <b> = {'<a> ' * (items // 1000 + 1)}")


def _slots(count):
    return " a ".join(f"{{number{number + 1}}}" for number in range(count))


def _align(name):
    return ["align", name, text("b", "b")]


def _buttons(count):
    return _serve("--kiosk", text("k.toml", f"language = 'en'\nbuttons = {['a'] * count}"))


def _notation(size):
    sparse("home/notation/en/own.signs", size)
    return ["signs", "list", "--language", "en"]


def _endless_pipe():
    os.mkfifo("pipe")
    os.system("yes > pipe 2> /dev/null &")
    return "pipe"


# fmt: off
COMMANDS = [
    ("text file: bytes", textfiles.MAX_TEXT_BYTES, "limit", lambda n: _file(sparse("a", n))),
    ("text file: lines", textfiles.MAX_LINES, "lines", lambda n: _file(lines("a", "", n))),
    ("table: rows", textfiles.MAX_LINES, "lines", lambda n: _train(lines("a", "a\tA", n))),
    ("table: cells", textfiles.MAX_CELLS, "limit",
     lambda n: _train(text("a", "," * min(n, 2**26)))),
    ("text: characters", translation.MAX_TEXT_CHARACTERS, "limit",
     lambda n: _file(text("a", "a" * n))),
    ("--top", translation.MAX_TOP, "100", lambda n: _english("translate a --top")(n)),
    ("pair: characters", pairs.MAX_PAIR_CHARACTERS, "limit",
     lambda n: _train(text("a", "a" * n + "\tA"))),
    ("pair: glosses", pairs.MAX_PAIR_GLOSSES, "limit",
     lambda n: _train(text("a", "a\t" + "A " * n))),
    ("translator: bytes", models.MAX_MODEL_BYTES, "limit", lambda n: _model(sparse("m", n))),
    ("phrasebook: entries", book.MAX_ENTRIES, "limit", lambda n: _book(lines("a", "a{}\tA", n))),
    ("phrasebook: slots", entries.MAX_SLOTS, "limit",
     lambda n: _book(text("a", f"{_slots(n)}\t{_slots(n)}"))),
    ("grammar: characters", jsgf.MAX_CHARACTERS, "limit",
     lambda n: _rule("public <a> = " + "a " * min(n // 2, 2**24))),
    ("grammar: depth", jsgf.MAX_DEPTH, "deeper",
     lambda n: _rule(f"public <a> = {'(' * n}a{')' * n}")),
    ("grammar: written out", expansion.MAX_ITEMS, "expands past", _expanding),
    ("phrase list: phrases", phrases.MAX_PHRASES, "limit",
     lambda n: _hear("--grammar", lines("a", "gate {}", n))),
    ("phrase list: characters", phrases.MAX_PHRASE_CHARACTERS, "limit",
     lambda n: _hear("--grammar", text("a", "a" * n))),
    ("glossary: terms", glossary.MAX_TERMS, "limit",
     lambda n: _hear("--glossary", lines("a", "term{}", n))),
    ("glossary: characters", MAX_TERM_CHARACTERS, "limit",
     lambda n: _hear("--glossary", text("a", "a" * n))),
    ("sound: length", 3600 * audio.MAX_HOURS, "limit", lambda n: _english("recognize")(sound(n))),
    ("sound: rate", audio.RATES[-1], "rate", lambda n: ["enroll", "v", enrolment(60, 1, n)]),
    ("sound: channels", audio.CHANNELS[-1], "a.au",
     lambda n: ["enroll", "v", enrolment(60, 1, 8000, n)]),
    ("enrolment: recording", voice.MAX_RECORDING_SECONDS, "limit",
     lambda n: ["enroll", "v", enrolment(n)]),
    ("enrolment: speech", voice.MAX_TAKE_SECONDS, "limit",
     lambda n: ["enroll", "v", enrolment(n + 1, n)]),
    ("clip: length", pack.MAX_SECONDS, "limit", lambda n: _import(Path(video(n)).parent)),
    ("clip: pixels", clips.MAX_PIXELS, "limit", lambda n: _import(Path(video(1, n)).parent)),
    ("pose: length", pack.MAX_SECONDS, "limit", lambda n: _import(inputs.pose(n))),
    ("ELAN: bytes", elan.MAX_BYTES, "limit", lambda n: _import(sparse("a.eaf", n))),
    ("archive: manifest", archive.MAX_MANIFEST_BYTES, "limit",
     lambda n: _import(inputs.archive(n))),
    ("notation: bytes", words._LARGEST_FILE, "MB", _notation),
    ("--draw", notation.MOST_DRAWN, "limit",
     lambda n: _english("signs check --output a.png")(*["--draw=A"] * n)),
    ("--glosses", sign.MAX_GLOSS_CHARACTERS, "limit",
     lambda n: _sign("A" * min(n, _ARGUMENT_BYTES))),
    ("--plot", plot.MAX_SECONDS, "at most",
     lambda n: _sign("HELLO " * min(2 * n, 3300), "--plot", "a.png")),
    ("align: sentences", aligning.MAX_SENTENCES, "limit", lambda n: _align(lines("a", "a", n))),
    ("align: sentence", reading.MAX_SENTENCE_CHARACTERS, "limit",
     lambda n: _align(text("a", "a" * n))),
    ("align: characters", aligning.MAX_CHARACTERS, "the most",
     lambda n: _align(lines("a", "a" * 9999, n // 9999 + 1))),
    ("kiosk: buttons", MAX_BUTTONS, "60", _buttons),
    ("endless: --file", 0, "limit", lambda _: _file(_ZERO)),
    ("endless: a pipe", 0, "limit", lambda _: _file(_endless_pipe())),
    ("endless: pairs", 0, "limit", lambda _: _train(_ZERO)),
    ("endless: --model", 0, _ZERO, lambda _: _model(_ZERO)),
    ("endless: --grammar", 0, "limit", lambda _: _hear("--grammar", _ZERO)),
    ("endless: --voice", 0, _ZERO, lambda _: _hear("--voice", _ZERO)),
    ("endless: sound", 0, _ZERO, lambda _: _english("recognize")(_ZERO)),
    ("endless: import", 0, _ZERO, lambda _: _import(_ZERO)),
    ("endless: align", 0, _ZERO, lambda _: _align(_ZERO)),
    ("endless: lesson", 0, _ZERO, lambda _: ["transcripts", "export", _ZERO]),
    ("endless: --kiosk", 0, _ZERO, lambda _: _serve("--kiosk", _ZERO)),
    ("endless: --settings", 0, _ZERO, lambda _: _serve("--settings", _ZERO)),
    ("endless: --tls-cert", 0, _ZERO, lambda _: _serve("--tls-cert", _ZERO)),
]
# fmt: on
