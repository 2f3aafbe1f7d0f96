"""The studio's page in Chromium, whose camera plays a real clip and microphone a real word."""

import csv
import io
import os
import wave

import av
import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from renderer.encoding import write_video
from renderer.video.clips import read_pictures
from tests.chromium import launch
from tests.renderer.filming import blank_clip
from tests.shared_data import shared
from tests.streamer.accessibility import check_page
from tests.streamer.pages.presenter import enter, present, unfold
from tests.streamer.pages.viewing import open_page, play_to_the_end
from tests.streamer.serving import RATE, Served, client, joined_words, wait_for

MARKUP = "<i>tea cup</i>"
LEAD_IN = 30  # frames at rest, for the countdown
SENDING = "**/studio/*/recordings?gloss=*"

# Notes each stream, so that a test can see it released or unplug it, and counts what is filmed.
KEEP_STREAMS = """window.tracks = [];
const ask = navigator.mediaDevices?.getUserMedia.bind(navigator.mediaDevices);
if (ask) navigator.mediaDevices.getUserMedia = async (wish) => {
  const stream = await ask(wish);
  tracks.push(...stream.getTracks());
  return stream;
};
window.chunks = 0;
window.MediaRecorder = class extends MediaRecorder {
  start(every) {
    this.addEventListener("dataavailable", ({ data }) => (chunks += data.size > 500));
    super.start(every);
  }
};"""
RELEASED = "() => tracks.length && tracks.every((track) => track.readyState === 'ended')"
PICTURE_AT = """async (time) => {
  const video = document.querySelector("video");
  video.pause();
  await new Promise((resolve) => Object.assign(video, { onseeked: resolve, currentTime: time }));
  const pen = new OffscreenCanvas(64, 48).getContext("2d");
  pen.drawImage(video, 0, 0, 64, 48);
  return [...pen.getImageData(0, 0, 64, 48).data];
}"""


def clip(name):
    return shared("signs/tsl-video") / f"{name}.mp4"


def write_camera_file(path):
    """A signer in a purple shirt, who raises the hand on the picture's left."""
    with av.open(str(clip("apple"))) as source:
        frames = [b"FRAME\n" + frame.to_ndarray().tobytes() for frame in source.decode(video=0)]
    header = b"YUV4MPEG2 W640 H480 F30:1 Ip A1:1 C420mpeg2\n"
    path.write_bytes(b"".join([header, *frames[:1] * LEAD_IN, *frames]))


def purple_share(picture):
    red, green, blue = np.moveaxis(picture[..., :3].astype(int), -1, 0)
    return np.mean((red > green + 35) & (blue > green + 20))


def skin_on_each_side(picture):
    """Between the chin and the waist."""
    height = len(picture)
    red, green, blue = np.moveaxis(picture[height * 4 // 10 : height * 7 // 10, :, :3], -1, 0)
    skin = (red > 130) & (green > 100) & (red.astype(int) > blue + 10)
    return [int(half.sum()) for half in np.hsplit(skin, 2)]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    home = {"HANDCAST_HOME": str(tmp_path_factory.mktemp("studio"))}
    with Served("--max-rooms", 2, env=os.environ | home) as served:
        yield served.ready()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    folder = tmp_path_factory.mktemp("devices")
    write_camera_file(folder / "camera.y4m")
    with wave.open(str(folder / "word.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(joined_words(shared("speech/zh-words"), ["学校"]))
    flags = [
        *("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"),
        f"--use-file-for-fake-video-capture={folder / 'camera.y4m'}",
        f"--use-file-for-fake-audio-capture={folder / 'word.wav'}%noloop",
    ]
    with sync_playwright() as playwright:
        yield launch(playwright.chromium, *flags)


@pytest.fixture
def room(server):
    opened = server.call("POST", "/rooms").json()
    yield opened
    server.call("DELETE", f"/rooms/{opened['name']}")


@pytest.fixture(autouse=True)
def no_built_in_plan(page):
    """It takes seconds to make, and a pasted text's plan shows the same."""
    page.context.route("**/studio/zh/plan", lambda route: route.abort())


def open_studio(page, server, language, tab="record", lang="en"):
    server.call("POST", "studio/languages", json={"language": language}).raise_for_status()
    page.add_init_script(KEEP_STREAMS)
    query = f"for={language}&tab={tab}&lang={lang}"
    page.goto(f"{server.urls['viewer_url']}/studio?{query}#secret={server.secret}")
    expect(page.locator(f"#{tab}")).to_be_visible()


def recordings(server, language, state):
    return server.call("GET", f"studio/{language}/recordings?state={state}").json()["recordings"]


def signed(server, text):
    """Each sign and its source, as the first room would show them."""
    found = server.call("POST", "learn/translations", json={"text": text}).json()["translations"]
    return [(sign["label"], sign["source"]) for sign in found[0]["signs"]]


def drag(page, handle, to_x):
    handle.hover()
    box = handle.bounding_box()
    page.mouse.down()
    page.mouse.move(to_x, box["y"] + box["height"] / 2, steps=4)
    page.mouse.up()


def values(boxes):
    return boxes.evaluate_all("(boxes) => boxes.map((box) => box.value)")


def test_a_sign_is_filmed_for_a_new_language_approved_and_seen_in_a_room(page, server, room):
    page.context.add_init_script(KEEP_STREAMS)
    present(page, room["page_url"].replace("#", "?lang=en#"))
    with page.context.expect_page() as opened:
        page.click("#studio")
    studio = opened.value
    studio.click("#choose-language")
    studio.fill("#code", "NAN")
    studio.press("#code", "Enter")
    expect(studio.locator("#choose-language")).to_contain_text("nan")
    assert "secret" not in studio.url
    page.focus("#language")
    expect(page.locator("#language option[value=nan]")).to_have_count(1)
    studio.click("#use-here")
    expect(page.locator("#language")).to_have_value("nan")

    studio.click("text=Plan from a text")
    studio.fill("#plan-text", "tea\napple\napple")
    studio.press("#plan form button", "Enter")
    expect(studio.locator("#planned-signs b")).to_have_text(["apple", "tea"], ignore_case=True)
    expect(studio.locator("#prompt")).to_have_text("apple", ignore_case=True)
    check_page(studio)
    studio.fill("#wait", "1")
    studio.click("#shoot")
    expect(studio.locator("#draft-title")).to_contain_text("Check")  # it stopped by itself
    studio.wait_for_function(RELEASED)
    assert studio.evaluate("tracks.map((track) => track.kind)") == ["video"]
    studio.click("#keep")
    expect(studio.locator("#prompt")).to_have_text("tea", ignore_case=True)
    expect(studio.locator("#shoot")).to_be_focused()
    studio.click("#edit-terms")
    studio.fill("[name=credit]", "The school")
    studio.press("[name=credit]", "Enter")
    expect(studio.locator("#pack-summary")).to_contain_text("The school")
    studio.close()

    watching = page.context.new_page()
    open_page(watching, room["viewer_url"])
    with client(room["watch_url"]) as viewer:
        enter(page, "apple")
        sign = viewer.until("sign")
        play_to_the_end(watching, viewer)
    assert (sign["gloss"].lower(), sign["source"]) == ("apple", "video")
    expect(watching.locator("#credits")).to_contain_text("The school")
    times = np.linspace(sign["start"], sign["end"], 12)[1:-1]
    pictures = [np.reshape(watching.evaluate(PICTURE_AT, time), (48, 64, 4)) for time in times]
    assert min(map(purple_share, pictures)) > 0.04
    leaning = [np.subtract(*skin_on_each_side(picture)) for picture in pictures]
    assert max(leaning) > 20 > -min(leaning)  # the hand rises, and is not mirrored


def test_uploads_go_past_a_bad_file_and_a_sentences_boundary_is_dragged(page, server, tmp_path):
    sentence, notes, empty = (tmp_path / name for name in ("plane,baby.mp4", "a_b.mp4", "c.mp4"))
    write_video(sentence, [*read_pictures(clip("airplane")), *read_pictures(clip("baby"))][::2])
    notes.write_text("no video")
    empty.touch()
    open_studio(page, server, "ami")
    page.set_input_files("#files", [notes, empty, sentence])
    rows = page.locator("#uploads li")
    expect(rows).to_have_count(3)
    assert values(rows.locator("input")) == ["a b", "c", "plane,baby"]
    expect(rows.nth(1)).to_contain_text("This file is empty")
    page.click("#send-files")
    expect(page.locator("#uploads .outcome")).to_contain_text("1 clip sent, 1 not")
    expect(rows.first).to_contain_text("not a video")

    rows.last.get_by_role("button", name="Check").click()
    expect(page.locator("#draft-player video")).to_be_visible()
    (draft,) = recordings(server, "ami", "draft")
    first, second = draft["signs"]
    track, end = page.locator("#timeline").bounding_box(), page.locator("#end")
    wanted = second["start"] + 0.3  # into its neighbour, which gives way
    box = end.bounding_box()
    moved = (wanted - first["end"]) / draft["seconds"] * track["width"]
    drag(page, end, box["x"] + box["width"] / 2 + moved)
    end.press("ArrowLeft")
    page.locator("#nudge-end button").first.click()
    frame = int(end.get_attribute("aria-valuenow"))
    assert frame == round(wanted * 30) - 2
    shown = page.locator("#draft-player video").evaluate("(video) => video.currentTime")
    assert int(shown * 30) == frame - 1  # the sign's last
    page.locator("#draft-signs [type=text]").first.fill(MARKUP)
    page.locator("#draft-signs [type=checkbox]").last.uncheck()
    page.locator("#draft-signs button").first.click()
    page.get_by_role("button", name=f"▶ {MARKUP}").click()
    expect(page.locator("#trying-player video")).to_be_visible()
    check_page(page)
    page.click("#keep")
    expect(page.locator("#booth .outcome")).to_contain_text(f"“{MARKUP} · baby” is kept")
    first, second = recordings(server, "ami", "kept")[0]["signs"]
    assert (first["gloss"], round(first["end"] * 30), first["is_used"]) == (MARKUP, frame, True)
    assert (round(second["start"] * 30), second["is_used"]) == (frame + 2, False)

    page.press("#tab-record", "ArrowRight")
    expect(page.locator("[name=state][value=kept]")).to_be_checked()  # as no draft is left
    expect(page.locator("#recordings li b")).to_have_text(f"{MARKUP} · baby")
    check_page(page)
    with page.expect_download() as download:
        page.click("text=Download original")
    assert download.value.path().read_bytes() == sentence.read_bytes()
    page.click("#recordings li >> text=Delete")
    expect(page.locator("#undo")).to_have_text(f"Undo deleting “{MARKUP} baby”")
    page.check("[name=state][value=deleted]")
    page.click("#recordings li >> text=Restore")
    expect(page.locator("#recordings .choice")).to_have_text("Drafts 1 Kept 0 Bin 0")
    expect(page.locator("i")).to_have_count(0)


def test_a_take_outlasts_an_unplugged_camera_a_full_disk_and_a_reload(page, server):
    open_studio(page, server, "pwn")
    page.route(SENDING, lambda route: route.fulfill(status=507, json={"message": "full"}))
    page.fill("#name", "apple")
    page.fill("#wait", "1")
    page.fill("#length", "29")
    page.click("#shoot")
    page.wait_for_function("() => chunks > 4")
    page.evaluate("tracks[0].stop(), tracks[0].dispatchEvent(new Event('ended'))")
    expect(page.locator("#unsent")).to_contain_text("disk of Handcast's computer is full")
    check_page(page)

    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    page.reload()
    assert warnings == ["beforeunload"]
    with page.expect_download() as download:
        page.click("#unsent >> text=Download")
    assert download.value.suggested_filename == "apple.webm"
    page.unroute(SENDING)
    page.click("#unsent >> text=Retry")
    expect(page.locator("#draft-title")).to_have_text("Check: apple")
    (draft,) = recordings(server, "pwn", "draft")
    original = server.call("GET", f"studio/pwn/recordings/{draft['id']}/original").content
    assert original == download.value.path().read_bytes()

    page.click("#redo")
    expect(page.locator("#name")).to_have_value("apple")
    assert len(recordings(server, "pwn", "deleted")) == 1
    page.reload()
    expect(page.locator("#record")).to_be_visible()
    expect(page.locator("#unsent")).to_be_hidden()
    assert len(warnings) == 1


def test_the_page_says_why_it_cannot_film_or_take_more(page, server):
    open_studio(page, server, "tay")
    outcome = page.locator("#booth .outcome")
    page.click("#shoot")
    expect(outcome).to_contain_text("First type the word")
    page.fill("#name", "a")
    refuse = """(name) => {
      navigator.mediaDevices.getUserMedia = async () => { throw new DOMException("", name); };
    }"""
    for name, told in ("NotAllowedError", "site settings"), ("NotFoundError", "No camera"):
        page.evaluate(refuse, name)
        page.click("#shoot")
        expect(outcome).to_contain_text(told)
    page.evaluate("delete Navigator.prototype.mediaDevices")  # as over plain HTTP
    page.click("#camera-on")
    expect(outcome).to_contain_text("did not come over HTTPS")

    page.evaluate("""async () => {
      const { shelve } = await import("/pages/studio/shelf.js");
      const take = { name: "a", time: 0, blob: new Blob() };
      for (let key = 0; key < 20; key++) await shelve({ key, ...take });
    }""")
    page.reload()
    page.fill("#name", "a")
    page.click("#shoot")
    expect(outcome).to_contain_text("20 recordings are not sent yet")
    expect(page.locator("#unsent li")).to_have_count(20)

    empty = {"name": "a.mp4", "mimeType": "video/mp4", "buffer": b""}
    page.set_input_files("#files", [empty] * 501)
    expect(page.locator("#uploads .outcome")).to_contain_text("The list holds 500 clips")
    expect(page.locator("#uploads li")).to_have_count(500)


def test_a_word_with_no_sign_leads_from_the_presenters_page_to_filming_it(page, room):
    present(page, room["page_url"])
    enter(page, "恐龍")
    with page.context.expect_page() as opened:
        unfold(page, "#missing").get_by_role("button", name="恐龍").click()
    expect(opened.value.locator("#name")).to_have_value("恐龍")


def test_a_flagged_sign_is_written_until_that_is_undone(page, server):
    page.emulate_media(reduced_motion="reduce")
    open_studio(page, server, "zh", "review", "zh")
    page.fill("#entries [type=search]", "學")
    names = page.locator("#entries li b")
    expect(names.first).to_contain_text("學")
    listed = names.all_text_contents()
    names.nth(at := listed.index("學校")).click()
    page.fill("#reviewer", "審定者")
    page.fill("#note", MARKUP)
    page.click("#flag")
    expect(page.locator("#judged")).to_have_text(listed[at + 1])
    expect(page.locator("#approve")).to_be_enabled()
    check_page(page)
    assert signed(server, "學校") == [("學校", "written")]

    page.reload()
    expect(page.locator("#reviewer")).to_have_value("審定者")
    page.select_option("#verdict", "flagged")
    expect(page.locator("#judged-about")).to_contain_text(f"有誤 · 審定者 · {MARKUP}")
    page.click("#replace")
    expect(page.locator("#name")).to_have_value("學校")
    expect(page.locator("#undo")).to_have_text("復原：標記「學校」有誤")
    page.click("#undo")
    expect(page.locator("#general .outcome")).to_contain_text("已復原")
    assert signed(server, "學校") == [("學校", "notation")]


def test_an_uploaded_clip_replaces_every_take_of_a_sign(page, server, tmp_path):
    open_studio(page, server, "bnn")
    for frames in 9, 10:
        film = blank_clip(tmp_path / "Tea.mp4", frames).read_bytes()
        draft = server.call("POST", "studio/bnn/recordings?gloss=tea", content=film).json()
        server.call("PATCH", f"studio/bnn/recordings/{draft['id']}", json={"state": "kept"})
    page.click("#tab-review")
    expect(page.locator("#judged-about")).to_contain_text("2 takes")
    page.click("#replace")
    page.set_input_files("#files", blank_clip(tmp_path / "Tea.mp4", 11))
    page.click("#send-files")
    page.click("#uploads li >> text=Check")
    expect(page.locator("#draft-state")).to_contain_text("no other take")
    page.click("#keep")
    expect(page.locator("#booth .outcome")).to_contain_text("is kept")
    assert [len(recordings(server, "bnn", state)) for state in ("kept", "deleted")] == [1, 2]


def test_a_translation_is_put_in_order_and_a_lost_negation_is_asked_about(page, server):
    open_studio(page, server, "zh", "translations")
    page.fill("#source", "我不去")
    page.press("#source", "Enter")
    boxes = page.locator("#correcting ol input")
    expect(boxes).to_have_count(3)
    first, second, third = values(boxes)
    drag(page, page.locator("#correcting .grip").first, boxes.last.bounding_box()["x"] + 9)
    assert values(boxes) == [second, third, first]
    boxes.nth(1).press("Alt+ArrowUp")
    expect(boxes.first).to_be_focused()
    page.click("#correcting >> text=+ Pause")
    page.click("#correcting >> text=Later →")
    page.click("#preview-correction")
    expect(page.locator("#translation-player video")).to_be_visible()
    page.click("#save-correction")
    expect(page.locator("#corrections li small")).to_have_text(f"{third} · {second} · // · {first}")
    check_page(page)
    assert [gloss for gloss, _ in signed(server, "我不去")] == [third, second, first]

    boxes.nth(values(boxes).index("不")).focus()
    page.click("#correcting >> text=Remove")
    page.click("#save-correction")
    expect(page.locator("#confirm")).to_contain_text("could understand the opposite")
    page.click("#confirm-no")
    expect(page.locator("#correcting .outcome")).to_have_text("Not saved.")
    with page.expect_download() as download:
        page.click("#download-corrections")
    *_, row = csv.reader(io.StringIO(download.value.path().read_text("utf-8")), delimiter="\t")
    assert row == ["我不去", f"{third} {second} // {first}"]
    held = []
    page.route("**/translations", lambda route: held.append(route), times=1)
    with page.expect_request("**/translations"):
        page.click("#corrections li >> text=Delete")
    expect(page.locator("#corrections li")).to_have_count(0)
    expect(page.locator("#correcting")).to_have_attribute("inert", "")
    held[0].continue_()
    page.click("#film-correction")
    expect(page.locator("#prompt")).to_have_text(f"{first} · {second} · {third}")


def test_a_word_is_spoken_seen_tried_out_deleted_and_restored(page, server):
    def say(button):
        page.click(button)
        page.wait_for_function(
            "(button) => +document.querySelector(button).textContent.split('·')[1] <= 8", arg=button
        )
        page.click(button)

    open_studio(page, server, "hak", "speech")
    outcome = page.locator("#enrolling .outcome")
    expect(page.locator("#use")).to_contain_text("only the words that are recorded here")
    page.fill("#word", "學校")
    say("#say")
    expect(page.locator("#takes-wanted")).to_contain_text("1 of 3 takes")
    say("#trial")
    expect(outcome).to_have_text("Heard: “學校”")
    page.wait_for_function(RELEASED)

    page.reload()
    page.click("text=▶ Take 1")
    height = "(path) => path.getBBox().height"
    wait_for(lambda: page.locator("#waveform path").evaluate(height) > 0.5)
    check_page(page)
    page.click("#takes li >> text=Delete")
    expect(page.locator("#takes li")).to_have_count(0)
    page.check("#show-deleted")
    page.click("#takes li >> text=Restore")
    expect(page.locator("#takes li p")).to_have_text("學校 1 take")
