"""How much of an unbroken lecture is signed, and how late. Method: docs/reference/backlog.md.

`simulate` runs the real signer and planner on a virtual clock, in seconds. `serve` says the
lecture to a real `handcast serve`, and takes as long as the lecture does.
"""

import argparse
import json
import os
import tempfile
import threading
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein
from websockets.exceptions import ConnectionClosed

from streamer.signs.lexicons import load_lexicon
from streamer.translators import load_translator
from streamer.triage import CAPTION_SECONDS
from tests.benchmarks.keeping_up import figures, peak_kilobits
from tests.benchmarks.shared_packs import pack_of
from tests.benchmarks.talking import speech_in
from tests.recognizer.many_speakers import clips, units
from tests.shared_data import shared
from tests.speech_models import CACHE
from tests.streamer.rehearsal import rehearsal, rehearse
from tests.streamer.serving import RATE, Served, wait_for

CASES = {"zh-clips": "tsl-video", "zh-built-in": None, "en-built-in": None}
TEXTS = {"zh": "tsl-ministry", "en": "asl-ncslgr"}
UNITS_A_SECOND = {"zh": 4.0, "en": 2.5}  # 240 characters and 150 words a minute
# The simulated recogniser, in seconds. As in dictation, a short gap ends only a long caption.
PARTIAL_SECONDS, CLOSING_GAP, LONG_CAPTION = 2.0, 0.7, 7.0
LATE_SHARE = 0.2  # of the captions, with --late
BREAK_SECONDS = 60  # between two lectures
_MESSAGE = RATE // 50  # samples


def recordings(language, options):
    """Triples of a text, its seconds of speech, and its sound with half a gap on either side."""
    half, found = round(options.gap * RATE / 2), []
    for samples, text in clips(f"{language}-sentences")[0 if options.tuning else 1 :: 2]:
        first, last, room = speech_in(samples)
        sound = np.random.default_rng(0).normal(0, room, last - first + 2 * half)
        before, after = min(first, half), min(len(samples) - last, half)
        sound[half - before : half + last - first + after] = samples[first - before : last + after]
        found.append((text, (last - first) / RATE, sound * 0.5 / np.abs(sound).max()))
    return found


def texts(language, options):
    rows = (shared(f"text/{TEXTS[language]}") / "dev.tsv").read_text("utf-8").splitlines()
    lines = (row.split("\t")[0] for row in rows[0 if options.tuning else 1 :: 2])
    return [(s, len(units(s, language)) / UNITS_A_SECOND[language], None) for s in lines]


def lectures(sentences, options):
    """Shuffled again and again to fill the time: the text, start, end and sound of each."""
    chance, clock, said = np.random.default_rng(int(options.tuning)), options.gap / 2, []
    unevenness = np.random.default_rng(2)
    shuffled = (sentences[n] for _ in count() for n in chance.permutation(len(sentences)))
    for _ in range(options.lectures):
        over = clock + options.minutes * 60 - options.gap / 2
        while clock <= over:
            text, seconds, sound = next(shuffled)
            said.append((text, clock, clock + seconds, sound))
            clock += seconds + options.gap + options.uneven * unevenness.uniform(-1, 1)
        clock += BREAK_SECONDS
    return said


def as_captions(said, language):
    captions = []
    for text, start, end, _ in said:
        before, began, ended = captions[-1] if captions else ("", -np.inf, -np.inf)
        if start - ended < CLOSING_GAP and ended - began < LONG_CAPTION:
            captions[-1] = before + " " * (language == "en") + text, began, end
        else:
            captions.append((text, start, end))
    return captions


def simulate(language, packs, said, options):
    said = as_captions(said, language)
    lexicon, translator = load_lexicon(language, packs), load_translator(language, None, ())
    utterances = {text: translator.translate(text, lexicon)[0] for text in {s[0] for s in said}}
    events = rehearse(caption(said, utterances, lexicon, options))
    ends = {number: end for number, (_, _, end) in enumerate(said)}
    return figures(events, ends, {n: len(units(said[n][0], language)) for n in ends})


async def caption(said, utterances, lexicon, options):
    """A late caption holds up those behind it. Typed text has no partials and no known age."""
    chance = np.random.default_rng(int(options.tuning))
    with rehearsal(lexicon) as stage:
        for number, (text, start, end) in enumerate(said):
            partials = np.arange(start + PARTIAL_SECONDS, end, PARTIAL_SECONDS)
            for moment in () if options.typed else partials:
                await stage.at(moment + CAPTION_SECONDS)
                stage.signer.speaker_goes_on()
            late = chance.uniform(0, options.late) * (chance.random() < LATE_SHARE)
            await stage.at(end + CAPTION_SECONDS + late)
            if not options.typed:
                stage.signer.speech_ended(number, stage.clock() - end)
            stage.signer.add(number, utterances[text])
        await stage.rest()
    return stage.events


def listen(socket, events, arrivals):
    with suppress(ConnectionClosed):
        for message in socket:
            now, is_event = time.monotonic(), isinstance(message, str)
            arrivals.append((now, 4 + len(message.encode() if is_event else message)))  # framed
            if is_event:
                events.append(json.loads(message) | {"received": now})


def is_over(events):
    numbers = [{e["sentence"] for e in events if e["type"] == "caption"}]
    numbers += [{e["sentence"] for e in events if e.get("final") or e["type"] == "rejected"}]
    is_quiet = time.monotonic() - events[-1]["received"] > 3
    return numbers[0] <= numbers[1] and events[-1]["type"] == "idle" and is_quiet


def serve(language, packs, said):
    pcm = (np.concatenate([sound for *_, sound in said]) * 32_767).astype("<i2")
    signs, events, arrivals = [part for pack in packs for part in ("--signs", pack)], [], []
    with (
        Served("--language", language, "--whisper", "small", *signs) as server,
        server.ready().watch() as viewer,
        server.speak(ping_interval=None) as speaker,
    ):
        threading.Thread(target=listen, args=[viewer.socket, events, arrivals]).start()
        speaker.send("audio", rate=RATE, channels=1)
        began = time.monotonic()
        for at in range(0, len(pcm), _MESSAGE):
            time.sleep(max(0, began + (at + _MESSAGE) / RATE - time.monotonic()))
            speaker.socket.send(pcm[at : at + _MESSAGE].tobytes())
        speaker.send("end")
        wait_for(lambda: is_over(events))
    finals = [event for event in events if event.get("final")]
    heard = {event["sentence"]: units(event["text"], language) for event in finals}
    ends, truth, errors = ends_of_speech(heard, said, language)
    ends = {number: began + end for number, end in ends.items()}
    delays = [event["received"] - ends[event["sentence"]] for event in finals]
    return figures(events, ends, {number: len(each) for number, each in heard.items()}) | {
        "captions' length": f"{sum(map(len, heard.values())) / truth:.0%} of the transcripts'",
        "captions' errors": f"{errors / truth:.0%}",
        "caption, median and worst": f"{np.median(delays):.1f} s, {max(delays):.1f} s",
        "kbit/s, worst 10 s": f"{peak_kilobits(arrivals):.0f}",
    }


def ends_of_speech(heard, said, language):
    """When each caption's last word was said, the transcripts' length, and the edits between them.

    Captions are aligned with the transcripts, whose words are taken to be evenly spaced.
    """
    truth, times = [], []
    for text, start, end, _ in said:
        truth += (words := units(text, language))
        times += list(np.linspace(start, end, len(words) + 1)[1:])
    edits = Levenshtein.editops([word for words in heard.values() for word in words], truth)
    places = np.concatenate(
        [
            np.linspace(b.dest_start, b.dest_end, b.src_end - b.src_start, endpoint=False)
            for b in edits.as_opcodes()
        ]
    )
    lasts = np.cumsum([len(words) for words in heard.values()]) - 1
    ends = [times[min(int(places[max(last, 0)]), len(times) - 1)] for last in lasts]
    return dict(zip(heard, ends, strict=True)), len(truth), len(edits)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("way", choices=["simulate", "serve"])
    parser.add_argument("--cases", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--gap", type=float, default=0.8, help="seconds between two sentences")
    parser.add_argument("--packs", type=Path, help="a folder that keeps the clips' pack")
    parser.add_argument("--tuning", action="store_true", help="use the half that is for tuning")
    parser.add_argument("--text", action="store_true", help="simulate the text corpora's dev sets")
    parser.add_argument("--lectures", type=int, default=1, help="simulate several, with breaks")
    parser.add_argument("--late", type=float, default=0, help="simulate captions up to this late")
    parser.add_argument("--uneven", type=float, default=0, help="simulate gaps that vary by this")
    parser.add_argument("--typed", action="store_true", help="simulate text sent without speech")
    options = parser.parse_args()
    simulated = options.text, options.lectures > 1, options.late, options.uneven, options.typed
    if any(simulated) and options.way == "serve":
        parser.error("--text, --lectures, --late, --uneven and --typed are for simulate")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HANDCAST_HOME"] = home
        for name in ("models", "cache"):
            (Path(home) / name).symlink_to(CACHE / name)
        for case in options.cases:
            language, pack, folder = case[:2], CASES[case], options.packs or Path(home)
            packs = [str(pack_of(pack, folder).folder)] if pack else []
            sentences = (texts if options.text else recordings)(language, options)
            given = language, packs, lectures(sentences, options)
            found = serve(*given) if options.way == "serve" else simulate(*given, options)
            print(f"{case}, {options.minutes:g} min, gaps of {options.gap:g} s")
            print(*(f"  {name}: {figure}" for name, figure in found.items()), sep="\n", flush=True)


if __name__ == "__main__":
    main()
