from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from renderer.notation.compiling import compiled
from renderer.notation.vocabulary import Vocabulary
from renderer.notation.words import NotationError

FIRST_FORMAT = Path(__file__).with_name("format-1.signs")
HAND = "right: flat, palm out, fingers up, at front right 15"
CLEAN = f"HELLO | HI\n  {HAND}\n  move: right 10, twice\n"


def test_a_file_of_the_first_format_opens_whole():
    vocabulary = Vocabulary([FIRST_FORMAT])
    one, two, both = vocabulary.entries
    assert vocabulary.find("#alias") is one
    assert (one.evidence, one.sources, one.agrees) == ("description", ("somewhere/1",), "object")
    assert (one.transcriber, one.reviewer) == ("model", "unreviewed")
    assert [len(part.steps) for part in both.parts] == [7, 4, 1]
    assert set(compiled(both).face) == {"smile", "squint"}
    assert len(compiled(both).bare) > len(compiled(one).bare) + len(compiled(two).bare)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.upper(),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\u200b\n\ufeff"),
        CLEAN.replace("\n", "\n\n").replace("  ", "\t"),
        CLEAN.replace("  ", ""),
        CLEAN.replace(", ", "，").replace(": ", "：").replace("|", "｜").replace("15", "１５"),
        CLEAN.replace(",", ";").replace("10", "10 cm").replace("15", "15cm"),
        CLEAN.replace("\n", "  # a note\n"),
        "Signs of room 4\n===============\n\n" + CLEAN,
        "HI|HELLO\nright: at front right 15,fingers up,palm out,flat,\nmove: 2 times, right 10",
    ],
)
def test_a_file_as_people_type_it_gives_the_same_sign(read, saved):
    expected = compiled(read(CLEAN).find("hello")).bare
    assert np.array_equal(compiled(read(saved).find("hello")).bare, expected)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([HAND.replace("flat", "flta")], r"2: right: 'flta' is not a handshape; did you mean flat"),
        ([HAND.replace("palm out, ", "")], r"2: right: `palm DIRECTION` is missing"),
        ([HAND.replace("palm out", "palm up")], r"2: right: the palm and the fingers must point"),
        ([HAND.replace("front", "frnt")], r"2: right: 'frnt' is not a place; did you mean front"),
        ([HAND.replace("front", "front,")], r"2: right: a distance belongs to a place"),
        ([HAND.replace("15", "500")], r"2: right: a distance in cm must be a number from 0 to 100"),
        ([HAND + ", B"], r"2: right: the handshape is given twice"),
        ([HAND.replace(":", "")], r"2: right: a colon must follow the field"),
        ([HAND, "move out 15", HAND], r"3: move: a colon must follow the field"),
        ([HAND, "mvoe: up 5"], r"3: mvoe: 'mvoe' is not a field; did you mean move"),
        ([HAND, "move: up-sideways 5"], r"3: move: 'sideways' is not a direction"),
        ([HAND, "move: up 5, 99 times"], r"3: move: the number of times must be"),
        ([HAND, "move: circle up down"], r"3: move: a circle needs two directions"),
        ([HAND, "move: up 5, alternate"], r"3: move: `alternate` and `parallel` are for"),
        ([HAND, "move left: up 5"], r"3: move left: the hand must be placed before it moves"),
        ([HAND, HAND], r"3: right: the hands are already placed"),
        ([HAND, "face: grumpy"], r"3: face: 'grumpy' is not an expression"),
        ([HAND, "checked: twice"], r"3: checked: say one of recording"),
        (["parts: X + X"], r"2: parts: X is made of itself"),
        (["parts: NOTHING"], r"2: parts: 'NOTHING' is not a sign"),
        (["face: smile"], r"2: face: this part has no hand"),
        ([HAND, "x", HAND], r"3: name: x is already at mine.signs:1"),
        ([HAND, "Y"], r"3: name: Y has no hand"),
        ([HAND, "shape odd", "index: 0 150 0", "thumb: out"], r"4: index: an angle must be"),
        ([HAND, "format: 2"], r"3: format: this needs a newer Handcast"),
        ([HAND, "move: out 60"], r"3: move: the place is \d+ cm out of the arm's reach"),
        (
            [HAND.replace("palm out", "palm right")],
            r"2: right: the wrist stops \d+ deg",
        ),
    ],
)
def test_an_error_names_the_file_line_and_field(read, lines, expected):
    with pytest.raises(NotationError, match=r"mine\.signs:" + expected):
        compiled(read("\n  ".join(["X", *lines])).entries[0])


def test_another_encoding_is_named_as_the_cause(read):
    with pytest.raises(NotationError, match=r"mine\.signs: not UTF-8"):
        read(CLEAN.replace("HELLO", "你好"), "big5")


def test_compounds_that_double_and_double_are_refused(read):
    doubling = "".join(f"S{n + 1}\nparts: S{n} + S{n}\n" for n in range(40))
    with pytest.raises(NotationError, match="12 parts at most"):
        read(f"S0\n{HAND}\n{doubling}")


WORDS = FIRST_FORMAT.read_text().replace("\n", " \n ").split(" ")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.integers(0, len(WORDS) - 1), st.sampled_from(WORDS)), max_size=2))
def test_a_slip_of_the_pen_gives_a_sign_or_an_error_with_its_line(read, slips):
    words = list(WORDS)
    for place, word in slips:
        words[place] = word
    try:
        outcome = all(
            np.isfinite(compiled(e).bare).all() for e in read(" ".join(words)).entries[:2]
        )
    except NotationError as error:
        outcome = str(error).split("mine.signs:")[1][0].isdigit()
    assert outcome


def test_a_correction_replaces_a_sign_under_all_its_names_and_in_compounds(tmp_path):
    (tmp_path / "fix.signs").write_text(f"one hand\n{HAND}")
    vocabulary = Vocabulary([FIRST_FORMAT], [tmp_path / "fix.signs"])
    fixed = vocabulary.find("#ALIAS")
    assert fixed.path.name == "fix.signs"
    assert vocabulary.find("BOTH-SIGNS").parts[0] is fixed.parts[0]
    assert len(vocabulary.entries) == 3
