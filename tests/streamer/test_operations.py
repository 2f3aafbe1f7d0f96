"""Health, metrics, limits on pace, and draining."""

import signal

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from streamer import rates
from streamer.rates import Rate
from tests.streamer.classroom import CAPTION, GLOSSES
from tests.streamer.serving import PATIENCE, Served, serve_with, wait_for


def test_sigterm_finishes_the_sentence_and_metrics_count_each_stage(classroom):
    patient = serve_with("streamer.rooms", DRAIN_SECONDS=PATIENCE)
    with (
        Served(*classroom.options, program=patient) as served,
        served.ready().watch() as viewer,
        served.speak() as speaker,
    ):
        assert served.call("GET", "/health", "").json()["status"] == "ok"
        speaker.send_speech(classroom.speech())
        speaker.send("end")
        viewer.until("sign")
        page = served.call("GET", "/metrics", "").text
        served.process.send_signal(signal.SIGTERM)
        wait_for(lambda: served.call("GET", "/health").status_code == 503)
        with served.speak() as newcomer:
            assert "stopping" in newcomer.next()["message"]
        viewer.until("idle")
        with pytest.raises(ConnectionClosed, match="1012"):
            viewer.next()
        assert (served.process.wait(PATIENCE), served.log()) == (0, "")
    assert [sign["gloss"] for sign in viewer.events("sign")] == GLOSSES
    samples = [s for family in text_string_to_metric_families(page) for s in family.samples]
    counts = {s.labels["stage"]: s.value for s in samples if s.name.endswith("stage_seconds_count")}
    assert (counts["recognition"], counts["translation"], counts["backlog"]) == (1, 1, 1)
    assert min(counts["drawing"], counts["sending"]) >= 1
    assert "handcast_viewers 1.0" in page
    assert not any(each in page for each in (served.room[7:], served.secret, CAPTION))


def test_what_draining_has_no_time_for_is_marked():
    with (
        Served(program=serve_with("streamer.rooms", DRAIN_SECONDS=0.1)) as served,
        served.ready().watch() as viewer,
        served.speak() as speaker,
    ):
        for text in "老師明天去學校，" * 20, "再見":
            speaker.send("text", text=text)
        viewer.until("caption", sentence=2)
        assert served.stop(signal.SIGTERM) == (0, "")
        assert [viewer.until("skipped", reason="stopped")["sentence"] for _ in "12"] == [1, 2]


def test_text_past_the_rate_is_told_once_and_none_is_lost():
    with (
        Served(program=serve_with("streamer.protocol", TEXTS_AT_ONCE=2)) as served,
        served.ready().watch() as viewer,
        served.speak() as speaker,
    ):
        for _ in range(20):
            speaker.send("text", text="。")
        speaker.send("nonsense")
        viewer.until("caption", sentence=20)
        assert "25 messages a second" in speaker.next()["message"]
        assert "JSON object" in speaker.next()["message"]


def test_a_rate_allows_its_burst_and_then_its_pace(monkeypatch):
    now = 0.0
    monkeypatch.setattr(rates, "monotonic", lambda: now)
    rate = Rate(per_second=2, burst=3)
    assert [rate.allows() for _ in range(4)] == [True, True, True, False]
    assert [rate.delay() for _ in range(2)] == [0.5, 1.0]
    now = 1000.0
    assert [rate.delay(3), rate.delay(4)] == [0.0, 2.0]
