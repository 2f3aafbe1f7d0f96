import asyncio
import io
import logging
import os
import socket
import sys
import threading
from itertools import count
from pathlib import Path
from urllib.parse import unquote

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import ClientDisconnect, Request

from renderer.lexicon import Lexicon
from renderer.timeline import plan
from streamer.errors import BusyError
from streamer.lanes import NICENESS, Lane
from streamer.learn import limits
from streamer.learn.dictionary import Dictionary, sign_named
from streamer.learn.films import Films, file_name
from streamer.learn.requests import while_connected
from streamer.learn.translations import translations
from streamer.signs.lexicons import approved_only, load_lexicon
from streamer.stages import Stages
from streamer.translators import load_translator
from tests.streamer.classroom import CAPTION, CREDIT
from tests.streamer.serving import PATIENCE, RATE, wait_for
from translator.utterance import Sign, Utterance


def ask(server, path, **fields):
    return server.call("POST", f"learn/{path}", secret="", json=fields)


def say(server, pcm, rate=RATE):
    return server.call("POST", f"learn/speech?rate={rate}", secret="", content=pcm)


def described(text, language, phrasebooks=(), lexicon=None):
    translator = load_translator(language, None, phrasebooks)
    stages = Stages(None, None, translator, lexicon or load_lexicon(language, None))
    return [each.description for each in translations(text, stages)]


def mapping(found):
    return [
        (word["text"], *(found["signs"][at]["gloss"] for at in word["signs"]))
        for word in found["words"]
    ]


def test_words_are_shown_as_typed_with_their_signs_markers_and_sources():
    best, *others = described("Maria doesn't pick it up, um, at 3:05?", "en")
    assert mapping(best) == [
        *(("Maria", "MARIA"), ("doesn't", "NOT"), ("pick", "PICK-UP"), ("it", "IT")),
        *(("up", "PICK-UP"), ("um",), ("at",), ("3:05", "3:05")),
    ]
    assert {marker["kind"] for marker in best["markers"]} == {"question", "negation"}
    sources = {sign["gloss"]: sign["source"] for sign in best["signs"]}
    assert (sources["MARIA"], sources["NOT"]) == ("spelled", "notation")
    assert not any(sign["reviewed"] for sign in best["signs"])
    assert 0 < len(others) < limits.TRANSLATIONS


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("zh", [*"我你不去的了嗎，。？ 3", "學校", "要不要", "王小明", "请坐", "ok", "😀"]),
        ("en", [f"{w} " for w in ("I", "can't", "go", "Sit down.", "the", "up", "3.5", ",", "?")]),
    ],
)
def test_tracing_is_translating_and_loses_no_letter(language, words, tmp_path):
    book = tmp_path / "book.tsv"
    book.write_text({"zh": "請坐。\t坐 請\n", "en": "Sit down.\tSIT\n"}[language], "utf-8")
    translator, lexicon = load_translator(language, None, [book]), load_lexicon(language, None)

    @given(st.lists(st.sampled_from(words), max_size=8).map("".join))
    def check(text):
        traces = translator.trace(text, lexicon, 3)
        assert [each.utterance for each in traces] == translator.translate(text, lexicon, 3)
        for each in traces:
            written = "".join(word.text for word in each.words)
            assert list(filter(str.isalnum, written)) == list(filter(str.isalnum, text))
            assert all(at < len(each.utterance.signs) for w in each.words for at in w.signs)

    check()


@pytest.mark.parametrize("text", ["Anna helps me.", "You told me 25 things.", "He calls me 王."])
def test_the_stated_sources_are_those_that_are_planned(text):
    lexicon = load_lexicon("en", None)
    for each in translations(text, Stages(None, None, load_translator("en", None, ()), lexicon)):
        planned = [sign.source for sign in plan([each.utterance], lexicon).signs]
        assert [sign["source"] for sign in each.description["signs"]] == planned


def test_an_approved_row_is_marked_and_does_not_name_its_file(tmp_path):
    (tmp_path / "book.tsv").write_text("Sit down.\tPLEASE SIT\n", "utf-8")
    best = described("Sit down. I read.", "en", [tmp_path / "book.tsv"])[0]
    assert mapping(best) == [("Sit down.", "PLEASE", "SIT"), ("I", "IX-1p"), ("read", "READ")]
    assert [word["approved"] for word in best["words"]] == [True, False, False]
    assert "book.tsv" not in str(best)


def test_a_limited_room_offers_only_what_a_signer_has_reviewed(home):
    (home / "notation" / "zh").mkdir(parents=True)
    entry = "學校\n  right: flat, palm down, fingers out, at front\n  move: down 5\n  by: A, B\n"
    (home / "notation" / "zh" / "own.signs").write_text(f"format: 1\n\n{entry}", "utf-8")
    lexicon = approved_only(load_lexicon("zh", None), "zh")
    signs = described("我去學校", "zh", lexicon=lexicon)[0]["signs"]
    shown = {sign["gloss"]: (sign["source"], sign["reviewed"]) for sign in signs}
    assert shown == {"我": ("written", False), "去": ("written", False), "學校": ("notation", True)}
    (only,) = Dictionary(lexicon).search("", 1)["entries"]
    assert (only["name"], only["reviewed"]) == ("學校", True)


def test_the_dictionary_finds_any_name_in_any_script_or_case_and_pages_them_all():
    chinese, english = (Dictionary(load_lexicon(code, None)) for code in ("zh", "en"))

    def names(dictionary, query, page=1):
        return [entry["name"] for entry in dictionary.search(query, page)["entries"]]

    assert names(chinese, "学校")[0] == names(chinese, " 學校 ")[0] == "學校"
    assert names(chinese, "么") == names(chinese, "麼") != []
    assert chinese.search("疼愛", 1)["entries"][0]["aliases"] == ["愛"]
    assert names(chinese, "25")[0] == "25"
    assert names(english, "sChOo")[:2] == ["SCHOOL", "HIGH-SCHOOL"]
    assert names(english, "high school") == ["HIGH-SCHOOL"]
    assert names(english, ".*") == []
    first = english.search("", 1)
    every = [name for page in range(first["pages"]) for name in names(english, "", page + 1)]
    assert len(set(every)) == len(every) == first["total"] > 900
    assert english.search("", 10**9)["page"] == first["pages"]
    assert Dictionary(Lexicon()).search("", 1) == {"total": 0, "page": 1, "pages": 1, "entries": []}


def test_each_entry_plays_a_sign_of_the_source_that_it_states(classroom):
    lexicon = load_lexicon("zh", [str(classroom.folder / "pack")])
    entries = Dictionary(lexicon).search("學", 1)["entries"]
    assert [entry["source"] for entry in entries if entry["name"] == "學校"] == ["video"]
    for entry in entries:
        (shown,) = plan([Utterance("", (sign_named(entry["name"]),))], lexicon).signs
        assert shown.source == entry["source"]


def test_the_video_is_that_of_the_sign_command(speech_server, classroom, handcast, tmp_path):
    text = "你去醫院"
    options = "--language", "zh", "--signs", classroom.folder / "pack"
    (signed,) = handcast.json("sign", text, *options, "--output", tmp_path / "own.mp4")
    reply = ask(speech_server, "video", text=text)
    assert reply.content == (tmp_path / "own.mp4").read_bytes()
    with av.open(io.BytesIO(reply.content)) as video:
        assert CREDIT in video.metadata["copyright"]
        assert text.encode() in b"".join(map(bytes, video.demux(subtitles=0)))
    frames = (f"{round(s['start'] * 30)}-{round(s['end'] * 30)}" for s in signed["signs"])
    assert reply.headers["sign-frames"] == ",".join(frames)
    assert unquote(reply.headers["content-disposition"]).endswith(f"''Handcast {text}.mp4")
    assert reply.headers["cache-control"] == "no-store"


def test_a_learner_sees_what_the_room_signs_and_leaves_no_trace(
    speech_server, classroom, empty_home
):
    with speech_server.watch() as viewer, speech_server.speak() as speaker:
        assert say(speech_server, classroom.speech(rate=48000), 48000).json() == {
            "text": CAPTION,
            "missed": False,
        }
        assert ask(speech_server, "video", text="祕密").status_code == 200
        best = ask(speech_server, "translations", text="你去醫院").json()["translations"][0]
        speaker.send("text", text="你去醫院")
        caption = viewer.until("caption", text="你去醫院")
        viewer.until("idle")
    signed = viewer.events("sign", sentence=caption["sentence"])
    assert [(s["gloss"], s["source"]) for s in signed] == [
        (s["gloss"], s["source"]) for s in best["signs"]
    ]
    assert "祕密" not in str(viewer.received) + speech_server.log()
    files = filter(Path.is_file, Path(empty_home["HANDCAST_HOME"]).rglob("*"))
    stored = b"".join(map(Path.read_bytes, files)).decode(errors="replace")
    assert ("你去醫院" in stored, "祕密" in stored) == (True, False)


def test_speech_outside_the_grammar_is_missed_and_silence_is_nothing(speech_server, classroom):
    assert say(speech_server, classroom.speech(["学校", "学校"])).json() == {
        "text": "",
        "missed": True,
    }
    assert say(speech_server, b"").json() == {"text": "", "missed": False}


def test_a_learner_cannot_start_a_download(typing_server):
    before = typing_server.call("GET", "/health").json()["speech"]
    assert typing_server.call("GET", "learn/about", secret="").json()["speech"] != "available"
    assert say(typing_server, bytes(RATE)).status_code == 409
    assert typing_server.call("GET", "/health").json()["speech"] == before


@pytest.mark.parametrize(
    ("path", "fields", "status", "cause"),
    [
        ("translations", {}, 400, '"text"'),
        ("translations", {"text": "我" * 201}, 400, "200 characters"),
        ("translations", {"text": "我" * 2**18}, 413, "KiB"),
        ("video", {"text": "。"}, 400, "nothing to sign"),
        ("video", {"text": "我", "key": "stale"}, 409, "translate again"),
        ("video", {"text": "鑫，" * 100}, 413, "the limit is 60 s"),
        ("dictionary", {"page": 0}, 400, '"page"'),
        ("dictionary", {"query": "a" * 61}, 400, "60 characters"),
        ("dictionary/video", {"name": "鑫"}, 409, "no sign of that name"),
    ],
)
def test_bad_requests_are_refused_with_their_cause(typing_server, path, fields, status, cause):
    reply = ask(typing_server, path, **fields)
    assert (reply.status_code, cause in reply.json()["message"]) == (status, True), reply.text


def test_bad_recordings_are_refused_with_their_cause(speech_server):
    assert "15 s" in say(speech_server, bytes(2 * RATE * 15 + 2)).json()["message"]
    assert "WebM" in say(speech_server, b"\x1a\x45\xdf\xa3" + bytes(99)).json()["message"]
    for rate in ("fast", 100, 10**6):
        assert "8000 to 192000" in say(speech_server, b"", rate).json()["message"]
    assert speech_server.call("POST", "/rooms/other/learn/speech").status_code == 404


def test_unfinished_uploads_fill_their_places_and_free_them_on_leaving(speech_server):
    head = f"POST {speech_server.room}/learn/speech HTTP/1.1\r\nHost: localhost\r\n"
    address, logged = ("127.0.0.1", speech_server.port), speech_server.log()
    uploads = [socket.create_connection(address) for _ in range(limits.RECORDINGS + 1)]
    for upload in uploads:
        upload.sendall(f"{head}Content-Length: 99\r\n\r\n".encode())
    wait_for(lambda: say(speech_server, b"").status_code == 503)
    for upload in uploads:
        upload.close()
    wait_for(lambda: say(speech_server, b"").status_code == 200)
    assert speech_server.log() == logged


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('../a\\b: "c"?\r\n\u202e', "Handcast ..／a＼b： ＂c＂？.mp4"),
        ("CON.", "Handcast CON.mp4"),
        ("𠮷" * 200, f"Handcast {'𠮷' * 47}….mp4"),
    ],
)
def test_a_file_name_keeps_text_as_text(text, name):
    assert file_name(text) == name


def endless(started):
    def work(job):
        started.set()
        for _ in job.steps(count()):
            threading.Event().wait(0.001)

    return work


async def test_a_full_lane_refuses_and_abandoned_work_is_dropped(caplog):
    lane, started, ran = Lane("test", 2), threading.Event(), []
    running, waiting = (asyncio.create_task(lane.run(w)) for w in (endless(started), ran.append))
    await asyncio.to_thread(started.wait, PATIENCE)
    with pytest.raises(BusyError):
        await lane.run(ran.append)
    waiting.cancel()
    running.cancel()
    await asyncio.wait([running, waiting])
    niceness = await asyncio.wait_for(lane.run(lambda _: os.nice(0)), PATIENCE)
    assert niceness == min(19, os.nice(0) + NICENESS * (sys.platform == "linux"))
    assert not ran
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


async def test_work_stops_when_its_client_leaves():
    lane, started = Lane("test", 2), threading.Event()

    async def leave():
        await asyncio.to_thread(started.wait, PATIENCE)
        return {"type": "http.disconnect"}

    with pytest.raises(ClientDisconnect):
        await while_connected(Request({"type": "http"}, leave), lane.run(endless(started)))
    assert await asyncio.wait_for(lane.run(lambda _: "next"), PATIENCE) == "next"


async def test_a_class_shares_one_video_and_the_cache_is_bounded(monkeypatch):
    films, lexicon = Films(Lane("test", 1)), Lexicon()
    one, other = (Utterance(text, (Sign(text),)) for text in "一二")
    leaver, *class_ = (asyncio.create_task(films.of(one, lexicon)) for _ in range(31))
    await asyncio.sleep(0)
    leaver.cancel()
    film, *copies = await asyncio.gather(*class_)
    assert all(copy is film for copy in [*copies, await films.of(one, lexicon)])
    monkeypatch.setattr(limits, "CACHE_BYTES", 1.5 * len(film.data))
    monkeypatch.setattr(limits, "CACHE_SECONDS", 0)
    await films.of(other, lexicon)
    again = await films.of(one, lexicon)
    assert again is not film
    await asyncio.sleep(0.01)
    assert await films.of(one, lexicon) is not again
