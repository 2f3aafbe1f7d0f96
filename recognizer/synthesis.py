"""Speech made by espeak-ng, as reference patterns for words that nobody has recorded."""

import ctypes
import threading
from functools import cache

import espeakng_loader
import numpy as np

from recognizer.audio import Audio
from recognizer.errors import RecognizerError

_SYNCHRONOUS, _DO_NOT_EXIT, _UTF8, _BY_CHARACTER = 2, 0x8000, 1, 1
_RATE_PARAMETER, _RANGE_PARAMETER = 1, 4
_WIDEST = 100  # pitch range
_Receiver = ctypes.CFUNCTYPE(
    ctypes.c_int, ctypes.POINTER(ctypes.c_short), ctypes.c_int, ctypes.c_void_p
)
_one_at_a_time = threading.Lock()  # the library has one global voice
_received: list[bytes] = []


@_Receiver  # type: ignore[untyped-decorator]
def _receive(samples: "ctypes._Pointer[ctypes.c_short]", count: int, _: int) -> int:
    if count > 0:
        _received.append(ctypes.string_at(samples, 2 * count))
    return 0


@cache
def _library() -> tuple[ctypes.CDLL, int]:
    library = ctypes.CDLL(espeakng_loader.get_library_path())
    data = espeakng_loader.get_data_path().encode()
    rate = library.espeak_Initialize(_SYNCHRONOUS, 0, data, _DO_NOT_EXIT)
    if rate <= 0:
        raise RecognizerError(f"espeak-ng cannot read its data in {data.decode()}")
    library.espeak_SetSynthCallback(_receive)
    return library, rate


def speak(text: str, voice: str, words_a_minute: int = 175, lively: bool = False) -> Audio:
    """`voice` is espeak-ng's name for a language, with a variant if wanted: `en-us+f3`."""
    with _one_at_a_time:
        library, rate = _library()
        if library.espeak_SetVoiceByName(voice.encode()):
            raise RecognizerError(f"espeak-ng has no voice {voice!r}")
        library.espeak_SetParameter(_RATE_PARAMETER, words_a_minute, 0)
        library.espeak_SetParameter(_RANGE_PARAMETER, _WIDEST if lively else _WIDEST // 2, 0)
        data = text.encode()
        _received.clear()
        size = ctypes.c_size_t(len(data) + 1)
        library.espeak_Synth(data, size, 0, _BY_CHARACTER, 0, _UTF8, None, None)
        pcm = np.frombuffer(b"".join(_received), np.int16)
    return Audio(np.divide(pcm, 32_768, dtype=np.float32), rate)
