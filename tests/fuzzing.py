"""Seeded mutations of valid input. `FUZZ_TIMES=100 pytest -k fuzzed` goes on from CI's cases."""

import json
import os
import re
from copy import deepcopy
from random import Random

from streamer.errors import REFUSALS

TIMES = int(os.environ.get("FUZZ_TIMES", "1"))
_PIECE = re.compile(r"[A-Za-z_]+|\d+|.", re.DOTALL)
_ODD_TEXT = (
    *"\0\t\n\r \x1b\x85\u200b\u2028\ufeff\u0301\U0001f44b²½٣①ß İﷺ不萬\"'\\/#:;,.-|=*+?()[]{}<>&%",
    *("0", "-1", "0.0", "99", "1e999", "nan", "9" * 20, "9" * 5000, "..", "//", "\\u0000"),
)
_ODD_VALUES = (
    *(None, True, 0, -1, 1, 2, 0.5, 40_000, 2**31, 2**63, 10**400, 1e308, -1e308, float("nan")),
    *("", " ", "a", "\0", "\ud800", "../x", "不" * 300, [], [[]], [0], [""], {}, {"": {}}),
)


def mutated_text(random, text):
    """A few slips: a piece is lost, doubled, taken from elsewhere in the text, or odd."""
    pieces = _PIECE.findall(text)
    for _ in range(random.choice([1, 1, 2, 4])):
        at, other = random.randrange(len(pieces) + 1), random.randrange(len(pieces) + 1)
        borrowed = pieces[other : other + random.choice([1, 1, 3, 10])]
        new = random.choice([[], borrowed, borrowed * 3, *2 * [[random.choice(_ODD_TEXT)]]])
        pieces[at : at + random.choice([0, 1, 1, 4])] = new
    return "".join(pieces)


def mutated_json(random, text):
    """Still JSON, with a value lost, taken from elsewhere in it, or odd."""
    holder = [json.loads(text)]
    for _ in range(random.choice([1, 1, 2])):
        (parent, key), (lender, lent) = _place(random, holder), _place(random, holder)
        if parent is not holder and random.random() < 0.15:
            del parent[key]
        else:
            parent[key] = deepcopy(random.choice([*_ODD_VALUES, *5 * [lender[lent]]]))
    return json.dumps(holder[0])


def mutated_bytes(random, data):
    """Mostly near either end, where formats keep their headers."""
    data = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 4])):
        at = random.randrange(min(len(data), random.choice([130, 600, len(data)])))
        at = random.choice([at, len(data) - 1 - at])
        new = random.choice([b"\0", b"\xff" * 4, b"9", random.randbytes(1), random.randbytes(2)])
        data[at : at + len(new)] = new
    return bytes(data)


def mutants(mutate, samples, count):
    return (mutate(Random(n), samples[n % len(samples)]) for n in range(count * TIMES))


def check_each(cases, use, naming):
    """Each case is used without a fault, or refused with a message that matches `naming`."""
    outcomes = set()
    for case in cases:
        try:
            use(case)
        except REFUSALS as error:
            outcomes.add("refused")
            assert re.search(naming, str(error)), case  # noqa: PT017
        except Exception as error:
            error.add_note(f"The case: {case!r}")
            raise
        else:
            outcomes.add("used")
    assert outcomes == {"used", "refused"}


def _place(random, parent):
    key = 0
    while isinstance(inner := parent[key], dict | list) and inner and random.random() < 0.9:
        parent, key = inner, random.choice([*inner] if type(inner) is dict else range(len(inner)))
    return parent, key
