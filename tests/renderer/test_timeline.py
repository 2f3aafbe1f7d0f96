import pytest

from renderer.joins import Join
from renderer.timeline import plan
from tests.renderer.filming import sentence
from translator.utterance import Marker, Sign, Utterance


def clips_of(timeline):
    return [shot for shot in timeline.shots if shot.recording and not shot.page]


def test_every_gloss_is_shown_under_the_name_that_was_asked_for(lexicon):
    signs = plan(sentence("HELLO Maria THANK-YOU"), lexicon).signs
    assert [(sign.gloss, sign.source) for sign in signs] == [
        ("HELLO", "video"),
        ("Maria", "written"),
        ("THANK-YOU", "video"),
    ]
    assert [sign.start for sign in signs] == [0, signs[0].end, signs[1].end]


@pytest.mark.parametrize("join", Join)
def test_a_sentence_runs_from_rest_to_rest_with_every_stroke_whole(lexicon, join):
    shots = clips_of(plan(sentence("hello thank_you go"), lexicon, join))
    phases = [shot.recording.take.phases for shot in shots]
    assert (shots[0].frames[0], shots[-1].frames[-1]) == (phases[0].rise, phases[-1].rest)
    for shot, phase in zip(shots, phases, strict=True):
        assert phase.stroke_first in shot.frames
        assert phase.stroke_last in shot.frames


def test_a_clause_ends_at_rest_with_a_pause(lexicon):
    timeline = plan(sentence("hello, go"), lexicon)
    first = clips_of(timeline)[0]
    assert first.frames[-1] == first.recording.take.phases.rest
    assert timeline.signs[1].start - timeline.signs[0].end == pytest.approx(0.5)


@pytest.mark.parametrize("gloss", ["hello", "Anna"])
def test_a_repeated_sign_is_parted_from_itself_by_a_rest(lexicon, gloss):
    first, between, second = plan(sentence(f"{gloss} {gloss}"), lexicon).shots[:3]
    assert (between.recording, between.page) == (None, None)
    assert first.frames == second.frames


def test_a_marker_lasts_through_a_pause_within_its_span(lexicon):
    shots = plan(sentence("A A B", [Marker("question", 0, 1)]), lexicon).shots
    assert [bool(shot.markers) for shot in shots] == [True, True, True, False, False]


def test_an_untracked_clip_is_played_whole(lexicon):
    assert clips_of(plan(sentence("hello nobody go"), lexicon))[1].frames == range(9)


def test_the_translator_s_take_is_kept_and_otherwise_the_smoothest_is_chosen(lexicon):
    def shown(take):
        timeline = plan(Utterance("", (Sign("hello"), Sign("go", take))), lexicon)
        return clips_of(timeline)[1].recording

    (hello,) = lexicon.takes("hello")
    smooth, rough = sorted(lexicon.takes("go"), key=lambda go: lexicon.join_distance(hello, go))
    assert shown(None) is lexicon.recordings[smooth]
    assert shown(rough) is lexicon.recordings[rough]
    assert shown(hello) is lexicon.recordings[smooth]
