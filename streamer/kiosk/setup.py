"""Turns `handcast serve` into the kiosk that a file describes."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from starlette.routing import BaseRoute

from recognizer.grammar import Grammar
from streamer.errors import StreamerError
from streamer.kiosk.reading import read_grammar, read_settings
from streamer.kiosk.room import KioskRoom
from streamer.kiosk.routes import ROUTES
from streamer.kiosk.script import Script
from streamer.microphone.devices import microphones
from streamer.room_records import Choices
from streamer.rooms import RoomMaker
from streamer.stages import Sources
from streamer.textfiles import read_text


def set_up(
    path: Path, sources: Sources, choices: Choices, mic: str | None
) -> tuple[Sources, Choices, str | None, RoomMaker, list[BaseRoute]]:
    """The command line's sources, choices and microphone, as the file completes them."""
    settings = read_settings(path)
    if settings.device and settings.microphone != "server":
        raise StreamerError(f'{path}: device: it is only for microphone = "server"')
    if mic is not None:
        device = mic or settings.device
        settings = settings.model_copy(update={"microphone": "server", "device": device})

    encoding = sources.recognition.encoding
    written = read_grammar(path, settings, encoding)
    if named := sources.recognition.grammar:
        if written:
            raise StreamerError(f"{path}: grammar: --grammar names another; keep one of them")
        written = named, read_text(named, encoding)
    origin, text = written or (None, None)
    script = Script(path, settings, None if text is None else Grammar.from_text(text, str(origin)))

    language = settings.language
    sources = replace(
        sources,
        recognition=replace(
            sources.recognition, language=language, grammar=origin, grammar_text=text
        ),
        phrasebooks=(*sources.phrasebooks, path) if settings.phrases else sources.phrasebooks,
    )
    choices = choices.model_copy(update={"language": language, "title": settings.title})
    is_servers = settings.microphone == "server"
    if is_servers:
        microphones()  # without PortAudio, waiting for a device would never end
    listens = is_servers and settings.talk == "hands-free"  # else `TalkButton` opens it
    return (
        sources,
        choices,
        settings.device if listens else None,
        partial(KioskRoom, script),
        ROUTES,
    )
