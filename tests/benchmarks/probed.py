"""`handcast`, noting when each step from speech to signs runs: a line of JSON in $PROBES."""

import json
import os
import time
from functools import wraps
from pathlib import Path
from pkgutil import resolve_name

import streamer.cli

# Where several run at once, the time counts for the first of them.
HEARING = {
    "A partial caption still under way": ["recognizer.utterances:UtteranceStream._glance"],
    "Whisper's encoder": ["recognizer.models.whisper:Whisper.encode"],
    "Whisper's decoder": ["recognizer.models.whisper:Whisper.decode"],
    "ACDP": ["recognizer.first_pass:FirstPass.hear"],
    "Beam search and second pass": [
        "recognizer.beam:search",
        "recognizer.second_pass:SecondPass.hear",
    ],
    "The ear, beyond Whisper's time": [
        "recognizer.models.wav2vec2:Wav2Vec2.posteriors",
        "recognizer.syllable_ear:SyllableEar._costs",
    ],
    "Alignment and the verdict": ["recognizer.utterances:UtteranceStream._hear"],
}
SIGNING = {
    "Encoding the first frame": ["renderer.encoding:FragmentEncoder.encode"],
    "Compiling notated signs": ["renderer.lexicon:Lexicon.offered"],
    "Planning and drawing": ["streamer.signer:_draw"],
    "Translation": ["translator.translation:Translator.translate_lattice"],
}
VOICE, EVENT, SENT = "voice", "event", "sent"


def note(step, start, end):
    with Path(os.environ["PROBES"]).open("a", encoding="utf-8") as file:
        print(json.dumps([step, start, end]), file=file)


def probe(name, after):
    """`after` gets the time at which each call began, its result and its arguments."""
    owner, _, attribute = name.replace(":", ".").rpartition(".")
    original = getattr(resolve_name(owner), attribute)

    @wraps(original)
    def probed(*arguments, **options):
        start, result = time.time(), original(*arguments, **options)
        after(start, result, *arguments)
        return result

    setattr(resolve_name(owner), attribute, probed)


def main():
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does, but before numpy
    fed = 0.0  # seconds, of the one speaker

    def note_block(_, audio, *__):
        nonlocal fed
        fed += audio.seconds

    def note_voice(start, _, stream, chunk):
        """From when a chunk of speech had been said to when the detector got it."""
        if stream.is_speaking and not stream._pausing.quiet:
            note(VOICE, start - (fed - stream._now()), start)

    def note_events(start, events, *_):
        if events:
            note(EVENT, start, time.time())

    for step, names in (HEARING | SIGNING).items():
        for name in names:
            probe(name, lambda start, *_, step=step: note(step, start, time.time()))
    probe("recognizer.audio:PcmDecoder.decode", note_block)
    probe("recognizer.utterances:UtteranceStream._step", note_voice)
    probe("recognizer.utterances:UtteranceStream.feed", note_events)
    probe("streamer.viewers:Audience.show", lambda start, *_: note(SENT, start, start))
    streamer.cli.main()


if __name__ == "__main__":
    main()
