"""Runs every check. One that breaks is a finding like any other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from streamer.doctor import hearing, machine, network, signing
from streamer.doctor.findings import Asked, Finding
from streamer.errors import REFUSALS

Check = Callable[[Asked], Iterator[Finding]]

# With each, what to do about a refusal, whose own words name the file or option and the cause.
_CHECKS: list[tuple[str, Check, str]] = [
    ("libraries", machine.libraries, ""),
    ("home", machine.writable_home, "set HANDCAST_HOME to another folder"),
    ("disk", machine.disk, "set HANDCAST_HOME to another folder"),
    ("memory", machine.memory, ""),
    ("cores", machine.cores, ""),
    ("open-files", machine.open_files, ""),
    ("microphone", hearing.microphone, ""),
    ("recording", hearing.recording, "give --play a sound or video file"),
    ("recognizer", hearing.recognizer, "correct that file or option"),
    ("model", hearing.models, "correct that option, or delete that folder and fetch it again"),
    ("translator", signing.translator, "correct that file, or --language or --model"),
    ("signs", signing.signs, "import that pack again, or name the ones to use with --signs"),
    ("encoder", signing.encoder, ""),
    ("port", network.ports, "correct that option"),
    ("certificate", network.certificate, "correct --tls-cert and --tls-key, or use --lan instead"),
    ("broker", network.broker, "correct --mqtt"),
]
_ONLY_ADVICE = {"home", "disk", "memory", "cores", "open-files"}
_OTHERWISE = "fix the other failures first; if this one stays, install Handcast again"


def examine(asked: Asked) -> Iterator[tuple[str, Finding]]:
    if asked.kiosk:
        try:
            asked = _as_kiosk(asked.kiosk, asked)
        except Exception as error:
            yield "kiosk", _failure(error, "correct that file, or install what it needs", True)
        else:
            yield "kiosk", Finding(f"{asked.kiosk} describes one in {asked.language}")
    for name, check, advice in _CHECKS:
        try:
            for finding in check(asked):
                yield name, finding
        except Exception as error:
            yield name, _failure(error, advice, name not in _ONLY_ADVICE)


def _failure(error: Exception, advice: str, is_needed: bool) -> Finding:
    if isinstance(error, OSError) and error.filename:
        return Finding(f"{error.filename}: {error.strerror}", advice or _OTHERWISE, is_needed)
    if isinstance(error, REFUSALS):
        return Finding(str(error), advice or _OTHERWISE, is_needed)
    return Finding(f"{type(error).__name__}: {error}", _OTHERWISE, is_needed)


def _as_kiosk(path: Path, asked: Asked) -> Asked:
    from streamer.kiosk.reading import read_settings
    from streamer.kiosk.setup import set_up
    from streamer.room_records import Choices
    from streamer.stages import Sources

    given = Sources(asked.recognition, phrasebooks=asked.phrasebooks)
    sources, *_ = set_up(path, given, Choices(), asked.mic)
    settings = read_settings(path)
    has_microphone = asked.mic is not None or settings.microphone == "server"
    mic = (asked.mic or settings.device) if has_microphone else None
    return replace(asked, recognition=sources.recognition, phrasebooks=sources.phrasebooks, mic=mic)
