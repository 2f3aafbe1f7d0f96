"""Notated signs in sentences: which is chosen, and what the hands and the face then do."""

from functools import cache

import numpy as np
import pytest

from renderer.canvas import FPS, HEIGHT
from renderer.drawing import Screen
from renderer.lexicon import Lexicon
from renderer.notation.vocabulary import Vocabulary, built_in_files
from renderer.packs.pack import Pack, open_pack
from renderer.poses.mirroring import mirrored
from renderer.poses.rest import REST
from renderer.poses.skeleton import FACE, FACE_POINTS, HANDS, WRISTS
from renderer.posing import pose_all
from renderer.preferences import USUAL, Hand, Preferences
from renderer.synthesis import Synthesiser
from renderer.timeline import plan
from streamer.translators import BUILT_IN, load_translator
from tests.renderer.filming import sentence
from tests.renderer.notation.anatomy import CM, faults
from translator.labels import label
from translator.utterance import Marker, Sign, Utterance


@cache
def built_in(language="en", preferences=USUAL):
    vocabulary = Vocabulary(built_in_files(language))
    return Lexicon((), preferences, Synthesiser(vocabulary, language, preferences))


def renamed(lexicon, name):
    (pack,) = lexicon.packs
    takes = [take.model_copy(update={"names": (name,)}) for take in pack.manifest.takes]
    return Pack(pack.folder, pack.manifest.model_copy(update={"takes": takes}), pack.tracks)


def posed(glosses, *markers, lexicon=None):
    return pose_all(plan([sentence(glosses, markers)], lexicon or built_in()).shots)


def sources(glosses, lexicon):
    signs = tuple(Sign(gloss, label=label(gloss)) for gloss in glosses.split())
    shown = [sign.source for sign in plan([Utterance("", signs)], lexicon).signs]
    assert shown == [lexicon.source_of(sign.gloss, sign.label) for sign in signs]
    return shown


def test_a_recording_comes_first_then_the_notation_then_spelling(lexicon):
    assert sources("hello", built_in()) == ["notation"]
    layered = Lexicon(lexicon.packs, None, built_in().synthesiser)
    assert sources("hello BOOK José 3:05", layered) == ["video", "notation", "spelled", "written"]


@pytest.mark.parametrize(
    "gloss", ["fs-BOOK", "CAN(container)", "BOOK+NEG", "fs-I+T", "SOMETHING/ONE"]
)
def test_a_name_another_sense_or_a_negation_never_gets_the_bare_words_sign(gloss):
    assert sources(gloss, built_in()) != ["notation"]


@pytest.mark.parametrize(
    "gloss", ["3.5", "-5", "$20", "0912", "12345", "C++", "B12", "王", "A" * 41]
)
def test_what_hands_would_show_only_in_part_is_written(gloss):
    assert sources(gloss, built_in()) == ["written"]


def test_tsl_writes_beside_the_signer_and_spells_nothing():
    timeline = plan([sentence("王小明 Anna")], built_in("zh"))
    assert [sign.source for sign in timeline.signs] == ["written", "written"]
    pictures = [picture[:HEIGHT] for picture in Screen().draw(timeline.shots)]
    changed = np.flatnonzero((pictures[15] != pictures[-1]).any(axis=0))
    assert changed.min() > 450
    assert pictures[15][:, 450:].max() > 220
    assert pictures[-1][100:200, 290:350].std() > 10  # the avatar's face


@pytest.mark.parametrize(
    ("language", "gloss", "signs"),
    [
        ("en", "150", [100, 50]),
        ("en", "3,450", [3000, 400, 50]),
        ("en", "1999", [1000, 900, 99]),
        ("en", "THREE-HUNDRED+FIFTY", [300, 50]),
        ("en", "ONE-HUNDRED-FIVE", [100, 5]),
        ("en", "THREE-THREE", None),
        ("zh", "３０５", [300, 5]),
        ("zh", "兩百零五", [200, 5]),
        ("zh", "两百零五", [200, 5]),
        ("zh", "一千零二十", [1000, 20]),
        ("zh", "三百一十五", [300, 15]),
        ("zh", "九千九百九十九", [9000, 900, 90, 9]),
        *[
            ("zh", unsure, None)
            for unsure in ("三百五", "一千二", "三五", "七八十", "十二三", "千萬")
        ],
    ],
)
def test_a_number_is_signed_rightly_or_not_at_all(language, gloss, signs):
    synthesiser = built_in(language).synthesiser
    found = synthesiser.find(gloss)
    assert signs == (found and [int(entry.names[0]) for entry in synthesiser.entries_of(found)])


def test_two_numbers_do_not_run_into_a_third():
    first, second = plan([sentence("20 3")], built_in("zh")).signs
    assert second.start > first.end


@pytest.mark.parametrize("word", ["Abraham", "Jonathan", "Internationalisation"])
def test_spelling_runs_at_three_to_four_letters_a_second(word):
    twice = plan([sentence(word * 2)], built_in()).frames
    assert 3 <= len(word) / ((twice - plan([sentence(word)], built_in()).frames) / FPS) <= 4


def test_a_doubled_letter_slides_outwards():
    def reach(word):
        (shot, _) = plan([sentence(word)], built_in()).shots
        phases, wrists = shot.recording.take.phases, shot.recording.landmarks()[:, WRISTS[0], 0]
        return CM * np.ptp(wrists[phases.stroke_first : phases.stroke_last + 1])

    assert reach("ANA") < 2 < 6 < reach("ANNA")


def test_no_two_letters_strain_a_joint():
    assert not faults(posed("JPGQHZCOJZQPHG"))


def test_fingers_do_not_slip_through_each_other_between_signs():
    assert not faults(posed("APPEAR KEY"))


def brows(landmarks):
    """How far the inner ends are raised from the eyes, in centimetres."""

    def gap(points):
        brow, eye = (points[..., FACE_POINTS[f"right {part}"], :2] for part in ("brow", "eye"))
        return CM * np.linalg.norm(brow[..., 4, :] - eye[..., 8, :], axis=-1)

    return gap(landmarks) - gap(REST)


@pytest.mark.parametrize(
    ("marker", "way"),
    [
        (Marker("question", 1, 1), 1),
        (Marker("question", 1, 1, wh=True), -1),
        (Marker("topic", 1, 1), 1),
        (Marker("condition", 1, 1), 1),
    ],
)
def test_the_brows_span_the_marked_signs_alone(marker, way):
    timeline = plan([sentence("BOOK CAR BOAT", [marker])], built_in())
    raised = way * brows(pose_all(timeline.shots))
    first, last = (round(time * FPS) for time in (timeline.signs[1].start, timeline.signs[1].end))
    assert raised[first + 4 : last].min() > 0.4
    assert np.abs(raised[:first]).max() < 0.01 > np.abs(raised[last + 4 :]).max()


def test_the_face_is_at_rest_when_a_question_is_over():
    assert posed("BOOK", Marker("question", 0, 0))[-1, FACE] == pytest.approx(REST[FACE], abs=1e-5)


def test_the_head_shakes_through_a_negation_even_where_it_is_written():
    timeline = plan([sentence("我 絕不會", [Marker("negation", 1, 1)])], built_in("zh"))
    sideways = CM * pose_all(timeline.shots)[:, FACE_POINTS["mouth"], 0].mean(axis=1)
    start = round(timeline.signs[1].start * FPS)
    assert np.ptp(sideways[:start]) < 0.01
    assert sideways[start:].min() < -1 < 1 < sideways[start:].max()


def test_over_video_each_marker_has_a_symbol_of_its_own(lexicon):
    def corner(*markers):
        pictures = Screen().draw(plan([sentence("hello", markers)], lexicon).shots)
        return list(pictures)[10][:90, 540:].tobytes()

    markers = [Marker(kind, 0, 0) for kind in ("question", "negation", "topic", "condition")]
    markers.append(Marker("question", 0, 0, wh=True))
    assert len({corner(), *map(corner, markers)}) == 6


def test_only_a_synthesised_sign_carries_the_notice(posed_pack):

    layered = Lexicon([open_pack(posed_pack)], None, built_in().synthesiser)
    timeline = plan([sentence("hello BOOK Anna wave")], layered)
    pictures = list(Screen().draw(timeline.shots))
    corners = [pictures[round(sign.end * FPS) - 2][450:475, :120] for sign in timeline.signs]
    assert [bool(corner.std() > 20) for corner in corners] == [False, True, True, False]


def test_a_verb_moves_between_the_persons():
    def ends(persons):
        (recording,) = built_in().offered(Sign("GIVE", persons=persons))
        phases, hand = recording.take.phases, -CM * recording.landmarks()[:, HANDS[0]].mean(axis=1)
        return hand[[phases.stroke_first, phases.stroke_last]][:, ::2]  # to the right, and out

    (me, you), (_, third) = ends(None), ends((1, 3))
    assert you[1] > me[1] + 8
    assert third[0] > you[0] + 8
    assert ends((2, 1)) == pytest.approx(np.array([you, me]), abs=7)
    assert ends((3, 1))[0] == pytest.approx(third, abs=2)
    start, end = ends((3, 2))
    assert start[0] > end[0] + 8
    assert np.array_equal(ends((1, 2)), ends(None))


def test_a_left_handed_signer_mirrors_the_sign():
    left = posed("BOOK Anna", lexicon=built_in("en", Preferences(hand=Hand.LEFT)))
    assert mirrored(left) == pytest.approx(posed("BOOK Anna"), abs=0.02)


def test_the_viewers_region_chooses_the_variant(read):
    hand = "right: 1, palm out, fingers up, at front right 15"
    vocabulary = read(f"紅 | 紅色\n{hand}\n紅_S\n{hand}")
    for region, name in (("north", "紅"), ("南部", "紅_S")):
        synthesiser = Synthesiser(vocabulary, "zh", Preferences(region=region))
        assert synthesiser.entries_of(synthesiser.find("红色"))[0].names[0] == name


def test_a_recording_of_the_word_that_was_said_comes_before_a_notated_synonym(lexicon):
    translator = load_translator("en", BUILT_IN)
    for packs, expected in (([], "notation"), ([renamed(lexicon, "bathroom")], "video")):
        layered = Lexicon(packs, None, built_in().synthesiser)
        signs = plan(translator.translate("Where is the bathroom?", layered), layered).signs
        assert [sign.source for sign in signs] == [expected, "notation"]


def test_a_recorded_number_is_found_by_its_figures(lexicon):
    layered = Lexicon([renamed(lexicon, "three")], None, built_in().synthesiser)
    assert sources("3 4", layered) == ["video", "notation"]


def test_a_users_sign_is_used_by_whichever_name_it_has(tmp_path):
    hand = "right: 1, palm out, fingers up, at front right 15"
    names = "SEVEN", "TEACHER", "CHICKEN", "5_S"
    (tmp_path / "mine.signs").write_text("".join(f"{name}\n{hand}\n" for name in names))
    vocabulary = Vocabulary(built_in_files("en"), [tmp_path / "mine.signs"])
    synthesiser = Synthesiser(vocabulary, "en", Preferences(region="south"))

    def own(gloss):
        (take,) = Lexicon((), None, synthesiser).takes(gloss, label(gloss))
        return [entry in vocabulary.own for entry in synthesiser.entries_of(~take)]

    assert own("7") == own("TEACH+AGENT") == own("CHICKEN") == [True]
    assert own("107") == own("105") == [False, True]
    assert own("BIRD") == [False]


def test_a_verb_with_no_form_towards_the_signer_is_not_made_the_wrong_way(read):
    vocabulary = read("X\nright: 1, palm out, fingers up, at front\nmove: out 15\nagrees: object")
    lexicon = Lexicon((), None, Synthesiser(vocabulary, "de"))
    assert lexicon.offered(Sign("X", persons=(1, 3)))
    assert not lexicon.offered(Sign("X", persons=(3, 1)))


def test_a_direction_is_never_mirrored(read):
    hand = "right: 1, palm down, fingers left, at front right 15"
    vocabulary = read(f"LINKS\n{hand}\nmirror: never\nDORT\n{hand}")
    synthesiser = Synthesiser(vocabulary, "de", Preferences(hand=Hand.LEFT))
    assert [synthesiser.sign(number).is_mirrored for number in range(2)] == [False, True]


def test_a_quick_tempo_does_not_hurry_spelling():
    quick = built_in("en", Preferences(tempo=2))
    assert len(posed("Abraham", lexicon=quick)) == len(posed("Abraham"))
