"""PortAudio's input devices: listing, finding and opening them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import wraps
from types import ModuleType
from typing import Any, NamedTuple, ParamSpec, TypeVar

from streamer.errors import StreamerError

BLOCK_SECONDS = 0.03
_DRIVER_BUFFER_SECONDS = 0.3  # lets the callback wait for the interpreter without losing sound

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Device = dict[str, Any]

# PortAudio is not thread-safe, and on Windows only the thread that started it can open a stream.
_thread = ThreadPoolExecutor(1, "portaudio")


class Opened(NamedTuple):
    stream: Any
    name: str
    lasting_name: str  # after a rescan, a device's number may mean another


def _on_its_thread(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    @wraps(function)
    def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return _thread.submit(function, *args, **kwargs).result()

    return call


@_on_its_thread
def microphones(rescan: bool = False) -> list[dict[str, str]]:
    """Each one's `name`, and the `device` that opens it. A `rescan` ends every open stream."""
    portaudio = _sounddevice(rescan)
    inputs = _inputs(portaudio)
    # Windows offers each microphone through four interfaces.
    usual = [each for each in inputs if each["hostapi"] == portaudio.default.hostapi]
    return [
        {"name": each["name"], "device": _lasting_name(portaudio, each)} for each in usual or inputs
    ]


@_on_its_thread
def open_input(
    wanted: int | str | None,
    on_block: Callable[..., None],
    on_finish: Callable[[], None],
    rescan: bool = False,
) -> Opened:
    """A running stream of 16-bit PCM. Raises StreamerError."""
    portaudio, stream = _sounddevice(rescan), None
    try:
        device = _find(portaudio, wanted)
        stream = portaudio.RawInputStream(
            samplerate=device["default_samplerate"],
            blocksize=round(device["default_samplerate"] * BLOCK_SECONDS),
            device=device["index"],
            channels=min(2, device["max_input_channels"]),
            dtype="int16",
            latency=_DRIVER_BUFFER_SECONDS,
            callback=on_block,
            finished_callback=on_finish,
        )
        stream.start()
    except (portaudio.PortAudioError, ValueError, OverflowError) as error:
        if stream:  # or it would keep the device from the next attempt
            stream.close()
        raise StreamerError(_refusal(portaudio, error)) from error
    return Opened(stream, str(device["name"]), _lasting_name(portaudio, device))


@_on_its_thread
def close_input(stream: Any) -> None:
    stream.close()


def _find(portaudio: ModuleType, wanted: int | str | None) -> Any:
    """A name that several interfaces offer means the usual one's."""
    try:
        return portaudio.query_devices(wanted, "input")
    except ValueError:
        usual = portaudio.query_hostapis(portaudio.default.hostapi)["name"]
        with suppress(ValueError):
            return portaudio.query_devices(f"{wanted} {usual}", "input")
        raise


def _refusal(portaudio: ModuleType, error: Exception) -> str:
    if not (inputs := _inputs(portaudio)):
        return "--mic: no microphone was found; connect one, and allow this program to use it"
    choices = ", ".join(f"{each['index']} ({each['name']})" for each in inputs)
    return f"--mic: {error}; the microphones are {choices}"


def _inputs(portaudio: ModuleType) -> list[Device]:
    return [each for each in portaudio.query_devices() if each["max_input_channels"]]


def _lasting_name(portaudio: ModuleType, device: Device) -> str:
    return f"{device['name']}, {portaudio.query_hostapis(device['hostapi'])['name']}"


def _sounddevice(rescan: bool) -> ModuleType:
    try:
        import sounddevice

        if rescan:  # PortAudio lists devices only when it starts, and this is how to restart it
            with suppress(sounddevice.PortAudioError):
                sounddevice._terminate()
            sounddevice._initialize()
    except Exception as error:  # OSError without the library, its own class if that cannot start
        raise StreamerError(
            f"--mic needs a working PortAudio (on Debian: apt install libportaudio2): {error}"
        ) from error
    module: ModuleType = sounddevice
    return module
