"""The rooms that a relay knows of, and what it may say of a link that it does not know."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from time import monotonic

from streamer import protocol
from streamer.errors import BusyError
from streamer.mqtt.mirror import UNREACHABLE, Mirror
from streamer.mqtt.parcels import SILENCE_SECONDS, Beat, Status, unpack

MAX_ROOMS = 1000
MAX_ABSENT = 10_000
KEPT_SECONDS = 600.0  # of a room that is offline and has no viewers, only the name stays longer
SETTLING_SECONDS = 1.5  # for every server to find a broker that has come back empty


class Mirrors(Mapping[str, Mirror]):
    """Pages give up on an invalid link, so a name is looked up with BusyError while in doubt."""

    def __init__(self, relay: str) -> None:
        self._relay = relay
        self._mirrors: dict[str, Mirror] = {}
        self._absent: dict[str, str] = {}  # rooms that exist and have no mirror, and their servers
        self._settled_at: float | None = None

    def __getitem__(self, name: str) -> Mirror:
        mirror = self._mirrors.get(name)
        if mirror and mirror.stream:
            return mirror
        if mirror or name in self._absent or not self.is_settled:
            raise BusyError(UNREACHABLE)
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return (name for name, mirror in self._mirrors.items() if mirror.stream)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    @property
    def is_settled(self) -> bool:
        """Whether a server is there to say which rooms it has."""
        is_heard = any(mirror.is_live for mirror in self._mirrors.values())
        return is_heard and self._settled_at is not None and monotonic() >= self._settled_at

    def all(self) -> list[tuple[str, Mirror]]:
        """Also those that wait for their first catch-up."""
        return list(self._mirrors.items())

    def lose(self) -> None:
        """The connection to the broker has ended."""
        self._settled_at = None
        for mirror in self._mirrors.values():
            mirror.lose()

    def take_status(self, name: str, payload: bytes, is_retained: bool) -> None:
        with suppress(ValueError):
            status = Status.model_validate_json(payload)
            if is_retained:  # the broker has not forgotten its rooms
                self._settled_at = 0.0
            if status.state == "closed":
                self._close(name)
            elif status.state == "online":
                if mirror := self._mirror(name, status.server):
                    mirror.heard_at = monotonic()
            elif mirror := self._mirrors.get(name):
                mirror.lose()
            else:
                self._note_absent(name, status.server)

    def take_parcel(self, name: str, payload: bytes) -> None:
        try:
            heading, packets, init_segment = unpack(payload)
        except ValueError:
            return
        if self._settled_at is None:
            self._settled_at = monotonic() + SETTLING_SECONDS
        beat = heading.beat
        if mirror := self._mirror(name, beat.server) if beat else self._mirrors.get(name):
            mirror.take(heading, packets, init_segment)
            if beat:
                mirror.feedback_was_taken(beat.taken.get(self._relay, 0))
                self._call_the_roll(beat)

    def tidy(self) -> None:
        for name, mirror in self.all():
            silence = monotonic() - mirror.heard_at
            if silence > SILENCE_SECONDS:
                mirror.lose()
            if silence > KEPT_SECONDS and not len(mirror.audience):
                self._put_away(name)

    def _call_the_roll(self, beat: Beat) -> None:
        """Find the rooms that were closed, or given new links, while the relay could not hear."""
        gone = [name for name, server in self._absent.items() if server == beat.server]
        # A room that is heard may be newer than this beat.
        gone += [name for name, m in self.all() if m.server == beat.server and m.audience.notice]
        for name in set(gone).difference(beat.rooms):
            self._close(name)
        for name in set(beat.rooms).difference(self._mirrors):
            self._note_absent(name, beat.server)

    def _mirror(self, name: str, server: str) -> Mirror | None:
        if name not in self._mirrors:
            if len(self._mirrors) >= MAX_ROOMS and not self._make_way():
                self._note_absent(name, server)
                return None
            self._absent.pop(name, None)
            self._mirrors[name] = Mirror(server)
        return self._mirrors[name]

    def _make_way(self) -> bool:
        unused = [
            (m.heard_at, name) for name, m in self.all() if not (m.is_live or len(m.audience))
        ]
        if unused:
            self._put_away(min(unused)[1])
        return bool(unused)

    def _put_away(self, name: str) -> None:
        self._note_absent(name, self._mirrors.pop(name).server)

    def _note_absent(self, name: str, server: str) -> None:
        self._absent[name] = server
        if len(self._absent) > MAX_ABSENT:
            del self._absent[next(iter(self._absent))]

    def _close(self, name: str) -> None:
        self._absent.pop(name, None)
        if mirror := self._mirrors.pop(name, None):
            mirror.audience.dismiss(protocol.REFUSED)
