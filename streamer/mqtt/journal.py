"""Numbers a room's packets, and keeps in memory those that a relay needs after a gap."""

from collections import deque

from streamer.mqtt.parcels import Numbered
from streamer.viewers import Packet

MAX_RECORDS = 1000  # more than a late viewer gets, since an outage may be long
MAX_CHARACTERS = 2**19


class Journal:
    """Delivering what it `holds`, in order, brings an audience up to date. The oldest go first."""

    def __init__(self) -> None:
        self.number = 0
        self.left_out: dict[int, int] = {}  # each sentence's last fragment that is no longer held
        self._records: deque[Numbered] = deque()
        self._characters = 0
        self._since_entry: list[Numbered] = []
        self._latest: dict[str, Numbered] = {}  # `idle` and `reset`

    def holds(self) -> list[Numbered]:
        kept = [*self._records, *self._since_entry, *self._latest.values()]
        return sorted(kept, key=lambda each: each[0])

    def add(self, packet: Packet) -> Numbered:
        self.number += 1
        numbered = self.number, packet
        if packet.entry or packet.role == "idle":
            self._leave_out_video()
        if packet.role == "reset":
            self._records.clear()
            self.left_out.clear()
            self._characters = 0
        match packet.role:
            case "fragment":
                self._since_entry.append(numbered)
            case "idle" | "reset":
                self._latest[packet.role] = numbered
            case "caption" | "note":
                self._record(numbered)
        return numbered

    def _record(self, numbered: Numbered) -> None:
        self._records.append(numbered)
        self._characters += sum(map(len, numbered[1].messages))
        while len(self._records) > MAX_RECORDS or self._characters > MAX_CHARACTERS:
            self._characters -= sum(map(len, self._records.popleft()[1].messages))

    def _leave_out_video(self) -> None:
        for number, packet in self._since_entry:
            self.left_out[packet.sentence or 0] = number
        self._since_entry.clear()
        while len(self.left_out) > MAX_RECORDS:
            del self.left_out[next(iter(self.left_out))]
