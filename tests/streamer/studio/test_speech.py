"""Speech that is enrolled through the studio, on running servers with real recordings."""

import gc
import io
import os
import re
import wave
import weakref
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from recognizer import glossary
from recognizer.audio import Audio, PcmDecoder
from recognizer.trimming import trimmed
from recognizer.voice import Take, Voice
from streamer.errors import REFUSALS
from streamer.models.languages import WHISPER_LANGUAGES
from streamer.recognition.recognizers import Recognition
from streamer.room_records import Choices
from streamer.stages import Catalogue, Sources
from streamer.studio.enrolment import as_terms, read_take
from streamer.studio.records import read_records
from streamer.studio.speech import enrol, set_deleted
from streamer.studio.store import opened
from streamer.studio.takes import leave_out, takes_in
from tests.recognizer.browser_takes import browser_take, in_a_room, pcm_of, with_clicks
from tests.recognizer.recordings import RATE, digit_takes, play, recordings, words_in
from tests.shared_data import shared
from tests.speech_models import model_folder
from tests.streamer.serving import Served, client, joined_words, wait_for

HOKKIEN = {"我": "guá", "明天": "bîn-á-tsài", "去": "khì", "学校": "ha̍k-hāu"}
SENTENCE = " ".join(HOKKIEN.values())


def word(text):
    return next(each for each in recordings("zh-words") if each.text == text)


def spoken(*texts):
    pcm = joined_words(shared("speech/zh-words"), texts, RATE) + bytes(RATE)
    return PcmDecoder(RATE, 1).decode(pcm).samples


def send(server, language, text, pcm):
    query = {"text": text, "rate": RATE}
    return server.call("POST", f"studio/{language}/speech", params=query, content=pcm)


def trial(server, language, samples):
    return server.call(
        "POST", f"studio/{language}/speech/trial?rate={RATE}", content=pcm_of(samples)
    )


def caption(viewer, speaker, samples):
    speaker.send_speech(pcm_of(samples), RATE)
    speaker.send("end")
    while isinstance(found := viewer.next(), bytes) or not (
        found["type"] == "rejected" or found.get("final")
    ):
        pass
    return found.get("text", "")


def teach(recognition, text, samples):
    with opened(recognition.language) as studio:
        return enrol(studio, text, Audio(samples, RATE), recognition.prepare().check)


def heard(recognizer, *texts):
    return words_in(play(recognizer, Audio(spoken(*texts), RATE)))


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    return os.environ | {"HANDCAST_HOME": str(tmp_path_factory.mktemp("speech"))}


@pytest.fixture(scope="module")
def server(env):
    with Served(env=env) as served:
        yield served.ready()


def test_a_new_language_is_heard_by_its_takes_as_they_come_and_go(server, env, handcast, tmp_path):
    server.call("POST", "studio/languages", json={"language": "nan"})
    room, rng = (
        server.call("POST", "/rooms", json={"language": "nan"}).json(),
        np.random.default_rng(0),
    )
    with client(room["watch_url"]) as viewer, client(room["speak_url"]) as speaker:
        speaker.send("audio", rate=RATE, channels=1)
        assert "no speech model knows the language 'nan'" in speaker.until("error")["message"]
        sent = {text: browser_take(word(said).samples, rng, 35) for said, text in HOKKIEN.items()}
        names = [send(server, "nan", *take).json()["id"] for take in sent.items()]
        assert caption(viewer, speaker, spoken(*HOKKIEN)) == SENTENCE

        address = f"studio/nan/speech/{names[-1]}"
        assert server.call("PATCH", address, json={"is_deleted": True}).json()["is_deleted"]
        assert "ha̍k-hāu" not in caption(viewer, speaker, spoken("学校"))
        server.call("PATCH", address, json={"is_deleted": False})
        assert caption(viewer, speaker, spoken("去", "学校")) == "khì ha̍k-hāu"

    last = server.call("GET", "studio/nan").json()["undo"]
    server.call("POST", "studio/nan/undo", json={"step": last["step"]})
    assert "ha̍k-hāu" not in trial(server, "nan", spoken("学校")).json()["text"]
    assert send(server, "nan", "ha̍k-hāu", sent["ha̍k-hāu"]).json()["id"] == names[-1]
    listed = server.call("GET", "studio/nan/speech").json()
    assert (listed["use"], listed["needs_download"]) == ("voice", False)
    assert [take["id"] for take in listed["takes"] if not take["is_deleted"]] == names[::-1]
    with wave.open(io.BytesIO(server.call("GET", f"{address}/audio").content)) as file:
        assert (file.getframerate(), file.readframes(-1)) == (RATE, sent["ha̍k-hāu"])

    with wave.open(str(tmp_path / "said.wav"), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm_of(spoken(*HOKKIEN)))
    (line,) = handcast.json("recognize", tmp_path / "said.wav", "--language", "nan", env=env)
    assert line["text"] == SENTENCE
    with Served("--language", "nan", env=env) as restarted:
        assert trial(restarted.ready(), "nan", spoken(*HOKKIEN)).json()["text"] == SENTENCE
    assert not Path(env["HANDCAST_HOME"], "models").exists()


def test_a_languages_last_take_is_no_longer_heard_once_it_is_deleted(server):
    server.call("POST", "studio/languages", json={"language": "hak"})
    name = send(server, "hak", "ngài", pcm_of(spoken("我"))).json()["id"]
    room = server.call("POST", "/rooms", json={"language": "hak"}).json()
    with client(room["watch_url"]) as viewer, client(room["speak_url"]) as speaker:
        speaker.send("audio", rate=RATE, channels=1)
        assert caption(viewer, speaker, spoken("我")) == "ngài"
        server.call("PATCH", f"studio/hak/speech/{name}", json={"is_deleted": True})
        speaker.send_speech(pcm_of(spoken("我")), RATE)
        assert "no word of it is enrolled" in speaker.until("error")["message"]


def test_a_take_that_cannot_be_used_is_refused_with_its_cause(server, env):
    rng, good = np.random.default_rng(0), pcm_of(spoken("我"))
    noise = in_a_room(word("我").samples, rng)[: RATE // 2]
    for text, pcm, status, cause in (
        ("a", b"", 400, "no speech"),
        ("a", bytes(2 * RATE), 400, "no speech"),
        ("a", good[RATE + 2000 : RATE + 2400], 400, "no speech"),
        ("a", pcm_of(with_clicks(np.tile(noise, 4), rng)), 400, "no speech"),
        ("a", good + bytes(2 * RATE) + good, 400, "a pause of over"),
        ("a", bytes(22 * RATE), 413, "limited to 10 s"),
        ("a", b"RIFF" + good, 400, "send raw"),
        ("。", good, 400, "a letter or a figure"),
        ("a" * 61, good, 400, "60 characters"),
    ):
        reply = send(server, "zh", text, pcm)
        assert (reply.status_code, cause in reply.json()["message"]) == (status, True), reply.text
    assert server.call("GET", "studio/zh/speech").json()["takes"] == []
    assert not list(Path(env["HANDCAST_HOME"], "studio", "zh").rglob("*.wav"))
    assert server.call("GET", "studio/zh/speech/0/audio").status_code == 404


def test_takes_wait_for_a_model_or_a_use_and_nothing_is_downloaded(server):
    server.call("POST", "studio/languages", json={"language": "de"})
    for language, use in ("en", "terms"), ("de", "none"):
        assert send(server, language, "Ωμέγα", pcm_of(spoken("我"))).status_code == 201
        listed = server.call("GET", f"studio/{language}/speech").json()
        assert (listed["use"], listed["needs_download"], len(listed["takes"])) == (use, True, 1)
        assert bool(listed["reason"]) == (use == "none")
        assert trial(server, language, spoken("我")).status_code == 409


def test_dictation_gains_a_term_that_it_got_wrong(models):
    models("tiny")
    said, rng = np.pad(word("同学").samples, RATE // 2), np.random.default_rng(0)
    with (
        Served("--whisper", "tiny") as server,
        server.ready().watch() as viewer,
        server.speak() as speaker,
    ):
        assert "同學" not in caption(viewer, speaker, said)
        send(server, "zh", "同學", browser_take(word("同学").samples, rng, 35))
        wait_for(lambda: server.call("GET", "speech").json()["speech"] == "ready")
        assert "同學" in caption(viewer, speaker, said)


def test_a_new_take_does_not_have_the_others_encoded_again(models, monkeypatch):
    models("tiny")
    asked, heard_again = Recognition("zh", whisper="tiny"), Mock(wraps=glossary._listen_to)
    monkeypatch.setattr(glossary, "_listen_to", heard_again)
    for text in "同学", "医院", "明天":
        teach(asked, text, word(text).samples)
        asked.prepare()()
    assert heard_again.call_count == 3


def test_takes_join_the_terms_of_a_glossary(tmp_path):
    (tmp_path / "terms.txt").write_text("Snowboy\nJarvis", encoding="utf-8")
    own = Recognition("en", glossary=tmp_path / "terms.txt", pasted_terms="Alexa").terms()
    for text, said in ("jarvis", "我"), ("Tainan", "去"), ("JARVIS", "你"):
        teach(Recognition("en"), text, word(said).samples)
    terms = as_terms(own, takes_in("en", read_records("en")), leave_out, lambda _: True)
    counts = {term.text: len(term.takes) for term in terms}
    assert counts == {"Snowboy": 0, "Jarvis": 2, "Alexa": 0, "Tainan": 1}


def test_takes_join_a_named_voice_whose_grammar_never_depends_on_them(tmp_path):
    voice, grammar = tmp_path / "voice", tmp_path / "grammar.txt"
    own = (Take.record(text, "", [Audio(word(text).samples, RATE)]) for text in ("去", "学校"))
    Voice.of(own).save(voice)
    grammar.write_text("去 學校", encoding="utf-8")
    stored, asked = voice.read_bytes(), Recognition("zh", str(voice), grammar)
    teach(asked, "學校", word("医院").samples)
    teach(asked, "我 ！", word("我").samples)
    recognizer = asked.prepare()()
    assert heard(recognizer, "去", "学校") == heard(recognizer, "去", "医院") == ["去", "學校"]
    assert heard(Recognition("zh", str(voice)).prepare()(), "我", "去") == ["我", "去"]
    assert voice.read_bytes() == stored
    grammar.write_text("我 去", encoding="utf-8")
    with pytest.raises(REFUSALS, match="no recording of '我'"):
        asked.prepare()()


@pytest.mark.parametrize(
    ("language", "limit", "cause"),
    [
        ("nan", "streamer.studio.enrolment.MAX_VOICE_SECONDS", "a voice is limited"),
        ("zh", "recognizer.glossary.MAX_TERMS", "a glossary is limited"),
        ("de", "streamer.studio.speech.MAX_TAKES", "a language is limited"),
    ],
)
def test_a_take_past_a_limit_is_neither_enrolled_nor_restored(language, limit, cause, monkeypatch):
    monkeypatch.setattr(limit, 1)
    asked, check = Recognition(language), Recognition(language).prepare().check
    first = teach(asked, "明天", word("明天").samples)
    with pytest.raises(REFUSALS, match=cause):
        teach(asked, "学校", word("学校").samples)
    with opened(language) as studio:
        set_deleted(studio, first, True, check)
        enrol(studio, "学校", Audio(word("学校").samples, RATE), check)
        with pytest.raises(REFUSALS, match=cause):
            set_deleted(studio, first, False, check)


def test_lost_and_damaged_takes_do_not_silence_the_rest(caplog):
    for text in "我", "去", "明天":
        teach(Recognition("nan"), text, word(text).samples)
    with opened("nan") as studio:
        lost, damaged, _ = (
            studio.folder / each.original for each in studio.records.speech.values()
        )
    lost.unlink()
    damaged.write_bytes(b"RIFF")
    read_take.cache_clear()  # as after a restart
    assert heard(Recognition("nan").prepare()(), "明天") == ["明天"]
    assert caplog.text.count("is left out") == 2


def test_rooms_share_the_latest_recogniser_and_no_other_is_kept():
    asked, choices = Recognition("nan"), Choices(language="nan")
    teach(asked, "我", word("我").samples)
    catalogue = Catalogue(Sources(asked))
    stages = catalogue.stages(choices)
    old = weakref.ref(stages.hearing.start().result())
    catalogue.refresh()
    assert catalogue.stages(choices, stages) == stages
    teach(asked, "去", word("去").samples)
    catalogue.refresh()
    stages = catalogue.stages(choices, stages)
    assert stages.hearing.start().result() is catalogue.stages(choices).hearing.start().result()
    gc.collect()
    assert old() is None


def test_clicks_and_noise_are_trimmed_from_a_word():
    rng, errors = np.random.default_rng(0), []
    for take in digit_takes("george", [9]) + digit_takes("theo", [9]):
        sound = with_clicks(in_a_room(take.samples, rng), rng).astype(np.float32)
        errors.append(trimmed(Audio(sound, RATE)).seconds - len(take.samples) / RATE)
    assert np.median(np.abs(errors)) < 0.1
    assert np.mean(np.abs(errors) < 0.5) >= 0.9  # a click is further off; a clatter may be kept


def test_the_listed_languages_are_those_of_whisper():
    tokens = (model_folder("tiny") / "tokenizer.json").read_text(encoding="utf-8")
    assert set(re.findall(r'"<\|([a-z]{2,3})\|>"', tokens)) == WHISPER_LANGUAGES
