"""Dictation and typed grammars with real models: from files, the speak socket and a microphone."""

import av
import numpy as np
import pytest

from recognizer.audio import read_blocks
from tests.shared_data import shared
from tests.streamer.serving import PATIENCE, RATE, Served, serve_with

SENTENCE = "speech/en-sentences/common_voice_en_178693.flac"
SAID = "Strong passwords don't have to be hard to remember"
DIGITS = "speech/en-digits/cen6-fclc-b.flac"
COMMAND = "speech/zh-commands/BAC009S0150W0005.flac"  # 調高溫度
OTHER_SPEECH = "speech/zh-sentences/common_voice_zh-TW_20289834.flac"
ENGLISH = "--language", "en"


def pcm(relative):
    samples = np.concatenate([block.at(RATE) for block in read_blocks(shared(relative))])
    return (samples.clip(-1, 1) * 32_767).astype("<i2").tobytes()


def test_a_file_is_dictated_into_text_and_subtitles(handcast, models, tmp_path):
    models("base", "facebook/wav2vec2-base-960h")
    (tmp_path / "terms.txt").write_text("Horace Enea, Compel\n")
    options = "--whisper", "base", "--glossary", tmp_path / "terms.txt"
    subtitles = "--output", tmp_path / "a.vtt"
    (heard,) = handcast.json("recognize", shared(SENTENCE), *ENGLISH, *options, *subtitles)
    assert heard["text"].rstrip(".") == SAID
    with av.open(tmp_path / "a.vtt") as container:
        cues = [packet for packet in container.demux() if packet.size]
        assert " ".join(bytes(cue).decode() for cue in cues).split() == heard["text"].split()
        assert cues[0].pts / 1000 == pytest.approx(heard["words"][0]["start"], abs=0.001)


def test_an_english_grammar_needs_no_voice(handcast, models):
    models("base", "facebook/wav2vec2-base-960h")
    options = "--grammar", shared("speech/en-digits/grammar.jsgf"), "--whisper", "base"
    (signed,) = handcast.json("sign", "--audio", shared(DIGITS), *ENGLISH, *options)
    assert signed["text"] == "one five two one seven"


def test_a_plain_server_fetches_its_model_for_the_first_speaker_who_loses_nothing(hub, models):
    models("facebook/wav2vec2-base-960h")
    program = serve_with("streamer.recognition.recognizers", DEFAULT_WHISPER="tiny")
    hub.is_portal = True
    with (
        Served(*ENGLISH, env=hub.env, program=program) as served,
        served.ready().watch() as viewer,
        served.speak() as speaker,
    ):
        speaker.send("text", text=".")
        viewer.until("caption", text=".")
        assert not hub.requests
        speaker.send("audio", rate=RATE)
        assert "cannot be downloaded" in speaker.until("error")["message"]

        hub.is_portal, hub.stall_at = False, 1000
        speaker.send_speech(pcm(SENTENCE))
        speaker.send("end")
        speaker.send("text", text="?")
        viewer.until("caption", text="?")
        assert speaker.socket.ping().wait(PATIENCE)
        hub.flowing.set()
        partial = viewer.until("caption", final=False)
        assert (
            viewer.until("caption", sentence=partial["sentence"], final=True)["text"].rstrip(".")
            == SAID
        )
        assert viewer.until("sign", sentence=partial["sentence"])["gloss"] == "STRONG"
        assert "downloading openai/whisper-tiny" in served.log()


def test_a_typed_grammar_matches_its_phrases_and_rejects_other_speech(models, tmp_path):
    models("tiny")
    grammar = tmp_path / "heater.jsgf"
    grammar.write_text("public <s> = 調高溫度 {warmer} | 打開窗戶 {window};", encoding="utf-8")
    with (
        Served("--grammar", grammar, "--whisper", "tiny") as served,
        served.ready().watch() as viewer,
        served.speak() as speaker,
    ):
        for speech in OTHER_SPEECH, COMMAND:
            speaker.send_speech(pcm(speech))
            speaker.send("end")
        match = viewer.until("match")
    assert match["tags"] == ["warmer"]
    assert viewer.events("rejected")[0]["sentence"] < match["sentence"]
    assert [caption["text"] for caption in viewer.events("caption", final=True)] == ["調高溫度"]


def test_a_microphone_loses_nothing_while_whisper_decodes(models, microphone):
    models("base", "facebook/wav2vec2-base-960h")
    with (
        Served("--mic", *ENGLISH, "--whisper", "base", env=microphone.env) as served,
        served.ready().watch() as viewer,
    ):
        microphone.say(shared(SENTENCE))
        assert viewer.until("caption", final=True)["text"].rstrip(".") == SAID
    assert not viewer.events("error")
