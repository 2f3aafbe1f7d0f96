"""From Whisper's tokens to words, with the times at which its attention heard them."""

import codecs
import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from recognizer.alignment import best_path
from recognizer.models.token_tree import TokenTree
from recognizer.models.vocabulary import Vocabulary
from recognizer.rivals import Word
from recognizer.spelling import HAN
from recognizer.typed_ear import FRAME_SECONDS

Span = tuple[float, float]  # seconds

_OPENING = "「『《〈（【“‘"
_CLOSING = "，。？！：；、」』》〉）】”…"
# A Han character, or a run of anything else, with the punctuation around it.
_WORD = re.compile(
    rf"[^\w{_CLOSING}]*?(?:[{HAN}]|[^\W{HAN}][^\s{HAN}{_OPENING}{_CLOSING}]*)"
    rf"(?:\s*[^\w\s{_OPENING}]++(?![^\W{HAN}])|\s*[{_CLOSING}])*"
)
_FAINT = 0.004  # less attention than this is none
_INVENTED_TOKENS = 5
_LONGEST_TOKEN = 0.5  # seconds that a token may last beyond where it was attended to


class Letter(NamedTuple):
    """Of any script, or a digit."""

    start: float  # seconds
    end: float
    log_probability: float


def attended_spans(tree: TokenTree, tokens: Sequence[int], after: float) -> list[Span]:
    """Where in the sound each token was heard, and then the transcript's end."""
    first = round(after / FRAME_SECONDS)
    focus = tree.attention(tokens)[:, first:]
    count, frames = focus.shape
    if frames <= count:  # more words than could be said
        return [(after, after + frames * FRAME_SECONDS)] * count
    # Between the tokens are states for sound that none of them explains.
    local = np.full((frames, 2 * count + 1), -np.log(_FAINT), np.float32)
    local[:, 1::2] = -np.log(focus + _FAINT / 4).T
    _, path = best_path(local, np.arange(2 * count + 1) % 2 == 0)
    edges = (first + np.searchsorted(path, range(1, 2 * count + 1))) * FRAME_SECONDS
    return [(start, end) for start, end in edges.reshape(-1, 2).tolist()]


def is_invented(tree: TokenTree, tokens: Sequence[int], spans: Sequence[Span]) -> bool:
    """Whether several tokens in a row have no sound of their own."""
    frames = (slice(*(round(time / FRAME_SECONDS) for time in span)) for span in spans)
    heard = [
        row[at].max(initial=0) > _FAINT
        for row, at in zip(tree.attention(tokens), frames, strict=True)
    ]
    return any(
        not is_heard and len(list(run)) >= _INVENTED_TOKENS for is_heard, run in groupby(heard)
    )


def letters_of(
    vocabulary: Vocabulary, tokens: Sequence[int], spans: Sequence[Span], scores: Sequence[float]
) -> list[Letter]:
    decoder = codecs.getincrementaldecoder("utf-8")("ignore")
    letters, first = [], 0
    for last, token in enumerate(tokens):
        text = decoder.decode(vocabulary.pieces[token])
        count = sum(map(str.isalnum, text))
        end = min(spans[last + 1][0], spans[last][1] + _LONGEST_TOKEN)
        times = np.linspace(spans[first][0], max(end, spans[last][1]), count + 1).tolist()
        score = sum(scores[first : last + 1]) / max(1, count)
        letters += [Letter(start, end, score) for start, end in pairwise(times)]
        first = last + 1 if text else first
    return letters


def split_words(text: str) -> list[str]:
    return [word.strip() for word in _WORD.findall(text)]


def words_of(text: str, letters: Sequence[Letter], trust: Callable[[float], float]) -> list[Word]:
    """`text` has those letters, in whatever script and with whatever punctuation."""
    words, at = [], 0
    for word in split_words(text):
        own = letters[at : (at := at + sum(map(str.isalnum, word)))]
        if own:
            score = sum(letter.log_probability for letter in own)
            words.append(Word(word, own[0].start, own[-1].end, trust(score)))
    return words
