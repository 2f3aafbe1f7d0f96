"""The sentences that are worth filming, and the texts whose signs are wanted."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from renderer.lexicon import Lexicon
from streamer.errors import StreamerError
from streamer.planning.places import places_of
from streamer.textfiles import MAX_TEXT_BYTES
from streamer.transcripts.lessons import lessons_in, read_heading, read_lesson
from translator.labels import label
from translator.pairs import Pair, without_punctuation
from translator.planning.plans import Planned, Planner
from translator.planning.transitions import Counting, placed_share
from translator.tokens import Glosses
from translator.translation import MAX_TEXT_CHARACTERS
from translator.utterance import Sign, Utterance

MAX_LESSON_SENTENCES = 5000  # about ten lessons; past that, the older ones are left out
# With fewer of its joins placed than this, a language needs its signs before their transitions.
ENOUGH_PLACED = 0.1


def sentences_to_film(
    pairs: Sequence[Pair],
    lexicon: Lexicon,
    language: str,
    filmed: Sequence[Sequence[str]] = (),
    limit: int | None = None,
) -> list[Planned]:
    """The default plan, most useful first. It blocks for seconds the first time in a language."""
    counting = counting_for([pair.glosses for pair in pairs], lexicon, filmed)
    return Planner(counting, language, filmed=filmed).plan(pairs)[:limit]


def counting_for(
    sentences: Sequence[Glosses], lexicon: Lexicon, filmed: Sequence[Sequence[str]] = ()
) -> Counting:
    places = places_of((gloss for each in (*sentences, *filmed) for gloss in each), lexicon)
    return Counting(places, every_sign=placed_share(sentences, places) < ENOUGH_PLACED)


def utterances_of(pairs: Sequence[Pair]) -> list[Utterance]:
    """A corpus's own glosses, as `coverage_of` takes them."""
    return [
        Utterance(text, tuple(Sign(g, label=label(g)) for g in without_punctuation(glosses)))
        for text, glosses in pairs
    ]


def lesson_texts(language: str, folder: Path) -> list[str]:
    """The latest sentences of the lessons in or under `folder`, oldest first."""
    paths = [path for each in folder.glob("**") for path in lessons_in(each)]
    texts: list[str] = []
    for path in sorted(paths, key=lambda path: (path.stem, path), reverse=True):
        with suppress(OSError, StreamerError):
            if path.stat().st_size <= MAX_TEXT_BYTES and read_heading(path).language == language:
                lines = read_lesson(path).lines
                texts[:0] = (e.text for e in lines if 0 < len(e.text) <= MAX_TEXT_CHARACTERS)
        if len(texts) >= MAX_LESSON_SENTENCES:
            break
    return texts[-MAX_LESSON_SENTENCES:]
