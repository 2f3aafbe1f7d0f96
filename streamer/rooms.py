"""The rooms of one server: opening, changing and closing them, and draining them all."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from streamer import metrics
from streamer.capacity import Capacity
from streamer.errors import REFUSALS, StreamerError
from streamer.room import Room
from streamer.room_records import Choices, RoomRecord, RoomStore
from streamer.stages import Catalogue, Stages
from streamer.stopping import DRAIN_SECONDS
from streamer.transcripts.writing import Transcript

RoomMaker = Callable[[Stages, RoomRecord, Capacity], Room]
Companion = Callable[[Room], Coroutine[Any, Any, None]]

_LAST_WORD_SECONDS = 1.0  # a sentence that has just been said shows only once its pause is over
_LOOK_EVERY_SECONDS = 0.05
_STUDIO_EVERY_SECONDS = 2.0

log = logging.getLogger(__name__)


class Rooms(Mapping[str, Room]):
    """The first room is the command line's. Its secret also opens and closes the others."""

    def __init__(
        self,
        catalogue: Catalogue,
        store: RoomStore,
        capacity: Capacity,
        transcripts: Path | None,
        make: RoomMaker = Room,
    ) -> None:
        self.catalogue, self.capacity = catalogue, capacity
        self.companions: list[Companion] = []  # each runs beside every room, while that is open
        self._store, self._transcripts, self._make = store, transcripts, make
        self._changing = asyncio.Lock()
        self._tasks = asyncio.TaskGroup()
        first, *others = store.records.rooms
        if first.choices.language not in catalogue.languages:
            log.warning("the language %r is no longer installed", first.choices.language)
            first.choices = first.choices.changed({"language": catalogue.languages[0]})
        self.first = self._build(first)
        self._rooms = {first.name: self.first}
        for record in others:
            try:
                self._rooms[record.name] = self._build(record)
            except Exception:  # its record stays, for a start at which its language is back
                log.exception("the room %r stays closed", record.choices.title or record.key)
        metrics.ROOMS.set_function(lambda: len(self))
        metrics.BEHIND.set_function(lambda: max(room.signer.behind for room in self.values()))

    def __getitem__(self, name: str) -> Room:
        return self._rooms[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._rooms)

    def __len__(self) -> int:
        return len(self._rooms)

    async def run(self) -> None:
        async with self._tasks:
            for room in self.values():
                self._tasks.create_task(self._keep(room))
            await self._follow_the_studios()

    async def refresh(self) -> None:
        """Give each room what the studios have been taught."""
        async with self._changing:
            for room, stages in await asyncio.to_thread(self._refreshed):
                if stages != room.stages:
                    room.signer.exchange(room.stages.lexicon, stages.lexicon)
                    room.stages = stages
                    room.desk.strike_off(stages.lexicon.takes)
                    room.announce()

    async def open(self, choices: Choices) -> Room:
        async with self._changing:
            self.check_not_draining()
            self.capacity.check_for_another(len(self))
            self.catalogue.check_glossary(choices)
            room = await asyncio.to_thread(self._build, RoomRecord(choices=choices))
            self._store.records.rooms.append(room.record)
            await asyncio.to_thread(self._store.save)
            self._rooms[room.name] = room
            self._tasks.create_task(self._keep(room))
        return room

    async def change(self, room: Room, changes: Mapping[str, object]) -> None:
        async with self._changing:
            choices = room.record.choices.changed(changes)
            if "glossary" in changes:
                self.catalogue.check_glossary(choices)
            room.stages = await asyncio.to_thread(self.catalogue.stages, choices, room.stages)
            room.record.choices = choices
            await asyncio.to_thread(self._store.save)
        room.announce()

    async def close(self, room: Room) -> None:
        if room is self.first:
            raise StreamerError("the first room closes only with the server")
        async with self._changing:
            if self._rooms.pop(room.name, None):
                self._store.records.rooms.remove(room.record)
                room.close()
                await asyncio.to_thread(self._store.save)

    def check_not_draining(self) -> None:
        self.first.check_not_draining()

    async def drain(self) -> None:
        """Finish what was said, for a while; then mark what is left, so that none just vanishes."""
        for room in self.values():
            room.is_draining = True
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                is_listening = any(room.speakers for room in self.values())
                await asyncio.sleep(_LAST_WORD_SECONDS if is_listening else _LOOK_EVERY_SECONDS)
                while any(map(_has_more_to_show, self.values())):  # noqa: ASYNC110
                    await asyncio.sleep(_LOOK_EVERY_SECONDS)
        for room in self.values():
            for speaker in room.speakers:
                speaker.abandon()
            room.signer.stop()
        await asyncio.sleep(_LOOK_EVERY_SECONDS)  # for sources that were waiting for the signer

    def _refreshed(self) -> list[tuple[Room, Stages]]:
        self.catalogue.refresh()
        stages = self.catalogue.stages
        return [(room, stages(room.record.choices, room.stages)) for room in self.values()]

    async def _follow_the_studios(self) -> None:
        """Another server may change them: a kiosk must not go on showing a flagged sign."""
        fault = None
        while True:
            await asyncio.sleep(_STUDIO_EVERY_SECONDS)
            try:
                await self.refresh()
                fault = None
            except (*REFUSALS, OSError) as error:
                if fault != (fault := str(error)):
                    log.warning("the studio's changes cannot be taken up: %s", fault)

    def _build(self, record: RoomRecord) -> Room:
        room = self._make(self.catalogue.stages(record.choices), record, self.capacity)
        if self._transcripts:
            room.transcript = Transcript(self._transcripts / record.key)
        return room

    async def _keep(self, room: Room) -> None:
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(room.run())]
            tasks += [group.create_task(companion(room)) for companion in self.companions]
            if room.transcript:
                tasks.append(group.create_task(room.transcript.keep_trying()))
            await room.closed.wait()
            for task in tasks:
                task.cancel()


def _has_more_to_show(room: Room) -> bool:
    is_watched = bool(len(room.audience) or room.audience.taps)
    return room.is_working or (is_watched and not room.signer.is_resting)
