import av
import pytest
from playwright.sync_api import expect

from tests.chromium import launch
from tests.streamer.accessibility import check_page
from tests.streamer.classroom import CAPTION, GLOSSES

FRAME = "Math.floor(document.querySelector('video').currentTime * 30)"


def open_page(page, server, query="?lang=en"):
    page.goto(f"{server.urls['viewer_url']}/learn{query}")


def translate(page, text):
    """The first and last frame of each sign."""
    page.fill("#text", text)
    with page.expect_response("**/learn/video") as reply:
        page.press("#text", "Enter")
    expect(page.locator("#controls")).to_be_visible()
    spans = (span.split("-") for span in reply.value.headers["sign-frames"].split(","))
    return [(int(first), int(stop) - 1) for first, stop in spans]


def rests_at(page, frame):
    page.wait_for_function(f"() => document.querySelector('video').paused && {FRAME} === {frame}")


def test_a_sentence_is_explained_stepped_through_and_downloaded(page, typing_server):
    open_page(page, typing_server)
    spans = translate(page, "你不去嗎？")
    assert page.locator("#words li").all_text_contents() == [
        *("你, signed as 你", "不, signed as 不", "去, signed as 去", "嗎not signed")
    ]
    expect(page.locator("#links path[d]")).to_have_count(3)
    go = page.locator("#signs button", has_text="去")
    expect(go).to_contain_text("negation")
    expect(go).to_contain_text("yes/no question")
    expect(go).to_contain_text("synthesised, not reviewed")

    page.locator("#signs button").first.press("Enter")
    rests_at(page, spans[0][1])
    page.press("#sign-after", "Enter")
    rests_at(page, spans[1][1])
    expect(page.locator("#words [aria-current] b")).to_have_text("去")
    page.press("#frame-after", "Enter")
    rests_at(page, spans[2][0])
    expect(page.locator("#now")).to_contain_text("3 / 3")
    page.press("#position", "ArrowLeft")
    rests_at(page, spans[1][1])
    check_page(page)

    page.press("#loop", "Enter")
    for _ in range(2):
        page.wait_for_function(f"() => {FRAME} < {spans[1][1]}")
        rests_at(page, spans[1][1])
    page.select_option("#speed", "0.25")
    other = page.locator("#choices label").nth(1)
    other.click()
    expect(page.locator("#controls")).to_be_visible()
    assert other.inner_text().split(" · ") == page.locator("#signs b").all_inner_texts()
    assert page.evaluate("document.querySelector('video').playbackRate") == 0.25

    with page.expect_download() as download:
        page.click("#download")
    assert download.value.suggested_filename == "Handcast 你不去嗎？.mp4"
    with av.open(str(download.value.path())) as video:
        assert video.streams.video[0].frames > spans[-1][0]


def test_the_dictionary_is_browsed_searched_and_played_in_chinese(page, typing_server):
    page.emulate_media(reduced_motion="reduce")
    open_page(page, typing_server, "")
    page.click("text=查辭典")
    expect(page.locator("#pager")).to_be_visible()
    page.press("#page-after", "Enter")
    expect(page.locator("#dictionary-news")).to_contain_text("第 2 /")
    expect(page.locator("#page-after")).to_be_focused()
    page.fill("#query", "学校")
    expect(page.locator("#entries b").first).to_have_text("學校")
    page.locator("#entries button").first.click()
    expect(page.locator("#now")).to_have_text("學校 電腦合成，未經審閱")
    expect(page.locator("#play")).to_have_text("播放")
    check_page(page)
    page.fill("#query", "鑫")
    expect(page.locator("#dictionary-news")).to_contain_text("找不到")


def test_faults_are_told_in_plain_words_and_markup_stays_text(page, typing_server):
    open_page(page, typing_server)
    news = page.locator("#sentence-news")
    for text, told in (("我" * 201, "limit is 200"), ("。", "no word")):
        page.fill("#text", text)
        page.press("#text", "Enter")
        expect(news).to_contain_text(told)
    page.click("#say")
    expect(news).to_contain_text("ask the speaker to turn on the microphone")
    page.evaluate("delete Navigator.prototype.mediaDevices")  # as over plain HTTP
    page.click("#say")
    expect(news).to_contain_text("did not come over HTTPS")
    check_page(page)

    page.route("**/learn/translations", lambda route: route.fulfill(status=503), times=1)
    translate(page, "<i>我</i>")
    expect(page.locator("#caption")).to_have_text("<i>我</i>")
    expect(page.locator("main i")).to_have_count(0)

    page.goto(typing_server.urls["viewer_url"] + "x/learn")
    expect(page.locator("#status")).to_contain_text("not valid")


@pytest.fixture
def listening_page(browser, classroom, tmp_path):
    flags = [
        *("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"),
        f"--use-file-for-fake-audio-capture={classroom.recording(tmp_path / 'said.wav')}%noloop",
    ]
    with launch(browser.browser_type, *flags) as own:
        yield own.new_page()


def test_a_sentence_is_said(listening_page, speech_server, classroom):
    page, seconds = listening_page, len(classroom.speech()) / 32000
    open_page(page, speech_server)
    page.click("#say")
    page.wait_for_function(f"() => parseInt(window['time-left'].textContent) < {15 - seconds}")
    page.click("#say")
    expect(page.locator("#text")).to_have_value(CAPTION)
    expect(page.locator("#signs b")).to_have_text(GLOSSES)
    expect(page.locator("#signs small").first).to_have_text("filmed signer")
