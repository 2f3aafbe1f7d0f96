"""The real signer and planner, on a virtual clock."""

import asyncio
import json
import random
from functools import cache, wraps

import pytest
from prometheus_client import REGISTRY

from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.preferences import USUAL
from renderer.timeline import plan
from streamer.backlog import MAX_WAITING
from streamer.rendition import LONG_TEXT_SECONDS
from streamer.signer import LEAD_SECONDS
from streamer.signs.notation import synthesiser_for
from streamer.triage import CAPTION_SECONDS, MAX_BEHIND_SECONDS
from tests.benchmarks.keeping_up import with_screen_times
from tests.renderer.filming import sentence
from tests.streamer.rehearsal import UndrawnVideo, rehearsal, rehearse
from translator.utterance import Marker, Sign, Utterance

WORDS = ["我", "你", "好", "去", "來", "學校", "老師", "明天", "鑫", "淼淼"]
SHORT, LONG = sentence("我 去"), sentence(" ".join(WORDS[:8]))
POLITE = Utterance("請你去", (Sign("請", optional=True), Sign("你"), Sign("去")))


@cache
def built_in():
    return Lexicon((), USUAL, synthesiser_for("zh", USUAL))


def on_stage(test, video=UndrawnVideo):
    async def staged(**options):
        with rehearsal(built_in(), video) as stage:
            await test(stage, **options)

    @wraps(test)
    def run(stage, **options):
        rehearse(staged(**options))

    return run


@pytest.fixture
def stage():
    """`on_stage` puts the real one in its place, as it needs the virtual clock."""


async def say(stage, utterances, every=0.0, partials=False, age=0.0):
    """Returns when each arrived, by its number from 1."""
    arrivals = {}
    for number, utterance in enumerate(utterances, 1):
        if every and number > 1:
            await asyncio.sleep(every / 2)
            if partials:
                stage.signer.speaker_goes_on()
            await asyncio.sleep(every / 2)
        stage.signer.speech_ended(number, age)
        stage.signer.add(number, utterance)
        arrivals[number] = stage.clock()
    return arrivals


async def outcome(stage):
    await stage.rest()
    return [
        [e["sentence"] for e in each] for each in (stage.of("sign", index=0), stage.of("skipped"))
    ]


def unhurried(*utterances):
    return [pytest.approx(sign.start) for sign in plan(utterances, built_in()).signs]


def starts(stage):
    return [sign["start"] for sign in stage.of("sign")]


@on_stage
async def test_a_lone_sentence_is_unhurried_however_long_and_never_sent_early(stage):
    lone = Utterance("", POLITE.signs + LONG.signs)
    stage.signer.speaker_goes_on()  # its own partial caption
    await say(stage, [lone])
    await stage.at(5)
    assert (stage.signer.haste, stage.signer.behind) == ("none", 0)
    await stage.rest()
    assert starts(stage) == unhurried(lone)
    for sign in stage.of("sign"):
        assert sign["received"] == pytest.approx(max(sign["start"] - LEAD_SECONDS, 0))
        assert "left_out" not in sign
    assert stage.of("idle")[0]["received"] >= stage.of("sign")[-1]["end"] - 0.001


@on_stage
async def test_two_short_sentences_are_unhurried_and_parted_by_a_pause(stage):
    await say(stage, both := [SHORT, sentence("不")])
    await stage.rest()
    assert starts(stage) == unhurried(*both)


@on_stage
async def test_it_hurries_in_mid_sentence_as_soon_as_the_speaker_goes_on(stage):
    await say(stage, [LONG])
    await stage.at(1)
    stage.signer.speaker_goes_on()
    await stage.at(1.5)
    assert stage.signer.haste in ("faster", "shortened")
    await stage.rest()
    assert starts(stage)[:2] == unhurried(LONG)[:2]
    assert starts(stage)[-1] < 0.75 * unhurried(LONG)[-1].expected
    assert stage.signer.haste == "none"


@pytest.mark.parametrize(("partials", "age"), [(True, 0), (False, 0), (True, 3)])
@on_stage
async def test_a_lecture_is_never_signed_late_and_all_of_it_is_accounted_for(stage, partials, age):
    def counted():
        return REGISTRY.get_sample_value("handcast_sentences_total", {"outcome": "signed"}) or 0

    chance, before = random.Random(0), counted()
    said = [sentence(" ".join(chance.sample(WORDS, chance.randint(2, 7)))) for _ in range(60)]
    arrivals = await say(stage, said, 2.2, partials, age)
    assert stage.signer.haste == "skipping"
    signed, skipped = await outcome(stage)
    assert signed == sorted(signed)
    assert sorted(signed + skipped) == list(arrivals)
    assert signed[-1] == len(said)
    assert len(signed) > 2 * len(skipped) > 0
    assert stage.signer.counts == (len(signed), len(skipped)) == (counted() - before, len(skipped))
    for sign in with_screen_times(stage.of("sign", index=0)):
        spoken = arrivals[sign["sentence"]] - max(age, CAPTION_SECONDS)
        assert sign["shown"] - spoken <= MAX_BEHIND_SECONDS


def lags(stage, ends, index):
    """From the end of speech to the sign at `index`, of each sentence that had a turn."""
    return {
        sign["sentence"]: sign["shown"] - ends[sign["sentence"]]
        for sign in with_screen_times(stage.events)
        if sign["index"] == index % len(sign["labels"])
    }


async def lecture(stage, chance, most_words, latest=0.0, is_typed=False):
    """Ten sentences at two words a second. Returns when each ended, by its number."""
    ends = {}
    for number in range(10):
        words = chance.choices(WORDS, k=chance.randint(3, most_words))
        ends[number] = ends.get(number - 1, 0) + len(words) / 2
        while not is_typed and stage.clock() + 2 < ends[number]:
            await asyncio.sleep(2)
            stage.signer.speaker_goes_on()
        await stage.at(ends[number] + CAPTION_SECONDS + latest * chance.random() ** 3)
        if not is_typed:
            stage.signer.speech_ended(number, stage.clock() - ends[number])
        stage.signer.add(number, sentence(" ".join(words)))
    signed, skipped = await outcome(stage)
    assert sorted(signed + skipped) == list(ends)
    assert len(signed) >= len(ends) / 2
    return ends


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("latest", "is_typed"), [(0, False), (7, False), (0, True)])
@on_stage
async def test_nothing_begins_late_even_behind_long_captions(stage, seed, latest, is_typed):
    ends = await lecture(stage, random.Random(seed), 20, latest, is_typed)
    assert max(lags(stage, ends, 0).values()) <= MAX_BEHIND_SECONDS


@pytest.mark.parametrize("seed", range(4))
@on_stage
async def test_a_sentence_that_can_end_in_time_nearly_does(stage, seed):
    ends = await lecture(stage, random.Random(seed), 8)
    assert max(lags(stage, ends, -1).values()) <= MAX_BEHIND_SECONDS + 1.5


@pytest.mark.parametrize("length", [1, 3])
@on_stage
async def test_a_lectures_last_sentence_is_signed_in_time_or_marked(stage, length):
    said = [SHORT, Utterance("", LONG.signs * length), SHORT]
    await say(stage, said, every=3, age=CAPTION_SECONDS)
    assert await outcome(stage) == ([[1, 2, 3], []] if length == 1 else [[1, 2], [3]])


@on_stage
async def test_in_a_lecture_a_sentence_that_finds_the_signer_at_rest_ends_in_time(stage):
    longer = Utterance("", LONG.signs + SHORT.signs)
    arrivals = await say(stage, [SHORT, longer, SHORT], every=15, age=CAPTION_SECONDS)
    await stage.rest()
    assert unhurried(longer)[-1].expected + CAPTION_SECONDS > MAX_BEHIND_SECONDS
    assert lags(stage, arrivals, -1)[2] + CAPTION_SECONDS <= MAX_BEHIND_SECONDS


@on_stage
async def test_a_recogniser_that_is_always_too_late_does_not_stop_the_signing(stage):
    await say(stage, [SHORT] * 10, every=4, age=MAX_BEHIND_SECONDS + 2)
    assert await outcome(stage) == [[*range(1, 11)], []]


@on_stage
async def test_the_rest_of_a_sentence_that_has_begun_is_never_skipped(stage):
    await say(stage, [begun := Utterance("", LONG.signs * 3)])
    stage.signer.add(1, sentence("不"), follows=begun.signs)
    await stage.at(2)
    stage.signer.speaker_goes_on()
    assert await outcome(stage) == [[1], []]
    assert stage.of("sign")[-1]["gloss"] == "不"


@on_stage
async def test_what_is_sent_together_just_after_a_lecture_is_all_signed(stage):
    await say(stage, [LONG] * 4, every=3)
    await stage.rest()
    for number in range(5, 9):
        stage.signer.add(number, LONG)
    assert (await outcome(stage))[0][-4:] == [5, 6, 7, 8]


@on_stage
async def test_what_is_sent_together_is_all_signed_word_for_word_and_its_wait_foreseen(stage):
    await say(stage, [LONG, POLITE] * 3)
    await stage.at(1)
    foreseen = stage.signer.behind
    assert await outcome(stage) == [[1, 2, 3, 4, 5, 6], []]
    assert len(stage.of("sign", gloss="請")) == 3
    assert foreseen == pytest.approx(stage.of("sign", sentence=6)[0]["start"], abs=1.5)
    assert stage.signer.behind == 0


@on_stage
async def test_viewers_are_told_which_words_were_left_out(stage):
    await say(stage, [LONG, POLITE, Utterance("", LONG.signs[:5])], every=1.5)
    await stage.rest()
    told = [(s["index"], s["labels"], s["left_out"]) for s in stage.of("sign", sentence=2)]
    assert told == [(index, ["你", "去"], ["請"]) for index in range(2)]


@pytest.mark.parametrize("goes_on", [False, True])
@on_stage
async def test_an_overdue_sentence_is_skipped_at_once_but_only_if_more_is_said(stage, goes_on):
    await say(stage, [Utterance("", LONG.signs * 3), SHORT], every=1)
    await stage.at(2.5)
    if goes_on:
        stage.signer.speaker_goes_on()
    await stage.at(2.7)
    assert len(stage.of("skipped", sentence=2, reason="behind")) == goes_on
    assert await outcome(stage) == ([[1], [2]] if goes_on else [[1, 2], []])


async def choose_among(stage, waiting):
    """They come just after a long sentence, and the speaker goes on."""
    await say(stage, [Utterance("", LONG.signs[:6]), *waiting], every=0.05)
    for _ in range(8):
        await asyncio.sleep(1)
        stage.signer.speaker_goes_on()
    return await outcome(stage)


@on_stage
async def test_one_long_sentence_is_skipped_rather_than_two_short_ones(stage):
    assert await choose_among(stage, [LONG, sentence("好"), sentence("來")]) == [[1, 3, 4], [2]]


@pytest.mark.parametrize("kind", ["question", "negation"])
@pytest.mark.parametrize("weighty", [2, 3])
@on_stage
async def test_between_equals_a_question_or_a_negation_is_kept(stage, kind, weighty):
    waiting = [sentence("我 去 學校 好", [Marker(kind, 0, 1)] * (n == weighty)) for n in (2, 3)]
    assert (await choose_among(stage, waiting))[0] == [1, weighty]


@on_stage
async def test_a_full_backlog_skips_its_oldest(stage):
    await say(stage, [SHORT] * (MAX_WAITING + 2))
    assert await outcome(stage) == [[*range(3, MAX_WAITING + 3)], [1, 2]]


@on_stage
async def test_a_correction_takes_a_waiting_place_and_no_signs_push_nothing_out(stage):
    await say(stage, map(sentence, ["好", "來", "我", "你", *[""] * MAX_WAITING]))
    stage.signer.add(2, sentence("去"))
    stage.signer.add(3, sentence(""))
    await stage.rest()
    assert [sign["gloss"] for sign in stage.of("sign")] == ["好", "去", "你"]


@on_stage
async def test_a_long_text_gives_way_at_a_clause_end(stage):
    await say(stage, [sentence("你 來, " * 100), SHORT], every=MAX_BEHIND_SECONDS + 1)
    assert await outcome(stage) == [[1, 2], [1]]
    last = stage.of("sign", sentence=1)[-1]
    assert (last["gloss"], last["end"]) == ("來", pytest.approx(LONG_TEXT_SECONDS, abs=3))
    assert stage.of("skipped")[0]["reason"] == "cut"


@on_stage
async def test_a_signer_that_never_skips_never_hurries_and_holds_its_sources_back(stage):
    stage.signer.never_skip()
    said = [sentence("你 來, " * 15), *[POLITE] * (MAX_WAITING + 2)]
    for number, utterance in enumerate(said):
        await stage.signer.has_room()
        stage.signer.add(number, utterance)
        await asyncio.sleep(1.5)
        stage.signer.speaker_goes_on()
    assert stage.clock() > LONG_TEXT_SECONDS
    assert await outcome(stage) == [[*range(len(said))], []]
    assert starts(stage) == unhurried(*said)


@on_stage
async def test_clearing_tells_of_each_sentence_and_comes_to_rest(stage):
    await say(stage, [LONG, SHORT], every=1)
    stage.signer.clear("stopped")
    assert await outcome(stage) == [[1], [1, 2]]
    assert stage.clock() < 2.5
    assert stage.signer.counts == (0, 2)


def test_a_viewer_who_is_a_moment_late_has_the_whole_sentence():
    async def join_late(stage):
        await say(stage, [sentence("好 來")])
        await stage.at(1.2)  # past the second second's key frame
        first = stage.audience.missed(history=False)[0].messages[0]
        assert json.loads(first)["index"] == 0

    on_stage(join_late, LiveVideo)(None)
