"""A viewer's own place in the stream: slow, replaying, hidden, cut off, or after a restart."""

import json

import pytest
from playwright.sync_api import expect

from tests.streamer.pages.viewing import (
    SIGN_SECONDS,
    ScriptedRoom,
    marked,
    until_at_rest,
    until_marked,
)
from tests.streamer.serving import wait_for

MISSED = "You missed these signs"
MISSED_PART = "You did not get all of these signs"
# As Chromium does with a silent video in a hidden tab, which a headless one never has.
HIDE = """() => {
  const video = document.querySelector("video");
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  video.play = async () => {};
  video.pause();
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SHOW = """() => {
  delete document.hidden;
  delete document.querySelector("video").play;
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HELD = """() => {
  const { buffered } = document.querySelector("video");
  return buffered.length ? [buffered.start(0), buffered.end(buffered.length - 1)] : [0, 0];
}"""


@pytest.fixture
def room(page, typing_server):
    return ScriptedRoom(page, typing_server, language="en").open(typing_server.urls["viewer_url"])


def words(letter, count):
    return " ".join(f"{letter}{number}" for number in range(count))


def until_held(page, room):
    wait_for(lambda: page.evaluate(HELD)[1] > room.steps * SIGN_SECONDS - 0.05)


def notes(page):
    return page.locator("#captions p").evaluate_all(
        "(lines) => lines.map((line) => line.querySelector('small')?.textContent ?? '')"
    )


def test_a_slow_viewer_jumps_whole_sentences_and_can_go_back_to_live(page, room):
    page.click("#open-settings")
    page.select_option("#speed", "0.5")
    page.evaluate(HIDE)
    room.say("a0 a1")
    until_held(page, room)
    for letter in "bcd":
        room.say(words(letter, 20))
    until_held(page, room)
    page.evaluate("delete document.querySelector('video').play; document.body.click()")
    until_marked(page, "c0")
    assert marked(page)[:3] == ["a0", "a1", "c0"]
    assert page.evaluate("marked[2].rate") == 0.5
    assert notes(page) == ["", MISSED, "", ""]
    expect(page.locator("#lag")).to_contain_text("s behind")

    page.get_by_role("button", name="Back to live").press("Enter")
    until_marked(page, "d0")
    assert notes(page) == ["", MISSED, MISSED, ""]
    assert page.evaluate("marked.at(-1).rate") > 1
    expect(page.locator("#captions")).to_be_focused()


def test_a_replay_is_followed_by_the_sentence_that_it_interrupted(page, room):
    room.say("a0")
    room.say("b0", rest=True)
    until_marked(page, "b0")
    until_at_rest(page)
    page.click("#replay")
    until_marked(page, "b0", times=2)
    until_at_rest(page)

    page.locator("#captions").press("Tab")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_role("button", name="Replay: a0")).to_be_focused()
    room.caption("c0 c1")
    room.sign("c0 c1", only=[0])
    until_marked(page, "c0")
    page.keyboard.press("Enter")
    room.sign("c0 c1", only=[1])
    room.send("idle")
    until_marked(page, "c1")
    assert marked(page) == ["a0", "b0", "b0", "c0", "a0", "c0", "c1"]
    assert not any(notes(page))
    expect(page.locator("#behind")).to_be_hidden()


def test_a_hidden_tab_holds_two_minutes_and_comes_back_live(page, room):
    page.evaluate(HIDE)
    for letter in "abcdefghi":
        room.say(words(letter, 50))
    room.say("y0 y1")
    room.say("z0 z1")
    until_held(page, room)
    start, end = page.evaluate(HELD)
    assert 115 < end - start < 127
    page.evaluate("marked.length = 0")
    page.evaluate(SHOW)
    until_marked(page, "z0")
    assert set(marked(page)) <= {"z0", "z1"}
    assert notes(page) == [MISSED] * 10 + [""]
    expect(page.locator("#captions p").first.locator("button")).to_have_count(0)
    room.send("idle")
    page.get_by_text("y0 y1").click()
    wait_for(lambda: notes(page)[9] == "")


def test_going_live_in_a_long_text_enters_at_a_clause(page, room):
    page.evaluate(HIDE)
    room.say(f"{words('a', 40)}, b0 b1")
    until_held(page, room)
    page.evaluate("marked.length = 0")
    page.evaluate(SHOW)
    until_marked(page, "b0")
    assert marked(page)[0] == "b0"
    assert notes(page) == [MISSED]


def test_signs_that_were_corrected_or_stopped_are_not_shown_later(page, room):
    page.evaluate(HIDE)
    room.say("a0")
    room.say("wrong")
    room.send("caption", sentence=2, text="right", final=True, replaces=2)
    room.sign("right")
    room.say("halted")
    room.send("skipped", sentence=3, text="halted", reason="stopped")
    room.say("z0", rest=True)
    until_held(page, room)
    page.evaluate(SHOW)
    until_marked(page, "z0")
    assert marked(page) == ["a0", "right", "z0"]
    assert notes(page) == ["", "Corrected", "The speaker stopped the signing", ""]
    expect(page.locator("#captions button")).to_have_count(3)


def test_captions_and_replays_outlast_a_lost_connection_and_a_restart(page, room):
    room.say("a0")
    room.caption("b0 b1")
    room.sign("b0 b1", only=[0])
    until_marked(page, "b0")
    room.history.append(json.dumps({"type": "caption", "sentence": 3, "text": "c0", "final": True}))
    room.drop()
    wait_for(lambda: notes(page) == ["", MISSED_PART, MISSED])
    room.drop(restart=True)
    room.say("d0", rest=True)
    until_marked(page, "d0")
    expect(page.locator("#captions span")).to_have_text(["a0", "b0 b1", "c0", "d0"])
    page.get_by_text("a0").click()
    until_marked(page, "a0", times=2)
    assert marked(page) == ["a0", "b0", "d0", "a0"]


def test_a_reset_leaves_nothing_even_in_the_middle_of_a_sentence(page, room):
    room.caption("a0 a1")
    room.sign("a0 a1", only=[0])
    until_marked(page, "a0")
    room.send("reset")
    room.sign("a0 a1", only=[1])
    expect(page.locator("#waiting")).to_be_visible()
    expect(page.locator("#captions p, #glosses li")).to_have_count(0)
    assert page.evaluate(HELD) == [0, 0]
    room.say("b0", rest=True)
    until_marked(page, "b0")
    assert marked(page) == ["a0", "b0"]
    assert page.evaluate(HELD)[0] == pytest.approx(2 * SIGN_SECONDS)


def test_each_reason_for_a_skip_has_its_own_words(page, room):
    for reason in "behind", "cut", "untranslated", "failed", "stopped", "some later one", "lost":
        room.caption(reason)
        room.send("skipped", sentence=room.sentence, text=reason, reason=reason)
    expect(page.locator("#captions small")).to_have_count(7)
    assert len(set(notes(page)) - {"", "undefined"}) == 7
    assert notes(page)[-1] == MISSED_PART


def test_shortened_signing_is_noted_until_the_sentence_is_corrected(page, room):
    room.caption("a0 very a1")
    room.sign("a0 a1", left_out=["VERY", "<b>", "VERY"])
    room.say("b0", rest=True)
    until_marked(page, "b0")
    assert notes(page) == ["Signing shortened, without: VERY, <b>", ""]
    room.send("caption", sentence=1, text="c0", final=True, replaces=1)
    wait_for(lambda: notes(page) == ["Corrected", ""])


def test_the_stream_is_endless_again_after_a_rest(page, room):
    room.say("A", rest=True)
    until_at_rest(page)
    room.say("B")
    page.wait_for_function("() => document.querySelector('video').duration === Infinity")
