import itertools
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recognizer.errors import RecognizerError
from recognizer.grammar import Grammar


def cost(grammar, sentence):
    """In nats; None if the grammar does not accept the sentence."""
    state = total = 0
    for word in sentence:
        if word not in grammar.automaton.arcs[state]:
            return None
        state, extra = grammar.automaton.arcs[state][word]
        total += extra
    final = grammar.automaton.finals.get(state)
    return None if final is None else (total + final) / 100


def sentences(longest, words="abc"):
    return ("".join(s) for n in range(longest + 1) for s in itertools.product(words, repeat=n))


def accepted(text, longest=4):
    grammar = Grammar.from_jsgf(text)
    return {s for s in sentences(longest) if cost(grammar, s) is not None}


def both(pattern, regex):
    return lambda *parts: (
        pattern.format(*(part[0] for part in parts)),
        regex.format(*(part[1] for part in parts)),
    )


expansions = st.recursive(
    st.sampled_from([("a", "a"), ("b", "b"), ("c", "c"), ("<NULL>", ""), ("<VOID>", "z")]),
    lambda part: st.one_of(
        st.builds(both("{} {}", "{}{}"), part, part),
        st.builds(both("({} | {})", "(?:{}|{})"), part, part),
        st.builds(both("(/1/ {} | /3/ {})", "(?:{}|{})"), part, part),
        st.builds(both("[{}]", "(?:{})?"), part),
        st.builds(both("({})*", "(?:{})*"), part),
        st.builds(both("({})+ {{tag}}", "(?:{})+"), part),
    ),
    max_leaves=8,
)


@given(expansions)
def test_accepts_what_the_same_regular_expression_does(pair):
    expected = {s for s in sentences(4) if re.fullmatch(f"{pair[1]}|cba", s)}
    assert accepted(f"public <s> = <x> | c b a; <x> = {pair[0]};") == expected


@given(expansions)
def test_no_two_states_have_the_same_future(pair):
    automaton = Grammar.from_jsgf(f"public <s> = {pair[0]} | c b a;").automaton
    kinds = [automaton.finals.get(state) for state in range(len(automaton.arcs))]
    for _ in automaton.arcs:
        kinds = [
            hash((kind, frozenset((w, kinds[to], c) for w, (to, c) in arcs.items())))
            for kind, arcs in zip(kinds, automaton.arcs, strict=True)
        ]
    assert len(set(kinds)) == len(kinds)


def test_weights_are_odds_and_survive_minimising():
    grammar = Grammar.from_jsgf("public <s> = /8/ a c | /2/ b c | /0/ c | /1/ a (/1/ a | /4/ b);")
    assert cost(grammar, "ac") == 0
    assert cost(grammar, "bc") == pytest.approx(math.log(4), abs=0.01)
    assert cost(grammar, "aa") == pytest.approx(math.log(32), abs=0.02)
    assert cost(grammar, "c") is None


def test_rival_weighted_loops_still_compile():
    text = "public <s> = (/1/ a | /2/ b)* c | (/2/ a | /1/ b)* c c;"
    assert cost(Grammar.from_jsgf(text), "aac") == pytest.approx(2 * math.log(2), abs=0.02)


@pytest.mark.parametrize(
    ("rules", "regex"),
    [
        ("public <s> = a <s> | b;", "a*b"),
        ("public <s> = <s> a | b;", "ba*"),
        ("public <s> = a [<t>]; <t> = b <s> | c;", "a(ba)*c?"),
        ("public <s> = <t> a | c; <t> = <s> b;", "c(ba)*"),
        ("public <s> = <n> c <n>; <n> = a [<n>] {more};", "a+ca+"),
        ("public <s> = a; public <t> = b c;", "a|bc"),
    ],
)
def test_rules_may_recur_at_either_end(rules, regex):
    assert accepted(rules, 5) == {s for s in sentences(5) if re.fullmatch(regex, s)}


@pytest.mark.parametrize(
    "text",
    [
        "#JSGF V1.0 UTF-8 en;\ngrammar x.y;\n/** doc */ public <s> = a <y.t>; // end\n<t> = b|c;",
        'PUBLIC <s>="a b"|"a" c;',
        "public ＜s＞ ＝ a （b ｜ c）；",
        "public <s> = a, (b | c) ?;",
        "# JSGF V1.0;\n#\npublic <s> = a (b  # usual\n| c); ＃問候",
    ],
)
def test_grammars_as_people_type_them(text):
    grammar = Grammar.from_jsgf(text)
    assert [len(arcs) for arcs in grammar.automaton.arcs] == [1, 2, 0]


def test_tags_come_in_the_order_spoken():
    grammar = Grammar.from_jsgf(
        r"public <s> = (<size> (tea {drink=tea} | coffee {drink=\}}))+ {order};"
        "<size> = big {L} | small {S} | <NULL>;"
    )
    assert grammar.tags(["big", "tea", "coffee"]) == ["L", "drink=tea", "drink=}", "order"]
    assert grammar.tags(["big"]) == []


def test_tags_keep_their_order_in_a_rule_that_recurs():
    grammar = Grammar.from_jsgf("public <s> = (a {1} b {2}) {3} [<s>];")
    assert grammar.tags(list("abab")) == list("123123")


def test_known_length_keeps_only_sentences_that_long():
    grammar = Grammar.from_jsgf("public <s> = a+ [b];").of_length(3)
    assert {s for s in sentences(5) if cost(grammar, s) is not None} == {"aaa", "aab"}
    with pytest.raises(RecognizerError, match="no sentence has 2 words"):
        Grammar.from_jsgf("public <s> = a;").of_length(2)


def chain(length):
    return "public " + "".join(f"<r{n}> = a <r{n + 1}>;" for n in range(length)) + f"<r{length}>=a;"


def test_the_deepest_allowed_grammars_compile():
    assert accepted("public <s> = " + "[" * 200 + "a" + "]*" * 200 + ";", 2) == {"", "a", "aa"}
    assert cost(Grammar.from_jsgf(chain(200)), "a" * 201) == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("public <s> =\n a <s> b | c;", "g:2: not a regular grammar"),
        ("public <s> = a <t> | c;\n<t> = <s> b;", r"g:\d: not a regular grammar"),
        ("public <s> = (a <s>)* ;", "g:1: not a regular grammar"),
        ("public <s> = " + "(" * 201 + "a" + ")" * 201 + ";", "g:1: nested deeper than .* 200"),
        ("public <s> = " + "(" * 100_000, "g:1: nested deeper"),
        (chain(5_000), "g:1: nested deeper"),
        (
            "public " + "".join(f"<r{n}> = <r{n + 1}> <r{n + 1}>;" for n in range(60)) + "<r60>=a;",
            "g:1: <r0> expands past the limit",
        ),
        ("public <s> = (a|b)* a" + " (a|b)" * 40 + ";", "g: expands past the limit"),
        ("x" * 1_000_001, "g: longer than the limit"),
        ("public <s> = a\n\n<t>;", "g:3: rule <t> is not defined"),
        ("public <s> = a;\n<s> = b;", "g:2: rule <s> is already defined"),
        ("public <s> = a\npublic <t> = b;", "g:2: expected ';' to end the rule <s> of line 1"),
        ("public <s> = (a\n| b;", r"g:2: expected '\)' to close the '\(' of line 1"),
        ("public <s> = a | | b;", "g:1: expected a word"),
        ("public <s> = a {tag;", "g:1: unmatched {"),
        ("public <s> = a; /* note", r"g:1: unmatched /\*"),
        ("public <s> = /2/ a | b;", "g:1: give a weight to every alternative"),
        ("public <s> = /-1/ a | /nan/ b;", "g:1: the weight /-1/"),
        ("import <x.y>;", "g:1: import is not supported"),
        ("<s> = a;", "g: no public rule"),
        ("", "g: no public rule"),
        ("public <s> = a <s>;", "g: no sentence can complete"),
    ],
    ids=lambda value: value[:40],
)
def test_bad_grammars_are_refused_with_place_and_cause(text, message):
    with pytest.raises(RecognizerError, match=message):
        Grammar.from_jsgf(text, "g")


@given(st.lists(st.sampled_from([*'ab;=|*+()[]{}/"\\<> \n1', "<s>", "<t>"]), max_size=12))
def test_any_text_compiles_or_is_refused(pieces):
    try:
        grammar = Grammar.from_jsgf(f"<t> = b; public <s> = a {''.join(pieces)};", "g")
    except RecognizerError as error:
        assert str(error).startswith("g:")  # noqa: PT017
    else:
        assert grammar.automaton.finals
