import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.chromium import launch
from tests.programs import program
from tests.speech_models import source_folder
from tests.streamer.classroom import Classroom
from tests.streamer.serving import PATIENCE, Served, wait_for
from tests.streamer.stand_in_hub import NAME, StandInHub


@pytest.fixture(scope="session")
def classroom(tmp_path_factory):
    return Classroom.build(tmp_path_factory.mktemp("classroom"))


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    return os.environ | {"HANDCAST_HOME": str(tmp_path_factory.mktemp("home"))}


@pytest.fixture(scope="session")
def typing_server(empty_home):
    """No speech model and no pack. A test leaves the signer at rest."""
    with Served(env=empty_home) as served:
        yield served.ready()


@pytest.fixture(scope="session")
def speech_server(classroom, empty_home):
    """A test leaves the signer at rest."""
    with Served(*classroom.options, env=empty_home) as served:
        yield served.ready()


expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture(scope="module")  # Playwright holds an event loop, which asyncio tests cannot share
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


@pytest.fixture
def page(browser):
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield context.new_page()
        assert not errors


class VirtualMicrophone:
    """A private PulseAudio. What is played into its null sink comes out of the default source."""

    def __init__(self, folder):
        self._socket = folder / "socket"
        self.env = os.environ | {
            "HOME": str(folder),
            "XDG_CONFIG_HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "PULSE_SERVER": f"unix:{self._socket}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        # Only this device exists, so a test cannot reach the machine's real microphone.
        alsa = folder / "alsa.conf"
        alsa.write_text("pcm.default { type pulse }\nctl.default { type pulse }\n")
        self.env["ALSA_CONFIG_PATH"] = str(alsa)

    def plug_in(self):
        self._socket.unlink(missing_ok=True)
        self._daemon = subprocess.Popen(
            [
                program("pulseaudio"),
                *("-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"),
                *("-L", "module-null-sink sink_name=room norewinds=1"),
                *("-L", f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}"),
            ],
            env=self.env,
            stderr=subprocess.DEVNULL,
        )
        wait_for(self._socket.exists)

    def unplug(self):
        self._daemon.kill()
        self._daemon.wait()

    def say(self, recording):
        subprocess.run([program("paplay"), recording], env=self.env, check=True, timeout=PATIENCE)


@pytest.fixture
def microphone(home):
    # A short path: a socket's is limited to about 100 bytes.
    with tempfile.TemporaryDirectory() as folder:
        virtual = VirtualMicrophone(Path(folder))
        virtual.plug_in()
        yield virtual
        virtual.unplug()


@pytest.fixture
def hub():
    stand_in = StandInHub(source_folder(NAME))
    yield stand_in
    stand_in.close()
