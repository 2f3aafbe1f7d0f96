"""Reads a kiosk's file, and refuses a mistake by file, key and cause."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from streamer.errors import StreamerError
from streamer.kiosk.settings import VERSION, Button, Settings
from streamer.textfiles import read_text
from streamer.toml_text import BACKSLASH_ADVICE, holds_an_escape, read_toml

SUFFIX = ".toml"
_MISPLACED = "it belongs to the table above it; move it above the first [heading]"
_EXPECTED = {
    "string_type": "expected text in quotes",
    "list_type": 'expected a list, such as ["one", "two"]',
    "dict_type": 'expected a table: a [heading], and lines such as "one" = "two" below it',
    "model_type": 'expected text in quotes, or { text = "…" }',
    "float_type": "expected a number, without quotes",
    "int_type": "expected a whole number, without quotes",
    "missing": "it is missing",
}


def read_settings(path: Path) -> Settings:
    if path.suffix.lower() != SUFFIX:
        raise StreamerError(f"{path}: the name of a kiosk's file must end in {SUFFIX}")
    table = read_toml(path)
    if isinstance(version := table.get("version"), int) and version > VERSION:
        raise StreamerError(f"{path}: version: a kiosk of version {version}; upgrade Handcast")
    if holds_an_escape(table.get("grammar_file")):
        raise StreamerError(f"{path}: grammar_file: {BACKSLASH_ADVICE}")
    # Under [phrases], `confirm = "always"` would pass for a phrase, and nothing be confirmed.
    for heading in "phrases", "answers":
        for key in table[heading] if isinstance(table.get(heading), dict) else ():
            if key in Settings.model_fields:
                raise StreamerError(f"{path}: {heading}.{key}: {_MISPLACED}")
    try:
        return Settings.model_validate(table)
    except ValidationError as error:
        # A misspelt key is the reason why the right one is missing.
        first = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
        raise StreamerError(f"{path}: {key_name(*first['loc'])}: {_cause(dict(first))}") from error


def read_grammar(
    path: Path, settings: Settings, encoding: str | None = None
) -> tuple[Path, str] | None:
    """What names it in messages, and its text, whose lines are numbered as in its file."""
    inline, beside = settings.grammar, settings.grammar_file
    if beside is not None:
        if inline is not None:
            raise StreamerError(f"{path}: grammar_file: there is a grammar too; keep one of them")
        try:
            return path.parent / beside, read_text(path.parent / beside, encoding)
        except OSError as error:
            raise StreamerError(f"{path}: grammar_file: {beside}: {error.strerror}") from error
    if inline is None:
        return None
    if re.fullmatch(r"[^\n]+\.(txt|jsgf|gram|csv)", inline.strip(), re.IGNORECASE):
        raise StreamerError(f"{path}: grammar: this names a file; write grammar_file instead")
    text = read_text(path)
    opening = re.search(r"""^[ \t]*grammar[ \t]*=[ \t]*(\[|'''|\"\"\")?\n?""", text, re.MULTILINE)
    lines_above = text.count("\n", 0, opening.end()) if opening else 0
    return Path(f"{path} (grammar)"), "\n" * lines_above + inline


def key_name(*steps: str | int) -> str:
    """As TOML writes it, with the items of a list counted from 1."""

    def written(step: str | int) -> str:
        if isinstance(step, int):
            return f"[{step + 1}]"
        return f".{step}" if re.fullmatch(r"[\w-]+", step, re.ASCII) else f".{step[:60]!r}"

    return "".join(map(written, steps)).removeprefix(".")


def suggestion(wrong: str, known: Iterable[str]) -> str:
    choices = sorted(known)
    if close := get_close_matches(wrong.lower(), choices, 1):
        return f"did you mean {close[0]}?"
    return f"choose from {', '.join(choices)}" if choices else "there are none"


def _cause(error: dict[str, Any]) -> str:
    *above, key = error["loc"]
    if error["type"] == "extra_forbidden":
        if above and key in Settings.model_fields:
            return _MISPLACED
        return f"unknown key; {suggestion(key, (Button if above else Settings).model_fields)}"
    said = error["msg"].removeprefix("Value error, ").replace("Input should be", "expected")
    return _EXPECTED.get(error["type"], said[0].lower() + said[1:])
