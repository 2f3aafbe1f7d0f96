import platform
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer import spotting
from recognizer.features import whole_features
from recognizer.lanes import LANES
from recognizer.layout import lay_out
from recognizer.mfcc_ear import MAX_DISTANCE, MfccEar
from recognizer.realignment import UNREACHED, Realigner
from recognizer.spotting import NO_PATH, START_BITS, START_MASK, Spotter
from tests.recognizer import references, tunes

FRAMES = 32
lengths = st.lists(st.integers(2, 9), min_size=1, max_size=20)


def random_ring(lengths, seed):
    layout, _ = lay_out(lengths, range(len(lengths)))
    return layout, np.random.default_rng(seed).integers(0, 256, (FRAMES, layout.cells), np.uint8)


@pytest.mark.parametrize("k", [1, 2, 3])
@given(lengths, st.integers(0, 99), st.integers(1, 16))
def test_spotting_keeps_the_k_best_distinct_starts(k, lengths, seed, step):
    layout, ring = random_ring(lengths, seed)
    spotter = Spotter(layout, k, step)
    steps = range(0, FRAMES, step)
    paths = np.concatenate([spotter.advance(ring, n, min(n + step, FRAMES)).copy() for n in steps])
    for template in {0, seed % len(lengths), len(lengths) - 1}:
        table = references.spotted_costs(ring[:, layout.cells_of(template)].astype(float))
        for end in range(FRAMES):
            expected = sorted((cost, n) for n, cost in enumerate(table[:, end]) if cost < np.inf)
            found = paths[end, :, template]
            assert [(p >> START_BITS, p & START_MASK) for p in found if p < NO_PATH] == expected[:k]


@given(lengths, st.integers(0, 99), st.integers(0, 15), st.integers(16, 31))
def test_realigning_gives_the_exact_cost_of_each_start_and_end(lengths, seed, begin, first):
    layout, ring = random_ring(lengths, seed)
    template = seed % len(lengths)
    proposals = np.array([[0, 3, 0], [template, begin, 0]], np.int32)
    costs = Realigner(layout, 2, 16).realign(ring, proposals, first, FRAMES)[1, : FRAMES - first]
    table = references.exact_costs(ring[:, layout.cells_of(template)].astype(float))
    found = np.where(costs < UNREACHED, costs, np.inf)
    assert np.array_equal(found, table[begin : begin + LANES, first:].T)


def test_the_longest_template_at_the_greatest_distance_does_not_overflow():
    layout, _ = lay_out([1_000], [0])
    ring = np.full((16, layout.cells), 255, np.uint8)
    spotter = Spotter(layout, 2, 1)
    ends = [spotter.advance(ring, n, n + 1)[0, 0, 0] for n in range(3_000)]
    assert min(ends[:499]) >= NO_PATH
    assert {path >> START_BITS for path in ends[499:]} == {255_000}


def test_distances_are_cosines_between_the_frames():
    features = whole_features(tunes.say("rise", "open").at(8_000))[40:136]
    ear = MfccEar([features[:6]], [0])  # six frames are too few to shorten
    ring = np.empty((128, ear.layout.cells), np.uint8)
    vectors = ear.encode(features)
    ear.measure(vectors, 0, len(features), ring)
    unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    expected = np.minimum(256 * (1 - unit @ unit[:6].T), MAX_DISTANCE)
    assert np.ptp(expected) > 100
    np.testing.assert_allclose(ring[: len(features), ear.layout.cells_of(0)], expected, atol=3)


@pytest.mark.skipif(platform.machine() not in {"x86_64", "AMD64"}, reason="reads x86 assembly")
def test_spotting_is_vectorised_and_releases_the_gil():
    layout, ring = random_ring([5], 0)
    Spotter(layout, 2, 16).advance(ring, 0, 16)
    options = spotting._spot.targetoptions
    # Cached code cannot be inspected, so the same source is compiled again.
    fresh = numba.jit(**options)(spotting._spot.py_func)
    fresh.compile(signature := spotting._spot.signatures[0])
    assert "pminsd" in fresh.inspect_asm(signature)
    assert "PyEval_SaveThread" in fresh.inspect_llvm(signature)


def test_the_first_words_wait_for_no_kernel():
    # In a process of its own, since this one has loaded every kernel already.
    script = """
from numba.core.event import install_recorder
from recognizer.stream import Recognizer
from tests.recognizer import recordings, tunes

recognizer = Recognizer(tunes.voice())
with install_recorder("numba:compiler_lock") as loads:
    events = recordings.play(recognizer, tunes.say("rise", "fall", "open"))
print(*recordings.words_in(events), len(loads.buffer))
"""
    root = Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=root, text=True)
    assert printed.split() == ["rise", "fall", "open", "0"]
