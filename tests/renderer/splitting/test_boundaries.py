import numpy as np
import pytest

from renderer.errors import RendererError
from renderer.splitting.boundaries import MIN_SPAN_SECONDS, equal_strokes, find_strokes
from tests.benchmarks import splitting as benchmark
from tests.renderer.splitting.acting import PUSH, SWEEP, WAVE, act
from tests.shared_data import shared

SIGNS, GLOSSES = [PUSH, WAVE, SWEEP], ["PUSH", "WAVE", "SWEEP"]
WAYS_OF_SIGNING = {
    "plainly": {},
    "slowly": {"slowness": 1.5},
    "quickly": {"slowness": 0.6},
    "filmed at 25 fps": {"rate": 25},
    "filmed at 60 fps": {"rate": 60},
    "after a long wait": {"before": 6},
    "before a long wait": {"after": 6},
    "with a rest after each sign": {"pause": 1},
    "from hands on the desk": {"rest": (-0.3, 0.8), "before": 3, "after": 2},
    "before a reach to the keyboard": {"reach": (-0.2, 0.7)},
}


@pytest.mark.parametrize("way", WAYS_OF_SIGNING.values(), ids=WAYS_OF_SIGNING)
def test_strokes_are_found(way):
    arms, strokes = act(SIGNS, **way)
    found = find_strokes(arms, way.get("rate", 30), GLOSSES)
    assert np.array(found) == pytest.approx(strokes, abs=0.25)


def test_a_left_handed_signer_is_split_alike():
    arms, _ = act(SIGNS)
    assert find_strokes(arms[:, ::-1] * [-1, 1], 30, GLOSSES) == find_strokes(arms, 30, GLOSSES)


def test_a_last_sign_that_is_held_until_the_film_stops_is_no_reach():
    arms, strokes = act([PUSH, WAVE], pause=0.6)
    start, end = find_strokes(arms[: round(strokes[1, 1] * 30)], 30, ["PUSH", "WAVE"])[1]
    assert (start, end) == pytest.approx(strokes[1], abs=0.25)


@pytest.mark.parametrize("pointing", ["IX-1p", "me", "我", "$INDEX1*"])
def test_a_pointing_sign_is_expected_to_be_short(pointing):
    arms, _ = act([(2, WAVE[1] * 3)])
    own, other = np.diff(find_strokes(arms, 30, [pointing, "MEAT"])).ravel()
    assert own < 0.7 * other


@pytest.mark.parametrize("seed", range(20))
def test_any_track_gives_spans_in_order_and_long_enough(seed):
    chance = np.random.default_rng(seed)
    signs = int(chance.integers(1, 12))
    frames = 6 * signs + int(chance.choice([0, 1, 7, 90]))
    arms = chance.normal(chance.choice([0, 1.4]), chance.choice([0, 0.1, 2]), (frames, 2, 3, 2))
    for spans in (find_strokes(arms, 30, ["A"] * signs), equal_strokes(frames, signs)):
        assert len(spans) == signs
        assert (np.diff([0, *np.ravel(spans), frames / 30]) >= 0).all()
        assert np.diff(spans).min() > MIN_SPAN_SECONDS - 1e-9


def test_a_sentence_needs_a_gloss():
    with pytest.raises(RendererError, match="at least one gloss"):
        find_strokes(act(SIGNS)[0], 30, [])


def test_real_signing_is_split_better_than_by_equal_division():
    shared("signs/dgs-continuous")
    chance = np.random.default_rng(0)
    sentences = [benchmark.as_if_tracked(s, chance) for s in benchmark.dgs_sentences(True)]
    ours, fair, equal = (
        benchmark.measure(method, sentences)[0]
        for method in (find_strokes, benchmark.equally_with_gaps, benchmark.equally)
    )
    assert ours < 280 < fair < equal
