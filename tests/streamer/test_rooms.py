"""Many rooms in one server, and what of them survives a restart."""

import shutil
import signal
import stat
from collections import namedtuple
from contextlib import ExitStack
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from streamer.capacity import Capacity
from streamer.errors import BusyError, StreamerError
from streamer.room_records import Choices, open_store
from streamer.signs.lexicons import approved_only, load_lexicon
from tests.streamer.serving import Served, client, wait_for


def secret_of(room):
    return room["page_url"].partition("#secret=")[2]


def signed(room, text):
    with client(room["watch_url"]) as viewer, client(room["speak_url"]) as speaker:
        speaker.send("text", text=text)
        return viewer.until("sign")


def test_rooms_are_apart_and_survive_a_kill_with_their_choices(home):
    with Served("--max-rooms", 3) as served:
        first = served.ready().call("GET", "settings").json()
        english = served.call("POST", "/rooms", json={"title": "<b>7A\n", "language": "EN"}).json()
        closed = served.call("POST", "/rooms").json()
        assert (english["title"], english["language"], closed["language"]) == ("<b>7A", "en", "zh")
        with served.watch() as bystander:
            assert signed(english, "hello")["gloss"] == "HELLO"
            assert signed(first, "老師")["sentence"] == 1
            assert bystander.until("caption")["text"] == "老師"

        full = served.call("POST", "/rooms")
        assert (full.status_code, "--max-rooms" in full.json()["message"]) == (503, True)
        with ExitStack() as stack:
            status_url = closed["speak_url"].replace("/speak", "/status")
            urls = closed["watch_url"], closed["speak_url"], status_url
            sockets = [stack.enter_context(client(url)) for url in urls]
            assert served.call("DELETE", f"/rooms/{closed['name']}").status_code == 204
            for each in sockets:
                with pytest.raises(ConnectionClosed, match="1008"):
                    each.until("never")
        assert served.call("DELETE", served.room).status_code == 400
        assert served.call("PATCH", "settings", json={"approved_only": True}).is_success
        before = served.call("GET", "/rooms").json()["rooms"]
    with Served("--port", served.port) as again:
        assert again.ready().urls == served.urls
        assert again.call("GET", "/rooms").json()["rooms"] == before
        assert [room["name"] for room in before] == [first["name"], english["name"]]
        assert signed(english, "hello")["source"] == "notation"
        assert signed(first, "老師")["source"] == "written"
    (stored,) = home.glob("rooms/*/rooms.json")
    assert stat.S_IMODE(stored.stat().st_mode) == 0o600


def test_only_the_first_rooms_secret_opens_and_closes_rooms(typing_server):
    call, first = typing_server.call, typing_server.room
    other = call("POST", "/rooms").json()
    path, lesser = f"/rooms/{other['name']}", secret_of(other)
    for method, address in [
        ("GET", "/rooms"),
        ("POST", "/rooms"),
        ("DELETE", path),
        ("GET", f"{first}/settings"),
        ("PATCH", f"{first}/settings"),
        ("POST", f"{first}/speech"),
        ("PATCH", f"{first}/microphone"),
        ("GET", f"{first}/transcripts"),
        ("GET", f"{first}/transcripts/latest.txt"),
        ("DELETE", f"{first}/transcripts/latest"),
    ]:
        assert [call(method, address, wrong).status_code for wrong in ("", lesser)] == [401, 401]
    assert call("GET", f"{path}/settings", lesser).is_success
    assert call("GET", f"{path}/microphone", lesser).status_code == 403
    assert call("DELETE", path).is_success


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        ('{"language": "../x"}', 400, "must be one of zh, en"),
        ('{"langauge": "en"}', 400, "langauge"),
        ('{"approved_only": "no"}', 400, "approved_only"),
        ('{"glossary": "光合作用\\n%s"}' % ("長" * 61), 400, "glossary:2"),
        ("[", 400, "JSON"),
        (" " * 2**20, 413, "512 KiB"),
    ],
    ids=range(6),
)
def test_a_bad_choice_is_refused_and_changes_nothing(typing_server, body, status, cause):
    before = typing_server.call("GET", "settings").json()
    reply = typing_server.call("PATCH", "settings", content=body)
    assert (reply.status_code, cause in reply.json()["message"]) == (status, True)
    assert typing_server.call("GET", "settings").json() == before


def test_a_change_of_language_reaches_viewers_and_the_same_video(classroom):
    with Served(*classroom.options) as served, served.ready().watch() as viewer:
        refusal = served.call("PATCH", "settings", json={"glossary": "光合作用"})
        assert "only for dictation" in refusal.json()["message"]
        with served.speak() as speaker:
            speaker.send_speech(classroom.speech())
            speaker.send("end")
            assert viewer.until("sign")["source"] == "video"
            served.call("PATCH", "settings", json={"language": "en"})
            assert viewer.until("room")["language"] == "en"
            speaker.send("text", text="hello", replaces=1)
            viewer.until("sign", gloss="HELLO", source="notation")
            # Its model is not here, and Mandarin's must not stand in for it.
            speaker.socket.send(classroom.speech())
            assert "cannot be downloaded" in speaker.until("error")["message"]
        viewer.until("idle")
        assert len(viewer.events("caption", final=True)) == 2
        times = [round(frame.time * 30) for frame in viewer.frames()]
        assert times == list(range(len(times)))
    with Served(*classroom.options) as again:  # which must not wait for the English model
        assert again.ready().call("GET", "about").json()["language"] == "zh"


def test_a_reviewed_sign_is_the_only_notated_one_that_a_limited_room_shows(home):
    by = {"老師": "a test", "學校": "not yet", "醫生": "尚未審閱", "學生": "", "朋友": "-"}
    shape = "right: 5, palm down-down-in, fingers left, thumb-tip on chest"
    own = "".join(f"{name}\n  {shape}\n  by: model, {who}\n\n" for name, who in by.items())
    (home / "notation" / "zh").mkdir(parents=True)
    (home / "notation" / "zh" / "own.signs").write_text(own, encoding="utf-8")
    lexicon = approved_only(load_lexicon("zh", None), "zh")
    assert [name for name in [*by, "明天", "3"] if lexicon.takes(name)] == ["老師"]
    with Served("--approved-only") as served, served.ready().status() as status:
        with served.watch() as viewer, served.speak() as speaker:
            speaker.send("text", text="老師，學校")
            assert [viewer.until("sign")["source"] for _ in range(2)] == ["notation", "written"]
        status.until("status", missing=[["學校", 1]])


def test_a_full_machine_refuses_the_newcomer_and_not_the_room_that_is_speaking(models, tmp_path):
    models("tiny", "facebook/wav2vec2-base-960h")
    options = "--language", "en", "--whisper", "tiny", "--max-listening", 1
    with Served(*options) as served:
        second = served.ready().call("POST", "/rooms").json()

        def refusal(speaker):
            speaker.send("audio", rate=16000)
            speaker.send("nonsense")
            return speaker.until("error")["message"]

        with client(second["speak_url"]) as late:
            with served.speak() as early, served.speak() as beside:
                assert "JSON object" in refusal(early)
                assert "JSON object" in refusal(beside)
                assert "--max-listening" in served.call("POST", "/rooms").json()["message"]
                late.send("audio", rate=16000)
                assert "machine is full" in late.until("error")["message"]
                assert signed(second, "hello")["gloss"] == "HELLO"
            wait_for(lambda: "JSON object" in refusal(late))
        assert served.stop(signal.SIGINT)[0] == 0


def test_a_machine_short_of_memory_refuses_a_room(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: namedtuple("M", "available")(100 << 20))
    with pytest.raises(BusyError, match="100 MB of memory"):
        Capacity().check_for_another(1)


def first_room(root, port, any_port=False, asked=Choices(), new_links=False):  # noqa: B008
    with open_store(root, port, any_port) as store:
        store.begin(asked, new_links)
        return store.records.rooms[0]


def test_links_belong_to_a_port_and_to_one_server_at_a_time(tmp_path):
    mine, picked = first_room(tmp_path, 8000), first_room(tmp_path, 40001, any_port=True)
    assert len({mine.name, picked.name, first_room(tmp_path, 8001).name}) == 3
    assert first_room(tmp_path, 8000) == mine
    with open_store(tmp_path, 40002, any_port=True) as running:
        assert running.records.rooms == [picked]
        assert first_room(tmp_path, 40003, any_port=True).name != picked.name
    renewed = first_room(tmp_path, 8000, new_links=True)
    assert renewed.key == mine.key
    assert not {renewed.name, renewed.secret} & {mine.name, mine.secret}


def test_the_command_line_overrides_only_the_choice_that_it_changes(tmp_path):
    chosen = Choices(title="7A", language="en", glossary="osmosis")

    def after_restart(asked, **options):
        with open_store(tmp_path, 8000, False) as store:
            store.begin(Choices(), False)
            store.records.rooms[0].choices = chosen
            store.save()
        with open_store(tmp_path, 8000, False) as store:
            store.begin(asked, False, **options)
            return dict(store.records.rooms[0].choices)

    assert after_restart(Choices()) == dict(chosen)
    assert after_restart(Choices(approved_only=True)) == dict(chosen) | {"approved_only": True}
    assert after_restart(Choices(), pins_language=True) == dict(Choices(title="7A"))


def test_version_1_opens_and_a_newer_or_damaged_file_is_refused_and_kept(tmp_path):
    (tmp_path / "1").mkdir()
    stored = Path(shutil.copy(Path(__file__).with_name("rooms-v1.json"), tmp_path / "1/rooms.json"))
    with open_store(tmp_path, 8000, False) as store:
        first, second = store.records.rooms
    assert (first.name, first.secret) == ("first-rooms-sample-name", "first-rooms-sample-secret")
    assert second.choices == Choices(title="七年甲班", glossary="光合作用", approved_only=True)
    for content, cause in ('{"version": 2}', "newer"), (stored.read_text("utf-8")[:-9], "damaged"):
        stored.write_text(content, encoding="utf-8")
        with pytest.raises(StreamerError, match=cause):
            first_room(tmp_path, 8000)
        assert stored.read_text(encoding="utf-8") == content


def test_a_home_that_cannot_be_written_still_serves(home):
    home.write_text("a file where the folder should be")
    with Served() as served, served.ready().status() as status:
        assert signed(served.urls, "老師")["gloss"] == "老師"
        status.until("status", transcript_fault="Not a directory")
        assert "will not survive a restart" in served.log()
