"""A real Mosquitto with the configuration in deploy/, and a plain client of it."""

import getpass
import json
import queue
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import which
from urllib.parse import quote

import paho.mqtt.client as paho

from tests.streamer.serving import PATIENCE, wait_for

SHIPPED = Path(__file__).parents[3] / "deploy" / "mosquitto"
PASSWORD = "p@ss/w:rd#% 密"


def _program(name):
    found = which(name) or which(name, path="/usr/sbin:/usr/local/sbin")
    assert found, f"{name} is not installed; ./deploy/test says how"
    return found


class Mosquitto:
    """On a free loopback port. `listener` is more lines of configuration, such as for TLS.

    Besides `server`, `relay` and `speaker`, there is the user `anything`, who may do anything.
    """

    def __init__(self, listener=""):
        self._folder = tempfile.TemporaryDirectory()
        self.folder, self.process = Path(self._folder.name), None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        shipped = (SHIPPED / "mosquitto.conf").read_text()
        settings = shipped.replace("/mosquitto/config", str(self.folder))
        settings = settings.replace("\nlistener 1883", f"\nlistener {self.port} 127.0.0.1")
        settings += f"{listener}\nuser {getpass.getuser()}\nlog_type all\n"
        (self.folder / "mosquitto.conf").write_text(settings)
        rules = (SHIPPED / "acl").read_text() + "\nuser anything\ntopic readwrite #\n"
        (self.folder / "acl").write_text(rules)
        (passwords := self.folder / "passwords").touch(0o600)
        for user in "server", "relay", "speaker", "anything":
            command = [_program("mosquitto_passwd"), "-b", passwords, user, PASSWORD]
            subprocess.run(command, check=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        self._folder.cleanup()

    def url(self, user="server", password=PASSWORD, scheme="mqtt"):
        return f"{scheme}://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}"

    def start(self):
        with (self.folder / "log").open("ab") as log:
            command = [_program("mosquitto"), "-c", self.folder / "mosquitto.conf"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_for(self._is_listening)
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    def _is_listening(self):
        assert self.process.poll() is None, self.log()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False

    @contextmanager
    def device(self, user, *topics):
        device = Device(self.port, user, topics)
        try:
            yield device
        finally:
            device.close()


class Device:
    """Speaks MQTT 3.1.1, and shares no code with Handcast."""

    def __init__(self, port, user, topics):
        self.received, self._arrivals, answers = [], queue.Queue(), queue.Queue()
        self._client = paho.Client(paho.CallbackAPIVersion.VERSION2, reconnect_on_failure=False)
        self._client.username_pw_set(user, PASSWORD)
        self._client.on_message = lambda _, __, message: self._arrivals.put(message)
        self._client.on_subscribe = lambda *_: answers.put(None)
        self._client.connect("127.0.0.1", port)
        self._client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._client.loop_start()
        for topic in topics:
            self._client.subscribe(topic, 1)
            answers.get(timeout=PATIENCE)

    def publish(self, topic, payload, retain=False):
        payload = json.dumps(payload) if isinstance(payload, dict) else payload
        self._client.publish(topic, payload, 1, retain).wait_for_publish(PATIENCE)

    def until(self, ending, holding=b""):
        """The next message whose topic has this ending, and whose payload holds these bytes."""
        while True:
            self.received.append(message := self._arrivals.get(timeout=PATIENCE))
            if message.topic.endswith(ending) and holding in message.payload:
                return message

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
