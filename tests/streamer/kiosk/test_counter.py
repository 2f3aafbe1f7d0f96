"""A real kiosk, through its sockets and requests."""

import os

import pytest

from tests.streamer.classroom import SPOKEN
from tests.streamer.kiosk.counter import MEDICINE, THANKS, THREE, Kiosk, variant
from tests.streamer.serving import serve_with

IN_LINE = 14


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("kiosk")


@pytest.fixture(scope="module")
def served(classroom, folder):
    program = serve_with("streamer.kiosk.line", MAX_IN_LINE=IN_LINE)
    with Kiosk(
        classroom, program=program, env=os.environ | {"HANDCAST_HOME": str(folder)}
    ) as kiosk:
        yield kiosk.ready()


@pytest.fixture
def kiosk(served):
    yield served
    served.staff("reset")
    served.staff("acknowledge")


def pending(desk, count):
    while len((state := desk.until("counter"))["pending"]) != count:
        pass
    return state["pending"]


def finals(viewer):
    return [caption["text"] for caption in viewer.events("caption", final=True)]


def test_nothing_reaches_viewers_until_confirmed_and_then_in_order(kiosk):
    with kiosk.watch() as viewer, kiosk.status() as desk:
        kiosk.hear(THREE, THANKS, MEDICINE, THREE)
        first, second, third = pending(desk, 3)
        assert desk.events("hearing")[0]["text"]
        with kiosk.status() as reloaded:
            reloaded.until("counter", pending=[first, second, third], waiting=1)
        kiosk.staff("correct", sentence=third["sentence"], text="你要四票。")
        kiosk.staff("discard", sentence=second["sentence"])
        kiosk.visitor("interpreter")  # whatever had leaked would come before this
        viewer.until("interpreter")
        assert len(viewer.received) == 2

        kiosk.staff("accept", sentence=first["sentence"])
        viewer.until("match", text="你要四票。")
        assert finals(viewer) == ["你要三票", "謝謝", "你要四票。"]
        assert [match["tags"] for match in viewer.events("match")] == [
            ["count"],
            ["thanks"],
            ["count"],
        ]
        assert not any("replaces" in caption for caption in viewer.events("caption"))
        assert "no longer" in kiosk.staff("accept", sentence=first["sentence"]).json()["message"]


def test_a_button_has_its_tags_approved_glosses_and_answer_and_can_be_replayed(kiosk):
    with kiosk.watch() as viewer:
        assert kiosk.visitor("replay").status_code == 400
        kiosk.staff("button", button=1)
        viewer.until("idle")
        kiosk.visitor("replay")
        viewer.until("idle")
        assert finals(viewer) == ["請坐", "好"]
        assert [sign["gloss"] for sign in viewer.events("sign")] == ["坐", "好", "坐"]
        assert [match["tags"] for match in viewer.events("match")] == [["seat"]]


def test_a_reset_leaves_nothing_in_the_room_on_disk_or_in_the_log(kiosk, folder):
    with kiosk.watch() as viewer, kiosk.status() as desk:
        kiosk.staff("say", text="王小明你好")
        kiosk.hear(THREE)
        kiosk.visitor("reply", text="王小明")
        pending(desk, 1)
        signed = viewer.until("sign")["sentence"]
        kiosk.staff("reset")
        viewer.until("reset")
        viewer.received.clear()
        assert kiosk.visitor("replay").status_code == 400
        with kiosk.watch("?history=1") as late, kiosk.status() as reloaded, kiosk.speak() as old:
            old.send("text", text="好", replaces=signed)
            old.until("error")
            kiosk.visitor("interpreter")
            late.until("interpreter")
            viewer.until("interpreter")
            assert (len(late.received), len(viewer.received)) == (2, 1)
            state = reloaded.until("counter")
            assert (state["pending"], state["waiting"], state["replies"]) == ([], 0, [])
            assert reloaded.until("status")["missing"] == []
    written = [path for path in folder.rglob("*") if path.is_file() and path.stat().st_size]
    assert [path.relative_to(folder).as_posix() for path in written] == ["kiosks/1/rooms.json"]
    assert "王小明" not in written[0].read_text(encoding="utf-8") + kiosk.log()


def test_speech_that_is_being_recognised_does_not_outlive_a_reset(kiosk, classroom):
    with kiosk.watch() as viewer, kiosk.status() as desk, kiosk.speak() as speaker:
        speaker.send_speech(classroom.speech(SPOKEN))
        desk.until("hearing")
        kiosk.staff("reset")
        viewer.until("reset")
        viewer.received.clear()
        speaker.send("end")
        speaker.send("text", text="好")
        viewer.until("caption", text="好")
        assert finals(viewer) == ["好"]


def test_a_full_line_refuses_the_newest_and_the_signer_skips_none(kiosk):
    with kiosk.watch() as viewer, kiosk.status() as desk:
        kiosk.hear(THREE)
        (held,) = pending(desk, 1)
        answers = [kiosk.staff("say", text="好").status_code for _ in range(IN_LINE)]
        assert answers == [204] * (IN_LINE - 1) + [503]
        kiosk.staff("discard", sentence=held["sentence"])
        # By then more have waited than the signer's own backlog holds.
        while len(finals(viewer)) < 11:
            viewer.next()
        assert not viewer.events("skipped")


def test_the_visitor_reaches_only_staff_and_needs_no_secret(kiosk):
    with kiosk.watch() as viewer, kiosk.status() as desk:
        for number in range(21):
            kiosk.visitor("reply", text=f"第{number}句")
        kiosk.visitor("interpreter")
        replies = desk.until("counter", interpreter=True)["replies"]
        assert replies == [f"第{number}句" for number in range(1, 21)]
        kiosk.staff("acknowledge")
        viewer.until("interpreter", state="acknowledged")
        assert [each["state"] for each in viewer.received[1:]] == ["asked", "acknowledged"]
    assert kiosk.call("POST", "kiosk/staff", secret="", json={"action": "reset"}).status_code == 401
    for refused in (
        kiosk.visitor("reply", text=" "),
        kiosk.visitor("reset"),
        kiosk.staff("button", button=-1),
        kiosk.staff("say"),
        kiosk.staff("hold"),
    ):
        assert refused.status_code == 400
    assert kiosk.call("GET", "present").status_code == 404


def test_the_servers_microphone_opens_only_while_asked_and_comes_back(
    classroom, microphone, tmp_path
):
    path = variant(tmp_path, microphone='"server"', idle_seconds=2)
    microphone.unplug()
    with Kiosk(classroom, path=path, env=microphone.env) as kiosk, kiosk.ready().status() as desk:

        def until(**state):
            while not state.items() <= (desk.until("status")["microphone"] or {}).items():
                pass

        kiosk.staff("release")
        until(lost=True, muted=True)
        microphone.plug_in()
        until(lost=False, muted=True)
        with kiosk.watch() as viewer:
            kiosk.staff("hold")
            until(muted=False)
            until(muted=True)  # as when the page is gone

            kiosk.visitor("interpreter")
            kiosk.staff("say", text="我明天去學校")
            viewer.until("reset")
            kinds = [each["type"] for each in viewer.received if isinstance(each, dict)]
            assert kinds[-3:] == ["idle", "resetting", "reset"]
            assert len(viewer.events("sign")) == 4
        with kiosk.status() as reloaded:
            assert reloaded.until("counter")["interpreter"]
        assert kiosk.call("GET", "kiosk/visitor").json()["interpreter"] is None
