"""Real speech through the presenter's page, from Chromium's microphone and from the server's."""

import os
import wave
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import launch
from tests.streamer.accessibility import check_page
from tests.streamer.classroom import CAPTION, CREDIT
from tests.streamer.pages.presenter import enter, expect_connection, present, unfold
from tests.streamer.serving import RATE, Served, serve_with, wait_for
from tests.streamer.stand_in_hub import WEIGHTS

OTHER_NAME = "classroom.test"  # the browser takes it for another device; it leads to loopback
DENIAL = ["我", "不", "去", "学校"]
BLOCK_BYTES = round(0.03 * RATE) * 2
# Notes what the page sends, and keeps its microphones. `stall` is a range of blocks, counted from
# the first loud one, during which the socket reports a full buffer.
OBSERVE = """window.sent = []; window.tracks = []; window.stall = [0, 0];
let blocks = 0;
window.WebSocket = class extends WebSocket {
  send(message) {
    const isText = typeof message === "string";
    sent.push(isText ? JSON.parse(message).type : "sound");
    if (!isText && !blocks && new Int16Array(message).some((sample) => sample > 500)) blocks = 1;
    super.send(message);
  }
  get bufferedAmount() {
    if (blocks) blocks++;
    return blocks >= stall[0] && blocks < stall[1] ? 1e9 : super.bufferedAmount;
  }
};
if (navigator.mediaDevices) {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wish) => {
    const stream = await open(wish);
    tracks.push(stream.getTracks()[0]);
    return stream;
  };
}"""


@pytest.fixture(scope="module")
def loop_file(tmp_path_factory):
    return tmp_path_factory.mktemp("microphone") / "loop.wav"


@pytest.fixture(scope="module")
def browser(loop_file):
    options = [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-audio-capture={loop_file}",
        f"--host-resolver-rules=MAP {OTHER_NAME} 127.0.0.1",
        "--no-proxy-server",
        "--ignore-certificate-errors",  # as the presenter accepts the server's own
    ]
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, *options)


@pytest.fixture
def repeat(page, loop_file):
    """Sets what a microphone that is opened from now on hears, over and over."""
    page.add_init_script(OBSERVE)

    def record(sound):
        with wave.open(str(loop_file), "wb") as file:
            file.setparams((1, 2, RATE, 0, "NONE", ""))
            file.writeframes(bytes(RATE) + sound + bytes(RATE))

    return record


@pytest.fixture(scope="module")
def school(classroom, tmp_path_factory):
    network = "--lan", "--host", "127.0.0.1", "--allow-host", OTHER_NAME
    env = os.environ | {"HANDCAST_HOME": str(tmp_path_factory.mktemp("school"))}
    with Served(*network, *classroom.options, env=env) as served:
        yield served.ready()


def expect_microphone(page, state):
    expect(page.locator("#listening")).to_have_attribute("data-state", state)


def heard(viewer):
    return viewer.until("caption", final=True)["text"]


def test_one_click_signs_speech_over_https_but_never_a_sentence_with_a_hole(
    page, repeat, school, classroom
):
    repeat(classroom.speech(DENIAL))
    assert school.urls["page_url"].startswith("https:")
    present(page, school.urls["page_url"])
    lengths = (len(classroom.speech(DENIAL[:words])) - RATE for words in (1, 2))
    page.evaluate("(blocks) => stall = blocks", [length // BLOCK_BYTES for length in lengths])
    with school.watch() as viewer:
        page.click("#listen")
        assert heard(viewer) == "我不去學校"
        assert viewer.events("rejected")
    expect(page.locator("#glosses")).to_contain_text("學校")
    expect(page.locator("#credits")).to_contain_text(CREDIT)
    page.click("#correct")
    expect(page.locator("#text")).to_have_value("我不去學校")

    page.click("#mute")
    expect_microphone(page, "muted")
    enter(page, "好")
    expect(page.locator("#captions")).to_contain_text("已更正")
    assert page.evaluate("sent.slice(-2)") == ["end", "text"]
    page.select_option("#device", label="Fake Audio Input 1")
    page.wait_for_function("() => tracks[1]?.label === 'Fake Audio Input 1'")
    expect_microphone(page, "muted")
    page.click("#listen")
    # One that is still being opened is let go as soon as it is open.
    wait_for(lambda: page.evaluate("tracks.map((track) => track.readyState)") == ["ended", "ended"])


def test_silence_clipping_and_a_lost_microphone_are_pointed_out(page, repeat, school):
    page.clock.install()
    present(page, school.urls["page_url"])
    repeat(bytes(RATE))
    page.click("#listen")
    expect_microphone(page, "on")
    page.clock.fast_forward(7000)
    expect(page.locator("#level-hint")).to_contain_text("沒有收到聲音")
    page.evaluate("tracks[0].dispatchEvent(new Event('ended'))")
    expect(page.locator("#microphone-fault")).to_contain_text("麥克風已中斷")
    expect_microphone(page, "off")

    repeat((np.sign(np.sin(np.arange(RATE) / 10)) * 32767).astype("<i2").tobytes())
    page.click("#listen")
    expect(page.locator("#level-hint")).to_contain_text("聲音太大")
    expect(page.locator("#microphone-fault")).to_be_hidden()
    page.wait_for_function("() => document.querySelector('#level').value > 0.9")


def test_the_microphone_waits_through_a_language_whose_model_is_missing(page, repeat, school):
    repeat(bytes(RATE))
    present(page, school.urls["page_url"])
    page.click("#listen")
    expect_microphone(page, "on")
    page.select_option("#language", "en")
    expect(page.locator("#model")).to_contain_text("0.4 GB for English")
    expect_microphone(page, "waiting")
    assert school.call("GET", "speech").json()["speech"] == "unloaded"
    page.evaluate("sent = []")
    page.select_option("#language", "zh")
    expect_microphone(page, "on")
    page.wait_for_function("() => sent.includes('sound')")


def test_plain_http_from_another_device_says_why_there_is_no_microphone(page, school):
    port = urlsplit(school.urls["viewer_url"]).port
    present(page, f"http://{OTHER_NAME}:{port}{school.room}/present?lang=en#secret={school.secret}")
    fault = page.locator("#microphone-fault")
    expect(fault).to_contain_text("did not come over HTTPS")
    page.click("#listen")
    expect_microphone(page, "off")
    expect(fault).to_contain_text("--lan")
    check_page(page)
    page.click("[data-copies=viewer]")
    page.press("#text", "Control+v")
    expect(page.locator("#text")).to_have_value(school.urls["viewer_url"])
    page.click("#secure a")
    expect(page).to_have_url(school.urls["page_url"].partition("#")[0])
    expect_connection(page, "live")
    expect(fault).to_be_hidden()


def test_the_servers_microphone_and_both_kinds_across_a_restart(
    page, repeat, classroom, microphone, tmp_path
):
    options = "--mic", *classroom.options
    with Served(*options, env=microphone.env) as served, served.ready().watch() as viewer:
        present(page, served.urls["page_url"])
        expect_microphone(page, "on")
        expect(page.locator("#device option:checked")).to_contain_text("Handcast 主機")
        page.click("#listen")
        expect_microphone(page, "off")
        assert served.call("GET", "/health").json()["microphone"] == "off"
        page.click("#listen")
        expect_microphone(page, "on")
        microphone.say(classroom.recording(tmp_path / "sentence.wav"))
        assert heard(viewer) == CAPTION
        page.click("#mute")
        expect_microphone(page, "muted")
        page.click("#correct")
    expect_connection(page, "disconnected")
    page.press("#text", "Enter")
    expect(page.locator("#notice")).to_contain_text("沒有送出")

    options = "--port", served.port, *options
    with Served(*options, env=microphone.env) as served, served.ready().status() as status:
        while not (status.until("status")["microphone"] or {}).get("muted"):
            pass
        expect(page.locator("#correcting")).to_be_hidden()
        expect(page.locator("#text")).to_have_value(CAPTION)
        page.click("#mute")
        expect_microphone(page, "on")
        microphone.unplug()
        expect_microphone(page, "lost")
        repeat(classroom.speech(DENIAL))
        page.select_option("#device", index=0)
        expect_microphone(page, "on")
        microphone.plug_in()
    expect_microphone(page, "unheard")

    with Served(*options, env=microphone.env) as served, served.ready().watch() as viewer:
        assert heard(viewer) == "我不去學校"
        assert served.call("GET", "/health").json()["microphone"] == "off"


def test_a_download_is_asked_for_shown_and_tried_again_and_a_glossary_follows(
    page, repeat, hub, models
):
    models("facebook/wav2vec2-base-960h")
    repeat(bytes(RATE))
    tiny = serve_with("streamer.recognition.recognizers", DEFAULT_WHISPER="tiny")
    with Served("--language", "en", env=hub.env, program=tiny) as served:
        present(page, served.ready().urls["page_url"])
        model = page.locator("#model")
        page.click("#listen")
        expect(model).to_contain_text("about 1 GB")
        assert not hub.requests
        hub.is_portal = True
        model.get_by_role("button", name="Download").click()
        expect(model).to_contain_text("Check the internet connection")
        hub.is_portal, hub.stall_at = False, len(hub.files[WEIGHTS]) // 2
        model.get_by_role("button", name="Try again").click()
        page.wait_for_function("() => document.querySelector('progress').value > 0.3")
        assert page.evaluate("document.querySelector('progress').value") <= 0.5
        check_page(page)
        expect_microphone(page, "waiting")
        assert page.evaluate("sent") == []
        hub.flowing.set()
        expect_microphone(page, "on")
        expect(model).to_be_hidden()

        terms = unfold(page, "#terms")
        for text, outcome in ("恐龍", "“恐龍” cannot be said"), ("Enea", "in use"):
            page.fill("#glossary", text)
            terms.get_by_role("button").click()
            expect(terms.locator(".outcome")).to_contain_text(outcome)
            expect_microphone(page, "on")
        assert page.evaluate("sent.filter((kind) => kind !== 'sound')") == ["audio"]
