"""The figures of docs/limits.md are the source's own."""

import re
from importlib import import_module
from math import prod
from pathlib import Path

TABLE = Path(__file__).parents[1] / "docs" / "limits.md"
UNITS = {"KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "MB": 10**6, "kHz": 1000}
UNITS |= {"minutes": 60, "hours": 3600}
# A line for each row, in order: a module, and what each of the row's figures is in it.
SOURCES = """
streamer.textfiles MAX_TEXT_BYTES MAX_LINES MAX_CELLS
streamer.toml_text _MOST_PARTS
recognizer.audio MAX_HOURS*3600
recognizer.audio RATES[0] RATES[-1] CHANNELS[-1]
recognizer.jsgf MAX_CHARACTERS MAX_WORD_CHARACTERS MAX_DEPTH
recognizer.phrases MAX_PHRASES MAX_PHRASE_CHARACTERS
recognizer.expansion MAX_ITEMS
recognizer.automaton MAX_STATES MAX_STEPS
recognizer.pronunciation _MAX_SOUNDS['en'] _MAX_SOUNDS['zh']
recognizer.typed _LONGEST
recognizer.glossary MAX_TERMS
streamer.glossary MAX_TERM_CHARACTERS
recognizer.voice MAX_RECORDING_SECONDS MAX_TAKE_SECONDS MAX_PAUSE_FRAMES/100
recognizer.voice MAX_VOICE_SECONDS
translator.translation MAX_TEXT_CHARACTERS
translator.translation MAX_TOP
translator.stretches MAX_STRETCH_TOKENS
translator.pairs MAX_PAIR_CHARACTERS MAX_PAIR_GLOSSES
translator.training MAX_NETWORK_PAIRS
translator.learning.tuning MAX_TUNING_PAIRS
streamer.translators MAX_MODEL_BYTES
translator.phrasebook.book MAX_ENTRIES MAX_ALIKE
translator.phrasebook.entries MAX_SLOTS
translator.phrasebook.slots MAX_NUMBER_WORDS
translator.aligner.aligning MAX_SENTENCES MAX_CHARACTERS
streamer.aligning.reading MAX_SENTENCE_CHARACTERS
translator.planning.expansion MAX_EXPANSIONS
streamer.planning.wishes MAX_LESSON_SENTENCES
streamer.commands.sign MAX_GLOSS_CHARACTERS
renderer.plot MAX_SECONDS
renderer.notation.spelling MOST_LETTERS
renderer.packs.pack MIN_SECONDS MAX_SECONDS
renderer.video.clips MAX_PIXELS
renderer.poses.recording _RATES[0] _RATES[1] _MAX_PEOPLE _MAX_POINTS
renderer.packs.elan MAX_BYTES
renderer.packs.archive MAX_BYTES MAX_EXPANSION MAX_MANIFEST_BYTES
renderer.packs.archive MAX_MANIFEST_BYTES MAX_TRACKS_BYTES
renderer.notation.words _LARGEST_FILE _LONGEST_LINE
renderer.notation.reading _MOST_LINES
renderer.notation.vocabulary _MOST_PARTS
renderer.notation.compiling MAX_SECONDS
streamer.commands.notation MOST_DRAWN
streamer.publishers.download MAX_JSON_BYTES MAX_ITEMS
streamer.publishers.clips MAX_CLIP_BYTES
streamer.publishers.dictionary _MAX_PAGES
streamer.publishers.site _MAX_REDIRECTS
streamer.publishers.retraining MAX_PAIRS
streamer.capacity _ROOMS_A_CORE _SPARE_BYTES
streamer.web.server MAX_CONNECTIONS
streamer.viewers MAX_VIEWERS
streamer.web.speaking MAX_SPEAKERS MAX_PRESENTERS
streamer.protocol MAX_TEXT_CHARACTERS MAX_QUESTION_CHARACTERS MAX_JSON_BYTES
streamer.protocol MAX_AUDIO_BYTES MAX_JSON_BYTES
streamer.protocol TEXTS_AT_ONCE TEXTS_A_SECOND AUDIO_BYTES_A_SECOND
streamer.web.watching FEEDBACK_AT_ONCE 1/FEEDBACK_A_SECOND
streamer.desk FEEDBACK_AT_ONCE FEEDBACK_A_SECOND
streamer.web.requests MAX_BODY_BYTES
streamer.room_records MAX_TITLE_CHARACTERS MAX_GLOSSARY_CHARACTERS
streamer.intake MAX_HELD_BYTES
streamer.microphone.source MAX_QUEUED_BLOCKS
streamer.backlog MAX_WAITING
streamer.web.connection MAX_QUEUED_BYTES
streamer.web.server PING_SECONDS
streamer.transcripts.writing MAX_UNSAVED_LINES
streamer.kiosk.settings MAX_BUTTONS
streamer.kiosk.line MAX_IN_LINE
streamer.kiosk.room REQUESTS_AT_ONCE REQUESTS_A_SECOND
streamer.mqtt.sources MAX_WAITING_BYTES
streamer.mqtt.outbox MAX_BYTES MAX_SECONDS
streamer.mqtt.mirrors MAX_ROOMS
streamer.mqtt.mirror MAX_WAITING_FEEDBACK
streamer.mqtt.reports MAX_RELAYS
streamer.learn.limits TEXT_CHARACTERS QUERY_CHARACTERS
streamer.learn.limits VIDEO_SECONDS
streamer.learn.limits SPEECH_SECONDS SPEECH_RATE UPLOAD_SECONDS
streamer.learn.limits RECORDINGS SLOW_JOBS LOOK_UPS
streamer.learn.limits CACHE_BYTES
streamer.studio.limits UPLOAD_BYTES PIXELS
streamer.studio.limits UPLOAD_STALL_SECONDS
streamer.studio.limits UPLOADS JOBS
streamer.studio.limits SIGNS ALIASES
streamer.studio.limits GLOSS_CHARACTERS TEXT_CHARACTERS PLAN_CHARACTERS
streamer.studio.limits SPEECH_SECONDS
streamer.studio.takes MAX_TAKES
streamer.studio.limits LANGUAGES ITEMS
streamer.studio.limits UNDO_STEPS
"""


def figures(cell):
    found = re.findall(r"(\d[\d,]*(?:\.\d+| × \d+)?) ?(\w*)", cell)
    return [
        prod(map(float, number.replace(",", "").split(" × "))) * UNITS.get(unit, 1)
        for number, unit in found
    ]


def test_each_figure_is_its_constant():
    rows = re.findall(r"^\| ([^*|]+) \| ([^|]*\d[^|]*) \|", TABLE.read_text("utf-8"), re.MULTILINE)
    for (what, cell), source in zip(rows, SOURCES.strip().splitlines(), strict=True):
        module, *constants = source.split()
        names = vars(import_module(module))
        assert figures(cell) == [eval(constant, {}, names) for constant in constants], what
