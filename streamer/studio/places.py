"""Where each language's studio lies. Every command may ask, so this stays light."""

import re
from pathlib import Path

from streamer.storage import home

KIND = "studio"
RECORDS = "studio.json"
MARKER = ".studio"  # in a studio's own pack, and in no export of it; it holds the studio's id
CODE = re.compile("[a-z]{2,8}")


def records_path(language: str) -> Path:
    return home() / KIND / language / RECORDS


def has_studio(language: str) -> bool:
    return bool(CODE.fullmatch(language)) and records_path(language).exists()


def studio_languages() -> list[str]:
    return sorted(filter(has_studio, (folder.name for folder in (home() / KIND).glob("*"))))
