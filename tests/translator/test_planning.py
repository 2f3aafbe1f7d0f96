from itertools import permutations
from statistics import mean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator.pairs import Pair
from translator.planning import expansion
from translator.planning.choices import Method
from translator.planning.comparison import compare
from translator.planning.curves import Progress
from translator.planning.expansion import attested_expansions, parts_of_speech, published_expansions
from translator.planning.plans import Planner
from translator.planning.scores import Usage, select_score, sts
from translator.planning.selection import greedy, thrifty_selection
from translator.planning.transitions import Counting, Place, Transition, transition_matrix
from translator.tokens import Role

PLACES = {"A": Place(0, 1), "B": Place(2, 3), "C": Place(4, 5), "D": Place(6, 1)}
corpora = st.lists(st.text("ABCDXY", min_size=1, max_size=6), min_size=1, max_size=20)
offers = st.lists(st.frozensets(st.integers(0, 12), max_size=5), max_size=15)


def pairs_of(*sentences):
    return [Pair(sentence.lower(), tuple(sentence)) for sentence in sentences]


def chinese(*sentences):
    pairs = [Pair(each.replace(" ", ""), tuple(each.split())) for each in sentences]
    glosses = dict.fromkeys(gloss for pair in pairs for gloss in pair.glosses)
    places = {gloss: Place(cell, cell) for cell, gloss in enumerate(glosses)}
    return pairs, places, parts_of_speech(pairs, "zh", places), Usage([p.glosses for p in pairs])


def test_a_transition_runs_from_a_final_cell_to_the_next_initial_one():
    sentences = ["ABXC", "DB"]
    assert Counting(PLACES).uses(sentences) == {("", (1, 2)): 2}
    assert Counting(PLACES, per_sign=True).uses(sentences) == {("A", (1, 2)): 1, ("D", (1, 2)): 1}
    assert Counting(PLACES, every_sign=True).uses(sentences) == {("", (1, 2)): 2, ("X", None): 1}


def test_each_sign_has_its_own_matrix():
    uses = Counting(PLACES, per_sign=True, every_sign=True).uses(["ABAB", "AC", "DBX"])
    own = transition_matrix(uses, "A")
    assert (own.shape, own[1, 2], own[1, 4], own.sum()) == ((25, 25), 2, 1, 3)
    assert (transition_matrix(uses)[1, 2], transition_matrix(uses).sum()) == (3, 5)


def test_the_published_scores_by_hand():
    usage = Usage([tuple("ABC"), tuple("AB"), tuple("CAA")])
    unigrams, bigrams = 4 / 8 * 2 / 8 * 2 / 8, (2 + 2 / 8) / 5 * (1 + 2 / 8) / 3
    assert sts(tuple("ABC"), usage) == pytest.approx(unigrams ** (1 / 3) * bigrams ** (1 / 2))
    assert 0 < sts(tuple("CBA"), usage) < sts(tuple("ABC"), usage)
    assert select_score(0.2, 3, 4) == pytest.approx(0.15)


def test_the_published_method_takes_the_usual_sentence_and_the_default_the_rich_one():
    pairs = pairs_of("AB", "AB", "AB", "ABCD")
    plans = [Planner(Counting(PLACES), "xx", method).plan(pairs) for method in Method]
    default, published = ([(each.text, each.new_transitions) for each in p] for p in plans)
    assert (default, published) == ([("abcd", 3)], [("ab", 1), ("abcd", 2)])


@given(offers, st.lists(st.integers(1, 3), min_size=15, max_size=15))
def test_lazy_choice_equals_scoring_everything_each_time(sentences, weights):
    expected, covered = [], set()
    while any(merits := [len(s - covered) * w for s, w in zip(sentences, weights, strict=False)]):
        expected.append(merits.index(max(merits)))
        covered |= sentences[expected[-1]]
    assert greedy(sentences, lambda number, new: len(new) * weights[number]) == expected


@given(offers)
def test_the_default_keeps_no_needless_sentence(sentences):
    chosen = [sentences[n] for n in thrifty_selection(sentences, [4] * len(sentences))]
    assert set().union(*chosen) == set().union(*sentences)
    for at, sentence in enumerate(chosen):
        assert sentence.difference(*chosen[:at], *chosen[at + 1 :])


@given(corpora, st.sampled_from(Method), st.booleans(), st.booleans(), corpora)
def test_a_plan_covers_all_that_is_not_filmed_and_counts_it_once(
    sentences, method, per_sign, every_sign, filmed
):
    counting = Counting(PLACES, per_sign, every_sign)
    planner = Planner(counting, "xx", method, longest=5, filmed=filmed[:2])
    covered = set(counting.uses(filmed[:2]))
    for each in planner.plan(pairs_of(*sentences)):
        new = set(counting.transitions(each.glosses)) - covered
        assert each.new_transitions == len(new) > 0
        assert len(each.glosses) <= 5
        covered |= new
    assert covered >= set(counting.uses(each for each in sentences if len(each) <= 5))


def test_published_expansion_swaps_within_a_part_of_speech_and_never_a_negation():
    pairs, _, roles, usage = chinese("媽媽 忙", "學生 不 累", "老師 沒有 來", "學生 不能 去")
    assert roles["媽媽"] is roles["學生"] is Role.PERSON
    assert roles.keys().isdisjoint({"不", "沒有", "不能"})
    made = {" ".join(each.glosses) for each in published_expansions(pairs[:1], roles, usage)}
    assert {"學生 忙", "老師 忙"} <= made
    assert not any(each.startswith(("來", "去", "累")) for each in made)


def test_past_the_limit_only_the_most_frequent_signs_are_swapped_in(monkeypatch):
    monkeypatch.setattr(expansion, "MAX_EXPANSIONS", 2)
    pairs = pairs_of("A", "B", "C", "D", "D")
    usage, roles = Usage([pair.glosses for pair in pairs]), dict.fromkeys("ABCD", Role.THING)
    assert [each.glosses for each in published_expansions(pairs, roles, usage)] == [("D",)] * 2


def test_a_default_expansion_has_only_joins_that_the_corpus_has_and_is_marked():
    pairs, places, roles, usage = chinese(
        "今天 媽媽 來", "今天 老師", "老師 來", "媽媽 來", "學生 來"
    )
    made = list(attested_expansions(pairs, roles, usage))
    assert made == [(("今天", "老師", "來"), pairs[0])]
    plain, expanded = (Planner(Counting(places), "zh", expands=e).plan(pairs) for e in (0, 1))
    assert (len(plain), len(expanded)) == (4, 3)
    assert [(e.text, e.made_from) for e in expanded if e.is_expansion] == [("", pairs[0])]


def test_a_language_with_no_tagger_is_not_expanded():
    assert parts_of_speech([Pair("a b", ("A", "B"))], "xx", PLACES) == {}


def test_random_choice_is_the_mean_over_orders():
    sentences, counting = ["AB", "DB", "ABC", "XY"], Counting(PLACES)
    wanted = counting.uses(sentences)
    in_order = [
        Progress(o, counting, wanted).in_order().cost_of(2) for o in permutations(sentences)
    ]
    assert in_order[0] == (3, 7)
    progress = Progress(sentences, counting, wanted)
    exact = tuple(map(mean, zip(*in_order, strict=True)))
    assert progress.at_random(1000).cost_of(2) == pytest.approx(exact, rel=0.05)
    # ABC comes before both AB and DB in a third of the orders, and is then enough.
    assert progress.at_random(1000, skips=True).cost_of(2)[0] == pytest.approx(5 / 3, rel=0.05)


def test_a_transition_of_too_long_a_sentence_counts_as_not_covered():
    pairs, planner = pairs_of("AB", "ABC"), Planner(Counting(PLACES), "xx", longest=2)
    found = compare(planner.plan(pairs), pairs, planner)
    assert found.uses.keys() - found.covered == {Transition("", (3, 4))}
    assert found.planned.covered == found.random.covered == 1
