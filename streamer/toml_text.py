"""TOML files, with every way in which the parser gives up as a message that names the fix."""

import re
import tomllib
from pathlib import Path
from typing import Any

from streamer.errors import StreamerError
from streamer.textfiles import read_text

BACKSLASH_ADVICE = "put a Windows path in single quotes, or write it with /"
_MOST_PARTS = 100  # the parser's time and memory grow with the square of a key's parts
_PART = r"""(?:[\w \t-]|"[^"\n]*"|'[^'\n]*')++\."""
_ENDLESS_KEY = re.compile(rf"^[ \t\[]*+(?:{_PART}){{{_MOST_PARTS}}}", re.M)
# By what stands from the place where the parser stopped, or else by the whole line.
_HINTS_AT = {
    r"[^\S \t]": "replace the full-width or no-break space there with a plain one",
    r"[“”‘’「＝，［]": 'write " , and = as plain half-width marks',
    r"(?:True|False|TRUE|FALSE)\b": "write true and false in lower case",
}
_HINTS_IN_LINE = {
    r"""\s*[^"'#=]*([^\0-\x7f]|\w \w)[^=]*=""": "put quotes around the text before =",
    r".*\\": BACKSLASH_ADVICE,
    r"""[^=]*=\s*[^\s"'\[{]""": "put text in straight quotes",
}


def read_toml(path: Path) -> dict[str, Any]:
    """The format is UTF-8 by its standard, so `--encoding` does not apply."""
    text = read_text(path)
    try:
        return parse_toml(text)
    except ValueError as error:
        raise StreamerError(f"{path}: not TOML: {error}{_hint(text, str(error))}") from None


def _hint(text: str, error: str) -> str:
    if not (at := re.search(r"at line (\d+), column (\d+)", error)):
        return ""
    line = text.split("\n")[int(at[1]) - 1]
    for hints, part in (_HINTS_AT, line[int(at[2]) - 1 :]), (_HINTS_IN_LINE, line[:500]):
        for pattern, hint in hints.items():
            if re.match(pattern, part):
                return f"; {hint}"
    return ""


def holds_an_escape(value: object) -> bool:
    r"""Whether a name has a tab or line break, as "packs\tsl" has between double quotes."""
    items = value if isinstance(value, list) else [value]
    return any(isinstance(item, str) and re.search(r"[\b\t\n\f\r]", item) for item in items)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError with the cause."""
    if _ENDLESS_KEY.search(text):
        raise ValueError(f"a key has over {_MOST_PARTS} parts")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError as error:
        raise ValueError("too deep in brackets") from error
    except ValueError as error:
        raise ValueError("a number has too many digits") from error
