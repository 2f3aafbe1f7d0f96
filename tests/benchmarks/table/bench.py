"""An installation at one size: its home, and the voice, packs and servers that rows ask for."""

import os
import shutil
import time
from functools import cached_property

import httpx2

from streamer.models.names import DEFAULT_WAV2VEC2, DEFAULT_WHISPER
from tests.benchmarks.measuring import cost_since, run_measured
from tests.benchmarks.table.inputs import Inputs
from tests.speech_models import CACHE, model_folder
from tests.streamer.serving import PATIENCE, Served, wait_for

SCALES = 1, 10
TAKES, CLIPS, POSES, LESSONS, LINES, BUTTONS = 30, 2, 7, 10, 100, 6  # at the small size
_KERNELS = CACHE / "kernels"


class Server(Served):
    def ready(self):
        super().ready()
        # `call` makes a client each time, which takes longer than most requests.
        self._client = httpx2.Client(
            base_url=f"http://127.0.0.1:{self.port}",
            headers={"Authorization": f"Bearer {self.secret}"},
            timeout=PATIENCE,
            trust_env=False,
        )
        return self

    def ask(self, method, path, **options):
        """A path with no slash before it is the first room's."""
        path = path if path.startswith("/") else f"{self.room}/{path}"
        reply = self._client.request(method, path, **options)
        assert reply.is_success, reply.text
        return reply

    def hearing(self):
        wait_for(lambda: self.ask("GET", "/health").json()["speech"] == "ready")
        return self


class Bench:
    def __init__(self, folder, scale, seed, program, stack):
        self.scale, self.program, self.stack = scale, program, stack
        self.inputs = Inputs(folder, seed)
        self._options = {"cwd": self.inputs.path()}  # outside the checkout
        self.home = self.new_home()
        self._inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("HANDCAST_", "OPENBLAS_", "PYTHONPATH"))
        }

    def new_home(self):
        """With the default speech models."""
        (models := self.inputs.path("models")).mkdir()
        for folder in map(model_folder, (DEFAULT_WHISPER, DEFAULT_WAV2VEC2)):
            (models / folder.name).symlink_to(folder)
        return models.parent

    def cached(self):
        """What an installation makes only once, and when each was written."""
        paths = *_KERNELS.rglob("*.nbc"), *self.home.glob("cache/*")
        return {path: path.stat().st_mtime_ns for path in paths}

    def _settings(self, env):
        usual = {"HANDCAST_HOME": self.home, "HF_HUB_OFFLINE": 1, "NUMBA_CACHE_DIR": _KERNELS}
        own = {name: str(value) for name, value in (usual | env).items()}
        return self._options | {"env": self._inherited | own}

    def run(self, *command, **env):
        cost, status, said = run_measured(command, **self._settings(env))
        assert status == 0, said
        return cost

    def handcast(self, *arguments, **env):
        return self.run(self.program, *arguments, **env)

    def server(self, command, *options, **env):
        """In a home of its own, which the commands' rows do not see."""
        settings = self._settings({"HANDCAST_HOME": self.new_home()} | env)
        server = Server(*options, program=[self.program, command], **settings)
        server.home = settings["env"]["HANDCAST_HOME"]
        return server

    def start(self, *command, until=lambda server: None, **env):
        """The cost of a server until it says that it is ready, and `until` returns."""
        with self.server(*command, **env) as server:
            began = time.monotonic()
            until(server.ready())
            return cost_since(began, server.process.pid)

    def _imported(self, folder, language):
        pack = self.inputs.path("pack")
        return pack, self.handcast(
            "signs", "import", folder, "--name", pack, "--language", language
        )

    def import_clips(self):
        self.clip_pack, cost = self._imported(self.inputs.clip_folder(CLIPS * self.scale), "zh")
        return cost

    def import_poses(self):
        self.pose_pack, cost = self._imported(self.pose_folder, "en")
        return cost

    def enroll(self):
        self.voice = self.inputs.path("voice")
        return self.handcast("enroll", self.voice, self.takes)

    # Each is kept from its own row, or made when another first needs it.
    @cached_property
    def clip_pack(self):
        return self.import_clips() and self.clip_pack

    @cached_property
    def pose_pack(self):
        return self.import_poses() and self.pose_pack

    @cached_property
    def voice(self):
        return self.enroll() and self.voice

    @cached_property
    def takes(self):
        return self.inputs.takes(TAKES * self.scale)

    @cached_property
    def pose_folder(self):
        return self.inputs.pose_folder(POSES * self.scale)

    @cached_property
    def classroom(self):
        """With dictation, a pack of videos and past lessons."""
        home = self.new_home()
        shutil.copytree(self.clip_pack, home / "signs" / "clips")
        served = self.server("serve", "--max-rooms", 20, HANDCAST_HOME=home)
        server = self.stack.enter_context(served).ready().hearing()
        with server.watch() as viewer, server.speak() as speaker:
            speaker.send("text", text="好")  # which makes the room's folder
            viewer.until("idle")
        (server.lessons,) = (home / "transcripts").iterdir()
        self.inputs.lessons(server.lessons, LESSONS * self.scale, LINES)
        return server

    @cached_property
    def kiosk(self):
        served = self.server("serve", "--kiosk", self.inputs.kiosk(BUTTONS * self.scale))
        return self.stack.enter_context(served).ready()
