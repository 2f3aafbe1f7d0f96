"""Whether a voice is sounding, by Silero's detector."""

from collections import deque

import numpy as np

from recognizer.audio import Samples
from recognizer.models.silero import CHUNK, Silero
from recognizer.models.spectrogram import RATE

CHUNK_SECONDS = CHUNK / RATE
# It misses faint speech, so its input is raised to a level that follows the loudest sound.
_LEVEL, _MAX_GAIN, _PEAK_DECAY = 0.1, 30.0, 0.995
# After a long quiet it misses one short word in five, so a sudden sound starts it afresh.
_SUDDEN_DB, _RUN_UP_CHUNKS = 10.0, 6


class Voicing:
    def __init__(self) -> None:
        self._detector = Silero()
        self._run_up: deque[tuple[float, Samples]] = deque(maxlen=_RUN_UP_CHUNKS)
        self._peak = 0.0
        self._since_fresh = 0

    def measure(self, chunk: Samples, idle: bool) -> float:
        """The probability of a voice in at most CHUNK samples. `idle` is between utterances."""
        swing = np.zeros(CHUNK, np.float32)
        swing[: len(chunk)] = chunk - chunk.mean()
        level = 10 * float(np.log10(np.square(swing).mean() + 1e-14))
        self._peak = max(float(np.abs(swing).max()), self._peak * _PEAK_DECAY)
        raised = swing * max(1.0, _LEVEL / max(self._peak, _LEVEL / _MAX_GAIN))
        self._since_fresh += 1
        if idle and self._since_fresh > _RUN_UP_CHUNKS:
            before = [earlier for earlier, _ in self._run_up]
            if level > max(*before, min(before) + _SUDDEN_DB):
                self._detector.reset()
                self._since_fresh = 0
                for _, samples in self._run_up:
                    self._detector.measure(samples)
        self._run_up.append((level, raised))
        return self._detector.measure(raised)
