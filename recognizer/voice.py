"""A voice: recorded words and phrases with their texts, and the file that stores them.

The file keeps sound and not features, so that any later ear can listen to it.
"""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass
from hashlib import blake2b
from itertools import chain, starmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from recognizer import features
from recognizer.audio import Audio, Resampler
from recognizer.endpointing import longest_pause, loud_frames
from recognizer.errors import RecognizerError
from recognizer.layout import MAX_TEMPLATE_FRAMES
from recognizer.spelling import spelling

FORMAT_VERSION = 1
RATE = 16_000
MAX_RECORDING_SECONDS = 60
MAX_TAKE_SECONDS = MAX_TEMPLATE_FRAMES // features.FRAMES_PER_SECOND
MAX_PAUSE_FRAMES = 130
MAX_VOICE_SECONDS = 1_800
_SHORTEST_TAKE = RATE // 25  # samples; half of the least that is enrolled
_MARGIN_SECONDS = 0.25  # of sound kept on each side of the speech


@dataclass(frozen=True, slots=True)
class Take:
    text: str
    speaker: str
    pcm: NDArray[np.int16]  # at RATE
    start: int  # the samples that are speech
    stop: int

    @classmethod
    def record(cls, text: str, speaker: str, sound: Iterable[Audio]) -> "Take":
        """Find the one word or phrase in a recording."""
        if not spelling(text):
            raise RecognizerError(f"the text {text!r} has no words")
        resampler, pieces, seconds = Resampler(RATE), [], 0.0
        for audio in sound:
            seconds += audio.seconds
            if seconds > MAX_RECORDING_SECONDS:
                raise RecognizerError(f"longer than the limit of {MAX_RECORDING_SECONDS} s a file")
            pieces.append(resampler.feed(audio))
        samples = np.concatenate([*pieces, resampler.flush()])
        heard = features.whole_features(Audio(samples, RATE).at(features.RATE))
        loud = loud_frames(features.levels(heard))
        if not len(loud):
            raise RecognizerError("there is no speech in the recording")
        if loud[-1] - loud[0] >= MAX_TEMPLATE_FRAMES:
            raise RecognizerError(f"more speech than the limit of {MAX_TAKE_SECONDS} s a take")
        if longest_pause(loud) > MAX_PAUSE_FRAMES:
            limit = MAX_PAUSE_FRAMES / features.FRAMES_PER_SECOND
            raise RecognizerError(f"a pause of over {limit} s; record one word or phrase a file")

        hop, margin = RATE // features.FRAMES_PER_SECOND, int(_MARGIN_SECONDS * RATE)
        start, stop = int(loud[0]) * hop, int(loud[-1] + 1) * hop
        cut = max(0, start - margin)
        kept = samples[cut : stop + margin]
        # At full scale, a quiet recording loses nothing to rounding.
        pcm = np.round(kept * (32_767 / np.abs(kept).max())).astype(np.int16)
        return cls(" ".join(text.split()), speaker, pcm, start - cut, stop - cut)

    def speech_features(self) -> features.Frames:
        audio = Audio(np.divide(self.pcm, 32_768, dtype=np.float32), RATE)
        hop = RATE // features.FRAMES_PER_SECOND
        return features.whole_features(audio.at(features.RATE))[
            self.start // hop : self.stop // hop
        ]


@dataclass(frozen=True, slots=True)
class Voice:
    takes: tuple[Take, ...]

    @classmethod
    def of(cls, *sources: Iterable[Take]) -> "Voice":
        """A sound that comes again replaces its earlier take, which is how a text is corrected."""
        takes: dict[bytes, Take] = {}
        samples = 0
        for take in chain(*sources):
            sound = blake2b(take.pcm.tobytes()).digest()
            samples += 0 if sound in takes else take.stop - take.start
            takes[sound] = take
            if samples > MAX_VOICE_SECONDS * RATE:
                minutes = MAX_VOICE_SECONDS // 60
                raise RecognizerError(f"more speech than the limit of {minutes} minutes a voice")
        return cls(tuple(takes.values()))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez(
                file,
                handcast_voice=FORMAT_VERSION,
                texts=[take.text for take in self.takes],
                speakers=[take.speaker for take in self.takes],
                spans=[(len(take.pcm), take.start, take.stop) for take in self.takes],
                pcm=np.concatenate([take.pcm for take in self.takes]),
            )

    @classmethod
    def load(cls, path: Path) -> "Voice":
        if path.exists() and not path.is_file():  # zipfile would read a device for ever
            raise RecognizerError(f"{path}: not a Handcast voice, but a folder or a device")
        with path.open("rb") as file:
            try:
                return cls._unpack(np.lib.npyio.NpzFile(file), path)
            except RecognizerError:
                raise
            except Exception as error:  # zipfile and NumPy raise a dozen kinds for damaged data
                raise RecognizerError(f"{path}: not a Handcast voice, or a damaged one") from error

    @classmethod
    def _unpack(cls, stored: np.lib.npyio.NpzFile, path: Path) -> "Voice":
        if stored.zip is None or stored.zip.testzip():
            raise zipfile.BadZipFile
        if (version := int(stored["handcast_voice"])) > FORMAT_VERSION:
            raise RecognizerError(f"{path}: a voice of format {version} needs a newer Handcast")
        spans, sound = stored["spans"], stored["pcm"]
        lengths, starts, stops = spans.T
        is_pcm = sound.dtype == np.int16 and sound.shape == (lengths.sum(),)
        has_speech = (starts >= 0) & (np.minimum(stops, lengths) - starts >= _SHORTEST_TAKE)
        if not (is_pcm and spans.dtype.kind == "i" and has_speech.all()):
            raise ValueError("the takes do not fit the sound")
        texts, speakers = (_texts(stored[name]) for name in ("texts", "speakers"))
        sounds = np.split(sound, np.cumsum(lengths[:-1]))
        rows = zip(texts, speakers, sounds, starts.tolist(), stops.tolist(), strict=True)
        return cls(tuple(starmap(Take, rows)))


def _texts(stored: NDArray[np.str_]) -> list[str]:
    """NumPy would hand over code points that are no characters."""
    rows = stored.astype(stored.dtype.newbyteorder("<")).view(f"V{stored.itemsize}")
    return [bytes(row).decode("utf-32-le").rstrip("\0") for row in rows]
