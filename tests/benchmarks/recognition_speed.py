"""CPU time beside dtaidistance's C kernel, growth with the grammar, and memory over a stream."""

import resource
import time
from functools import partial

import numpy as np
from dtaidistance import dtw_ndim

from recognizer.audio import Audio
from recognizer.features import RATE as FEATURE_RATE
from recognizer.features import whole_features
from recognizer.grammar import Grammar
from recognizer.search import Settings
from recognizer.stream import Recognizer
from tests.recognizer.recordings import (
    DIGITS,
    RATE,
    SPEAKERS,
    digit_takes,
    play,
    recordings,
    strings,
    voice_of,
)

ROUNDS = 7


def least_seconds(jobs):
    """Each job's best CPU time. They take turns, so that a busy spell slows them all alike."""
    best = dict.fromkeys(jobs, np.inf)
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            began = time.process_time()
            job()
            best[name] = min(best[name], time.process_time() - began)
    return best


def play_all(recognizer, sounds, piece=None):
    for sound in sounds:
        play(recognizer, sound, piece)


def beside_dtaidistance(voice, sounds):
    recognizers = {k: Recognizer(voice, settings=Settings(starts=k)) for k in (1, 2, 3)}
    ear = recognizers[2].ear
    inputs = [ear.encode(whole_features(s.at(FEATURE_RATE))).astype(float) for s in sounds]
    # Its time does not depend on the values, so any frames stand in for a template's.
    pool = np.concatenate(inputs)
    templates = [pool[:length] for length in ear.layout.lengths if length]

    def peer():
        for frames in inputs:
            for template in templates:
                dtw_ndim.distance_fast(frames, template)

    jobs = {"dtaidistance, distances and DTW alone": peer}
    jobs |= {f"Handcast, K = {k}": partial(play_all, r, sounds) for k, r in recognizers.items()}
    for ms in (100, 20):
        piece = RATE * ms // 1000
        jobs[f"Handcast, K = 2, fed {ms} ms at a time"] = partial(
            play_all, recognizers[2], sounds, piece
        )
    cells, seconds = len(pool) * sum(map(len, templates)), sum(s.seconds for s in sounds)
    print(f"{len(templates)} templates, {seconds:.0f} s of speech, {cells / 1e6:.0f} M cells")
    times = least_seconds(jobs)
    for name, taken in times.items():
        print(
            f"  {name:40} {1e3 * taken / seconds:6.2f} ms a second of speech"
            f"  {cells / taken / 1e6:5.0f} M cells/s  {taken / next(iter(times.values())):.3f}"
        )


def with_more_states(voice, sounds):
    digit = f"<d> = {' | '.join(DIGITS)};"

    families = {
        "up to N digits": [f"public <s> = <d> {'[<d>] ' * (n - 2)}; {digit}" for n in (10, 100)],
        "a weight for each digit after the last N": [weighted_history(n) for n in (1, 2, 3)],
    }
    for family, texts in families.items():
        recognizers = [Recognizer(voice, Grammar.from_jsgf(text)) for text in texts]
        jobs = {len(r.grammar.automaton.arcs): partial(play_all, r, sounds) for r in recognizers}
        times = least_seconds(jobs)
        fewest = times[min(times)]
        print(f"  {family}:", ", ".join(f"{n} states {t / fewest:.2f}" for n, t in times.items()))


def weighted_history(order):
    """An n-gram over the digits. Every state differs and all are in use, so none is padding."""
    chance, states = np.random.default_rng(0), 10**order
    rules = []
    for state in range(states):
        options = [
            f"/{chance.uniform(1, 3):.2f}/ {word} <s{(10 * state + n) % states}>"
            for n, word in enumerate(DIGITS)
        ]
        rules.append(f"<s{state}> = /1/ <NULL> | {' | '.join(options)};")
    return "public " + "\n".join(rules)


def over_a_long_stream(voice, sounds):
    recognizer = Recognizer(voice)
    for name, gap in [("sentences with pauses", 1), ("speech that never pauses", 0)]:
        stream, silence = recognizer.open_stream(), Audio(np.zeros(gap * RATE, np.float32), RATE)
        seconds, peaks = 0, []
        for minutes in (10, 60, 120):
            while seconds < 60 * minutes:
                for sound in sounds:
                    stream.feed(sound)
                    stream.feed(silence)
                    seconds += sound.seconds + gap
            peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
            peaks.append(f"{peak:.0f} MB after {minutes} min")
        print(f"  {name}:", ", ".join(peaks))


def main():
    voice = voice_of(recordings("en-enrolment"))
    sounds = [sound for s in SPEAKERS for _, sound in strings(digit_takes(s, range(10)), 5)]
    print("Peak memory of the process")
    over_a_long_stream(voice, sounds)
    beside_dtaidistance(voice, sounds)
    print("Time against the grammar's states, with 600 templates")
    with_more_states(voice, sounds)
    print("and with 30")
    own = [sound for _, sound in strings(digit_takes("jackson", range(3, 10)), 60)]
    with_more_states(voice_of(digit_takes("jackson", range(3))), own)


if __name__ == "__main__":
    main()
