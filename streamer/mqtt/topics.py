"""The names of topics. Only a room's name and a client's own name ever become part of one."""

import re
from dataclasses import dataclass

from aiomqtt import Message

_NAME = r"[A-Za-z0-9_-]{1,64}"
_BELOW_ROOMS = re.compile(rf"({_NAME})/([a-z]+)(?:/({_NAME}))?")


@dataclass(frozen=True, slots=True)
class Place:
    room: str
    kind: str
    sender: str | None  # a relay, or a source of speech


@dataclass(frozen=True, slots=True)
class Topics:
    prefix: str

    def of(self, room: str, *levels: str) -> str:
        return "/".join([self.prefix, "rooms", room, *levels])

    def replies(self, source: str) -> str:
        """Without the room's name, which would let other speakers watch it."""
        return f"{self.prefix}/replies/{source}"

    def place(self, message: Message) -> Place | None:
        found = _BELOW_ROOMS.fullmatch(message.topic.value.removeprefix(f"{self.prefix}/rooms/"))
        return Place(found[1], found[2], found[3]) if found else None
