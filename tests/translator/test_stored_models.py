"""Model files of every released version open, and the built-in ones match their pairs."""

from pathlib import Path

import pytest

from streamer.translators import load_translator
from translator.built_in import LANGUAGES, built_in_model, built_in_pairs
from translator.errors import TranslatorError
from translator.training import count, quietly, stored_counts

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("folder", "code", "text", "wanted"),
    [
        ("model-v1", "zh", "我不去洗手間", "我 去 廁所 不"),
        # A strict order, glosses of its own, a signed particle and a left-out word.
        ("model-v1-conventions", "zh", "他不買蘋果嗎", "APPLE HE BUY NEG QM"),
        ("model-v1-conventions", "zh", "王小明已經吃魚", "FISH MING EAT"),
        ("model-v2", "en", "They will not buy ice cream.", "ICE-CREAM THEY BUY NOT"),
    ],
)
def test_a_stored_model_opens_whole(folder, code, text, wanted):
    assert load_translator(code, HERE / folder).translate(text)[0].glosses == wanted.split()


def test_the_stored_network_gives_the_probabilities_that_it_gave():
    (found,) = load_translator("en", HERE / "model-v2").explain("you never want tea or rice")
    assert [step.terms.get("network", 0) for step in found.alignments] == pytest.approx(
        [-32.4, -6.94, -0.04, -22.21, -16.12, 0, -0.03], abs=0.02
    )


@pytest.mark.parametrize("folder", ["model-v1", "model-v2"])
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:-200], "damaged"),
        (lambda text: text.replace('"simplified":false', '"simplified":true'), "damaged"),
        (lambda text: text.replace('"version":', '"version":9'), "upgrade Handcast"),
        (lambda text: "", "not a Handcast translation model"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(tmp_path, folder, change, cause):
    text = (HERE / folder / "model.json").read_text("utf-8")
    (tmp_path / "model.json").write_text(change(text), "utf-8")
    with pytest.raises(TranslatorError, match=cause):
        load_translator("zh", tmp_path)


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_built_in_model_was_trained_on_today_s_pairs_and_tagger(code):
    """If this fails, run `python -m translator.built_in`."""
    model, examples, _ = count(built_in_pairs(code), code, quietly, cautious=True)
    counted, stored = stored_counts(model, examples, True), built_in_model(code).counts
    assert stored.adjacent == counted.adjacent
    # A link that is nearly tied may fall the other way on another processor.
    differing = [word for word, row in counted.phrases.items() if stored.phrases.get(word) != row]
    assert len(differing) <= 4, differing
