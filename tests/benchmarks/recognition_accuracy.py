"""Word errors beside the exact searches, and how often the wrong speech is turned away.

Takes 0 to 6 of each digit were used for tuning. Everything spoken here is from takes 7 to 9.
"""

import random
from collections import Counter
from itertools import product

import numpy as np
from scipy.signal import lfilter

from recognizer.audio import Audio
from recognizer.grammar import Grammar
from recognizer.search import Settings
from recognizer.stream import Recognizer
from tests.recognizer import references
from tests.recognizer.recordings import (
    DIGITS,
    RATE,
    SPEAKERS,
    digit_takes,
    join,
    load,
    play,
    recordings,
    strings,
    voice_of,
    word_errors,
    words_in,
)
from tests.shared_data import shared

ENROLLED, SPOKEN = [range(3), range(3, 6)], range(7, 10)


def voices():
    for speaker in SPEAKERS:
        for numbers in ENROLLED:
            yield digit_takes(speaker, numbers), digit_takes(speaker, SPOKEN)


def searches():
    variants = {"default: K = 2, realigned, may reject": Settings()}
    for realign in (False, True):
        for k in (1, 2, 3):
            name = f"ACDP, K = {k}" + (", realigned" if realign else "")
            variants[name] = Settings(starts=k, realign=realign, verify=False)
    variants["ACDP, K = 2, r = 0"] = Settings(boundary_range=0, realign=False, verify=False)
    errors, words, cost = Counter(), 0, Settings().word_cost
    for seed, (enrolled, spoken) in enumerate(voices()):
        voice = voice_of(enrolled)
        recognizers = {name: Recognizer(voice, None, s) for name, s in variants.items()}
        plain = Recognizer(voice)
        automaton = plain.grammar.automaton
        for said, sound in strings(spoken, 40, seed):
            heard = {name: words_in(play(r, sound)) for name, r in recognizers.items()}
            given = references.listen(plain, sound)
            heard["two-level DP"] = references.two_level(
                *given, automaton.arcs, automaton.finals, cost
            )[1]
            heard["one-pass DP"] = references.one_pass(*given, cost)[1]
            errors.update({name: word_errors(said, guess) for name, guess in heard.items()})
            words += len(said)
    print(f"Word errors in {words} joined digits, three templates a word")
    for name, count in errors.items():
        print(f"  {name:40} {100 * count / words:.2f}%")


def in_noise(sound, decibels, pole, chance):
    """Steady noise, white at a `pole` of 0, at the ratio of the loudest 256 ms of each."""
    speech = np.pad(sound.samples, RATE // 2)
    noise = lfilter([1], [1, -pole], chance.standard_normal(len(speech)))
    loudest = [np.convolve(x**2, np.ones(2048)).max() for x in (speech, noise)]
    gain = np.sqrt(loudest[0] / loudest[1] / 10 ** (decibels / 10))
    return Audio((speech + gain * noise).astype(np.float32), RATE)


def rejection():
    outcomes, chance, noise_chance = {}, random.Random(0), np.random.default_rng(0)

    def trial(name, recognizer, sound, said=None):
        heard = words_in(play(recognizer, sound))
        outcome = "nothing" if not heard else "right" if heard == said else "wrong"
        outcomes.setdefault(name, Counter())[outcome] += 1

    others = [r for name in ("en-sentences", "zh-sentences") for r in recordings(name)[25:]]
    noises = [load(path)[: 60 * RATE] for path in sorted(shared("speech/noise").iterdir())]
    for seed, (enrolled, spoken) in enumerate(voices()):
        voice, few = voice_of(enrolled), chance.sample(DIGITS, 3)
        free = Recognizer(voice)
        held = Recognizer(voice, Grammar.from_jsgf(f"public <s> = ({' | '.join(few)})+;"))
        small = Recognizer(voice_of(r for r in enrolled if r.text in few))
        for said, sound in strings(spoken, 20, seed):
            trial("a string of digits", free, sound, said)
            for (kind, pole), decibels in product([("rumble", 0.8), ("hiss", 0)], [20, 10]):
                noisy = in_noise(sound, decibels, pole, noise_chance)
                trial(f"the same in {kind} at {decibels} dB", free, noisy, said)
        for take in spoken:
            if take.text in few:
                trial("one of a voice's three words", small, join([take]), [take.text])
            else:
                trial("an enrolled word outside the grammar", held, join([take]))
                trial("a word that was never enrolled", small, join([take]))
                known = chance.sample([r for r in spoken if r.text in few], 2)
                trial("the same between two enrolled ones", small, join([known[0], take, known[1]]))
        for take in others[seed::12]:
            trial("someone else's sentence", free, join([take]))
        trial("a noise recording", free, Audio(noises[seed % len(noises)], RATE))
    print("Utterances wholly right, turned away, and given wrong words")
    for name, counts in outcomes.items():
        shares = (100 * counts[kind] / counts.total() for kind in ("right", "nothing", "wrong"))
        print(f"  {name:40}", *(f"{share:5.1f}%" for share in shares), f" of {counts.total()}")


def spotting():
    counts, chance = Counter(), random.Random(0)
    for seed, (enrolled, spoken) in enumerate(voices()):
        keywords = chance.sample(DIGITS, 3)
        voice = voice_of(r for r in enrolled if r.text in keywords)
        spotter = Recognizer(voice, settings=Settings(spot=True))
        for said, sound in strings(spoken, 20, seed):
            wanted = Counter(word for word in said if word in keywords)
            hits = Counter(words_in(play(spotter, sound)))
            counts.update(said=wanted.total(), hits=hits.total(), right=(wanted & hits).total())
    found, right = (100 * counts["right"] / counts[name] for name in ("said", "hits"))
    print(f"Three keywords among other digits: {found:.0f}% found, {right:.0f}% of hits right")


def other_speakers():
    recognizer = Recognizer(voice_of(recordings("zh-single-digits")))
    takes = recordings("zh-digits")
    errors = sum(word_errors(r.text, words_in(play(recognizer, join([r])))) for r in takes)
    share = 100 * errors / sum(len(r.text) for r in takes)
    print(f"Mandarin digit strings, with a voice of other people's single digits: {share:.1f}%")


if __name__ == "__main__":
    searches()
    rejection()
    spotting()
    other_speakers()
