"""The commands, each from its start to its exit. A row's name begins with its command."""

import shutil
import sys
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from streamer.signs.notation import vocabulary_for
from tests.benchmarks.table import peers
from tests.benchmarks.table.bench import BUTTONS, CLIPS, LESSONS, LINES, POSES, TAKES, Server
from tests.benchmarks.table.rows import Row
from tests.shared_data import shared
from tests.speech_models import source_folder
from tests.streamer.mqtt.brokers import Mosquitto
from tests.streamer.publishers.stand_in import StandIn, all_entries
from tests.streamer.stand_in_hub import NAME, StandInHub

_PROGRAMS = Path(sys.executable).parent
_PEER = sys.executable, "-P", peers.__file__
_ZH, _EN = ("--language", "zh"), ("--language", "en")
_ASL = "--glosser", "simple", "--spoken-language", "en", "--signed-language", "ase"


def _command(words, more=lambda bench, count: ()):
    return lambda bench, count, **env: bench.handcast(*words.split(), *more(bench, count), **env)


def _first(measure):
    """As after installing and fetching the models, when nothing has been compiled or cached."""
    return lambda bench, _: measure(
        bench, 5, NUMBA_CACHE_DIR=bench.inputs.path(), HANDCAST_HOME=bench.new_home()
    )


def _output(bench, name):
    return "--output", bench.inputs.path(name)


def _lines(bench, count, language="zh"):
    return bench.inputs.file(bench.inputs.sentences(count, language))


def _translate(language):
    return _command(
        f"translate --language {language} --file", lambda b, n: [_lines(b, n, language)]
    )


def _gloss_peer(bench, count):
    text = " ".join(bench.inputs.sentences(count, "en"))
    return bench.run(_PROGRAMS / "text_to_gloss", "--text", text, *_ASL)


def _with_phrasebook(bench, count):
    pairs = bench.inputs.pairs(count)
    rows = (f"第{number}句{text}\t{glosses}" for number, (text, glosses) in enumerate(pairs))
    return pairs[0][0], "--phrasebook", bench.inputs.file(rows, "book.tsv")


def _pairs(bench, count):
    return [bench.inputs.pairs_file(count), *_ZH]


def _train(bench, count):
    return *_pairs(bench, count), *_output(bench, "model")


_align = _command("align", lambda bench, count: bench.inputs.bitext(count))


def _align_peer(bench, count):
    source, target = (path.parent for path in bench.inputs.bitext(count))
    folders = "-src", source, "-trg", target, "-out", bench.inputs.path()
    return bench.run(_PROGRAMS / "galechurch", *folders)


def _sound(bench, name, seconds):
    return bench.inputs.wav(bench.inputs.speech(name, seconds))


def _grammar(name):
    return shared(f"speech/{name}/grammar.jsgf")


def _dictate(language):
    sounds = f"{language}-sentences"
    return _command(f"recognize --language {language}", lambda b, n: [_sound(b, sounds, n)])


def _by_grammar(name):
    return _command(
        f"recognize --language {name[:2]} --grammar",
        lambda bench, count: [_grammar(name), _sound(bench, name, count)],
    )


def _with_terms(option):
    return _command(
        f"recognize --language zh {option}",
        lambda bench, n: [bench.inputs.file(bench.inputs.terms(n)), _sound(bench, "zh-words", 2)],
    )


def _pocketsphinx(name, has_grammar=False):
    def measure(bench, count):
        grammar = [_grammar(name)] if has_grammar else []
        return bench.run(*_PEER, "pocketsphinx", _sound(bench, name, count), *grammar)

    return "pocketsphinx", measure


def _words(bench, count):
    return [bench.inputs.wav(pcm) for pcm, _ in bench.inputs.recordings("en-enrolment", count)]


_by_voice = _command("recognize --language en --voice", lambda b, n: [b.voice, *_words(b, n)])


def _dtaidistance(bench, count):
    bench.run(*_PEER, "templates", bench.takes, stored := bench.inputs.path("a.npz"))
    return bench.run(*_PEER, "dtaidistance", stored, *_words(bench, count))


def _sign(name):
    return _command("sign", lambda b, n: [b.inputs.text(n), *_ZH, *_output(b, name)])


def _names(folder, ending, count):
    return " ".join(islice(cycle(sorted(path.stem for path in folder.glob(ending))), count))


def _sign_clips(bench, count):
    glosses = [gloss for _, gloss in bench.inputs.clips(CLIPS * bench.scale)]
    asked = "--glosses", " ".join(islice(cycle(glosses), count)), "--signs", bench.clip_pack
    return *asked, *_ZH, *_output(bench, "a.mp4")


def _sign_poses(bench, count):
    text = _names(bench.pose_folder, "*.pose", count)
    return text, "--signs", bench.pose_pack, *_EN, *_output(bench, "a.pose")


def _pose_peer(bench, count):
    asked = "--text", _names(bench.pose_folder, "*.pose", count), "--lexicon", bench.pose_folder
    output = "--pose", bench.inputs.path("a.pose")
    return bench.run(_PROGRAMS / "text_to_gloss_to_pose", *asked, *output, *_ASL)


def _import_archive(bench, _):
    bench.handcast("signs", "export", bench.clip_pack, *(archive := _output(bench, "a.zip")))
    return archive[1], "--name", bench.inputs.path("pack")


def _copied_pack(bench, _):
    return [shutil.copytree(bench.clip_pack, bench.inputs.path("pack"))]


def _draw(bench, count):
    signs = bench.inputs.drawn(vocabulary_for("en").entries, count)
    return *(f"--draw={sign.names[0]}" for sign in signs), *_EN, *_output(bench, "a.png")


def _fetch_signs(bench, count):
    names = {path.stem for path, _ in bench.inputs.clips(count, "fetch")}
    entries = [entry for entry in all_entries() if entry["clip"].rpartition("/")[2] in names]
    with StandIn(entries, 20 * count, count) as publishers:
        options = "--accept-terms", *publishers.options
        return bench.handcast("signs", "fetch", *options, HANDCAST_HOME=bench.inputs.path())


def _fetch_model(bench, _):
    with closing(StandInHub(source_folder(NAME))) as hub:
        env = {name: hub.env[name] for name in ("HF_ENDPOINT", "HF_HUB_OFFLINE", "no_proxy")}
        home = bench.inputs.path()
        return bench.handcast("models", "fetch", "--whisper", "tiny", HANDCAST_HOME=home, **env)


def _list_lessons(bench, count):
    home = bench.inputs.path()
    bench.inputs.lessons(home / "transcripts" / "room", count, LINES)
    return bench.handcast("transcripts", "list", HANDCAST_HOME=home)


def _first_sign(server):
    with server.watch() as viewer, server.speak() as speaker:
        speaker.send("text", text="你好")
        viewer.until("sign"), viewer.next()


def _serve(**until):
    return lambda bench, _: bench.start("serve", "--signs", bench.clip_pack, **until)


def _relay(bench, _):
    with Mosquitto() as broker:
        return bench.start("relay", "--mqtt", broker.url("relay"))


_CLIPS = f"{CLIPS} clips"
# fmt: off
ROWS = [
    Row("--help", "", _command("--help")),
    Row("serve --help", "", _command("serve --help")),
    Row("translate, Chinese", "50 sentences", _translate("zh")),
    Row("translate, English", "50 sentences", _translate("en"), ("spoken-to-signed", _gloss_peer)),
    Row("translate --phrasebook", "300 pairs",
        _command("translate --language zh", _with_phrasebook)),
    Row("train", "100 pairs", _command("train", _train)),
    Row("evaluate", "50 pairs", _command("evaluate", _pairs)),
    Row("evaluate --folds 2", "40 pairs", _command("evaluate --folds 2", _pairs)),
    Row("align", "200 sentences", _align, ("galechurch", _align_peer)),
    Row("align, first use", "", _first(_align)),
    Row("plan, built-in sentences, first use", "", _first(_command("plan --language zh"))),
    Row("plan", "400 pairs", _command("plan", _pairs)),
    Row("plan --text", "50 sentences",
        _command("plan --language zh --text", lambda b, n: [_lines(b, n)])),
    Row("enroll", f"{TAKES} takes", lambda bench, _: bench.enroll()),
    Row("recognize --voice", "10 words", _by_voice, ("dtaidistance", _dtaidistance)),
    Row("recognize --voice, first use", "", _first(_by_voice)),
    Row("recognize --grammar, English", "5 s", _by_grammar("en-coffee"),
        _pocketsphinx("en-coffee", has_grammar=True)),
    Row("recognize --grammar, Chinese", "3 s", _by_grammar("zh-digits")),
    Row("recognize --grammar, Chinese, first use", "", _first(_by_grammar("zh-digits"))),
    Row("recognize --grammar, a phrase list", "200 phrases", _with_terms("--grammar")),
    Row("recognize --glossary", "100 terms", _with_terms("--glossary")),
    Row("recognize, English", "5 s", _dictate("en"), _pocketsphinx("en-sentences")),
    Row("recognize, Chinese", "5 s", _dictate("zh")),
    Row("signs import, videos", _CLIPS, lambda bench, _: bench.import_clips()),
    Row("signs import, poses", f"{POSES} files", lambda bench, _: bench.import_poses()),
    Row("signs import, archive", _CLIPS, _command("signs import", _import_archive)),
    Row("signs export", _CLIPS,
        _command("signs export", lambda b, _: [b.clip_pack, *_output(b, "a.zip")])),
    Row("signs set", _CLIPS, _command("signs set --priority 1", _copied_pack)),
    Row("signs list", _CLIPS, _command("signs list --signs", lambda b, _: [b.clip_pack])),
    Row("signs list, built-in signs", "", _command("signs list")),
    Row("signs check", _CLIPS, _command("signs check --signs", lambda b, _: [b.clip_pack])),
    Row("signs check --file", "50 sentences",
        _command("signs check --language zh --file", lambda b, n: [_lines(b, n)])),
    Row("signs check --draw", "2 signs", _command("signs check", _draw)),
    Row("signs fetch", "1 signs", _fetch_signs),
    Row("sign", "10 characters", _command("sign --language zh", lambda b, n: [b.inputs.text(n)])),
    Row("sign to .mp4, avatar", "10 characters", _sign("a.mp4")),
    Row("sign to .mp4, avatar, first use", "", _first(_sign("a.mp4"))),
    Row("sign to .gif, avatar", "5 characters", _sign("a.gif")),
    Row("sign to .mp4, videos", "3 signs", _command("sign", _sign_clips)),
    Row("sign to .pose", "5 words", _command("sign", _sign_poses),
        ("spoken-to-signed", _pose_peer)),
    Row("models fetch, Whisper tiny", "", _fetch_model),
    Row("models list", "", _command("models list")),
    Row("transcripts list", f"{LESSONS} lessons", _list_lessons),
    Row("transcripts export", "400 sentences",
        _command("transcripts export", lambda b, n: [b.inputs.lesson(n), *_output(b, "a.srt")])),
    Row("doctor", _CLIPS, _command("doctor --port 0 --signs", lambda b, _: [b.clip_pack])),
    Row("serve, until ready", _CLIPS, _serve()),
    Row("serve, until it hears", _CLIPS, _serve(until=Server.hearing)),
    Row("serve, until it signs, first use", "",
        _first(lambda bench, _, **env: bench.start("serve", until=_first_sign, **env))),
    Row("serve --kiosk, until ready", f"{BUTTONS} buttons",
        lambda bench, count: bench.start("serve", "--kiosk", bench.inputs.kiosk(count))),
    Row("relay, until ready", "", _relay),
]
# fmt: on
