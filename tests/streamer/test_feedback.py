"""What viewers send the presenter, and what else the presenter is told."""

import json

import pytest

from streamer import desk
from streamer.desk import KEPT_QUESTIONS, MISSING_WORDS, Desk
from streamer.errors import BusyError
from streamer.protocol import MAX_QUESTION_CHARACTERS, Feedback
from streamer.web.watching import FEEDBACK_AT_ONCE
from tests.streamer.serving import client, watching


def test_a_question_reaches_the_presenter_alone_also_after_a_reload(typing_server):
    served = typing_server
    with served.watch() as asker, served.watch() as other, served.watch("?preview"):
        with served.status() as presenter:
            presenter.until("status", viewers=2)
            asker.send("feedback", kind="slower", sentence=3)
            asker.send("feedback", kind="question", text=" <b>為什麼？ ")
            presenter.until("feedback", kind="slower", sentence=3)
            asker.until("sent", kind="question")
        with served.status() as presenter, served.speak() as speaker:
            assert presenter.until("feedback")["text"] == "<b>為什麼？"
            speaker.send("text", text="。")
            other.until("idle")
    assert "為什麼" not in repr(other.received)
    assert "為什麼" not in served.call("GET", "transcripts/latest.txt").text
    with client(served.urls["watch_url"].replace("/watch", "/status")) as stranger:
        assert "secret" in stranger.next()["message"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "louder"}, "'slower', 'again' or 'question'"),
        ({"kind": "question", "text": " "}, "empty"),
        ({"kind": "question", "text": "?" * (MAX_QUESTION_CHARACTERS + 1)}, "500"),
    ],
)
def test_bad_feedback_is_refused_by_its_cause(typing_server, fields, cause):
    with typing_server.watch() as viewer:
        viewer.send("feedback", **fields)
        assert cause in viewer.until("error", refused=True)["message"]


def test_one_viewers_flood_is_refused_and_silences_no_other(typing_server):
    with typing_server.watch() as flooder, typing_server.watch() as other:
        for _ in range(3 * FEEDBACK_AT_ONCE):
            flooder.send("feedback", kind="again")
        assert "too many" in flooder.until("error")["message"]
        assert len(flooder.events("sent")) >= FEEDBACK_AT_ONCE
        other.send("feedback", kind="again")
        assert other.until("sent")["kind"] == "again"


async def test_the_desk_is_bounded_and_a_flood_of_slower_keeps_no_question_out(monkeypatch):
    monkeypatch.setattr(desk, "FEEDBACK_A_SECOND", 1e-9)
    own = Desk()
    for _ in range(desk.FEEDBACK_AT_ONCE):
        own.take(Feedback(kind="slower"))
    with pytest.raises(BusyError):
        own.take(Feedback(kind="slower"))
    for number in range(KEPT_QUESTIONS + 1):
        own.take(Feedback(kind="question", text=str(number)))
    with watching(own) as presenter:
        assert json.loads(await presenter.get())["text"] == "1"
    own.note_missing(["again", "once", "again", *map(str, range(MISSING_WORDS - 1))])
    assert (len(own.missing), own.missing["again"], own.missing["once"]) == (MISSING_WORDS, 2, 0)
