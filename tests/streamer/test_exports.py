"""Subtitles and lattice pictures, as FFmpeg and Chromium read them."""

from itertools import pairwise

import av
from hypothesis import given
from hypothesis import strategies as st

from recognizer.lattice import Arc, Lattice
from streamer.cues import LINE_HAN, LINE_LETTERS, cut_cues, width
from streamer.exports.recognized import export

MARKUP = ["<i>a</i>", "&amp;", "-->", "{\\an8}b\\N", "c\n\n\x01d"]
READ_TRACK = """async (text) => {
  const track = document.createElement("track");
  document.body.appendChild(document.createElement("video")).append(track);
  track.src = URL.createObjectURL(new Blob([text], { type: "text/vtt" }));
  track.track.mode = "hidden";
  await new Promise((onload, onerror) => Object.assign(track, { onload, onerror }));
  return [...track.track.cues].map((c) => [c.startTime, c.endTime, c.getCueAsHTML().textContent]);
}"""


def spoken(words, start=0.0, pace=0.3):
    return [
        Arc(n, n + 1, word, start + n * pace, start + (n + 1) * pace, 0.0, 1.0)
        for n, word in enumerate(words)
    ]


def texts(*utterances):
    return [cue.text for cue in cut_cues(utterances)]


def test_english_breaks_at_punctuation():
    speech = (
        "Ready? When the light reaches the leaf, the plant begins to make sugar from water, "
        "and Dr. Lee will show us how. Open your books."
    )
    assert texts(spoken(speech.split())) == [
        "Ready? When the light reaches the leaf,",
        "the plant begins to make sugar from water,",
        "and Dr. Lee will show us how.",
        "Open your books.",
    ]


def test_a_title_stays_with_its_name():
    speech = "Tomorrow morning we are going to visit Dr. Lee at the hospital near the station."
    assert not any("Dr.\n" in text + "\n" for text in texts(spoken(speech.split())))


def test_chinese_breaks_between_words_though_it_comes_in_characters():
    words = [
        "今天",
        "我們",
        "一起",
        "討論",
        "植物",
        "如何",
        "利用",
        "陽光",
        "製造",
        "需要的",
        "養分",
    ]
    lines = "\n".join(texts(spoken("".join(words * 2), pace=0.2))).split("\n")
    assert len(lines) > 2
    assert all(line.endswith(tuple(words)) for line in lines)


def test_a_brief_cue_is_held_or_joined_and_none_spans_a_long_pause():
    cues = cut_cues([spoken(["好"]), spoken(["請坐"], 0.5), spoken(["謝謝"], 9)])
    assert [(cue.start_ms, cue.end_ms, cue.text) for cue in cues] == [
        (0, 1000, "好 請坐"),
        (9000, 10000, "謝謝"),
    ]


WORDS = st.sampled_from(
    ["a", "leaf,", "Ready?", "x" * 90, "我", "嗎？", "光合作用" * 9, "AI", "」"]
)


@given(st.lists(st.tuples(WORDS, st.floats(-0.02, 1.5), st.floats(0.03, 2)), max_size=40))
def test_cues_fit_never_overlap_and_lose_nothing(timed):
    arcs, now = [], 1.0
    for word, gap, seconds in timed:
        arcs += spoken([word], now + gap, seconds)
        now = arcs[-1].end
    cues = cut_cues([arcs[:7], arcs[7:]])
    assert "".join("".join(cue.text for cue in cues).split()) == "".join(a.word for a in arcs)
    assert all(earlier.end_ms <= later.start_ms for earlier, later in pairwise(cues))
    for cue in cues:
        assert cue.start_ms < cue.end_ms <= cue.start_ms + 7001
        assert cue.text.count("\n") < 2
        assert all(0 < width(line) <= LINE_LETTERS * LINE_HAN for line in cue.text.split("\n"))


def written(path):
    utterances = spoken(MARKUP, 1, 0.4), spoken(["你", "好", "嗎？"], 3661.5, 0.5)
    export([Lattice(tuple(arcs)) for arcs in utterances], "zh", path)
    return path


def test_ffmpeg_reads_srt_as_plain_text(tmp_path):
    with av.open(written(tmp_path / "a.srt")) as container:
        cues = [
            (packet.pts, packet.duration, subtitle.ass.decode().split(",", 8)[8])
            for packet in container.demux()
            for subtitle in packet.decode()
        ]
    assert cues == [
        (1000, 2000, "＜i＞a＜/i＞ &amp; --＞ ｛＼an8｝b＼N c d"),
        (3661500, 1500, "你好嗎？"),
    ]


def test_chromium_reads_webvtt_as_plain_text(tmp_path, page):
    cues = page.evaluate(READ_TRACK, written(tmp_path / "a.vtt").read_text(encoding="utf-8"))
    assert cues == [[1, 3, "<i>a</i> &amp; --> {\\an8}b\\N c d"], [3661.5, 3663, "你好嗎？"]]


def test_the_picture_has_words_at_their_times_and_wraps(tmp_path, page):
    doubt = Lattice(
        (
            Arc(0, 1, "<b>&\x01", 0.5, 1.0, 0.0, 1.0),
            Arc(1, 2, "four", 1.0, 1.5, 1.2, 0.3),
            Arc(1, 2, "five", 1.0, 1.5, 0.4, 0.7),
        )
    )
    export([doubt, Lattice(tuple(spoken(["好"] * 100, 5)))], "en", tmp_path / "a.svg")
    page.goto((tmp_path / "a.svg").as_uri())
    best = page.locator(".best .spelling").all_text_contents()
    assert best == ["<b>&", "five", *["好"] * 100]
    fonts = "document.fonts.ready.then((fonts) => [...fonts].map((font) => font.status))"
    assert page.evaluate(fonts) == ["loaded"]
    five, four = (page.locator(".word", has_text=word) for word in ("five", "four"))
    assert [word.locator(".share").text_content() for word in (five, four)] == ["70%", "30%"]
    upper, lower = (
        word.locator("rect").evaluate("r => r.getBoundingClientRect().toJSON()")
        for word in (five, four)
    )
    second = float(page.locator(".tick", has_text="0:01.0").get_attribute("x"))
    assert abs(upper["left"] - second) < 3
    assert abs(lower["left"] - second) < 3
    assert upper["bottom"] < lower["top"]
    assert page.evaluate("""() => {
      const svg = document.documentElement, edge = svg.getBoundingClientRect();
      return [...svg.querySelectorAll(".word, text")].map((each) => each.getBoundingClientRect())
        .every((box) => box.left >= 0 && box.right <= edge.right && box.bottom <= edge.bottom);
    }""")
