"""Dictation through the streaming code, with and without a glossary, beside whole clips.

Give `en` or `zh` to measure one language.
"""

import re
import resource
import sys
import time

import numpy as np
import rjieba
from pocketsphinx import Decoder

from recognizer import beam
from recognizer.events import Heard
from recognizer.glossary import Term
from recognizer.models.token_tree import TokenTree
from recognizer.models.whisper import MAX_SAMPLES
from recognizer.prompts import dictation_prompt
from recognizer.spelling import simplified
from tests.benchmarks.calibration import print_calibration
from tests.recognizer.many_speakers import (
    RATE,
    best_arcs,
    clips,
    dictation,
    edits,
    noises,
    play,
    text,
    units,
    whisper,
    without_pauses,
    words,
)
from tests.shared_data import shared


def whole_window(samples, language):
    """Whisper as it is usually run: greedily, on a clip padded to 30 s."""
    sound = whisper().encode(np.pad(samples, (0, MAX_SAMPLES - len(samples))))
    tree = TokenTree(whisper(), sound, dictation_prompt(whisper(), language))
    finished, furthest = beam.search(tree, beam.Unguided(tree), beam.Bounds(1, 0.0, 100))
    return whisper().vocabulary.decode((finished[0] if finished else furthest).tokens)


def pocketsphinx(decoder, samples):
    decoder.start_utt()
    decoder.process_raw((samples * 32_767).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    return decoder.hyp().hypstr if decoder.hyp() else ""


def report(label, hear, pairs, language):
    began = time.process_time()
    results = [hear(samples) for samples, _ in pairs]
    cpu, kinds, total = time.process_time() - began, [], 0
    for result, (_, said) in zip(results, pairs, strict=True):
        changes, truth = edits(result if isinstance(result, str) else text(result), said, language)
        kinds, total = kinds + [kind for kind, _, _ in changes], total + len(truth)
    line = (
        f"{language} {label}: errors {len(kinds) / total:.1%} of {total}, "
        f"with {kinds.count('delete')} lost and {kinds.count('insert')} added; "
        f"CPU {cpu * RATE / sum(len(samples) for samples, _ in pairs):.2f} s a second of sound"
    )
    if len(pairs) > 1 and not isinstance(results[0], str):
        speech = sum(arcs[-1].end - arcs[0].start for arcs in map(best_arcs, results) if arcs)
        line += f", {cpu / speech:.2f} of speech"
    print(line, flush=True)
    return results


def rare_words(sentences, language):
    """English words that take Whisper several tokens, and Mandarin ones that 4,029 sentences of
    the TSL corpus never use."""
    if language == "en":
        found = re.findall(r"[A-Za-z]{3,}", " ".join(sentences))
        encode = whisper().vocabulary.encode
        return {w for w in found if min(len(encode(f" {f}")) for f in (w, w.lower())) > 1}
    corpus = (shared("text/tsl-ministry") / "train.tsv").read_text(encoding="utf-8")
    whole = "。".join(sentences)
    spans = rjieba.tokenize("".join(simplified(tuple(whole))))
    found = (whole[start:end] for _, start, end in spans)
    return {word for word in found if len(word) > 1 and word.isalpha() and word not in corpus}


def errors_by_place(results, sentences, terms, language):
    """In the terms, and elsewhere."""
    counts = [0, 0]
    for events, said in zip(results, sentences, strict=True):
        changes, truth = edits(text(events), said, language)
        rare = {
            at + n
            for term in (units(term, language) for term in terms)
            for at in range(len(truth))
            if truth[at : at + len(term)] == term
            for n in range(len(term))
        }
        for kind, at, _ in changes:
            counts[not (at in rare or (kind == "insert" and at - 1 in rare))] += 1
    return counts


def judged(events, said, language):
    truth, results = units(said, language), []
    arcs = [(e.lattice, arc) for e in events if isinstance(e, Heard) for arc in best_arcs([e])]
    wrong = {at for kind, _, at in edits(text(events), said, language)[0] if kind != "delete"}
    at = 0
    for lattice, arc in arcs:
        own = range(at, at := at + len(units(arc.word, language, truth)))
        results.append((lattice.confidence(arc), wrong.isdisjoint(own)))
    return results


def measure(language):
    pairs, plain = clips(f"{language}-sentences"), dictation(language)
    sounds, sentences = zip(*pairs, strict=True)

    def live(samples):
        return play(plain, samples, partials=True)

    results = report("clips, live", live, pairs, language)
    report("joined, live", live, [(np.concatenate(sounds), " ".join(sentences))], language)
    unbroken = np.concatenate([without_pauses(samples) for samples in sounds])
    report("joined with no pauses, live", live, [(unbroken, " ".join(sentences))], language)
    report("clips, as files", lambda samples: play(plain, samples), pairs, language)
    print_calibration(
        [
            w
            for each, said in zip(results, sentences, strict=True)
            for w in judged(each, said, language)
        ]
    )
    print(f"{sum(len(words(live(noise))) for noise in noises().values())} words from noise")

    terms = sorted(rare_words(sentences, language))
    helped = dictation(language, [Term(term) for term in terms])
    better = report("glossary, live", lambda x: play(helped, x, partials=True), pairs, language)
    before, after = (errors_by_place(r, sentences, terms, language) for r in (results, better))
    print(f"{len(terms)} terms: errors in them and elsewhere go from {before} to {after}")


def measure_peers(language):
    pairs = clips(f"{language}-sentences")
    report("whole 30 s windows", lambda samples: whole_window(samples, language), pairs, language)
    if language == "en":
        decoder = Decoder(loglevel="FATAL")
        report("pocketsphinx", lambda samples: pocketsphinx(decoder, samples), pairs, language)


if __name__ == "__main__":
    languages = sys.argv[1:] or ("zh", "en")
    for language in languages:
        measure(language)
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.2f} GB")
    for language in languages:
        measure_peers(language)
