"""Checks of the way from a microphone or a recording to words."""

from collections.abc import Iterator

from streamer.doctor import remedies
from streamer.doctor.findings import Asked, Finding
from streamer.errors import StreamerError
from streamer.microphone.devices import microphones
from streamer.models.store import Store
from streamer.storage import locate
from streamer.studio.records import read_records
from streamer.studio.takes import takes_in


def microphone(asked: Asked) -> Iterator[Finding]:
    is_needed = asked.mic is not None
    note = "" if is_needed else "; only --mic needs it, not a browser's microphone"
    try:
        found = microphones()
    except StreamerError as error:
        is_ours = isinstance(error.__cause__, ImportError)
        fix = remedies.reinstall("sounddevice") if is_ours else remedies.install_portaudio()
        yield Finding(f"PortAudio does not load ({error.__cause__}){note}", fix, is_needed)
        return
    if not found:
        yield Finding(f"PortAudio finds none{note}", remedies.allow_microphone(), is_needed)
    elif asked.mic is None:  # opening one unasked would have the system ask for permission
        yield Finding(f"PortAudio finds {'; '.join(each['name'] for each in found)}")
    else:
        from streamer.microphone.source import Microphone

        try:
            opened = Microphone(asked.mic)
        except StreamerError as error:
            other = remedies.command("--mic", found[0]["device"])
            yield Finding(str(error), f"close what is using it, or choose another, as with {other}")
        else:
            opened.close()
            yield Finding(f"{opened.name} opens")


def recording(asked: Asked) -> Iterator[Finding]:
    if asked.play:
        from streamer.recognition.playback import Playback

        Playback(asked.play)
        yield Finding(f"{asked.play} has sound")


def recognizer(asked: Asked) -> Iterator[Finding]:
    recognition = asked.recognition
    recognition.prepare()
    if recognition.voice is not None:
        from recognizer.voice import Voice

        Voice.load(locate("voices", recognition.voice))
        yield Finding(f"the voice {recognition.voice}, which needs no model")
    elif recognition.is_voiced:
        yield _studio_takes(asked)
    elif recognition.grammar:
        yield Finding(f"the grammar in {recognition.grammar}")
    else:
        yield Finding(f"dictation in {asked.language}")


def _studio_takes(asked: Asked) -> Finding:
    unknown = f"no speech model knows {asked.language}"
    if takes := takes_in(asked.language, read_records(asked.language)):
        words = len({take.text for take in takes})
        return Finding(f"{unknown}, so the studio's takes are used (words enrolled: {words})")
    fix = "record some words in the studio, or name a --voice"
    return Finding(f"{unknown}, and no word is enrolled{_note(asked)}", fix, asked.needs_speech)


def _note(asked: Asked) -> str:
    return "" if asked.needs_speech else "; typed text works without it"


def models(asked: Asked) -> Iterator[Finding]:
    recognition = asked.recognition
    named = {"--whisper": recognition.whisper, "--wav2vec2": recognition.wav2vec2}
    options = [word for option, name in named.items() if name for word in (option, name)]
    fetch = remedies.handcast("models", "fetch", "--language", asked.language, *options)
    for name, kind in recognition.models():
        if folder := Store().find(name, kind):
            yield Finding(f"{kind} {name} is in {folder}")
        else:
            missing = f"{kind} {name} is missing or damaged{_note(asked)}"
            yield Finding(missing, fetch, asked.needs_speech)
