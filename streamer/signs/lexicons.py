"""All that can be signed in a language: its packs, its notation and the studio's verdicts."""

from renderer.lexicon import Lexicon
from renderer.preferences import USUAL, Preferences
from renderer.synthesis import Synthesiser
from streamer.signs.notation import synthesiser_for
from streamer.signs.packs import open_packs
from streamer.studio.records import verdicts_on


def load_lexicon(
    language: str,
    packs: list[str] | None,
    preferences: Preferences = USUAL,
    recorded_only: bool = False,
) -> Lexicon:
    """The named packs or, without names, every installed one of the language; then the notation."""
    synthesiser = None if recorded_only else synthesiser_for(language, preferences)
    return Lexicon(open_packs(language, packs), preferences, synthesiser, verdicts_on(language))


def approved_only(lexicon: Lexicon, language: str) -> Lexicon:
    """Its recordings, and those of its notated signs that a signer has reviewed."""
    synthesiser, preferences = None, lexicon.preferences
    if lexicon.synthesiser:
        reviewed = lexicon.synthesiser.vocabulary.only(lexicon.verdicts.approves)
        synthesiser = Synthesiser(reviewed, language, preferences) if reviewed.entries else None
    return Lexicon(lexicon.packs, preferences, synthesiser, lexicon.verdicts)
