import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from renderer import timeline
from renderer.lexicon import Lexicon
from renderer.packs.pack import Pack, open_pack
from renderer.plot import trace
from renderer.poses.rest import REST
from renderer.poses.skeleton import WRISTS
from renderer.posing import pose_all
from renderer.preferences import Join, Preferences
from tests.renderer.filming import sentence
from translator.utterance import Marker, Sign, Utterance


def plan(utterance, lexicon, **preferences):
    return timeline.plan([utterance], Lexicon(lexicon.packs, Preferences(**preferences)))


def changed(lexicon, gloss, take, **fields):
    """The lexicon, with other fields for a take of `gloss`."""
    (pack,), takes = lexicon.packs, list(lexicon.packs[0].manifest.takes)
    number = lexicon.takes(gloss)[take]
    takes[number] = takes[number].model_copy(update=fields)
    manifest = pack.manifest.model_copy(update={"takes": takes})
    return Lexicon([Pack(pack.folder, manifest, pack.tracks)])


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
    shots = clips_of(plan(sentence("hello thank_you go"), lexicon, join=join))
    phases = [shot.recording.take.phases for shot in shots]
    assert (shots[0].frames[0], shots[-1].frames[-1]) == (phases[0].rise, phases[-1].rest)
    for shot, phase in zip(shots, phases, strict=True):
        assert shot.frames[0] <= phase.stroke_first < phase.stroke_last <= shot.frames[-1]


def test_a_clause_ends_at_rest_with_a_pause(lexicon):
    timeline = plan(sentence("hello, go"), lexicon)
    first = clips_of(timeline)[0]
    assert first.frames[-1] == first.recording.take.phases.rest
    assert timeline.signs[1].start - timeline.signs[0].end == pytest.approx(0.5)


@pytest.mark.parametrize("gloss", ["hello", "Anna"])
def test_a_repeated_sign_is_parted_from_itself_by_a_rest(lexicon, gloss):
    first, between, second = plan(sentence(f"{gloss} {gloss}"), lexicon).shots[:3]
    assert (between.recording, between.page) == (None, None)
    assert list(first.frames) == list(second.frames)


def test_a_marker_lasts_through_a_pause_within_its_span(lexicon):
    shots = plan(sentence("A A B", [Marker("question", 0, 1)]), lexicon).shots
    assert [bool(shot.markers) for shot in shots] == [True, True, True, False, False]


def test_an_untracked_clip_is_played_whole(lexicon):
    assert clips_of(plan(sentence("hello nobody go"), lexicon))[1].frames.tolist() == [*range(9)]


def test_the_translator_s_take_is_kept_and_otherwise_the_smoothest_is_chosen(lexicon):
    def shown(take):
        timeline = plan(Utterance("", (Sign("hello"), Sign("go", take))), lexicon)
        return clips_of(timeline)[1].recording.take

    (hello,) = lexicon.takes("hello")
    smooth, rough = sorted(lexicon.takes("go"), key=lambda go: lexicon.join_distance(hello, go))
    assert shown(None) is lexicon.recordings[smooth].take
    assert shown(rough) is lexicon.recordings[rough].take
    assert shown(hello) is lexicon.recordings[smooth].take


def test_a_take_of_the_same_set_up_is_preferred_and_another_gets_a_longer_bridge(lexicon):
    def second(lexicon, take=None):
        return clips_of(plan(Utterance("", (Sign("hello"), Sign("go", take))), lexicon))[1]

    usual = second(lexicon)
    place = [lexicon.recordings[n].take for n in lexicon.takes("go")].index(usual.recording.take)
    relit = changed(lexicon, "go", place, look=tuple(np.add(usual.recording.take.look, 20)))
    assert second(relit).recording.take.clip != usual.recording.take.clip
    assert second(relit, relit.takes("go")[place]).bridge > 2 * usual.bridge


def test_the_bridge_is_longer_for_a_hand_that_has_farther_to_go(lexicon):
    far, near = (
        clips_of(plan(Utterance("", (Sign("hello"), Sign("go", take))), lexicon))[1]
        for take in lexicon.takes("go")
    )
    assert far.glides
    assert far.bridge > near.bridge


@given(st.lists(st.sampled_from(["hello", "go", "go,", "thank_you", "nobody", "Ann"]), min_size=3))
def test_later_signs_change_nothing_before_the_next(lexicon, glosses):
    def begun(count):
        steps = timeline.Planner(lexicon).sentence(sentence(" ".join(glosses[:count])))
        return [
            (sign, [(s.recording, list(s.frames), s.bridge, s.length) for s in shots])
            for sign, shots in steps
        ]

    assert begun(len(glosses) - 1)[:-1] == begun(len(glosses))[:-2]


@pytest.mark.parametrize("glosses", ["hello", "Ann hello", "go Ann hello"])
def test_a_take_with_a_hand_up_at_each_end_borrows_a_rest(lexicon, glosses):
    (take,) = lexicon.takes("hello")
    phases = lexicon.recordings[take].take.phases
    ends = {"rise": phases.stroke_first, "rest": phases.stroke_last}
    trimmed = changed(lexicon, "hello", 0, phases=phases.model_copy(update=ends))
    wrists = trace(plan(sentence(glosses), trimmed)).wrists[:, 0]
    assert wrists[[3, -1], 1].min() > 1.1
    assert np.nanmax(np.abs(np.diff(wrists, axis=0))) < 0.35


@pytest.mark.parametrize("tempo", [0.5, 1, 2])
def test_poses_run_from_rest_to_rest_without_a_jump(posed_pack, tempo):
    lexicon = Lexicon([open_pack(posed_pack)])
    planned = plan(sentence("hello wave, lefty lefty wave"), lexicon, tempo=tempo)
    landmarks = pose_all(planned.shots)
    assert len(landmarks) == planned.frames
    assert landmarks[[0, -1]] == pytest.approx(np.array([REST, REST]), abs=0.01)
    assert np.abs(np.diff(landmarks[:, WRISTS[0], :2], axis=0)).max() < 0.25 * max(tempo, 1)
