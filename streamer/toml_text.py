"""TOML, with every way in which its parser gives up as one kind of error."""

import re
import tomllib
from typing import Any

# The parser's time and memory grow with the square of a key's parts.
_ENDLESS_KEY = re.compile(r"""^[ \t\[]*+(?:(?:[\w \t-]|"[^"\n]*"|'[^'\n]*')++\.){100}""", re.M)


def parse_toml(text: str) -> dict[str, Any]:
    """Raises ValueError with the cause."""
    if _ENDLESS_KEY.search(text):
        raise ValueError("a key has over 100 parts")
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError as error:
        raise ValueError("too deep in brackets") from error
    except ValueError as error:
        raise ValueError("a number has too many digits") from error
