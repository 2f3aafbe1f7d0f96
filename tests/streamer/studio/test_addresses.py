"""The studio as a program uses it, on a running server with real clips."""

import csv
import os
import socket

import numpy as np
import pytest

from streamer.pairs import read_pairs
from streamer.recognition.recognizers import Recognition
from streamer.stages import Catalogue, Sources
from streamer.studio import limits
from streamer.studio.routes import ROUTES
from tests.renderer.filming import blank_clip, decode, write_clip
from tests.renderer.packing import poses
from tests.shared_data import shared
from tests.streamer.serving import Served, client, wait_for


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return os.environ | {"HANDCAST_HOME": str(tmp_path_factory.mktemp("studio"))}


@pytest.fixture(scope="module")
def server(env):
    with Served(env=env) as served:
        yield served.ready()


@pytest.fixture
def studio(server):
    def ask(method, path, status=None, **body):
        reply = server.call(method, f"studio/{path}", **({"json": body} if body else {}))
        assert reply.status_code == status if status else reply.is_success, reply.text
        return reply.json() if "json" in reply.headers.get("content-type", "") else reply

    return ask


def clip(name):
    return shared(f"signs/tsl-video/{name}.mp4").read_bytes()


def send(server, language, content, **query):
    return server.call("POST", f"studio/{language}/recordings", params=query, content=content)


def keep(server, studio, language, content, **query):
    name = send(server, language, content, **query).json()["id"]
    return studio("PATCH", f"{language}/recordings/{name}", state="kept")


def undo(studio, language):
    return studio("POST", f"{language}/undo", step=studio("GET", language)["undo"]["step"])


def first_sign(urls, text):
    with client(urls["watch_url"]) as viewer, client(urls["speak_url"]) as speaker:
        speaker.send("text", text=text)
        sentence = viewer.until("caption", text=text)["sentence"]
        sign = viewer.until("sign", sentence=sentence)
        return sign["labels"], sign["source"]


def sources(studio, language, text):
    first = studio("POST", f"{language}/translations", text=text)["translations"][0]
    return dict(zip(first["glosses"], first["sources"], strict=True))


def test_every_address_needs_the_secret(server):
    for route in ROUTES[1:]:
        path = route.path.format(room=server.room.split("/")[-1], language="zh", name="1")
        for method in route.methods - {"HEAD"}:
            assert server.call(method, path, secret="wrong").status_code == 401, path


def test_a_sign_of_a_new_language_is_live_once_it_is_kept(server, studio, env, handcast):
    assert studio("POST", "languages", language="NAN-tw")["added"] == "nan"
    room = server.call("POST", "/rooms", json={"language": "nan"}).json()
    draft = send(server, "nan", clip("accessory"), gloss="lí hó", alias="你好").json()
    (sign,) = draft["signs"]
    assert 0.2 < sign["start"] < sign["end"] < draft["seconds"] - 0.2
    assert first_sign(room, "Lí hó") == (["LÍ", "HÓ"], "written")
    preview = studio("POST", "nan/preview", text="lí hó", recording=draft["id"])
    assert preview.headers["Sign-Frames"].count("-") == 1
    assert len(decode(preview.content)) > 30

    studio("PATCH", f"nan/recordings/{draft['id']}", state="kept")
    assert first_sign(room, "Lí hó!") == (["LÍ-HÓ"], "video")
    assert sources(studio, "nan", "阿明你好") == {"阿明": "written", "你好": "video"}
    assert studio("GET", f"nan/recordings/{draft['id']}/original").content == clip("accessory")
    (signed,) = handcast.json("sign", "你好", "--language", "nan", env=env)
    assert [each["source"] for each in signed["signs"]] == ["video"]

    studio("PATCH", f"nan/recordings/{draft['id']}", state="deleted")
    assert sources(studio, "nan", "你好") == {"你好": "written"}
    assert undo(studio, "nan")["kept"] == 1
    assert sources(studio, "nan", "你好") == {"你好": "video"}


def test_a_sentence_is_cut_where_its_boundaries_are_put(server, studio, env, handcast):
    studio("POST", "languages", language="de")
    draft = send(server, "de", clip("accomplish"), gloss=["ICH", "GEHEN"], text="Ich gehe").json()
    path, (first, second) = f"de/recordings/{draft['id']}", draft["signs"]
    assert first["start"] < first["end"] <= second["start"] < second["end"]
    assert len(decode(studio("GET", f"{path}/video").content)) == round(30 * draft["seconds"])
    for cause, start, end in ("before", 0.1, 2), ("at least", 3, 3.05), ("outside", 3, 99):
        signs = [first, second | {"start": start, "end": end}]
        assert cause in studio("PATCH", path, 400, signs=signs)["message"]

    signs = [first | {"is_used": False}, second | {"start": first["end"], "end": first["end"] + 1}]
    studio("PATCH", path, signs=signs, state="kept")
    assert sources(studio, "de", "ich gehen") == {"ICH": "written", "GEHEN": "video"}
    (pack,) = handcast.json("signs", "check", "--signs", "studio-de", env=env)
    assert not pack["damaged"]

    again = keep(server, studio, "de", clip("aborigine"), gloss="GEHEN", replaces=draft["id"])
    assert [each["id"] for each in studio("GET", "de/recordings?state=kept")["recordings"]] == [
        again["id"]
    ]
    undo(studio, "de")
    assert studio("GET", path)["state"] == "kept"


def test_a_replacement_is_the_only_take_shown_until_that_is_undone(server, studio, tmp_path):
    def takes():
        entries = studio("POST", "ami/signs", query="")["entries"]
        return {entry["name"]: entry["takes"] for entry in entries}

    def film(frames):
        return blank_clip(tmp_path / "clip.mp4", frames).read_bytes()

    studio("POST", "languages", language="ami")
    keep(server, studio, "ami", film(9), gloss="car")
    keep(server, studio, "ami", film(10), gloss="lorry", alias="Car")
    draft = send(server, "ami", film(30), gloss=["CAR", "GO"]).json()
    path, problems = f"ami/recordings/{draft['id']}", draft["signs"][0]["problems"]
    assert "no head and shoulders" in problems[0]
    moved = [draft["signs"][0] | {"start": 0.1}, draft["signs"][1]]
    assert studio("PATCH", path, signs=moved)["signs"][0]["problems"] == problems
    studio("PATCH", path, state="kept")
    assert takes() == (before := {"car": 3, "lorry": 1, "GO": 1})

    draft = send(server, "ami", film(11), gloss="car", replaces_all=True).json()
    assert takes() == before
    studio("PATCH", f"ami/recordings/{draft['id']}", state="kept")
    assert takes() == {"car": 1, "lorry": 1, "GO": 1}
    assert studio("GET", "ami")["deleted"] == 1
    undo(studio, "ami")
    assert takes() == before


def test_a_flag_outlasts_a_moved_boundary_until_it_is_cleared(server, studio, tmp_path):
    def judge(verdict):
        (entry,) = studio("POST", "pwn/signs", query="b")["entries"]
        studio("POST", "pwn/signs/verdict", name="B", key=entry["key"], verdict=verdict)

    studio("POST", "languages", language="pwn")
    film = blank_clip(tmp_path / "clip.mp4", 30).read_bytes()
    kept = keep(server, studio, "pwn", film, gloss=["A", "B"])
    judge("flagged")
    moved = [kept["signs"][0], kept["signs"][1] | {"end": 0.9}]
    studio("PATCH", f"pwn/recordings/{kept['id']}", signs=moved)
    assert sources(studio, "pwn", "a b") == {"A": "video", "B": "written"}
    judge("none")
    assert sources(studio, "pwn", "a b") == {"A": "video", "B": "video"}


def test_a_sentence_that_waits_for_the_signer_loses_a_sign_that_is_flagged(server, studio):
    entry = studio("POST", "zh/signs", query="朋友")["entries"][0]
    room = server.call("POST", "/rooms").json()
    with client(room["watch_url"]) as viewer, client(room["speak_url"]) as speaker:
        speaker.send("text", text=(long := "我明天去學校，你今天去醫院，他昨天去圖書館。" * 3))
        speaker.send("text", text="朋友")
        waiting = viewer.until("caption", text="朋友")["sentence"]
        studio("POST", "zh/signs/verdict", name="朋友", key=entry["key"], verdict="flagged")
        speaker.send("text", text="好", replaces=viewer.events("caption", text=long)[0]["sentence"])
        assert viewer.until("sign", sentence=waiting)["source"] == "written"
    server.call("DELETE", f"/rooms/{room['name']}")
    undo(studio, "zh")


def test_a_flagged_sign_is_shown_nowhere_and_can_be_replaced(server, studio, env, handcast):
    entry = studio("POST", "zh/signs", query="老師")["entries"][0]
    assert (entry["source"], entry["verdict"]) == ("notation", "none")
    flag = {"name": "老師", "key": entry["key"], "verdict": "flagged", "note": "方向相反"}
    studio("POST", "zh/signs/verdict", 409, **flag | {"key": "another"})
    with Served("--no-transcript", env=env) as other:
        other.ready()
        studio("POST", "zh/signs/verdict", **flag)
        assert first_sign(server.urls, "老師") == (["老師"], "written")
        asking = "POST", "learn/translations"
        wait_for(lambda: '"written"' in other.call(*asking, json={"text": "老師"}).text)
    listed = handcast.json("signs", "list", "--language", "zh", env=env)
    assert [each["gloss"] for each in listed if each["verdict"] == "flagged"] == ["老師"]
    (flagged,) = studio("POST", "zh/signs", verdict="flagged")["entries"]
    assert flagged["note"] == "方向相反"
    assert len(decode(studio("POST", "zh/signs/video", name="老師").content)) > 30

    keep(server, studio, "zh", clip("aborigine"), gloss="老師")
    assert sources(studio, "zh", "老師") == {"老師": "video"}
    entry = studio("POST", "zh/signs", query="老師")["entries"][0]
    assert (entry["pack"], entry["verdict"]) == ("studio-zh", "approved")
    studio("POST", "zh/signs/verdict", **flag | {"key": entry["key"]})
    assert "老師 is flagged" in handcast.refusal("signs", "export", "studio-zh", env=env)


def test_a_correction_counts_at_once_and_is_trained_on(server, studio, env, handcast, tmp_path):
    text = "我明天不去醫院"
    studio("POST", "zh/corrections", 422, text=text, glosses=["醫院", "我", "去"])
    studio("POST", "zh/corrections", 400, text=text, glosses=["{number}", "不"])
    first = studio("POST", "zh/corrections", text=text, glosses=["我", "醫院", "去", "不"])
    glosses = ["醫院", "//", "明天", "我", "去", "不"]
    second = studio("POST", "zh/corrections", text="我明天不去医院。", glosses=glosses)
    assert second["id"] == first["id"]
    signed = [gloss for gloss in glosses if gloss != "//"]
    assert first_sign(server.urls, text)[0] == signed
    preview = studio("POST", "zh/preview", text=text, glosses=glosses)
    assert preview.content == studio("POST", "zh/preview", text=text).content  # with its headshake
    translated = studio("POST", "zh/translations", text=text)
    assert translated["translations"][0]["glosses"] == glosses
    assert translated["correction"] == second
    assert text in studio("GET", "zh/sentences")["sentences"]

    (book := tmp_path / "book.tsv").write_bytes(studio("GET", "zh/phrasebook.tsv").content)
    for options in {"env": env}, {}:
        arguments = () if options else ("--phrasebook", book)
        (line,) = handcast.json("translate", text, "--language", "zh", *arguments, **options)
        assert line["glosses"] == signed
    (pairs := tmp_path / "pairs.tsv").write_text("你好\t你 好\n", "utf-8")
    training = "train", pairs, "--language", "zh", "--output", tmp_path / "model"
    assert handcast.json(*training, env=env)[0]["pairs"] == 2

    studio("DELETE", f"zh/corrections/{first['id']}")
    assert studio("POST", "zh/translations", text=text)["correction"] is None
    assert undo(studio, "zh")["corrections"] == 1


@pytest.mark.parametrize(
    ("text", "lost", "negation"),
    [("我毋去", "我 去", "不"), ("guá m̄ khì", "GUÁ KHÌ", "m̄"), ("guá bô tsînn", "GUÁ TSÎNN", "無")],
)
def test_a_negation_is_not_lost_in_a_language_with_no_tagger(studio, text, lost, negation):
    studio("POST", "languages", language="nan")
    studio("POST", "nan/corrections", 422, text=text, glosses=lost.split())
    studio("POST", "nan/corrections", text=text, glosses=[*lost.split(), negation])


def test_downloaded_corrections_hold_no_formula_and_read_back_as_they_were(studio, tmp_path):
    studio("POST", "languages", language="tay")
    rows = {"=SUM(A1)": ("@A", "B"), '"Hello"': ("-5", "C"), "# one": ("+D", '"E"')}
    for text, glosses in rows.items():
        studio("POST", "tay/corrections", text=text, glosses=glosses)
    (book := tmp_path / "book.tsv").write_bytes(studio("GET", "tay/phrasebook.tsv").content)
    table = csv.reader(book.read_text("utf-8").splitlines(), delimiter="\t")
    assert not [cell for row in table for cell in row if cell[0] in "=+-@"]
    assert dict(read_pairs(book)) == rows


def test_a_language_with_only_a_pack_is_signed_word_for_word(handcast, tmp_path):
    clips = poses(tmp_path / "clips", "hund")
    handcast.json("signs", "import", clips, "--name", "sts", "--language", "sv")
    (signed,) = handcast.json("sign", "hund katt", "--language", "sv")
    assert [each["source"] for each in signed["signs"]] == ["pose", "written"]
    assert "sv" in Catalogue(Sources(Recognition("zh"))).languages


def test_the_plan_asks_for_what_is_not_yet_recorded(server, studio):
    studio("POST", "languages", language="vi")
    text = "tôi đi học\ntôi ăn cơm\nbạn đi"
    plan = studio("POST", "vi/plan", text=text)
    assert [(each["gloss"], each["count"]) for each in plan["signs"][:2]] == [("TÔI", 2), ("ĐI", 2)]
    assert plan["sentences"][0]["text"] in text.splitlines()
    assert plan["sentences"][0]["is_expansion"] is False
    keep(server, studio, "vi", clip("accessory"), gloss="tôi")
    plan = studio("POST", "vi/plan", text=text)
    assert (plan["signs"][0]["gloss"], plan["coverage"]) == ("ĐI", 0.25)
    examples = studio("POST", "zh/examples", gloss="學校")["sentences"]
    assert ["學校" in each["glosses"] for each in examples] == [True] * 5


def test_what_cannot_be_used_is_refused_and_leaves_nothing(server, studio, env, tmp_path):
    studio("POST", "languages", language="fr")
    too_long = blank_clip(tmp_path / "long.mp4", 31 * 30).read_bytes()
    brief = blank_clip(tmp_path / "brief.mp4", 9).read_bytes()
    instant = write_clip(tmp_path / "instant.mp4", [np.zeros((48, 64, 3), np.uint8)], 240)
    for content, gloss, status, cause in (
        (instant.read_bytes(), "A", 415, "shorter than one frame"),
        (b"", "A", 415, "not a readable video"),
        (b"#EXTM3U\n#EXTINF:1,\nclip.mp4\n", "A", 415, "not a readable video"),
        (clip("accessory")[:-40_000], "A", 415, "cannot be used"),
        (too_long, "A", 413, "30 s"),
        (brief, list("ABCDE"), 400, "too short"),
        (brief, "?", 400, "a letter"),
        (brief, ["A"] * (limits.SIGNS + 1), 400, "at most"),
    ):
        reply = send(server, "fr", content, gloss=gloss)
        assert (reply.status_code, cause in reply.text) == (status, True), reply.text
        assert env["HANDCAST_HOME"] not in reply.text
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            f"POST {server.room}/studio/fr/recordings?gloss=A HTTP/1.1\r\nHost: localhost\r\n"
            f"Authorization: Bearer {server.secret}\r\n"
            f"Content-Length: {limits.UPLOAD_BYTES + 1}\r\n\r\n".encode()
        )
        assert b" 413 " in connection.recv(100)
    folder = tmp_path / env["HANDCAST_HOME"] / "studio/fr"
    assert [path.name for path in folder.rglob("*.mp4")] == []
    assert studio("GET", "fr")["undo"] is None
    for code in "../x", "x", "de1":
        assert "letters" in studio("POST", "languages", 400, language=code)["message"]
    studio("GET", "xx", 404)
