"""What rooms and relays tell each other. Nothing here does input or output."""

from collections.abc import Sequence
from io import BytesIO
from typing import Annotated, Literal

from pydantic import BaseModel, Field, NonNegativeInt

from streamer.protocol import Feedback
from streamer.viewers import MAX_VIEWERS, Packet, Role

BEAT_SECONDS = 1.0  # between a room's beats, and between a relay's reports
SILENCE_SECONDS = 4.0  # after which either takes the other to be gone
FEEDBACK_IN_A_REPORT = 50

Numbered = tuple[int, Packet]
_Name = Annotated[str, Field(max_length=64)]


class Status(BaseModel):
    state: Literal["online", "offline", "closed"]
    server: _Name


class Report(BaseModel):
    """From a relay. It repeats each piece of feedback until a beat says that it was taken."""

    viewers: int = Field(ge=0, le=MAX_VIEWERS)
    behind: bool = False  # it asks for a catch-up
    feedback: list[tuple[int, Feedback]] = Field(default=[], max_length=FEEDBACK_IN_A_REPORT)


class Beat(BaseModel):
    server: _Name
    rooms: list[_Name]  # all that the server has, so that a relay knows which links are invalid
    taken: dict[str, int] = {}  # the number of each relay's latest feedback


class CatchUp(BaseModel):
    about: dict[str, object]
    init_bytes: NonNegativeInt
    left_out: dict[int, int]  # for each sentence, the number of its last fragment that is not here


class _Item(BaseModel):
    number: int
    role: Role
    sentence: int | None = None
    entry: bool = False
    events: list[str] = []  # as text, so that viewers get the very same bytes
    video_bytes: NonNegativeInt = 0


class Heading(BaseModel):
    stream: _Name
    number: NonNegativeInt  # of the room's latest packet
    beat: Beat | None = None
    catch_up: CatchUp | None = None
    packets: list[_Item] = []


def pack(heading: Heading, packets: Sequence[Numbered] = (), init_segment: bytes = b"") -> bytes:
    """A line of JSON, then the initialisation segment of a catch-up, then each packet's video."""
    items, videos = [], []
    for number, packet in packets:
        videos.append(b"".join(each for each in packet.messages if isinstance(each, bytes)))
        item = _Item(
            number=number,
            role=packet.role,
            sentence=packet.sentence,
            entry=packet.entry,
            events=[each for each in packet.messages if isinstance(each, str)],
            video_bytes=len(videos[-1]),
        )
        items.append(item)
    line = heading.model_copy(update={"packets": items}).model_dump_json(exclude_defaults=True)
    return b"".join([line.encode(), b"\n", init_segment, *videos])


def unpack(parcel: bytes) -> tuple[Heading, list[Numbered], bytes]:
    """What `pack` was given. Raises ValueError for anything else."""
    body = BytesIO(parcel)
    heading = Heading.model_validate_json(body.readline())
    init_bytes = heading.catch_up.init_bytes if heading.catch_up else 0
    if body.tell() + init_bytes + sum(each.video_bytes for each in heading.packets) != len(parcel):
        raise ValueError("the parcel is not as long as its heading says")
    init_segment, packets = body.read(init_bytes), []
    for item in heading.packets:
        video = [body.read(item.video_bytes)] if item.video_bytes else []
        packet = Packet([*item.events, *video], item.sentence, item.entry, item.role)
        packets.append((item.number, packet))
    return heading, packets, init_segment
