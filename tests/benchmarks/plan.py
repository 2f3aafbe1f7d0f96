"""Plans beside random choice, and their speed: `python -m tests.benchmarks.plan [PACK...]`.

Each pack is measured on the corpora of its language. Installed packs are not used.
"""

import random
import resource
import sys
from time import process_time

from renderer.lexicon import Lexicon
from streamer.pairs import read_pairs
from streamer.planning.wishes import counting_for, sentences_to_film
from streamer.signs.notation import synthesiser_for
from streamer.signs.packs import open_packs
from tests.shared_data import ROOT
from translator.built_in import built_in_pairs
from translator.pairs import Pair
from translator.planning.choices import Method
from translator.planning.comparison import compare
from translator.planning.plans import Planner
from translator.planning.transitions import placed_share

CORPORA = {"tsl-ministry": "zh", "asl-ncslgr": "en", "csl-daily": "zh", "dgs-phoenix": "de"}
COUNTINGS = {"default": {}, "--every-sign": {"every_sign": True}, "--per-sign": {"per_sign": True}}


def costs(curve, transitions):
    """Sentences / signs for all the transitions, then for 90% of them."""
    both = curve.cost_of(transitions), curve.cost_of(0.9 * transitions)
    return " | ".join(f"{sentences:,.0f} / {signs:,.0f}" for sentences, signs in both)


def measure(name, pairs, counting, language):
    for method in Method:
        for expands in (False, True):
            planner = Planner(counting, language, method, expands)
            plan = planner.plan(pairs)
            found = compare(plan, pairs, planner)
            within_reach = found.random.covered
            made_up = sum(each.is_expansion for each in plan)
            how = f"{method}{', expanded' * expands} ({len(plan):,} planned, {made_up:,} made up)"
            print(f"| {name} | {how} | {costs(found.planned, within_reach)} |")
    held = f"{within_reach:,} of {len(found.uses):,} transitions"
    print(f"| {name} | random ({held}) | {costs(found.random, within_reach)} |")
    print(f"| {name} | random, skipping | {costs(found.random_skipping, within_reach)} |")


def speed():
    lexicon, pairs = Lexicon([], None, synthesiser_for("zh")), built_in_pairs("zh")
    rng = random.Random(0)
    halves = (rng.sample(pairs, 2) for _ in range(100_000))
    many = [Pair(a.text + b.text, a.glosses[:4] + b.glosses[-4:]) for a, b in halves]
    sentences_to_film(pairs, lexicon, "zh")  # the notated signs' places are now on disk
    for corpus in (pairs, many[:10_000], many):
        start = process_time()
        sentences_to_film(corpus, lexicon, "zh")
        megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        print(f"{len(corpus):,} pairs: {process_time() - start:.2f} s, {megabytes:.0f} MB")


def main():
    speed()
    packs = open_packs(None, sys.argv[1:]) if sys.argv[1:] else []
    print("| Corpus, pack, counting | Choice | Sentences / signs for all | For 90% |")
    for corpus, language in CORPORA.items():
        pairs = read_pairs(ROOT / "text" / corpus / "train.tsv")
        sentences = [pair.glosses for pair in pairs]
        for pack in [None, *(pack for pack in packs if pack.manifest.language == language)]:
            lexicon = Lexicon([pack] if pack else [], None, synthesiser_for(language))
            counting = counting_for(sentences, lexicon)
            name = f"{corpus}, {pack.name if pack else 'no pack'}"
            print(f"{name}: {placed_share(sentences, counting.places):.0%} of joins are placed")
            for option, change in COUNTINGS.items():
                if not change or not (pack or counting.every_sign):
                    measure(f"{name}, {option}", pairs, counting._replace(**change), language)


if __name__ == "__main__":
    main()
