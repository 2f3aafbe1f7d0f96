"""TOML, with every way in which its parser gives up as one kind of error."""

import re
import tomllib
from typing import Any

_MOST_PARTS = 100  # the parser's time and memory grow with the square of a key's parts
_PART = r"""(?:[\w \t-]|"[^"\n]*"|'[^'\n]*')++\."""
_ENDLESS_KEY = re.compile(rf"^[ \t\[]*+(?:{_PART}){{{_MOST_PARTS}}}", re.M)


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
