"""A flagged sign is never shown, in any of the ways in which a sign can come to be."""

import pytest

from renderer.lexicon import Lexicon
from renderer.notation.vocabulary import Vocabulary, built_in_files
from renderer.synthesis import Synthesiser
from renderer.verdicts import Verdict, Verdicts, form_of, keys_of
from streamer.signs.lexicons import approved_only
from streamer.signs.notation import synthesiser_for
from tests.renderer.filming import blank_clip
from tests.renderer.packing import pack_of, poses
from translator.utterance import Sign

WAVE = "WAVE\n  right: B, palm out, fingers up, at chest\n  move: right {} cm\n  by: {}\n"


@pytest.fixture(scope="module")
def english():
    return Lexicon((), None, synthesiser_for("en"))


def said(verdict, *subjects):
    return {keys_of(each)[0]: Verdict(verdict=verdict, form=form_of(each)) for each in subjects}


def flagging(lexicon, name):
    return lexicon.judged(Verdicts(said("flagged", lexicon.synthesiser.vocabulary.find(name))))


def shown_as(lexicon, gloss, **fields):
    offered = [take.source for take in lexicon.offered(Sign(gloss, **fields))] or ["written"]
    assert fields or offered[0] == lexicon.source_of(gloss)
    return offered[0]


@pytest.mark.parametrize(
    ("flagged", "gloss", "before", "after"),
    [
        ("BOOK", "book", "notation", "spelled"),
        ("5", "305", "notation", "written"),
        ("fs-Z", "Zoe", "spelled", "written"),
    ],
)
def test_a_flagged_notated_sign_is_no_part_of_anything(english, flagged, gloss, before, after):
    judged = flagging(english, flagged)
    assert (shown_as(english, gloss), shown_as(judged, gloss)) == (before, after)
    assert (shown_as(judged, "HOUSE"), shown_as(judged, "Anna")) == ("notation", "spelled")


def test_a_flagged_form_of_a_verb_does_not_give_way_to_one_that_moves_the_other_way(english):
    name = next(name for name in english.synthesiser.vocabulary.named if name.endswith("(to me)"))
    verb = name.removesuffix(" (to me)")
    assert shown_as(english, verb, persons=(2, 1)) == "notation"
    assert shown_as(flagging(english, name), verb, persons=(2, 1)) == "spelled"


def test_a_compound_goes_with_its_member_until_it_is_approved_itself():
    chinese = Lexicon((), None, synthesiser_for("zh"))
    judged = flagging(chinese, "帽子")
    assert (shown_as(judged, "安全帽"), shown_as(judged, "安靜")) == ("written", "notation")
    approval = said("approved", chinese.synthesiser.vocabulary.find("安全帽"))
    judged = chinese.judged(Verdicts(judged.verdicts.given | approval))
    assert (shown_as(judged, "安全帽"), shown_as(judged, "帽子")) == ("notation", "written")


def test_nothing_beneath_a_flagged_recording_takes_its_place(english, tmp_path):
    folder = poses(tmp_path / "clips", "book", "house", "house_2")
    (folder / "copy.pose").write_bytes((folder / "book.pose").read_bytes())
    pack = pack_of(folder, tmp_path / "pack")
    book, _, house, other = pack.manifest.takes
    judged = Lexicon([pack], None, english.synthesiser, Verdicts(said("flagged", book, house)))
    for lexicon in judged, judged.of_poses():
        assert [shown_as(lexicon, name) for name in ("book", "copy")] == ["spelled", "pose"]
        assert [each.take for each in lexicon.offered(Sign("house"))] == [other]
    assert shown_as(approved_only(judged, "en"), "book") == "written"


def test_a_pose_file_does_not_hold_what_lies_beneath_a_flagged_video(english, tmp_path):
    (tmp_path / "clips").mkdir()
    pack = pack_of(blank_clip(tmp_path / "clips/book.mp4").parent, tmp_path / "pack")
    lexicon = Lexicon([pack], None, english.synthesiser)
    judged = lexicon.judged(Verdicts(said("flagged", *pack.manifest.takes)))
    assert shown_as(lexicon.of_poses(), "book") == "notation"
    assert shown_as(judged.of_poses(), "book") == "spelled"


def test_an_approval_is_of_the_sign_as_it_was_seen_and_a_flag_stays(tmp_path):
    def wave(centimetres, by="model"):
        (path := tmp_path / "own.signs").write_text(WAVE.format(centimetres, by))
        return Vocabulary([], [path]).find("wave")

    approved, flagged = (Verdicts(said(verdict, wave(10))) for verdict in ("approved", "flagged"))
    assert approved.approves(wave(10, by="another model"))
    assert not approved.approves(wave(20))
    assert flagged.hides(wave(20))
    assert not flagged.approves(wave(10, by="model, a signer"))


def test_an_approved_built_in_sign_is_shown_where_only_approved_ones_are():
    vocabulary = Vocabulary(built_in_files("en"))
    verdicts = Verdicts(said("approved", vocabulary.find("BOOK")))
    limited = approved_only(Lexicon((), None, Synthesiser(vocabulary, "en"), verdicts), "en")
    assert (shown_as(limited, "BOOK"), shown_as(limited, "HOUSE")) == ("notation", "written")
