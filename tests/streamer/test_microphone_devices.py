"""sounddevice's own matching of names, over the devices that Windows would list."""

import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest

from streamer.errors import StreamerError
from streamer.microphone import devices as microphone_devices
from streamer.microphone.devices import close_input, microphones, open_input

INTERFACES = "MME", "Windows DirectSound", "Windows WASAPI"
NAMES = "Microphone (Realtek Audio)", "Headset (USB Audio)"
DEVICES = [
    {"index": 2 * interface + number, "name": name, "hostapi": interface}
    | {"max_input_channels": 1, "default_samplerate": 48000.0}
    for interface in range(len(INTERFACES))
    for number, name in enumerate(NAMES)
]


@pytest.fixture
def portaudio(monkeypatch):
    real = microphone_devices._sounddevice(rescan=False)
    windows = Mock(PortAudioError=real.PortAudioError, threads=set())

    def query_devices(wanted=None, kind=None):
        windows.threads.add(threading.current_thread())
        return DEVICES[real._get_device_id(wanted, kind, True)] if kind else DEVICES

    windows.default.hostapi = 0
    windows.query_devices = query_devices
    windows.query_hostapis = lambda index: {"name": INTERFACES[index]}
    for name in "query_devices", "query_hostapis":
        monkeypatch.setattr(real, name, getattr(windows, name))
    monkeypatch.setattr(microphone_devices, "_sounddevice", lambda rescan: windows)
    return windows


def test_a_microphone_is_listed_once_and_found_by_part_of_its_name(portaudio):
    assert tuple(each["name"] for each in microphones()) == NAMES
    for wanted, interface in ("usb", "MME"), (NAMES[1], "MME"), ("usb wasapi", "Windows WASAPI"):
        assert open_input(wanted, print, print).lasting_name == f"{NAMES[1]}, {interface}"
    with pytest.raises(StreamerError, match="Multiple input devices found for 'audio'"):
        open_input("audio", print, print)


def test_one_thread_makes_every_call(portaudio):
    with ThreadPoolExecutor(1) as other:
        other.submit(microphones).result()
        close_input(open_input(0, print, print).stream)
    assert len(portaudio.threads) == 1


def test_a_stream_that_does_not_start_is_closed(portaudio):
    stream = portaudio.RawInputStream.return_value
    stream.start.side_effect = portaudio.PortAudioError("Device unavailable")
    with pytest.raises(StreamerError, match="Device unavailable"):
        open_input(0, print, print)
    stream.close.assert_called_once()
