"""What the studio suggests to film next, and sentences in which to try a sign."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import cache, lru_cache

from renderer.glosses import loose_key
from renderer.lexicon import Lexicon
from streamer.planning.wishes import MAX_LESSON_SENTENCES, sentences_to_film, utterances_of
from streamer.signs.coverage import coverage_of
from streamer.stages import Stages
from streamer.studio import limits
from streamer.studio.corrections import training_pairs
from streamer.studio.records import Records
from translator import built_in
from translator.labels import label
from translator.pairs import Pair
from translator.phrasebook.approving import ApprovedFirst
from translator.planning.plans import Planned
from translator.translation import Translator
from translator.utterance import Utterance

_SIGNS, _SENTENCES, _EXAMPLES = 100, 40, 5
_SENTENCE_FIELDS = "glosses", "text", "new_transitions", "is_expansion"
_EXAMPLE_SIGNS = 4  # long enough to show both joins, and short enough to make quickly


def plan(stages: Stages, records: Records, texts: Sequence[str], source: str) -> dict[str, object]:
    """From `texts`. Lessons may be few, so the language's pairs follow them."""
    lexicon, language = stages.lexicon, stages.language
    said = _translated(texts, stages)
    spoken = [Pair(each.text, tuple(each.glosses)) for each in said if each.signs]
    corpora = [(spoken, said)] if spoken else []
    if source != "text":
        pairs = _pairs(records, language)
        corpora.append((pairs, utterances_of(pairs)))
    filmed = [each.glosses for each in records.recordings.values() if each.state == "kept"]
    coverages = [coverage_of(utterances, lexicon) for _, utterances in corpora]
    missing: dict[str, object] = {}
    for each in (each for coverage in coverages for each in coverage.missing[:_SIGNS]):
        missing.setdefault(each.gloss, asdict(each))
    sentences: list[dict[str, object]] = []
    for pairs, _ in corpora:
        short = [pair for pair in pairs if 1 < len(pair.glosses) <= limits.SIGNS]
        if short and len(sentences) < _SENTENCES:
            planned = sentences_to_film(short, lexicon, language, filmed, _SENTENCES)
            sentences += map(_described, planned)
            filmed += (each.glosses for each in planned)
    first = coverages[0] if coverages else None
    return {
        "source": source if spoken or source == "text" else "pairs",
        "coverage": first.signed_tokens / first.tokens if first and first.tokens else 0,
        "signs": list(missing.values())[:_SIGNS],
        "sentences": sentences[:_SENTENCES],
    }


def _translated(texts: Sequence[str], stages: Stages) -> list[Utterance]:
    """The page asks whenever its tab is opened, and translating is nearly all of the work."""
    known = _known_translations(stages.translator, stages.lexicon)
    if len(known) > 2 * MAX_LESSON_SENTENCES:
        known.clear()
    new = [text for text in dict.fromkeys(texts) if text not in known]
    found = stages.translator.translate_each(new, stages.lexicon)
    known.update(zip(new, (best for best, *_ in found), strict=True))
    return [known[text] for text in texts]


@lru_cache(1)
def _known_translations(_: Translator | ApprovedFirst, __: Lexicon) -> dict[str, Utterance]:
    """Empty again once a correction or a sign has changed either."""
    return {}


def _described(sentence: Planned) -> dict[str, object]:
    return {name: getattr(sentence, name) for name in _SENTENCE_FIELDS}


def examples(gloss: str, stages: Stages, records: Records) -> list[Pair]:
    """Those come first in which it has a signed neighbour on each side."""
    key, lexicon = loose_key(gloss), stages.lexicon
    is_it = cache(lambda other: key in (loose_key(other), loose_key(label(other))))

    def awkwardness(pair: Pair) -> tuple[int, bool, int]:
        unsigned = sum(
            not (is_it(each) or lexicon.takes(each, label(each))) for each in pair.glosses
        )
        is_inside = any(map(is_it, pair.glosses[1:-1]))
        return unsigned, not is_inside, abs(len(pair.glosses) - _EXAMPLE_SIGNS)

    pairs = _pairs(records, stages.language)
    found = {pair for pair in pairs if len(pair.glosses) > 1 and any(map(is_it, pair.glosses))}
    best = sorted(found, key=lambda pair: (awkwardness(pair), pair))[:_EXAMPLES]
    return best or _between_others(gloss, lexicon)


def _between_others(gloss: str, lexicon: Lexicon) -> list[Pair]:
    """No sentence, but it shows the joins."""
    names = dict.fromkeys(recording.names[0] for recording in lexicon.recordings[:20])
    others = [name for name in names if loose_key(name) != loose_key(gloss)]
    return [Pair("", (*others[:1], gloss, *others[1:2]))]


def _pairs(records: Records, language: str) -> list[Pair]:
    given = built_in.built_in_pairs(language) if language in built_in.LANGUAGES else []
    return [*training_pairs(records, language), *given]
