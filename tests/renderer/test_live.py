import shutil
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from renderer.canvas import FPS
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from renderer.packs.pack import open_pack
from tests.chromium import launch
from tests.renderer.filming import decode, sentence
from translator.utterance import Marker

PLAY = """async ([type, parts]) => {
  const video = document.createElement("video"), source = new MediaSource();
  const once = (target, event) => new Promise((done) => target.addEventListener(event, done));
  video.muted = true;
  video.src = URL.createObjectURL(source);
  await once(source, "sourceopen");
  const buffer = source.addSourceBuffer(type);
  for (const part of parts) {
    buffer.appendBuffer(new Uint8Array(part));
    await once(buffer, "updateend");
  }
  const buffered = [buffer.buffered.length, buffer.buffered.start(0), buffer.buffered.end(0)];
  source.endOfStream();
  video.currentTime = buffered[1];
  video.playbackRate = 4;
  await video.play();
  await Promise.race([once(video, "ended"), once(video, "error")]);
  return [...buffered, video.currentTime, video.videoHeight];
}"""


def frames_of(video, fragments):
    return decode(video.init_segment + b"".join(fragment.data for fragment in fragments))


def test_nothing_is_held_back_and_time_has_no_gaps(lexicon):
    video = LiveVideo(lexicon)
    fragments = []
    for glosses in ("hello 王小明", "", "go"):
        fragments += video.sign(sentence(glosses))
        assert len(frames_of(video, fragments)) == round(fragments[-1].end * FPS)
    assert all(first.end == second.start for first, second in pairwise(fragments))
    assert all(0 < fragment.end - fragment.start < 0.11 for fragment in fragments)
    shown = [(fragment, sign) for fragment in fragments for sign in fragment.signs]
    assert [sign.gloss for _, sign in shown] == ["hello", "王小明", "go"]
    assert all(fragment.start <= sign.start < fragment.end for fragment, sign in shown)


def test_a_viewer_can_join_at_any_key_fragment_and_after_an_abandoned_sentence(lexicon):
    video = LiveVideo(lexicon)
    fragments = [next(video.sign(sentence("go"))), *video.sign(sentence("hello A"))]
    keys = [number for number, fragment in enumerate(fragments) if fragment.key]
    assert keys[:2] == [0, 1]
    assert max(np.diff([*keys, len(fragments)])) <= 10
    whole = frames_of(video, fragments)
    for key in keys:
        late = frames_of(video, fragments[key:])
        assert np.array_equal(late, whole[round(fragments[key].start * FPS) :])


def test_an_abandoned_sentence_is_cleared_from_the_screen(lexicon):
    video = LiveVideo(lexicon)
    fragments = [next(video.sign(sentence("WRONG hello"))), *video.sign(sentence(""))]
    first, *_, last = frames_of(video, fragments)
    assert np.ptp(first) > 150
    assert np.ptp(last, axis=(0, 1)).max() < 20
    assert list(video.sign(sentence(""))) == []


def test_a_clip_that_has_gone_is_written(drawn_pack, tmp_path, caplog):
    lexicon = Lexicon([open_pack(shutil.copytree(drawn_pack, tmp_path / "pack"))])
    for gloss in "hello", "go":  # "go" has a second take
        lexicon.recordings[lexicon.takes(gloss)[0]].path.unlink()
    fragments = LiveVideo(lexicon).sign(sentence("hello go"))
    assert [sign.source for each in fragments for sign in each.signs] == ["written", "video"]
    assert "the clip of hello is gone" in caplog.text


def test_closing_ends_the_sentence():
    video = LiveVideo(Lexicon())
    fragments = video.sign(sentence("A B"))
    next(fragments)
    video.close()
    assert list(fragments) == list(video.sign(sentence("C"))) == []


def test_markers_show_over_their_span_and_are_gone_at_rest(lexicon):
    video = LiveVideo(lexicon)
    markers = [Marker("negation", 1, 1), Marker("question", 2, 2)]
    fragments = list(video.sign(sentence("hello 不 go", markers)))
    frames = frames_of(video, fragments)

    def symbols(frame):
        red, green, blue = frame[:100, 440:].astype(int).transpose(2, 0, 1)
        purple, yellow = blue - green > 100, (red - blue > 120) & (green > 180)
        return purple.sum() > 1000, yellow.sum() > 1000

    signs = [sign for fragment in fragments for sign in fragment.signs]
    middles = [frames[round((sign.start + sign.end) / 2 * FPS)] for sign in signs]
    assert [symbols(frame) for frame in [*middles, frames[-1]]] == [
        (False, False),
        (True, False),
        (False, True),
        (False, False),
    ]


def test_writing_does_not_flash(lexicon):
    video = LiveVideo(lexicon)
    frames = frames_of(video, list(video.sign(sentence("Anna hello 王小明 Maria go B"))))
    assert np.abs(np.diff([frame.mean() for frame in frames])).max() < 10


def test_chromium_plays_the_stream_from_a_late_key_fragment(lexicon):
    video = LiveVideo(lexicon)
    list(video.sign(sentence("A")))
    fragments = [*video.sign(sentence("hello")), *video.sign(sentence("不"))]
    parts = [list(part) for part in (video.init_segment, *(f.data for f in fragments))]
    with sync_playwright() as playwright:
        browser = launch(playwright.chromium)
        played = browser.new_page().evaluate(PLAY, [video.mime_type, parts])
        browser.close()
    start, end = fragments[0].start, fragments[-1].end
    assert played == pytest.approx([1, start, end, end, 480], abs=0.002)
