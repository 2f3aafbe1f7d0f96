"""What a check is told, and what it finds."""

from dataclasses import dataclass
from pathlib import Path

from streamer.recognition.recognizers import Recognition
from streamer.web.site import Network


@dataclass(frozen=True, slots=True)
class Asked:
    """The options of `serve` that can fail."""

    recognition: Recognition
    network: Network
    model: Path | None
    phrasebooks: tuple[Path, ...]
    packs: tuple[str, ...]
    recorded_only: bool
    mic: str | None
    play: Path | None
    kiosk: Path | None
    mqtt: str | None
    encoding: str | None = None  # of the phrasebooks

    @property
    def language(self) -> str:
        return self.recognition.language

    @property
    def needs_speech(self) -> bool:
        has_source = any(each is not None for each in (self.mic, self.play, self.kiosk))
        return has_source or self.recognition != Recognition(self.language)


@dataclass(frozen=True, slots=True)
class Finding:
    detail: str
    fix: str | None = None  # a command where there is one, or else what to do; None if all is well
    is_needed: bool = True  # for what was asked

    @property
    def ok(self) -> bool:
        return self.fix is None

    @property
    def blocks(self) -> bool:
        return self.is_needed and not self.ok
