"""The viewer's settings, feedback, full screen and picture-in-picture, and the embed view."""

import pytest
from playwright.sync_api import expect

from tests.streamer.accessibility import check_page
from tests.streamer.pages.viewing import ScriptedRoom, open_page, until_marked
from tests.streamer.serving import wait_for

NO_STORAGE = """for (const area of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, area, { get() { throw new DOMException("", "SecurityError"); } });
}"""
TEXT_SIZE = "(element) => parseFloat(getComputedStyle(element).fontSize)"


@pytest.fixture
def url(typing_server):
    return typing_server.urls["viewer_url"]


@pytest.fixture
def room(page, typing_server):
    return ScriptedRoom(page, typing_server)


def test_settings_are_kept_and_every_theme_is_accessible(page, room, url, tmp_path):
    room.open(url).caption("𠮷A好", zhuyin=["", "", "ㄏㄠˇ"])
    room.sign("好 " * 30)
    usual = page.locator("#captions").evaluate(TEXT_SIZE)
    page.click("#open-feedback")
    check_page(page, tmp_path / "feedback")
    page.click("#open-settings")
    page.check("#zhuyin")
    for name, value in ("speed", "0.75"), ("size", "2"), ("theme", "light"):
        page.select_option(f"#{name}", value)
    check_page(page, tmp_path / "settings")
    page.select_option("#theme", "contrast")
    page.keyboard.press("Escape")
    expect(page.locator("#open-settings")).to_be_focused()

    room.open(url).say("你")
    until_marked(page, "你")
    assert page.evaluate("marked[0].rate") == 0.75
    assert page.locator("#captions").evaluate(TEXT_SIZE) == 2 * usual
    expect(page.locator("ruby")).to_have_text(["好ㄏㄠˇ"])
    expect(page.locator("body")).to_have_css("color", "rgb(255, 255, 0)")
    check_page(page, tmp_path / "contrast")


@pytest.mark.parametrize(
    "script", [NO_STORAGE, """localStorage["handcast.viewer"] = '{"speed": 99, "size": {}}'"""]
)
def test_the_page_works_whatever_the_storage_does(page, room, url, script):
    page.add_init_script(script)
    room.open(url)
    page.click("#open-settings")
    expect(page.locator("#speed")).to_have_value("1")
    page.select_option("#theme", "light")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_feedback_reaches_the_presenter_and_not_the_room(page, typing_server, url):
    with typing_server.status() as presenter, typing_server.watch() as viewer:
        open_page(page, url)
        page.click("#open-feedback")
        for kind in "slower", "again":
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
            presenter.until("feedback", kind=kind)
        page.fill("#question", "問" * 501)
        page.keyboard.press("Enter")
        expect(page.locator("#outcome")).to_contain_text("500")
        page.fill("#question", "<b>考試</b>？")
        page.keyboard.press("Enter")
        presenter.until("feedback", text="<b>考試</b>？")
        expect(page.locator("#question")).to_have_value("")
        with typing_server.speak() as speaker:
            speaker.send("text", text="。")
            viewer.until("idle")
    assert [event["text"] for event in viewer.events("caption")] == ["。"]


def test_a_question_is_kept_until_it_is_sent(page, room, url):
    room.open(url).say("好")
    until_marked(page, "好")
    page.click("#open-feedback")
    page.fill("#question", "為什麼")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    wait_for(lambda: page.evaluate("1") and room.received)
    room.send("error", message="too many messages", refused=True)
    expect(page.locator("#outcome")).to_contain_text("送不出去")
    assert room.received == [
        {"type": "feedback", "kind": "question", "text": "為什麼", "sentence": 1}
    ]
    page.keyboard.press("Enter")
    room.socket.close()
    expect(page.locator("#outcome")).to_contain_text("沒有送出")
    page.click("#language-switch")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#question")).to_have_value("為什麼")


def test_the_page_follows_the_rooms_description(page, room, url):
    room.open(url)
    page.click("#open-settings")
    expect(page.locator("#learn")).to_be_visible()
    changes = {"language": "en", "title": "<i>Maths", "credits": ["A pack"]}
    room.send("room", **room.about | changes | {"learn": False, "feedback": False})
    expect(page.locator("h1")).to_have_text("<i>Maths")
    expect(page.locator("#credits")).to_have_text("Signs: A pack")
    expect(page.locator("#language-switch")).to_have_text("中文")
    for part in "#learn", "#open-feedback", "#zhuyin":
        expect(page.locator(part)).to_be_hidden()


def test_a_reader_who_scrolls_back_is_left_there(page, room, url):
    room.open(url).caption("很長的一句話" * 200)
    page.set_viewport_size({"width": 320, "height": 568})
    room.caption("第二句")
    expect(page.get_by_text("第二句")).to_be_in_viewport()
    page.locator("#captions").press("Home")
    wait_for(lambda: page.locator("#captions").evaluate("(box) => box.scrollTop") == 0)
    room.caption("第三句")
    expect(page.locator("#captions p")).to_have_count(3)
    expect(page.get_by_text("第三句")).not_to_be_in_viewport()


@pytest.mark.parametrize("is_iphone", [False, True])
def test_full_screen_keeps_the_captions(page, room, url, is_iphone):
    if is_iphone:
        page.add_init_script("delete Element.prototype.requestFullscreen")
    room.open(url).say("好")
    page.click("#full-screen")
    expect(page.locator("header")).to_be_hidden()
    wait_for(lambda: page.evaluate("document.fullscreenElement === null") == is_iphone)
    expect(page.locator("#captions p")).to_be_in_viewport()
    page.click("#full-screen")
    expect(page.locator("header")).to_be_visible()


def test_the_small_window_plays_with_captions_and_gives_them_back(page, room, url):
    room.open(url).caption("很長的一句話" * 200)
    room.say("你", rest=True)
    until_marked(page, "你")
    page.click("#float")
    expect(page.locator("#away")).to_be_visible()
    room.say("好", rest=True)
    until_marked(page, "好")
    small = page.context.pages[-1]
    expect(small.locator("video")).to_be_in_viewport()
    expect(small.get_by_text("好").last).to_be_in_viewport()
    page.click("#come-back")
    expect(page.locator("#captions p").last).to_be_in_viewport()
    room.say("我", rest=True)
    until_marked(page, "我")
    assert room.connections == 1


def test_over_plain_http_the_video_floats_and_the_screen_stays_on(browser, page, room, url):
    page.add_init_script(
        "delete Navigator.prototype.wakeLock; delete window.documentPictureInPicture"
    )
    room.open(url)

    def asks_the_system():
        """Chromium does so anew whenever the video comes back into view."""
        browser.start_tracing(categories=["toplevel", "mojom"])
        for display in "none", "":
            page.evaluate("(display) => (document.body.style.display = display)", display)
            page.wait_for_timeout(250)
        return b"mojom.WakeLock" in browser.stop_tracing()

    wait_for(asks_the_system)
    room.say("好")
    until_marked(page, "好")
    page.click("#float")
    wait_for(lambda: page.evaluate("document.pictureInPictureElement !== null"))


def test_the_embed_view_plays_in_another_origins_frame(page, typing_server, url, tmp_path):
    page.add_init_script(NO_STORAGE)
    frame = f'<iframe src="{url}/embed?zhuyin=1&transparent=1" width="640" height="360"></iframe>'
    (tmp_path / "host.html").write_text(frame)
    page.goto((tmp_path / "host.html").as_uri())
    view = page.frame_locator("iframe")
    expect(view.locator("#status")).to_have_attribute("data-state", "live")
    with typing_server.speak() as speaker, typing_server.watch() as viewer:
        speaker.send("text", text="銀行")
        expect(view.locator("#glosses li")).to_have_text(["銀行"])
        viewer.until("idle")
    expect(view.locator("#captions p").last.locator("rt")).to_have_text(["ㄧㄣˊ", "ㄏㄤˊ"])
    expect(view.locator("#synthesised")).to_be_in_viewport()
    expect(view.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    expect(view.locator("button, a, input, select")).to_have_count(0)


def test_each_embed_layout_shows_captions_and_credits(page, typing_server, url, tmp_path):
    room = ScriptedRoom(page, typing_server, credits=["A pack"])
    for layout in "below", "corner", "captions", "sideways":
        room.open(f"{url}/embed?layout={layout}&theme=light&size=1.5&lang=en").say("好")
        for part in "#captions p >> nth=-1", "#credits", "#synthesised":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.9)
        expect(page.locator("video")).to_be_visible(visible=layout != "captions")
    expect(page.locator("#notice")).to_contain_text("side, below")
    check_page(page, tmp_path / "embed")
