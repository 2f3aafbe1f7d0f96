"""Where to cut free speech that never pauses."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import rjieba

from recognizer.meaning import is_numeral, negations
from recognizer.rivals import Rival, Word
from recognizer.speech import Speech
from recognizer.spelling import simplified, spelling
from recognizer.transcriber import Carried, Passage, Transcriber

STOPS = ".?!。？！"
_UNSETTLED = 1.2  # seconds at the end of a window, where words may still change
_OVERLAP = 1.0  # seconds before a cut, that are heard again


class Cut(NamedTuple):
    done: list[Passage]
    carried: Carried
    resume: float  # seconds of the stream


def find_cut(passages: list[Passage], speech: Speech, transcriber: Transcriber) -> Cut | None:
    """At the end of a sentence or clause if there is one, else at a lull, and late."""
    options = []
    for number, (_, rivals, _) in enumerate(passages):
        words = rivals[0].words if rivals else []
        for count, merit in enumerate(_merits(words, transcriber)):
            at = words[count].start
            if speech.start + 2 * _OVERLAP < at < speech.end - _UNSETTLED:
                options.append((merit + 2 * speech.lull(at) + 0.2 * at, number, count))
    if not options:
        return None
    _, number, count = max(options)
    passage = passages[number]
    words = passage.rivals[0].words
    onward = words[count]
    parts = [
        Rival(rival.score, rival.words[:n])
        for rival in passage.rivals
        for n, word in enumerate(rival.words)
        if n and word.text == onward.text and abs(word.start - onward.start) < 0.05
    ]
    done = passages[:number] + [passage._replace(rivals=parts)] * bool(count)
    if not count or words[count - 1].text[-1] in STOPS:
        return Cut(done, Carried((), onward.start), speech.edge_before(onward.start))
    again = [word for word in words[: count - 1] if word.start >= onward.start - _OVERLAP]
    again.append(words[count - 1])
    carried = Carried(tuple(transcriber.encode(again)), onward.start)
    return Cut(done, carried, speech.edge_before(again[0].start))


def _merits(words: Sequence[Word], transcriber: Transcriber) -> Iterator[float]:
    """Of a cut before each word, as the text has it. Each part is translated on its own."""
    texts, tokens = [word.text for word in words], transcriber.encode(words)
    # Chinese comes a character at a time.
    segments = rjieba.cut("".join(simplified(tuple("".join(texts)))))
    boundaries, place = set(accumulate(map(len, segments))), 0
    for count, after in enumerate(texts):
        before, own = texts[count - 1] if count else ".", transcriber.encode(words[:count])
        if not before[-1].isalnum() and not before.endswith("%"):
            yield 3.0 if before[-1] in STOPS else 1.5
        elif own != tokens[: len(own)]:
            yield -6.0  # given half of a token, Whisper skips the other half
        elif any(map(str.isdigit, "".join(texts[max(0, count - 3) : count + 1]))):
            yield -5.0  # a figure is not written as it is said, so its time is unsure
        elif negations(spelling(before)) or (is_numeral(before) and is_numeral(after)):
            yield -4.0
        else:
            yield 0.0 if place in boundaries or before.isascii() else -2.0
        place += len(after)
