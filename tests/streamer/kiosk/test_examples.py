"""Every sentence that the shipped kiosks can sign."""

import re
from functools import cache
from pathlib import Path

import pytest

from recognizer.grammar import Grammar
from recognizer.pronunciation import pronounce
from renderer.preferences import USUAL
from renderer.timeline import plan
from streamer.kiosk.reading import read_grammar, read_settings
from streamer.kiosk.script import Script
from streamer.signs.lexicons import load_lexicon
from streamer.translators import BUILT_IN, load_translator
from translator.utterance import Utterance

EXAMPLES = Path(__file__).parents[3] / "examples"


def sentences(automaton, state=0, words=()):
    if state in automaton.finals:
        yield words
    for word, (target, _) in automaton.arcs[state].items():
        yield from sentences(automaton, target, (*words, word))


@cache
def example(name):
    """Its script and lexicon, and each sentence's translation with its tags, as if it was heard."""
    path = EXAMPLES / name
    settings = read_settings(path)
    grammar = Grammar.from_text(read_grammar(path, settings)[1])
    pronounce(grammar, settings.language)
    lexicon = load_lexicon(settings.language, [], USUAL, False)
    translator = load_translator(settings.language, BUILT_IN, [path])
    said = {translator.join(words): grammar.tags(words) for words in sentences(grammar.automaton)}
    written = [*(button.text for button in settings.buttons), *settings.answers.values()]
    signed = {text: translator.translate(text, lexicon)[0] for text in [*said, *written]}
    return Script(path, settings, grammar), lexicon, said, signed


@pytest.mark.parametrize("name", ["clinic.toml", "cafe.toml"])
def test_each_sentence_is_signed_whole_by_built_in_signs(name):
    _, lexicon, _, signed = example(name)
    assert len(signed) > 100
    for text, utterance in signed.items():
        sources = {lexicon.source_of(sign.gloss, sign.label) for sign in utterance.signs}
        # A verb that has a sign is still written if the sign cannot be made in its direction.
        directed = Utterance(text, tuple(sign for sign in utterance.signs if sign.persons))
        sources |= {shown.source for shown in plan([directed], lexicon).signs}
        assert sources == {"notation"}, text


@pytest.mark.parametrize("name", ["clinic.toml", "cafe.toml"])
def test_each_keeps_its_figures_its_negation_and_its_question(name):
    for text, utterance in example(name)[3].items():
        kinds = {marker.kind for marker in utterance.markers}
        assert [g for g in utterance.glosses if g.isdigit()] == re.findall(r"\d+", text)
        assert ("question" in kinds) == text.endswith(("?", "？")), text
        denies = bool(re.search(r"\bnot\b|不[要能]", text))
        assert denies == bool({"NOT", "不要", "不能"} & set(utterance.glosses)), text
        assert "negation" in kinds or not denies, text


@pytest.mark.parametrize("name", ["clinic.toml", "cafe.toml"])
def test_a_sentence_has_the_same_tags_typed_as_heard(name):
    script, _, said, _ = example(name)
    assert {text: script.tags(text) for text in said} == said


def test_the_clinic_confirms_numbers_and_doses_and_no_small_talk():
    script, _, said, _ = example("clinic.toml")
    confirmed = {text for text, tags in said.items() if script.must_confirm(text, tags)}
    assert {"你是25號", "請到3號診間", "一天三次，早中晚吃藥", "一共150元", "飯後吃藥"} <= confirmed
    assert {"你好", "請等一下", "不要擔心"} <= said.keys() - confirmed
