"""Two texts in, their links out."""

from collections.abc import Sequence

from translator.aligner.bitext import Bitext
from translator.aligner.cleaning import index
from translator.aligner.decoy import discounted
from translator.aligner.links import Alignment, Method
from translator.aligner.published import align_as_published, first_pass
from translator.aligner.refining import refine
from translator.aligner.survey import survey
from translator.aligner.word_list import word_list
from translator.errors import TranslatorError

MAX_SENTENCES = 200_000  # in each text
MAX_CHARACTERS = 40_000_000  # in each text


def align(
    source: Sequence[str], target: Sequence[str], method: Method = Method.DEFAULT
) -> Alignment:
    """Every sentence is in exactly one link, and the links are in order."""
    _check(source, "first")
    _check(target, "second")
    first, second = index(source), index(target)
    if method == Method.PUBLISHED:
        return align_as_published(first, second)
    if method == Method.LENGTH:
        return Alignment(first_pass(first, second), [])
    texts = Bitext.of(first, second)
    links = discounted(texts, refine(texts, survey(texts)))
    return Alignment(links, word_list(first, second, links))


def _check(sentences: Sequence[str], which: str) -> None:
    if not sentences:
        raise TranslatorError(f"the {which} text is empty")
    if len(sentences) > MAX_SENTENCES:
        raise TranslatorError(
            f"the {which} text has {len(sentences):,} sentences, and the most is"
            f" {MAX_SENTENCES:,}: align it in parts"
        )
    if (size := sum(map(len, sentences))) > MAX_CHARACTERS:
        raise TranslatorError(
            f"the {which} text has {size:,} characters, and the most is"
            f" {MAX_CHARACTERS:,}: align it in parts"
        )
