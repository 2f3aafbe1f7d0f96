"""Typed grammars through the streaming code: errors, rejection, calibration and CPU time.

Give `en` or `zh` to measure one language.
"""

import random
import re
import resource
import sys
import time

import numpy as np
from pocketsphinx import Decoder
from rapidfuzz.distance import Levenshtein

from recognizer.events import Heard
from tests.benchmarks.calibration import print_calibration
from tests.recognizer.many_speakers import (
    NOISY_COFFEE,
    RATE,
    best_arcs,
    clips,
    errors,
    grammar_text,
    noises,
    play,
    typed,
    words,
)

SETS = {
    "en": ["en-digits", "en-coffee", NOISY_COFFEE],
    "zh": ["zh-digits", "zh-words", "zh-commands"],
}


def pocketsphinx(grammar):
    """With the settings that do best on these sets."""
    decoder = Decoder(
        lm=None, bestpath=False, wip=1e-4 if "digits" in grammar else 0.65, loglevel="FATAL"
    )
    decoder.add_jsgf_string("grammar", grammar)
    decoder.activate_search("grammar")

    def hear(samples):
        decoder.start_utt()
        decoder.process_raw((samples * 32_767).astype("<i2").tobytes(), full_utt=True)
        decoder.end_utt()
        return decoder.hyp().hypstr.split() if decoder.hyp() else []

    return hear


def timed(hear, name):
    began = time.process_time()
    results = [hear(samples) for samples, _ in clips(name)]
    return results, time.process_time() - began


def error_rate(name, heard):
    counts = (errors(name, each, said) for each, (_, said) in zip(heard, clips(name), strict=True))
    wrong, total = np.sum(list(counts), axis=0)
    return f"{wrong / total:.1%}"


def judged(events, said):
    """Each word's confidence, and whether it is among those that were said."""
    heard = [e.lattice for e in events if isinstance(e, Heard)]
    confidences = [lattice.confidence(arc) for lattice in heard for arc in lattice.best_path()]
    wrong = {at for kind, at, _ in Levenshtein.editops(words(events), said) if kind != "insert"}
    return [(confidence, at not in wrong) for at, confidence in enumerate(confidences)]


def said_words(name, said):
    return said.split() if name != "zh-digits" else list(said)


def measure(name, language, confidences):
    grammar = grammar_text(name)
    both, alone = typed(grammar, language), typed(grammar, language, second_pass=False)
    events, cpu = timed(lambda samples: play(both, samples, partials=True), name)
    sound = sum(len(samples) for samples, _ in clips(name)) / RATE
    speech = sum(arcs[-1].end - arcs[0].start for arcs in map(best_arcs, events) if arcs)
    first, _ = timed(lambda samples: words(play(alone, samples)), name)
    line = (
        f"{name}: errors {error_rate(name, map(words, events))}, of which "
        f"{sum(not words(each) for each in events)} utterances with no words; "
        f"ACDP alone {error_rate(name, first)}; "
        f"CPU {cpu / sound:.2f} s a second of sound, {cpu / speech:.2f} of speech"
    )
    if language == "en":
        heard, cpu = timed(pocketsphinx(grammar), name)
        line += f"; pocketsphinx {error_rate(name, heard)}, CPU {cpu / sound:.3f}"
    print(line, flush=True)
    for each, (_, said) in zip(events, clips(name), strict=True):
        if "coffee" not in name:
            confidences += judged(each, said_words(name, said))


def rejection(name, language):
    grammar, sentences = grammar_text(name), clips(f"{language}-sentences")
    recognizer = typed(grammar, language)
    rejected = np.mean([not words(play(recognizer, samples)) for samples, _ in sentences])
    invented = sum(len(words(play(recognizer, noise))) for noise in noises().values())
    line = f"{name}: {rejected:.0%} of other sentences rejected; {invented} words from noise"
    if language == "en":
        hear = pocketsphinx(grammar)
        line += f"; pocketsphinx {np.mean([not hear(samples) for samples, _ in sentences]):.0%}"
    print(line, flush=True)


def near_misses(language, confidences):
    """The hardest kind of speech to reject: all but one word of it is in the grammar."""
    name, left_out = ("en-digits", "six|nine") if language == "en" else ("zh-digits", "六|七")
    recognizer = typed(re.sub(rf" \| ({left_out})", "", grammar_text(name)), language)
    strings = [(samples, said) for samples, said in clips(name) if re.search(left_out, said)]
    events = [play(recognizer, samples) for samples, _ in strings]
    rejected = np.mean([not words(each) for each in events])
    print(f"strings with a digit that the grammar lacks: {rejected:.0%} rejected")
    for each, (_, said) in zip(events, strings, strict=True):
        confidences += judged(each, said_words(name, said))

    name, chance, gap = f"{language}-sentences", random.Random(1), " " * (language == "en")
    whole = [re.findall(r"[\w'’-]+" if gap else r"\w", said) for _, said in clips(name)]
    lacking = (gap.join(np.delete(each, chance.randrange(len(each)))) for each in whole)
    for label, grammar in ("as they are", grammar_text(name)), ("less a word", "\n".join(lacking)):
        recognizer = typed(grammar, language)
        rejected = np.mean([not words(play(recognizer, samples)) for samples, _ in clips(name)])
        print(f"sentences against a list of them {label}: {rejected:.0%} rejected", flush=True)


def large_grammar(language):
    name, chance = f"{language}-sentences", random.Random(0)
    pool = re.findall(r"[a-z]+" if language == "en" else r"\w\w", grammar_text(name))
    made = ((" " * (language == "en")).join(chance.choices(pool, k=5)) for _ in range(950))
    grammar, began = "\n".join([grammar_text(name), *made]), time.perf_counter()
    recognizer = typed(grammar, language)
    loading = time.perf_counter() - began
    events, cpu = timed(lambda samples: play(recognizer, samples, partials=True), name)
    sound = sum(len(samples) for samples, _ in clips(name)) / RATE
    print(
        f"1,000 phrases: compiled in {loading:.1f} s; "
        f"errors {error_rate(name, map(words, events))}; "
        f"CPU {cpu / sound:.2f} s a second of sound"
    )


if __name__ == "__main__":
    for language in sys.argv[1:] or SETS:
        confidences = []
        for name in SETS[language]:
            measure(name, language, confidences)
        for name in SETS[language]:
            if name != NOISY_COFFEE:
                rejection(name, language)
        near_misses(language, confidences)
        print_calibration(confidences)
        large_grammar(language)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB")
