"""The page in Chromium, and the whole path from a microphone to its screen."""

import signal

from playwright.sync_api import expect

from tests.streamer.accessibility import check_page
from tests.streamer.classroom import CAPTION, CREDIT, GLOSSES
from tests.streamer.pages.presenter import KEEP_SOCKETS
from tests.streamer.pages.viewing import PROGRESS, marked, open_page, play_to_the_end
from tests.streamer.serving import Served, wait_for


def test_speech_into_a_microphone_is_signed_on_screen(page, classroom, microphone, tmp_path):
    with (
        Served("--mic", *classroom.options, env=microphone.env) as served,
        served.ready().watch() as viewer,
    ):
        open_page(page, served.urls["viewer_url"])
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


def test_each_sentence_plays_once_to_its_end(page, typing_server):
    open_page(page, typing_server.urls["viewer_url"])
    with typing_server.speak() as speaker, typing_server.watch() as viewer:
        for text in "我", "好":
            speaker.send("text", text=text)
            play_to_the_end(page, viewer)
    assert marked(page) == ["我", "好"]
    expect(page.locator("#caution")).to_contain_text("不能取代手語翻譯員")
    expect(page.locator("#synthesised")).to_contain_text("尚未經手語使用者審閱")
    page.reload()
    expect(page.locator("#captions p").last).to_have_text("好")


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
        speaker.send("text", text="好", replaces=number)
        expect(page.locator("#captions p").last).to_have_text("好已更正")
        viewer.until("sign", gloss="好")
        play_to_the_end(page, viewer)


def test_a_late_viewer_plays_on(page, speech_server, classroom):
    with speech_server.speak() as speaker, speech_server.watch() as viewer:
        speaker.send("text", text="我明天去學校，" * 30)
        number = viewer.until("sign", index=1)["sentence"]
        open_page(page, speech_server.urls["viewer_url"])
        wait_for(lambda: marked(page))
        speaker.send_speech(classroom.speech(["对不起", "飞机", "发烧"]))
        speaker.send("end")
        expect(page.locator("#captions p").last).to_have_text("有一句話沒有聽懂")
        speaker.send("text", text="你", replaces=number)
        viewer.until("sign", gloss="你")
        play_to_the_end(page, viewer)
    assert marked(page)[-1] == "你"


def test_the_page_reconnects_and_says_when_it_cannot(page):
    page.add_init_script(KEEP_SOCKETS)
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
    with Served("--port", served.port, "--language", "en") as again:
        with again.ready().speak() as speaker:
            expect(status).to_have_attribute("data-state", "live")
            speaker.send("text", text="book")
            wait_for(lambda: marked(page)[-1].casefold() == "book")
        expect(page.locator("#captions span")).to_have_text(["hello", "teacher", "book"])
        page.goto(f"http://127.0.0.1:{served.port}/rooms/{'x' * 22}")
        expect(status).to_contain_text("not valid")
        page.goto(f"http://127.0.0.1:{served.port}/")
        expect(status).to_contain_text("the whole link")
        check_page(page)


def test_the_page_fits_the_screen_with_a_large_signer(page, typing_server):
    open_page(page, typing_server.urls["viewer_url"] + "?lang=en")
    for width, height in (320, 568), (360, 640), (390, 844), (740, 360), (768, 1024), (1920, 1080):
        page.set_viewport_size({"width": width, "height": height})
        for part in "video", "#glosses", "#captions", "#tools", "#caution":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        box = page.locator("video").bounding_box()
        picture = min(box["width"], box["height"] * 4 / 3) ** 2 * 3 / 4
        assert picture > 0.3 * width * height
