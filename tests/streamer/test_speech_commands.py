import pytest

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


def test_enrolling_never_overwrites_another_kind_of_file(handcast, table):
    before = table.read_bytes()
    assert "not a Handcast voice" in handcast.refusal("enroll", table, table, "--replace")
    assert table.read_bytes() == before


def test_a_missing_voice_or_bad_grammar_is_one_line(handcast, tmp_path):
    assert "handcast enroll" in handcast.refusal("recognize", "a.wav")
    assert "no voice 'ana'" in handcast.refusal("recognize", "a.wav", "--voice", "ana")
    (tmp_path / "g.jsgf").write_text("\npublic <s> = a <s> b | c;")
    message = handcast.refusal("recognize", "a.wav", "--grammar", tmp_path / "g.jsgf")
    assert "g.jsgf:2: not a regular grammar" in message
