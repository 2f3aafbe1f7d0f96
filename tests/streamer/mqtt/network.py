"""A broker, a server and its relays."""

from contextlib import ExitStack

from tests.streamer.mqtt.brokers import Mosquitto
from tests.streamer.serving import SERVE, Served, client, wait_for

RELAY = *SERVE[:-1], "relay"


class Network(ExitStack):
    def __init__(self, options, env):
        super().__init__()
        self._options, self._env = options, env

    def __enter__(self):
        try:
            self.broker = self.enter_context(Mosquitto())
            self.start_server()
            self.relays = [self.start_relay(), self.start_relay()]
            for relay in self.relays:
                wait_for(lambda relay=relay: self.serves(relay))
        except BaseException:
            self.close()
            raise
        return self

    def start_server(self):
        served = Served(*self._options, "--mqtt", self.broker.url("server"), env=self._env)
        self.server = self.enter_context(served).ready()

    def start_relay(self):
        served = Served("--mqtt", self.broker.url("relay"), env=self._env, program=RELAY)
        return self.enter_context(served).ready()

    def serves(self, relay):
        return relay.call("GET", f"{self.server.room}/about").status_code == 200

    def watch(self, relay, query=""):
        return client(f"ws://127.0.0.1:{relay.port}{self.server.room}/watch{query}")
