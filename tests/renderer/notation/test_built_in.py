"""Every built-in sign."""

import random
from pathlib import Path

import pytest

from renderer.lexicon import Lexicon
from renderer.notation.compiling import compiled
from renderer.notation.vocabulary import Vocabulary, built_in_files
from renderer.posing import pose_all
from renderer.synthesis import Synthesiser
from renderer.timeline import plan
from streamer.translators import BUILT_IN, load_translator
from tests.renderer.notation.anatomy import faults
from translator.utterance import Sign, Utterance

PERSONS = {"": [], "object": [(1, 3)], "both": [(1, 3), (2, 1), (3, 1), (2, 3), (3, 2)]}
EXAMPLES = Path(__file__).parents[3] / "examples"


@pytest.fixture(scope="module", params=["zh", "en"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def built_in(language):
    return Lexicon((), None, Synthesiser(Vocabulary(built_in_files(language)), language))


def test_there_are_400_words_and_each_says_what_it_rests_on(built_in):
    entries = built_in.synthesiser.vocabulary.entries
    assert sum(entry.path.stem not in ("numbers", "alphabet") for entry in entries) >= 400
    for entry in entries:
        assert (entry.transcriber, entry.reviewer) == ("model", "unreviewed"), entry.heading
        assert entry.evidence == "parts" or (entry.evidence and entry.sources), entry.heading


def test_no_joint_leaves_its_range_and_no_hand_enters_anything(built_in):
    synthesiser, found = built_in.synthesiser, {}
    for number, entry in enumerate(synthesiser.vocabulary.entries):
        for persons in [None, *PERSONS[entry.agrees]]:
            if wrong := faults(synthesiser.sign(number, persons).landmarks()):
                found[entry.names[0], persons] = wrong
    assert not found


def test_nor_between_signs(built_in):
    names = [entry.names[0] for entry in built_in.synthesiser.vocabulary.entries]
    glosses = random.Random(0).sample(names, 120)
    assert not faults(pose_all(plan([Utterance("", tuple(map(Sign, glosses)))], built_in).shots))


def test_every_number_to_9999_has_signs_that_add_up_to_it(built_in):
    synthesiser = built_in.synthesiser
    for value in range(10_000):
        entries = synthesiser.entries_of(synthesiser.find(str(value)))
        assert sum(int(entry.names[0]) for entry in entries) == value


def test_the_letters_and_digits_are_made_as_they_are_written(built_in):
    for name in [
        *map(str, range(10)),
        *(f"fs-{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"),
    ]:
        if entry := built_in.synthesiser.vocabulary.find(name):
            assert not compiled(entry).remarks


def test_a_kiosks_example_is_signed_whole(built_in, language):
    path = EXAMPLES / {"zh": "clinic.txt", "en": "cafe.txt"}[language]
    phrases = [line for line in path.read_text("utf-8").splitlines() if line and line[0] != "#"]
    translator = load_translator(language, BUILT_IN)
    assert len(phrases) >= 20
    for phrase in phrases:
        signs = translator.translate(phrase, built_in)[0].signs
        assert {built_in.source_of(s.gloss, s.label) for s in signs} == {"notation"}, phrase
