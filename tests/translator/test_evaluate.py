"""`handcast evaluate`, and its folds and perplexities."""

import itertools
import math
from collections import Counter

import pytest
import sacrebleu

from streamer.commands.evaluate import evaluate
from streamer.errors import StreamerError
from translator.built_in import built_in_pairs
from translator.errors import TranslatorError
from translator.evaluation import assign_folds, cross_validate, sentence_numbers
from translator.model import Method
from translator.pairs import Pair
from translator.perplexity import log_probability, perplexities
from translator.training import quietly


def written(path, pairs):
    path.write_text("".join(f"{text}\t{' '.join(own)}\n" for text, own in pairs), "utf-8")
    return path


def reversed_pairs():
    return [
        Pair(" ".join(words), tuple(f"{word.upper()}X" for word in words[::-1]))
        for words in itertools.permutations("pqrs", 4)
    ]


def test_a_model_is_scored_as_sacrebleu_scores_what_translate_prints(handcast, tmp_path):
    pairs = built_in_pairs("en")
    tested = [*pairs[1::80], *pairs[:160:8]]
    model, language = tmp_path / "model", ("--language", "en")
    table = written(tmp_path / "train.tsv", pairs[::4])
    handcast.json("train", table, *language, "--output", model, "--method", "Published")
    (tmp_path / "texts").write_text("\n".join(pair.text for pair in tested), "utf-8")
    lines = handcast.json("translate", "--file", tmp_path / "texts", *language, "--model", model)
    table = written(model / "phrasebook.tsv", tested)  # it would make every pair right
    [found] = handcast.json("evaluate", table, *language, "--model", model)

    outputs = [" ".join(line["glosses"]) for line in lines]
    wanted = [" ".join(pair.glosses) for pair in tested]
    assert (found["method"], found["pairs"], found["folds"]) == ("published", len(tested), None)
    assert found["bleu"] == round(
        sacrebleu.corpus_bleu(outputs, [wanted], tokenize="none").score, 2
    )
    assert 0 < found["bleu"] < 90
    assert found["top1"] == round(100 * sum(map(str.__eq__, outputs, wanted)) / len(tested), 2)
    assert found["top"] == [found[f"top{n}"] for n in range(1, 6)] == sorted(found["top"])
    assert found["top5"] > found["top1"]
    words, classes, components = found["perplexity"].values()
    assert words > classes > components > 1

    with pytest.raises(StreamerError, match="trained for the language 'en', not 'zh'"):
        evaluate([table], "zh", model)
    with pytest.raises(StreamerError, match="by the method published, not ibm2; pass --folds"):
        evaluate([table], "en", model, ["ibm2"])


def test_methods_are_compared_in_a_table(tmp_path, capsys):
    evaluate([written(tmp_path / "p.tsv", reversed_pairs())], "xx", None, ["ibm2", "published"], 2)
    title, _, heading, *rows, _, perplexity = capsys.readouterr().out.splitlines()
    assert title == "Pairs: 24, cross-validated in 2 folds"
    assert heading.split() == ["Method", "BLEU", "Top-1", "Top-2", "Top-3", "Top-4", "Top-5"]
    assert [row.split()[0] for row in rows] == ["ibm2", "published"]
    assert perplexity.startswith("Perplexity: bigram ")


def test_a_language_with_no_model_is_cross_validated(tmp_path, capsys):
    evaluate([written(tmp_path / "p.tsv", reversed_pairs()[::2])], "xx", as_json=True)
    printed = capsys.readouterr()
    assert '"method": "default", "pairs": 12, "folds": 10' in printed.out
    assert "cross-validating in 10 folds" in printed.err


def test_no_pair_is_translated_by_a_model_that_has_seen_it():
    texts = [f"{first}{second}" for first, second in itertools.product("pqr", "stu")]
    pairs = [Pair(t, (f"{text[::-1]}X",)) for text in texts for t in (text, f"{text.upper()}!")]
    folds = assign_folds(sentence_numbers(pairs, "xx"), 3)
    assert folds[::2] == folds[1::2]
    assert Counter(folds) == {0: 6, 1: 6, 2: 6}
    assert assign_folds(sentence_numbers(pairs[::-1], "xx"), 3) == folds[::-1]
    assert cross_validate(Method.PUBLISHED, pairs, "xx", folds, quietly).top == [0] * 5
    leaking = [0, 1] * len(texts)
    found = cross_validate(Method.PUBLISHED, pairs, "xx", leaking, quietly)
    assert found.top == [100] * 5
    assert found.bleu == sacrebleu.corpus_bleu(["A"], [["A"]], tokenize="none").score == 0


@pytest.mark.parametrize(
    ("rows", "options", "cause"),
    [
        (3, {"folds": 4}, "p.tsv: 4 folds need at least 4 different sentences, not 3"),
        (1, {}, "p.tsv: 2 folds need at least 2 different sentences, not 1"),
        (3, {"folds": 0}, "--folds: must be at least 2, not 0"),
        (3, {"names": ["ibm3"]}, "no method 'ibm3'; choose from default, published, ibm2"),
    ],
)
def test_refusals(tmp_path, rows, options, cause):
    with pytest.raises((StreamerError, TranslatorError), match=cause):
        evaluate([written(tmp_path / "p.tsv", reversed_pairs()[:rows])], "xx", **options)


@pytest.mark.parametrize(("text", "code"), [("I drink.", "zh"), ("我喝水。", "en")])
def test_texts_in_another_script_are_refused(tmp_path, text, code):
    with pytest.raises(StreamerError, match=f"no text seems to be in the language '{code}'"):
        evaluate([written(tmp_path / "p.tsv", [Pair(text, ("水",))])], code, folds=2)


def test_the_smoothed_bigram_sums_to_one():
    seen = Counter(itertools.pairwise("abacabb"))
    for earlier in "abcz":
        shares = [math.exp(log_probability(Counter([(earlier, x)]), seen)) for x in "abcz"]
        assert sum(shares) == pytest.approx(1)


def test_perplexity_of_a_worked_case():
    pairs = [Pair("p", ("P",)), Pair("q", ("Q",))]
    # An unseen word has (0 + 1/5) / 2 and the end after it 2/5; a seen class has (1 + 2/5) / 2.
    assert perplexities(pairs, "xx", [0, 1]) == pytest.approx((5, 1 / 0.7, 1 / 0.7))
    assert perplexities(pairs, "xx", [0, 0]) is None
