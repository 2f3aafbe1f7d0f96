import random
from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

from renderer.canvas import FPS, HEIGHT, WIDTH
from renderer.durations import planned
from renderer.encoding import FragmentEncoder
from renderer.haste import Haste, shortened
from renderer.imaging import from_image
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.notation.vocabulary import Vocabulary, built_in_files
from renderer.poses.rest import REST
from renderer.poses.skeleton import HANDS
from renderer.posing import pose_all
from renderer.preferences import Preferences
from renderer.shots import Timeline
from renderer.synthesis import Synthesiser
from renderer.timeline import Planner
from tests.benchmarks.keeping_up import peak_kilobits
from tests.renderer.filming import decode, sentence
from tests.renderer.notation.anatomy import faults
from translator.utterance import Marker, Sign, Utterance

MIXED = sentence("TEACHER GO 王小明 NOT Alexandra 李四 Bo, 2 SCHOOL")


@cache
def built_in(tempo=1.0):
    preferences = Preferences(tempo=tempo)
    return Lexicon(
        (), preferences, Synthesiser(Vocabulary(built_in_files("en")), "en", preferences)
    )


def hurried(haste, *utterances, lexicon=None):
    planner = Planner(lexicon or built_in())
    steps = [
        step
        for n, each in enumerate(utterances)
        for step in planner.sentence(each, n > 0, lambda: haste)
    ]
    shots = tuple(shot for _, own in steps for shot in own)
    return Timeline(shots, (tuple(sign for sign, _ in steps if sign),))


def test_each_step_saves_time_and_planning_knows_how_much():
    polite = Utterance("", (Sign("PLEASE", optional=True), *MIXED.signs))
    durations = planned(polite, built_in())
    assert all(slower.end > faster.end for slower, faster in pairwise(durations.values()))
    for haste, duration in durations.items():
        timeline = hurried(haste, shortened(polite, haste)[0])
        assert duration.end == pytest.approx(timeline.frames / FPS, abs=0.6)


@pytest.mark.parametrize("haste", list(Haste)[1:])
@pytest.mark.parametrize("tempo", [1, 2])
def test_never_past_twice_the_speed_two_signs_or_six_letters_a_second(haste, tempo):
    timeline = hurried(haste, MIXED, lexicon=built_in(tempo))
    for sign in timeline.signs:
        least = len(sign.label) / 6 if sign.source == "spelled" else 0.5
        assert sign.end - sign.start >= max(least, 0.5) - 1e-6
    for shot in timeline.shots:
        if len(shot.frames) > 1:
            assert np.ptp(shot.frames) <= 2 * len(shot.frames)


def test_a_slow_tempo_loses_only_its_pauses():
    calm, rushed = (
        hurried(h, sentence("GO, Alexandra, 王小明"), lexicon=built_in(0.5))
        for h in (Haste.NONE, Haste.WRITTEN)
    )
    assert rushed.frames < calm.frames
    for slow, fast in zip(calm.signs, rushed.signs, strict=True):
        assert (fast.source, fast.end - fast.start) == (
            slow.source,
            pytest.approx(slow.end - slow.start),
        )


def test_the_hands_rest_between_hurried_sentences():
    timeline = hurried(Haste.WRITTEN, sentence("GO"), sentence("NOT"))
    go, denial = timeline.signs
    between = pose_all(timeline.shots)[round(go.end * FPS) : round(denial.start * FPS) + 3]
    assert len(between) >= 0.3 * FPS
    assert np.abs(between[:, HANDS[0]] - REST[HANDS[0]]).max() < 0.1  # shoulder widths


def test_written_words_share_a_card_but_not_across_a_pause_or_a_negation():
    said = sentence("GO 甲 乙, 丙 丁 戊 GO Alexandra Bo", [Marker("negation", 4, 5)])
    shown = {}
    for shot in hurried(Haste.WRITTEN, said).shots:
        if shot.page:
            shown[shot.page.lines] = shown.get(shot.page.lines, 0) + shot.bridge + shot.length
    assert list(shown) == [("甲", "乙"), ("丙",), ("丁", "戊"), ("Alexandra",)]
    assert min(shown.values()) >= 0.8 * FPS


@pytest.mark.parametrize("haste", [Haste.BRISK, Haste.FASTEST])
def test_a_hurried_avatar_does_nothing_that_a_body_cannot(haste):
    said = sentence("COUNSELING CHEESE BASEMENT 鑫 NOT ESCAPE DISCUSS REALLY JPGQHZ")
    assert not faults(pose_all(hurried(haste, said).shots))


def test_clips_go_down_and_up_behind_a_card_with_every_stroke_in_view(lexicon):
    said = sentence("hello 王小明 go")
    shots = hurried(Haste.FASTEST, said, lexicon=lexicon).shots
    assert [bool(shot.page) for shot in shots if shot.recording] == [False, True, True, False]
    for shot in shots[0], shots[-1]:
        phases = shot.recording.take.phases
        assert shot.frames[0] <= phases.stroke_first < phases.stroke_last <= shot.frames[-1]
    video = LiveVideo(lexicon)
    data = b"".join(each.data for each in video.sign(said, haste=lambda: Haste.FASTEST))
    assert len(decode(video.init_segment + data)) == sum(s.bridge + s.length for s in shots)


def test_leaving_out_keeps_negations_clause_ends_and_what_each_marker_spans():
    chance, count = random.Random(0), 0
    for _ in range(300):
        signs = [Sign(str(n), None, chance.random() < 0.3, chance.random() < 0.5) for n in range(7)]
        markers = [
            Marker(kind, *sorted(chance.choices(range(7), k=2))) for kind in ("negation", "topic")
        ]
        whole = Utterance("", tuple(signs), tuple(markers))
        assert shortened(whole, Haste.FASTEST) == (whole, [])
        short, left_out = shortened(whole, Haste.SHORTENED)
        kept, count = list(map(int, short.glosses)), count + len(left_out)
        assert all(sign.optional for sign in left_out)
        assert sorted(kept + [int(sign.gloss) for sign in left_out]) == [*range(7)]
        for before, after in zip(markers, short.markers, strict=True):
            spanned = range(before.first, before.last + 1)
            assert kept[after.first : after.last + 1] == [n for n in spanned if n in kept] != []
            assert before.kind != "negation" or set(spanned) <= set(kept)
        for sign, (at, following) in zip(short.signs, pairwise([*kept, 7]), strict=True):
            assert sign.ends_clause == any(each.ends_clause for each in signs[at:following])
    assert count > 100


def test_even_restless_pictures_leave_room_for_events_under_600_kilobits():
    blobs = np.random.default_rng(0).integers(0, 255, (12, 12, 16, 3), np.uint8)
    pictures = [from_image(Image.fromarray(each).resize((WIDTH, HEIGHT))) for each in blobs]
    encoder, sent = FragmentEncoder(), []
    for number in range(110):
        data = encoder.encode([pictures[number // 2 % 12]] * 3, key=number % 10 == 0)
        sent.append((max(number / 10 - 0.4, 0), len(data)))
    assert 400 < peak_kilobits(sent) < 560
