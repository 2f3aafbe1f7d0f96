"""Audio from files and from raw PCM, as mono samples at any wanted rate."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
import soxr
from numpy.typing import NDArray

from recognizer.conditioning import Centring, Mixer
from recognizer.errors import RecognizerError

Samples = NDArray[np.float32]

RATES = range(8_000, 384_001)
CHANNELS = range(1, 33)
MAX_HOURS = 24
_BLOCK_SECONDS = 4
_LOUDEST = 2.0**31  # of floats that were saved without scaling
_DITHER = 4 / 32768  # a track that never swings further holds no sound
_FILTER_REACH = 100  # samples of the lower rate, to either side
_CONTAINERS = {
    b"\x1a\x45\xdf\xa3": "WebM",
    b"OggS": "Ogg",
    b"RIFF": "WAV",
    b"fLaC": "FLAC",
    b"ID3\x03": "MP3",
    b"ID3\x04": "MP3",
    b"ftyp": "MP4",
}


@dataclass(frozen=True, slots=True)
class Audio:
    samples: Samples  # mono, -1 to 1
    rate: int  # Hz

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate

    def at(self, rate: int) -> Samples:
        if rate == self.rate:
            return self.samples
        return np.asarray(soxr.resample(self.samples, self.rate, rate))


class Resampler:
    """Brings a stream to one rate, whatever rates its pieces have.

    Each piece is resampled with the end of the one before. soxr's own stream gives the same
    samples, but works in blocks, and so holds up to 160 ms back.
    """

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._held = Audio(np.zeros(0, np.float32), rate)
        self._given = 0  # samples of its resampling

    def feed(self, audio: Audio) -> Samples:
        if audio.rate != self._held.rate:
            rest = self.flush()
            self._held = Audio(self._held.samples, audio.rate)
            return np.concatenate([rest, self.feed(audio)])
        if audio.rate == self._rate:
            return audio.samples
        held = np.concatenate([self._held.samples, audio.samples], dtype=np.float32)
        resampled, first = Audio(held, audio.rate).at(self._rate), self._given
        reach = math.ceil(_FILTER_REACH * max(1, self._rate / audio.rate))
        stop = max(first, len(resampled) - reach)
        # What is held must begin where samples of both rates fall together.
        ratio = Fraction(audio.rate, self._rate)
        periods = max(0, stop - reach) // ratio.denominator
        self._held = Audio(held[periods * ratio.numerator :], audio.rate)
        self._given = stop - periods * ratio.denominator
        return resampled[first:stop]

    def flush(self) -> Samples:
        """The samples that waited for what would follow them."""
        rest = self._held.at(self._rate)[self._given :]
        self._held, self._given = Audio(np.zeros(0, np.float32), self._held.rate), 0
        return rest


class PcmDecoder:
    """Decodes interleaved 16-bit little-endian PCM that arrives in pieces of any length."""

    def __init__(self, rate: int, channels: int) -> None:
        _check_format(rate, channels)
        self._rate, self._channels = rate, channels
        self._mixer = Mixer(channels)
        self._leftover = b""
        self._started = False

    def decode(self, data: bytes) -> Audio:
        if not self._started and (kind := _CONTAINERS.get(data[:4]) or _CONTAINERS.get(data[4:8])):
            raise RecognizerError(f"this is {kind} data; send raw 16-bit little-endian PCM")
        self._started = self._started or bool(data)
        data = self._leftover + data
        whole = len(data) - len(data) % (2 * self._channels)
        self._leftover = data[whole:]
        pcm = np.frombuffer(data, "<i2", whole // 2).reshape(-1, self._channels)
        return Audio(self._mixer.mix(pcm / np.float32(32768)), self._rate)


def read_blocks(path: Path) -> Iterator[Audio]:
    """The sound of any audio or video file, a few seconds at a time."""
    # An open file, unlike a name, cannot be taken by FFmpeg for a URL.
    with path.open("rb") as file:
        try:
            with _open(file) as container:
                tracks = _tracks(container)
                if len(tracks) == 1 or not file.seekable():
                    yield from _blocks(_decode(container, tracks[0]))
                    return
            # A screen recorder keeps the microphone apart from a computer that may be silent.
            sounding = (t for t in tracks if any(map(_has_sound, _read_again(file, t))))
            yield from _read_again(file, next(sounding, tracks[0]))
        except av.FFmpegError as error:
            raise RecognizerError(f"{path}: cannot be read as audio: {error.strerror}") from error
        except RecognizerError as error:
            raise RecognizerError(f"{path}: {error}") from error


def _open(file: BinaryIO) -> av.container.InputContainer:
    return av.open(file, "r", metadata_errors="ignore")


def _tracks(container: av.container.InputContainer) -> list[int]:
    """The sound tracks that can be decoded, beginning with the one that a player would choose."""
    if not (streams := container.streams.audio):
        raise RecognizerError("the file has no sound track")
    known = [track for track, stream in enumerate(streams) if stream.codec_context]
    if not known:
        raise RecognizerError("its sound is in an unknown format; save it as WAV, M4A or MP3")
    return sorted(known, key=lambda n: not streams[n].disposition & av.stream.Disposition.default)


def _read_again(file: BinaryIO, track: int) -> Iterator[Audio]:
    file.seek(0)
    with _open(file) as container:
        yield from _blocks(_decode(container, track))


def _has_sound(audio: Audio) -> bool:
    return bool(np.ptp(audio.samples) > _DITHER)


def _decode(container: av.container.InputContainer, track: int) -> Iterator[av.AudioFrame]:
    """A lone bad packet is a tag, padding or a cut-off end. More could hide a word."""
    seconds, failed_at = 0.0, -math.inf
    if (container.size or 0) > 0:
        _check_length((container.duration or 0) / av.time_base)
    for packet in container.demux(container.streams.audio[track]):
        try:
            frames = packet.decode()
        except av.InvalidDataError as error:
            if seconds - failed_at < 1:
                raise RecognizerError(f"the sound is damaged at {seconds:.1f} s") from error
            failed_at = seconds
            continue
        for frame in frames:
            seconds += frame.samples / frame.rate
            _check_length(seconds)  # a pipe does not know its length, and may have no end
            yield frame


def _check_length(seconds: float) -> None:
    if seconds > MAX_HOURS * 3600:
        raise RecognizerError(f"longer than the limit of {MAX_HOURS} hours; split the recording")


def _blocks(frames: Iterator[av.AudioFrame]) -> Iterator[Audio]:
    for (rate, channels, _), alike in groupby(
        frames, lambda frame: (frame.rate, frame.layout.nb_channels, frame.format.name)
    ):
        _check_format(rate, channels)
        # Packed, because PyAV cannot hand over more than seven planes.
        to_float = av.AudioResampler("flt", frame_size=_BLOCK_SECONDS * rate)
        mixer, centring = Mixer(channels), Centring()
        for frame in chain(alike, [None]):
            for block in to_float.resample(frame):
                samples = np.asarray(block.to_ndarray(), np.float32).reshape(-1, channels)
                if not (np.abs(samples) <= _LOUDEST).all():
                    raise RecognizerError("the sound holds samples that are not numbers")
                yield Audio(centring.centre(mixer.mix(samples)), rate)


def _check_format(rate: int, channels: int) -> None:
    if rate not in RATES:
        raise RecognizerError(f"the sample rate is {rate}; use {RATES[0]} to {RATES[-1]} Hz")
    if channels not in CHANNELS:
        raise RecognizerError(f"there are {channels} channels; use 1 to {CHANNELS[-1]}")
