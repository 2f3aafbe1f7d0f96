"""The settings file: TOML whose keys are options, with a table for what is one command's alone."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from streamer.errors import StreamerError
from streamer.textfiles import printable
from streamer.toml_text import BACKSLASH_ADVICE, holds_an_escape, read_toml

VERSION = 1
ONLY_IN_ENVIRONMENT = "home", "mqtt-username", "mqtt-password"
_CREDENTIALS = re.compile(r"(?<=//).*@|(?<![^\s'\":/])[^\s'\":/]+:\S+@")


@dataclass(frozen=True, slots=True)
class Setting:
    value: object
    place: str  # "file: key", or a variable's name
    folder: Path | None = None  # of its file

    def refusal(self, cause: str) -> StreamerError:
        place, cause = (_CREDENTIALS.sub("***@", printable(each)) for each in (self.place, cause))
        return StreamerError(f"{place}: {cause}")


def variable(key: str) -> str:
    return f"HANDCAST_{key.upper().replace('-', '_')}"


def read_settings(
    path: Path, table: str, tables: Mapping[str, Collection[str]]
) -> dict[str, Setting]:
    """The keys at the top, overridden by those of `table`. `tables` has the keys of each."""
    top = _settings(path, "", read_toml(path))
    if (version := top.pop("version", None)) and str(version.value) != str(VERSION):
        raise version.refusal(
            f"this Handcast reads version {VERSION}; a later one needs an upgrade"
        )
    own: dict[str, Setting] = {}
    for name, keys in tables.items():
        if held := top.pop(name, None):
            if not isinstance(held.value, dict):
                raise held.refusal(f"expected a table, which begins with the line [{name}]")
            settings = _settings(path, f"{name}.", held.value)
            _refuse_unknown(settings, keys, name)
            own = settings if name == table else own
    _refuse_unknown(top, set(tables).union(*tables.values()), " or ".join(tables))
    return top | own


def _settings(path: Path, prefix: str, table: Mapping[str, object]) -> dict[str, Setting]:
    settings: dict[str, Setting] = {}
    for written, value in table.items():
        setting = Setting(value, f"{path}: {prefix}{written}", path.parent)
        key = written.strip().lower().replace("_", "-").removeprefix("--")
        if key in settings:
            raise setting.refusal(f"{key} is set twice; remove one")
        if holds_an_escape(value):
            raise setting.refusal(BACKSLASH_ADVICE)
        settings[key] = setting
    return settings


def _refuse_unknown(settings: Mapping[str, Setting], keys: Collection[str], command: str) -> None:
    for key, setting in settings.items():
        if key in ONLY_IN_ENVIRONMENT:
            raise setting.refusal(f"only the environment can set this, as {variable(key)}")
        if key not in keys:
            shortened = [each for each in sorted(keys) if key.startswith(each)]  # "microphone"
            meant = get_close_matches(key, keys, n=1, cutoff=0.7) or shortened
            advice = f"did you mean {meant[0]}?" if meant else "--help lists the options"
            raise setting.refusal(f"not a setting of {command}; {advice}")
