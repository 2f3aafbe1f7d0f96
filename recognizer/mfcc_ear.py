"""The enrolled-voice ear: local distances from MFCC frames to the frames of recorded words.

A distance is one minus the cosine, in 256ths. The constants were tuned on takes 0 to 6 of the
Free Spoken Digit Dataset: joined, in noise, and through another room and microphone.
"""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from recognizer.compiled import kernel
from recognizer.features import CEPSTRA, Frames
from recognizer.lanes import LANES, aligned, greatest, least, pair_products, spread, store
from recognizer.layout import Distances, lay_out

DIMENSIONS = 24
MAX_DISTANCE = 205  # so that a click costs no more than a wrong sound

# For columns 1 to 23 of the features: the cepstra, then the slopes of the energy and of ten
# cepstra. The energy itself is left out, so that volume does not matter.
_WEIGHTS = np.array([1 / 8.6] * 12 + [3.0] + [1.5 / 8.6] * 10, np.float32)
# The last dimension is a constant: without it, frames near the mean would point anywhere.
_ANCHOR = 2.0
_MEAN_REMOVED = 0.7
# Words are shorter in a sentence than on their own.
_TEMPO = 0.85
_MIN_FRAMES = 6

_TEMPLATE_SCALE = 127
_SHIFT = 12
_FRAME_SCALE = (256 << _SHIFT) / _TEMPLATE_SCALE


class MfccEar:
    dimensions = DIMENSIONS

    def __init__(self, takes: Sequence[Frames], units: Sequence[int]) -> None:
        """`takes` are the features of trimmed recordings, and `units` what each one says."""
        self._centre = np.zeros(DIMENSIONS - 1, np.float32)
        self._centre[: CEPSTRA - 1] = _MEAN_REMOVED * np.concatenate(takes)[:, 1:CEPSTRA].mean(0)
        templates = [_shorten(take) for take in takes]
        self.layout, order = lay_out([len(template) for template in templates], units)
        cells = np.zeros((self.layout.cells, DIMENSIONS), np.int8)
        for number, given in enumerate(order):
            cells[self.layout.cells_of(number)] = self._vectors(templates[given], _TEMPLATE_SCALE)
        # Rows × pairs of dimensions × lanes × 2, the shape that `pair_products` reads.
        rows = cells.reshape(-1, LANES, DIMENSIONS // 2, 2).swapaxes(1, 2)
        self._rows = aligned(rows.shape, np.int8)
        self._rows[:] = rows

    def encode(self, features: Frames) -> NDArray[np.int16]:
        """Frames × DIMENSIONS, as `measure` takes them."""
        return self._vectors(features, -_FRAME_SCALE)

    def measure(self, vectors: NDArray[np.int16], first: int, stop: int, ring: Distances) -> None:
        """Fill in frames `first` to `stop` of the ring, and up to seven more."""
        _measure(self._rows, vectors, first, stop, ring)

    def _vectors(self, features: Frames, length: float) -> NDArray[np.int16]:
        vectors = np.empty((len(features), DIMENSIONS), np.int16)
        _normalise(features, self._centre, float(length), vectors)
        return vectors


def _shorten(take: Frames) -> Frames:
    length = max(_MIN_FRAMES, round(len(take) * _TEMPO))
    return take.take(np.linspace(0.5, len(take) - 0.5, length).astype(int), axis=0)


@kernel
def _normalise(features: Frames, centre: Frames, length: float, vectors: NDArray[np.int16]) -> None:
    for frame in range(len(features)):
        square = _ANCHOR**2
        for n in range(DIMENSIONS - 1):
            square += ((features[frame, n + 1] - centre[n]) * _WEIGHTS[n]) ** 2
        scale = length / math.sqrt(square)
        for n in range(DIMENSIONS - 1):
            centred = features[frame, n + 1] - centre[n]
            vectors[frame, n] = round(centred * _WEIGHTS[n] * scale)
        vectors[frame, DIMENSIONS - 1] = round(_ANCHOR * scale)


@kernel
def _measure(
    rows: NDArray[np.int8], vectors: NDArray[np.int16], first: int, stop: int, ring: Distances
) -> None:
    frames, cells = ring.shape
    one = spread((256 << _SHIFT) + (1 << _SHIFT - 1))
    for cell in range(0, cells, LANES):
        # Eight sums in flight keep the multipliers busy.
        for frame in range(first, stop, 8):
            a = b = c = d = e = f = g = h = one
            for pair in range(0, DIMENSIONS, 2):
                template, at = cell * DIMENSIONS + pair * LANES, frame * DIMENSIONS + pair
                a = a + pair_products(rows, template, vectors, at)
                b = b + pair_products(rows, template, vectors, at + DIMENSIONS)
                c = c + pair_products(rows, template, vectors, at + 2 * DIMENSIONS)
                d = d + pair_products(rows, template, vectors, at + 3 * DIMENSIONS)
                e = e + pair_products(rows, template, vectors, at + 4 * DIMENSIONS)
                f = f + pair_products(rows, template, vectors, at + 5 * DIMENSIONS)
                g = g + pair_products(rows, template, vectors, at + 6 * DIMENSIONS)
                h = h + pair_products(rows, template, vectors, at + 7 * DIMENSIONS)
            for n, distance in enumerate((a, b, c, d, e, f, g, h)):
                clipped = least(greatest(distance >> _SHIFT, 0), MAX_DISTANCE)
                store(ring, ((frame + n) & (frames - 1)) * cells + cell, clipped)
