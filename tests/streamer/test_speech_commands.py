import pytest

from streamer.errors import StreamerError
from streamer.recognition.recognizers import Recognition
from tests.recognizer.tunes import FORMANTS, say, write_wav


@pytest.fixture
def table(tmp_path):
    for word in FORMANTS:
        write_wav(tmp_path / f"{word}.wav", say(word, seconds=0.4))
    path = tmp_path / "transcripts.tsv"
    path.write_text("".join(f"{word}.wav\t{word}\n" for word in FORMANTS))
    return path


def test_enrol_then_recognise(handcast, table, tmp_path):
    assert handcast.json("enroll", "ana", table)[0]["takes"] == 4
    (tmp_path / "g.jsgf").write_text("public <s> = rise (fall | open);")
    good = write_wav(tmp_path / "good.wav", say("rise", "open"))
    bad = write_wav(tmp_path / "bad.wav", say("shut", "shut"))
    options = "--language", "en", "--voice", "ana", "--grammar", tmp_path / "g.jsgf"
    heard, rejected = handcast.json("recognize", good, bad, *options)
    assert (heard["file"], heard["text"]) == (str(good), "rise open")
    assert heard["words"][1] == {
        "word": "open",
        "start": pytest.approx(0.94, abs=0.08),
        "end": pytest.approx(1.38, abs=0.08),
        "confidence": pytest.approx(1, abs=0.05),
    }
    assert (rejected["text"], rejected["words"], len(rejected["rejected"])) == ("", [], 1)


def test_an_unreadable_file_does_not_stop_the_others(handcast, table, tmp_path):
    handcast.json("enroll", tmp_path / "voice", table)
    result = handcast.run("recognize", table, tmp_path / "fall.wav", "--voice", tmp_path / "voice")
    assert result.returncode == 1
    assert result.stdout.endswith("\tfall\n")
    assert result.stderr.startswith(f"handcast: {table}: ")


def test_enrolling_again_adds_new_takes_only(handcast, table, tmp_path):
    handcast.json("enroll", "ana", table)
    write_wav(tmp_path / "slow.wav", say("rise", seconds=0.6))
    table.write_text("slow.wav,rise\nfall.wav,fall\n")
    assert handcast.json("enroll", "ana", table)[0]["takes"] == 5
    assert handcast.json("enroll", "ana", table, "--replace")[0]["takes"] == 2


def test_a_bad_row_is_named_and_nothing_is_written(handcast, table, home):
    table.write_text("rise.wav\trise\nmissing.wav\tfall\n")
    message = handcast.refusal("enroll", "ana", table)
    assert f"{table}:2: " in message
    assert "missing.wav: No such file" in message
    assert not home.exists()


def test_several_speakers_may_enrol_one_word(handcast, table):
    table.write_text("".join(f"{take}.wav,{take}'s speaker,help\n" for take in FORMANTS))
    [voice] = handcast.json("enroll", "ana", table)
    assert (voice["takes"], voice["words"]) == (len(FORMANTS), 1)


def test_enrolling_never_overwrites_another_kind_of_file(handcast, table):
    before = table.read_bytes()
    assert "not a Handcast voice" in handcast.refusal("enroll", table, table, "--replace")
    assert table.read_bytes() == before


def test_a_missing_voice_or_bad_grammar_is_one_line(handcast, tmp_path):
    assert "no voice 'ana'" in handcast.refusal("recognize", "a.wav", "--voice", "ana")
    (tmp_path / "g.jsgf").write_text("\npublic <s> = a <s> b | c;")
    message = handcast.refusal("recognize", "a.wav", "--grammar", tmp_path / "g.jsgf")
    assert "g.jsgf:2: not a regular grammar" in message


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"grammar": "g", "glossary": "t"}, "--glossary is only for dictation"),
        ({"voice": "v", "whisper": "tiny"}, "--whisper is only for"),
        ({"wav2vec2": "a/b"}, "--wav2vec2 is only for"),
        ({"grammar": "g", "wav2vec2": "a/b"}, "--wav2vec2 is only for --language en"),
        ({"length": 3}, "--words is only for"),
        ({"realign": False}, "--no-realign is only for"),
        ({"spot": True}, "--spot is only for --voice"),
        ({"grammar": "g", "starts": 2}, "--starts is only for --voice"),
        ({"boundary_range": 0}, "--boundary-range is only for --voice"),
        ({"grammar": "g", "language": "de"}, "a grammar in 'de' needs --voice"),
        ({"glossary": "t", "language": "de"}, "--glossary is only for zh and en"),
        ({"whisper": "enormous"}, "expected a size"),
        ({"whisper": ""}, "expected a size"),
        ({"whisper": "."}, "not a model"),
    ],
)
def test_senseless_options_are_refused_before_any_model_is_sought(options, cause):
    with pytest.raises(StreamerError, match=cause):
        Recognition(**{"language": "zh"} | options).prepare()


@pytest.mark.parametrize("command", [["recognize"], ["sign", "--language", "zh", "--audio"]])
def test_a_missing_recording_is_named_before_any_model_is_sought(handcast, command):
    assert "absent.wav: No such file" in handcast.refusal(*command, "absent.wav")


def test_a_model_that_cannot_be_had_is_reported_once(handcast, table, tmp_path):
    line = handcast.refusal("recognize", tmp_path / "rise.wav", tmp_path / "fall.wav")
    assert "handcast models fetch" in line


def test_each_recording_gets_its_own_files_and_none_is_overwritten(handcast, table, tmp_path):
    handcast.json("enroll", "ana", table)
    sounds = tmp_path / "rise.wav", tmp_path / "fall.wav"
    command = "recognize", *sounds, "--voice", "ana", "--format", "srt", "--format", "SVG"
    handcast.json(*command, "--output-dir", tmp_path / "out")
    names = sorted(path.name for path in (tmp_path / "out").iterdir())
    assert names == ["fall.srt", "fall.svg", "rise.srt", "rise.svg"]
    assert (tmp_path / "out" / "fall.srt").read_text().splitlines()[2] == "fall"
    (tmp_path / "rise.srt").write_text("corrected")
    assert "rise.srt: already exists" in handcast.refusal(*command)
    assert (tmp_path / "rise.srt").read_text() == "corrected"
    handcast.json(*command, "--replace")
    assert (tmp_path / "rise.srt").read_text().splitlines()[2] == "rise"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("a.wav --output a.txt", "must end in .srt"),
        ("a.wav b.wav --output a.srt", "--output is for one recording"),
        ("a.wav A.mp3 --format vtt", "for both a.wav and A.mp3"),
        ("one/a.wav two/a.wav --format srt --output-dir out", "for both"),
        ("a.wav --glossary terms.srt --output ./terms.srt", "would overwrite an input"),
        ("a.wav --output terms.srt/a.vtt", "no folder"),
        ("a.wav --output-dir out", "only for --format"),
    ],
)
def test_outputs_are_checked_first(handcast, tmp_path, arguments, cause):
    (tmp_path / "terms.srt").write_text("a term")
    assert cause in handcast.refusal("recognize", *arguments.split(), cwd=tmp_path)
