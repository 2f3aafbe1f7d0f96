"""The presenter's page in Chromium: typing, viewers' feedback, links, transcripts and rooms."""

import os

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from tests.streamer.accessibility import check_page
from tests.streamer.pages.presenter import KEEP_SOCKETS, enter, expect_connection, present, unfold
from tests.streamer.serving import Served, client

MARKUP = "<img src=x>"
NOTE_GLOSSES = """() => {
  window.marked = [];
  new MutationObserver((changes) => {
    for (const { target, oldValue } of changes) oldValue ?? marked.push(target.textContent);
  }).observe(document.querySelector("#glosses"), {
    subtree: true, attributeFilter: ["aria-current"], attributeOldValue: true,
  });
}"""


@pytest.fixture(scope="module")
def server_home(tmp_path_factory):
    return tmp_path_factory.mktemp("presenter")


@pytest.fixture(scope="module")
def server(server_home):
    with Served("--max-rooms", 2, env=os.environ | {"HANDCAST_HOME": str(server_home)}) as served:
        yield served.ready()


@pytest.fixture
def room(server):
    """A room in which nothing has been said."""
    opened = server.call("POST", "/rooms").json()
    yield opened
    server.call("DELETE", f"/rooms/{opened['name']}")


def captions(viewer):
    return [(each["text"], each.get("replaces")) for each in viewer.events("caption")]


def test_typing_signs_at_once_and_the_caution_is_said_once(page, room):
    present(page, room["page_url"])
    page.evaluate(NOTE_GLOSSES)
    expect(page.locator("#text")).to_be_focused()
    assert "secret" not in page.url
    keyboard = page.context.new_cdp_session(page)
    with client(room["watch_url"]) as viewer:
        page.keyboard.type("我")
        page.keyboard.press("Enter")
        composing = {"text": "ㄏㄠ", "selectionStart": 2, "selectionEnd": 2}
        keyboard.send("Input.imeSetComposition", composing)
        page.keyboard.press("Enter")  # picks the word, and must not send
        keyboard.send("Input.insertText", {"text": "好"})
        page.keyboard.press("Enter")
        viewer.until("sign", gloss="好")
    assert captions(viewer) == [("我", None), ("好", None)]
    expect(page.locator("#glosses")).to_have_text("好")
    assert page.evaluate("marked") == ["我", "好"]
    expect(page.locator("#synthesised")).to_contain_text("尚未經手語使用者審閱")
    expect(page.locator("#caution")).to_contain_text("不能取代手語翻譯員")

    for width, height in (360, 640), (740, 360), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        for part in "video", "#captions", "#text", "#send", "#listen", "#caution", "#lag":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        box = page.locator("video").bounding_box()
        assert box["width"] * box["height"] > 0.3 * width * height

    page.click("#caution button")
    expect(page.locator("#text")).to_be_focused()
    page.reload()
    expect(page.locator("#captions p").last).to_contain_text("好")
    expect(page.locator("#caution")).to_be_hidden()


def test_a_correction_stays_with_its_sentence_and_no_draft_is_lost(page, room):
    present(page, room["page_url"])
    expect(page.locator("#correct")).to_be_disabled()
    with client(room["watch_url"]) as viewer, client(room["speak_url"]) as colleague:
        enter(page, "我去")
        page.fill("#text", "草稿")
        page.click("#correct")
        expect(page.locator("#text")).to_have_value("我去")
        colleague.send("text", text="你好")
        expect(page.locator("#captions p")).to_have_count(2)
        enter(page, "我不去")
        viewer.until("caption", text="我不去")
    assert captions(viewer) == [("我去", None), ("你好", None), ("我不去", 1)]
    expect(page.locator("#text")).to_have_value("草稿")
    page.click("#correct")
    expect(page.locator("#original")).to_contain_text("你好")
    page.keyboard.press("Escape")
    expect(page.locator("#text")).to_have_value("草稿")
    enter(page, "好" * 2001)
    expect(page.locator("#notice")).to_contain_text("最多 2000 個字")
    expect(page.locator("#text")).to_have_value("好" * 2001)


def test_requests_fade_and_questions_stay_until_dismissed(page, room):
    page.add_init_script(KEEP_SOCKETS)
    page.clock.install()
    present(page, room["page_url"])
    expect(page.locator("#viewers")).to_have_text("還沒有人觀看")
    questions = page.locator("#questions bdi")
    with client(room["watch_url"]) as viewer:
        for kind in "slower", "slower", "again":
            viewer.send("feedback", kind=kind)
        for text in MARKUP, "為什麼？":
            viewer.send("feedback", kind="question", text=text)
        expect(page.locator("#viewers")).to_have_text("1 人觀看")
        expect(questions).to_have_text([MARKUP, "為什麼？"])
        expect(page.locator(".request")).to_have_text(["請說慢一點 ×2", "請再說一次 ×1"])
        expect(page.locator("#text")).to_be_focused()
        check_page(page)
        page.clock.fast_forward(30_000)
        expect(page.locator(".request:visible")).to_have_count(0)

        page.evaluate("sockets.find(({ url }) => url.includes('/status')).close()")
        viewer.send("feedback", kind="question", text="為什麼？")
        expect(questions).to_have_text([MARKUP, "為什麼？", "為什麼？"])
    page.locator("#questions li button").first.click()
    expect(page.locator("#questions li button").first).to_be_focused()
    page.reload()
    expect(questions).to_have_text(["為什麼？", "為什麼？"])
    page.click("#dismiss-all")
    expect(page.locator("#to-questions")).to_be_hidden()
    expect(page.locator("#captions p")).to_have_count(0)


def test_it_shows_the_lag_and_the_words_with_no_sign(page, room):
    present(page, room["page_url"].replace("#", "?lang=en#"))
    expect(page.locator("#lag")).to_have_text("Signer is keeping up")
    unfold(page, "#options").get_by_role("checkbox").check()
    expect(page.locator("#options .outcome")).to_have_text("Saved.")
    expect(page.locator("#synthesised")).to_be_hidden()
    with client(room["speak_url"]) as speaker:
        for text in ["老師", "老師", *["我明天去學校看恐龍"] * 30]:
            speaker.send("text", text=text)
        expect(page.locator("#advice")).to_contain_text("skipping sentences")
    expect(page.locator("#lag")).to_contain_text("s behind")
    expect(page.locator("#lag")).to_contain_text("sentences not signed")
    expect(page.locator("#latest-missing")).to_contain_text("恐龍")
    expect(unfold(page, "#missing").locator("li").last).to_have_text("老師 ×2")


def test_the_code_and_the_copied_link_lead_viewers_in_and_hold_no_secret(page, room):
    page.context.grant_permissions(["clipboard-read"])
    present(page, room["page_url"])
    expect(page.locator("#local")).to_contain_text("--lan")
    for name in "viewer", "embed", "learn":
        page.click(f"[data-copies={name}]")
        expect(page.locator("#sharing .outcome")).to_have_text("已複製。")
        link = room["viewer_url"] + f"/{name}" * (name != "viewer")
        assert page.evaluate("navigator.clipboard.readText()") == link
    page.click("#project")
    screen = cv2.imdecode(np.frombuffer(page.screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    assert cv2.QRCodeDetectorAruco().detectAndDecode(screen)[0] == room["viewer_url"]
    check_page(page)
    page.keyboard.press("Escape")
    expect(page.locator("#project")).to_be_focused()

    address, secret = room["page_url"].split("#secret=")
    assert secret not in page.content()
    copied = page.context.new_page()
    copied.goto(page.url)
    expect(copied).to_have_url(room["viewer_url"])
    page.goto(f"{address}#secret=錯{secret}")
    expect(page.locator("#status")).to_contain_text("The secret in this link is wrong")
    expect(page.locator("#text")).to_be_hidden()
    check_page(page)


def test_a_glossary_names_its_bad_line_and_outlasts_a_change_of_language(page, room):
    present(page, room["page_url"])
    outcome, box = unfold(page, "#terms").locator(".outcome"), page.locator("#glossary")
    box.fill("\n\n光合作用\n" + "長" * 61)
    page.click("#terms button")
    expect(outcome).to_have_text("沒有儲存。第 2 行：一個詞最多 60 個字，請一行一個。")
    assert box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "長" * 61
    box.fill("光合作用")
    page.click("#terms button")
    expect(outcome).to_have_text("已儲存。")
    page.select_option("#language", "en")
    expect(page.locator("#listen")).to_have_text("Start microphone")
    expect(box).to_have_value("")
    page.select_option("#language", "zh")
    expect(box).to_have_value("光合作用")
    page.fill("#text", "草稿")
    page.click("#language-switch")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#text")).to_have_value("草稿")


def test_a_transcript_is_downloaded_and_deleted(page, server, server_home):
    present(page, server.urls["page_url"])
    lessons = unfold(page, "#lessons")
    expect(lessons).to_contain_text("還沒有逐字稿")
    enter(page, "好")
    for name, opening in ("純文字", "好\n"), ("SRT", "1\n00:"), ("WebVTT", "WEBVTT"):
        with page.expect_download() as download:
            lessons.get_by_role("button", name=name).click()
        text = download.value.path().read_text(encoding="utf-8-sig")
        assert text.startswith(opening)
        assert "好" in text
    assert download.value.suggested_filename.endswith(".vtt")

    file = max(server_home.glob("transcripts/*/*.jsonl"), key=os.path.getmtime)
    lessons.locator(".remove").click()
    check_page(page)
    page.keyboard.press("Enter")  # the safe answer has the focus
    expect(lessons.locator(".remove")).to_be_focused()
    assert file.exists()
    page.keyboard.press("Enter")
    page.click("#confirm-yes")
    expect(lessons.locator(".outcome")).to_have_text("已刪除。")
    assert not file.exists()
    expect(page.locator("#correct")).to_be_disabled()

    file.parent.rmdir()
    file.parent.touch()
    enter(page, "好")
    expect(page.locator("#transcript-fault")).to_contain_text("逐字稿目前無法儲存")
    file.parent.unlink()
    enter(page, "好")
    expect(page.locator("#transcript-fault")).to_be_hidden()


def test_rooms_are_opened_refused_and_closed(page, server):
    present(page, server.urls["page_url"])
    rooms = unfold(page, "#rooms")
    rooms.locator("select").select_option("en")
    for title, outcome in (MARKUP, "已開設"), ("三年二班", "已達 2 間教室的上限"):
        rooms.locator("input").fill(title)
        page.keyboard.press("Enter")
        expect(rooms.locator(".outcome")).to_contain_text(outcome)
    expect(rooms.locator("input")).to_have_value("三年二班")
    for panel in "#terms", "#missing", "#options", "#lessons":
        unfold(page, panel)
    check_page(page)
    page.set_viewport_size({"width": 320, "height": 640})
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") <= 320

    with page.context.expect_page() as opening:
        rooms.get_by_role("link", name=MARKUP).click()
    other = opening.value
    expect_connection(other, "live")
    expect(other.locator("h1")).to_have_text(MARKUP)
    expect(other.locator("#caution")).to_contain_text("does not replace an interpreter")
    expect(other.locator("#rooms")).to_be_hidden()
    rooms.locator(".remove").click()
    page.click("#confirm-yes")
    expect(rooms.locator("li")).to_have_count(0)
    expect(other.locator("#status")).to_contain_text("This room has been closed")
    expect(other.locator("#text")).to_be_hidden()
