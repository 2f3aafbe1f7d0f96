"""The kiosk's page in Chromium, whose microphone says one sentence over and over."""

import http.server
import os
import threading
import wave

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import launch
from tests.streamer.accessibility import check_page
from tests.streamer.kiosk.counter import THREE, Kiosk, variant
from tests.streamer.pages.presenter import KEEP_SOCKETS, expect_connection
from tests.streamer.serving import RATE, wait_for

STORED = """async () =>
  localStorage.length + sessionStorage.length + document.cookie.length +
  (await indexedDB.databases()).length"""
KEEP_TRACKS = """
  const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  window.tracks = [];
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await ask(wanted);
    tracks.push(stream.getAudioTracks()[0]);
    return stream;
  };"""


@pytest.fixture(scope="module")
def browser(classroom, tmp_path_factory):
    path = tmp_path_factory.mktemp("sound") / "sentence.wav"
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(classroom.speech(THREE) + bytes(2 * RATE))
    fakes = "device-for-media-stream", "ui-for-media-stream"
    arguments = [
        *(f"--use-fake-{each}" for each in fakes),
        f"--use-file-for-fake-audio-capture={path}",
    ]
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, *arguments)


class _HostPage(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"<!doctype html><iframe width=1200 height=700></iframe>")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def host():
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), _HostPage) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture(scope="module")
def served(classroom, host, tmp_path_factory):
    env = os.environ | {"HANDCAST_HOME": str(tmp_path_factory.mktemp("home"))}
    with Kiosk(classroom, "--allow-origin", host, env=env) as kiosk:
        yield kiosk.ready()


@pytest.fixture
def kiosk(served):
    yield served
    served.staff("reset")
    served.staff("acknowledge")


def address(kiosk, query):
    return kiosk.urls["page_url"].replace("#", f"?{query}#")


def open_page(page, url):
    page.goto(url)
    expect(page.locator("#status")).to_have_attribute("data-state", "live")
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def expect_no_signer(page):
    expect(page.locator("#waiting")).to_be_visible()
    assert page.evaluate("document.querySelector('video').readyState") <= 1  # no frame


def test_a_visit_at_a_two_sided_counter(page, kiosk):
    page.add_init_script(KEEP_TRACKS)
    staff = open_page(page, address(kiosk, "side=staff&lang=en"))
    visitor = open_page(page.context.new_page(), staff.get_attribute("#visitor-link", "href"))
    assert kiosk.secret not in visitor.url
    expect(visitor.locator("h1")).to_have_text("測試<b>櫃檯")

    # An unplugged microphone is opened again.
    wait_for(lambda: staff.evaluate("tracks.length") == 1)
    staff.evaluate("tracks[0].dispatchEvent(new Event('ended'))")
    expect(staff.locator("#microphone-fault")).to_contain_text("not connected")
    expect(staff.locator("#microphone-fault")).to_be_empty()
    button(staff, "Hold to talk").focus()
    staff.keyboard.down("Space")
    heard = staff.locator("#pending input").first
    expect(heard).to_have_value("你要三票")
    staff.keyboard.up("Space")
    expect(staff.locator("#microphone")).to_contain_text("Not listening")

    staff.reload()
    expect(heard).to_have_value("你要三票")
    button(visitor, "<i>不要</i>").click()
    button(visitor, "我需要手語翻譯員").click()
    expect(staff.locator("#answers")).to_have_text("Visitor: <i>不要</i>")
    expect(staff.locator("#calling")).to_be_visible()
    kiosk.hear(["咖啡", "银行"])
    expect(staff.locator("#say-again")).to_have_text("Please say that again.")
    check_page(staff)
    assert "票" not in visitor.content()

    button(staff, "Got it").click()
    expect(visitor.locator("#asked")).to_contain_text("已經知道")
    heard.fill("你要四票")
    heard.press("Enter")
    expect(visitor.locator("#captions")).to_contain_text("你要四票")
    expect(visitor.locator("#glosses li")).to_have_text(["票", "四"])
    marked = visitor.locator("#glosses [aria-current]")
    expect(marked).to_have_count(0)
    button(visitor, "重播上一句").click()
    expect(marked).to_have_count(1)
    visitor.locator("#reply input").press_sequentially("my secret")
    check_page(visitor)

    button(staff, "Next visitor").click()
    for part in "#captions", "#glosses", "#sent", "#asked", "#reply input":
        expect(visitor.locator(part)).to_be_empty()
    expect_no_signer(visitor)
    expect(staff.locator("#answers")).to_be_empty()
    visitor.locator("#reply input").press("Control+z")
    expect(visitor.locator("#reply input")).to_be_empty()
    assert visitor.evaluate(STORED) == 0


def test_a_reset_missed_during_an_outage_leaves_nothing(page, kiosk):
    page.add_init_script(KEEP_SOCKETS)
    open_page(page, address(kiosk, "side=visitor"))
    kiosk.staff("say", text="謝謝")
    expect(page.locator("#glosses li")).to_have_count(1)
    page.route("**/about", lambda route: route.abort())
    page.evaluate("sockets[0].close()")
    expect_connection(page, "disconnected")
    kiosk.staff("reset")
    page.unroute("**/about")
    expect_connection(page, "live")
    expect(page.locator("#captions p, #glosses li")).to_have_count(0)
    expect_no_signer(page)
    kiosk.staff("say", text="請坐")
    expect(page.locator("#glosses li")).to_have_text(["坐"])
    expect(page.locator("#captions p")).to_have_text(["請坐"])


def test_the_signer_stays_in_sight_of_whoever_uses_a_control(page, kiosk):
    for side, controls in ("visitor", ["#interpreter"]), ("both", ["#hold", "#interpreter"]):
        open_page(page, address(kiosk, f"side={side}"))
        for width, height in (360, 740), (740, 360), (1080, 1920), (1366, 768):
            page.set_viewport_size({"width": width, "height": height})
            for control in controls:
                page.focus(control)
                page.locator(control).click(trial=True)
                for part in "video", "#captions":
                    expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
            box = page.locator("video").bounding_box()
            assert min(box["width"], box["height"] * 4 / 3) ** 2 * 3 / 4 > 0.19 * width * height


def test_a_framing_page_is_told_of_tags_requests_and_resets(page, kiosk, host):
    page.goto(host)
    page.evaluate(
        """(url) => {
          window.told = [];
          addEventListener("message", ({ data }) => told.push(data));
          document.querySelector("iframe").src = url;
        }""",
        address(kiosk, "lang=en"),
    )
    frame = page.frame_locator("iframe")
    expect(frame.locator("#status")).to_have_attribute("data-state", "live")
    page.frames[1].evaluate("addEventListener('handcast:match', (e) => (window.got = e.detail))")
    for count, name in enumerate(["謝謝", "I need an interpreter", "Next visitor"], 1):
        button(frame, name).click()
        wait_for(lambda count=count: page.evaluate("told.length") == count)
    match, interpreter, reset = page.evaluate("told")
    assert (match["source"], match["tags"], match["text"]) == ("handcast", ["thanks"], "謝謝")
    assert (interpreter["state"], reset["type"]) == ("asked", "reset")
    assert page.frames[1].evaluate("got.tags") == ["thanks"]


def test_one_screen_with_the_servers_microphone_through_a_restart(
    page, classroom, microphone, tmp_path
):
    def is_muted(desk, wanted):
        while (desk.until("status")["microphone"] or {}).get("muted") != wanted:
            pass
        return True

    path = variant(tmp_path, microphone='"server"')
    with Kiosk(classroom, path=path, env=microphone.env) as first, first.ready().status() as desk:
        open_page(page, address(first, "lang=en"))
        assert is_muted(desk, True)
        button(page, "Hold to talk").hover()
        page.mouse.down()
        assert is_muted(desk, False)
        page.mouse.move(5, 5)
        page.mouse.up()
        assert is_muted(desk, True)
        button(page, "謝謝").click()
        expect(page.locator("#captions")).to_have_text("謝謝")
        page.fill("#reply input", "half a sentence")
    expect(page.locator("#status")).to_have_attribute("data-state", "disconnected")
    check_page(page)

    path = variant(tmp_path, microphone='"server"', idle_seconds=4)
    with (
        Kiosk(classroom, "--port", first.port, path=path, env=microphone.env) as second,
        second.ready().status() as desk,
    ):
        wait_for(page.get_by_text("cleared for the next visitor").is_visible)
        page.keyboard.press("Shift")
        expect(page.locator("#resetting")).to_be_hidden()
        assert page.input_value("#reply input") == "half a sentence"
        expect(page.locator("#captions")).to_be_empty()
        expect_no_signer(page)
        button(page, "Keep listening").click()
        assert is_muted(desk, False)
        expect(page.locator("#reply input")).to_be_empty()
        expect(button(page, "Keep listening")).to_have_attribute("aria-pressed", "false")
        assert is_muted(desk, True)
