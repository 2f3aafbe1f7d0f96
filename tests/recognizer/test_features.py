import numpy as np
import python_speech_features as reference
from hypothesis import given
from hypothesis import strategies as st

from recognizer.features import DeltaStream, MfccStream, whole_features
from tests.recognizer.tunes import say

SIGNAL = say("rise", "fall").at(8_000)


def pieces(cuts):
    return np.split(SIGNAL, sorted(cuts))


cuts = st.lists(st.integers(0, len(SIGNAL)), max_size=30)


@given(cuts)
def test_streamed_mfcc_equals_the_librarys_batch_result(cuts):
    stream = MfccStream(plain=True)
    streamed = np.concatenate([stream.feed(piece) for piece in pieces(cuts)])
    batch = reference.mfcc(
        SIGNAL.astype(float),
        8_000,
        nfilt=24,
        nfft=256,
        lowfreq=100,
        highfreq=3_700,
        winfunc=np.hamming,
    )
    # The library pads a last, incomplete window with zeros; a stream waits for the samples.
    assert len(batch) - len(streamed) in {0, 1}
    np.testing.assert_allclose(streamed[:, :13], batch[: len(streamed)], atol=1e-3)


@given(cuts)
def test_streamed_features_are_the_whole_signals_to_the_bit(cuts):
    mfcc, deltas = MfccStream(), DeltaStream()
    streamed = [deltas.feed(mfcc.feed(piece)) for piece in pieces(cuts)]
    assert np.array_equal(np.concatenate([*streamed, deltas.flush()]), whole_features(SIGNAL))


def test_slopes_are_the_librarys():
    features = whole_features(SIGNAL)
    np.testing.assert_allclose(features[:, 13:26], reference.delta(features[:, :13], 2), atol=1e-4)
