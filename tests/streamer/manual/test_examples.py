"""Each page's `handcast` commands are run in its order, in a folder of a reader's files."""

import shutil
import signal

import pytest

from tests.streamer.manual.belongings import gather
from tests.streamer.manual.pages import PAGES, examples, name
from tests.streamer.serving import Served

# These leave nothing that a later command reads, so each is run for the first page that has it.
LOOKING = {"serve", "doctor", "models", "recognize", "translate"}


def scripts():
    seen = set()
    for page in PAGES:
        script = [each for each in examples(page) if each not in seen]
        seen |= {each for each in script if each.arguments[0] in LOOKING}
        if script:
            yield pytest.param(script, id=name(page))


def needs_another_host(arguments):
    """The tests of fetching and of MQTT run these against servers of their own."""
    return arguments[:2] == ("signs", "fetch") or "--mqtt" in arguments


def as_a_shell_would(arguments, folder):
    for each in arguments:
        yield from sorted(folder.glob(each)) if "*" in each else [each.replace("~", str(folder))]


@pytest.fixture(scope="module")
def belongings(tmp_path_factory, handcast):
    gather(folder := tmp_path_factory.mktemp("belongings"))
    voice = folder / "home/voices/me"
    voice.parent.mkdir()
    handcast.json("enroll", voice, folder / "words/transcripts.tsv")
    return folder


@pytest.mark.parametrize("script", [*scripts()])
def test_a_pages_commands_work(script, belongings, tmp_path, models, handcast, microphone):
    folder = shutil.copytree(belongings, tmp_path, dirs_exist_ok=True)  # the data folder too
    models("small", "base", "facebook/wav2vec2-base-960h")
    # Port 8000 may be the developer's.
    where = {"cwd": folder, "env": microphone.env | {"HANDCAST_PORT": "0"}}
    for example in script:
        command, *options = as_a_shell_would(example.arguments, folder)
        if needs_another_host(example.arguments):
            result = handcast.run(command, *options, "--help")  # which refuses an unknown option
        elif command == "serve":
            with Served(*options, **where) as served:
                # Its links are not followed: with `--public-url` they name another host.
                assert served.ready().stop(signal.SIGINT)[0] == 0
            continue
        else:
            result = handcast.run(command, *options, **where)
        assert result.returncode == 0, (example.arguments, result.stdout, result.stderr)
        assert not example.output or result.stdout == example.output
