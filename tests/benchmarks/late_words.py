"""What becomes of a negation or a number that is said after a pause. No clock is involved.

docs/methods/latency.md gives the method. With no options it takes about five minutes.
"""

import argparse
from collections import Counter
from functools import cache

from recognizer.events import Heard
from tests.benchmarks.latency import CASES, chosen_clips
from tests.benchmarks.talking import in_a_room, speech_in
from tests.recognizer.many_speakers import RATE, clips, dictation, grammar_text, play, typed

GAPS = 0.2, 0.3, 0.4, 0.6, 0.7, 0.8  # seconds
FATES = "together", "apart", "lost"
_SOFT = 10 ** (-12 / 20)  # of the sentence's level, for every second word
_NEGATIONS = {"en": ("en-spelling", "no"), "zh": ("zh-words", "不")}
_NUMBERS = {"en": ("en-enrolment", "six"), "zh": ("zh-words", "三")}


def trimmed(samples):
    return samples[slice(*speech_in(samples)[:2])]


def late_word(case, number):
    """Strings of digits get another digit, other grammars a negation, and dictation either."""
    is_number = "digits" in case or ("sentences" in case and number % 4 > 1)
    name, text = (_NUMBERS if is_number else _NEGATIONS)[case[:2]]
    takes = [samples for samples, said in clips(name) if said == text]
    return trimmed(takes[number * 7 % len(takes)])


def with_word(samples, word, gap, loudness):
    """The sound, and the second at which the word begins."""
    sound, end = in_a_room(samples)
    level = loudness * trimmed(samples).std()
    start = end + round(gap * RATE)
    sound[start : start + len(word)] += word * (level / word.std())
    return sound[: start + len(word) + 2 * RATE], start / RATE


def fate(events, start):
    """Whether the word was heard or rejected with the speech before it, by itself, or neither."""
    first, last = span(events[-1]) if events else (0, 0)
    return "lost" if last <= start else "together" if first < start - 0.4 else "apart"


def span(event):
    if not isinstance(event, Heard):
        return event.start, event.end
    path = event.lattice.best_path()
    return path[0].start, path[-1].end


@cache
def recognizer_for(case):
    return dictation(case[:2]) if "sentences" in case else typed(grammar_text(case), case[:2])


def fates(case, gap, count):
    recognizer = recognizer_for(case)
    for number, (samples, _) in enumerate(chosen_clips(case, tuning=False)[:count]):
        sound, start = with_word(samples, late_word(case, number), gap, _SOFT if number % 2 else 1)
        yield fate(play(recognizer, sound), start)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--count", type=int, default=12, help="recordings for each pause")
    options = parser.parse_args()
    print(f"| {' / '.join(FATES)} |", " | ".join(f"{gap} s" for gap in GAPS), "|")
    print("|---" * (1 + len(GAPS)) + "|")
    for case in options.cases:
        counts = (Counter(fates(case, gap, options.count)) for gap in GAPS)
        cells = (" / ".join(str(each[name]) for name in FATES) for each in counts)
        print(f"| {case} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
