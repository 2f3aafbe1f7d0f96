"""The page in Chromium, and the whole path from a microphone to its screen."""

import signal

import pytest
from playwright.sync_api import expect

from tests.streamer.classroom import CAPTION, CREDIT, GLOSSES
from tests.streamer.serving import Served, wait_for

# Notes each marked gloss with the video's time, and how colourful the picture then is.
OBSERVE = """() => {
  const video = document.querySelector("video");
  const pen = new OffscreenCanvas(32, 24).getContext("2d", { willReadFrequently: true });
  window.marked = [];
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes.filter((change) => change.oldValue === null)) {
      pen.drawImage(video, 0, 0, 32, 24);
      const pixels = pen.getImageData(0, 0, 32, 24).data;
      let skin = 0;
      for (let i = 0; i < pixels.length; i += 4) skin += pixels[i] > pixels[i + 2] + 30;
      marked.push({ gloss: target.textContent, time: video.currentTime, skin });
    }
  }).observe(document.querySelector("#glosses"), {
    subtree: true, attributeFilter: ["aria-current"], attributeOldValue: true,
  });
}"""
PROGRESS = """() => {
  const video = document.querySelector("video");
  const frames = video.getVideoPlaybackQuality().totalVideoFrames;
  return { ended: video.ended, time: video.currentTime, frames };
}"""


def open_page(page, url):
    page.goto(url)
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    page.evaluate(OBSERVE)


def play_to_the_end(page, viewer):
    """Wait until the page has played the last frame that the server sent."""
    viewer.until("idle")
    last = viewer.frames()[-1].time
    wait_for(lambda: (video := page.evaluate(PROGRESS))["ended"] and video["time"] > last)


def marked(page):
    return [mark["gloss"] for mark in page.evaluate("marked")]


def test_speech_into_a_microphone_is_signed_on_screen(page, classroom, microphone, tmp_path):
    with (
        Served("--mic", *classroom.options, env=microphone.env) as served,
        served.ready().watch() as viewer,
    ):
        open_page(page, served.urls["page_url"])
        microphone.say(classroom.recording(tmp_path / "sentence.wav"))
        last = viewer.until("sign", gloss=GLOSSES[-1])
        wait_for(lambda: page.evaluate(PROGRESS)["time"] > (2 * last["start"] + last["end"]) / 3)
        page.screenshot(path=tmp_path / "end-to-end.png")
        play_to_the_end(page, viewer)
        expect(page.locator("#captions p")).to_have_text([CAPTION])
        assert marked(page) == GLOSSES
        assert "".join(GLOSSES) != CAPTION
        signs = viewer.events("sign", source="video")
        for mark, sign in zip(page.evaluate("marked"), signs, strict=True):
            assert mark["time"] > sign["start"] - 0.1
            assert mark["skin"] > 5  # a person, which a written sign is not
        assert page.evaluate(PROGRESS)["frames"] >= len(viewer.frames())
        expect(page.locator("#credits")).to_contain_text(CREDIT)
        assert served.stop(signal.SIGINT)[0] == 0
        assert "Traceback" not in served.log()


def test_each_typed_sentence_plays_once_to_its_end(page, typing_server):
    open_page(page, typing_server.urls["page_url"])
    expect(page.locator("#text")).to_be_focused()
    assert "secret" not in page.url
    with typing_server.watch() as viewer:
        for text in "我", "你", "好":
            page.keyboard.type(text)
            page.keyboard.press("Enter")
            play_to_the_end(page, viewer)
    assert marked(page) == ["我", "你", "好"]
    expect(page.locator("#caution")).to_contain_text("不能取代手語翻譯員")
    expect(page.locator("#synthesised")).to_contain_text("尚未經手語使用者審閱")
    page.reload()
    expect(page.locator("#text")).to_be_visible()
    expect(page.locator("#captions p").last).to_have_text("好")


def test_enter_in_an_input_method_does_not_send(page, typing_server):
    open_page(page, typing_server.urls["page_url"])
    expect(page.locator("#text")).to_be_focused()
    keyboard = page.context.new_cdp_session(page)
    with typing_server.watch() as viewer:
        keyboard.send(
            "Input.imeSetComposition", {"text": "ㄏㄠ", "selectionStart": 2, "selectionEnd": 2}
        )
        page.keyboard.press("Enter")
        keyboard.send("Input.insertText", {"text": "好"})
        page.keyboard.press("Enter")
        viewer.until("idle")
    assert [caption["text"] for caption in viewer.events("caption")] == ["好"]


def test_a_viewer_sees_text_as_text_and_old_captions_go(page, typing_server):
    open_page(page, typing_server.urls["viewer_url"])
    markup = "<img src=x>"
    with typing_server.speak() as speaker, typing_server.watch() as viewer:
        for text in ["。"] * 120 + [markup]:
            speaker.send("text", text=text)
        number = viewer.until("sign")["sentence"]
        expect(page.locator("#captions p").last).to_have_text(markup)
        expect(page.locator("#captions p").last).to_be_in_viewport()
        expect(page.locator("#captions p")).to_have_count(100)
        expect(page.locator("#captions p").first).to_contain_text("沒有打成手語")
        assert page.locator("img").count() == 0
        expect(page.locator("#text")).to_be_hidden()
        speaker.send("text", text="好", replaces=number)
        expect(page.locator("#captions p").last).to_have_text("好已更正")
        viewer.until("sign", gloss="好")
        play_to_the_end(page, viewer)


def test_a_late_viewer_plays_on_and_old_video_goes(page, speech_server, classroom):
    with speech_server.speak() as speaker, speech_server.watch() as viewer:
        speaker.send("text", text="我明天去學校，" * 30)
        number = viewer.until("sign", index=1)["sentence"]
        open_page(page, speech_server.urls["viewer_url"])
        wait_for(lambda: marked(page))
        start = "document.querySelector('video').buffered.start(0)"
        first = page.evaluate(start)
        speaker.send_speech(classroom.speech(["对不起", "飞机", "发烧"]))
        speaker.send("end")
        wait_for(lambda: page.evaluate(start) > first)
        expect(page.locator("#captions p").last).to_have_text("有一句話沒有聽懂")
        speaker.send("text", text="你", replaces=number)
        viewer.until("sign", gloss="你")
        play_to_the_end(page, viewer)
    assert marked(page)[-1] == "你"


def test_the_page_reconnects_and_says_when_it_cannot(page):
    page.add_init_script(
        """window.sockets = [];
        window.WebSocket = class extends WebSocket {
          constructor(url) { super(url); sockets.push(this); }
        };"""
    )
    status = page.locator("#status")
    with Served("--language", "en") as served, served.ready().speak() as speaker:
        open_page(page, served.urls["viewer_url"])
        page.context.set_offline(True)
        page.evaluate("sockets[0].close()")
        expect(status).to_contain_text("Disconnected")
        with served.watch() as viewer:
            speaker.send("text", text="hello")
            viewer.until("idle")
            page.context.set_offline(False)
            expect(page.locator("#captions p")).to_have_text(["hello"])
            speaker.send("text", text="teacher")
            play_to_the_end(page, viewer)
        expect(page.locator("#caution")).to_contain_text("does not replace an interpreter")
    expect(status).to_contain_text("Disconnected")
    with Served("--port", served.port):
        expect(status).to_contain_text("not valid")
        page.goto(f"http://127.0.0.1:{served.port}/")
        expect(status).to_contain_text("the whole link")


@pytest.mark.parametrize(("width", "height"), [(360, 640), (740, 360), (1920, 1080)])
def test_the_page_fits_the_screen_with_a_large_signer(page, typing_server, width, height):
    page.set_viewport_size({"width": width, "height": height})
    open_page(page, typing_server.urls["page_url"])
    for part in "video", "#captions", "#text", "button", "#caution":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    box = page.locator("video").bounding_box()
    assert box["width"] * box["height"] > 0.3 * width * height
