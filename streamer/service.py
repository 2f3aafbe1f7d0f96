"""Puts a server together: its rooms, their sources of speech, and the addresses for them."""

import asyncio
from collections.abc import Callable, Sequence

from starlette.routing import BaseRoute, WebSocketRoute

from streamer.learn import routes as learning
from streamer.microphone.source import Microphone
from streamer.microphone.switch import MicrophoneSwitch
from streamer.recognition.playback import Playback
from streamer.rooms import Rooms
from streamer.studio import routes as studio
from streamer.web import opening, presenting, speaking, transcripts
from streamer.web.app import build_app, page
from streamer.web.server import serve_site
from streamer.web.site import Site

CLASSROOM_ROUTES: list[BaseRoute] = [
    page("/rooms/{room}/present", "present"),
    *presenting.ROUTES,
    *opening.ROUTES,
    *transcripts.ROUTES,
    *learning.ROUTES,
    *studio.ROUTES,
]


def run_service(
    rooms: Rooms,
    site: Site,
    routes: Sequence[BaseRoute],
    microphone: Microphone | None,
    playback: Playback | None,
    on_ready: Callable[[], None],
) -> None:
    switch = MicrophoneSwitch(rooms.first, microphone)

    def health() -> dict[str, object]:
        status = "draining" if rooms.first.is_draining else "ok"
        heard = "off" if not switch.microphone else "lost" if switch.microphone.is_lost else "on"
        speech = rooms.first.stages.hearing.state
        return {"status": status, "rooms": len(rooms), "speech": speech, "microphone": heard}

    async def work() -> None:
        switch.start()
        async with asyncio.TaskGroup() as group:
            group.create_task(rooms.run())
            if playback:
                group.create_task(playback.run(rooms.first))

    sockets = [
        WebSocketRoute("/rooms/{room}/speak", speaking.speak),
        WebSocketRoute("/rooms/{room}/status", speaking.status),
    ]
    app = build_app(rooms, site, health, [*sockets, *routes])
    app.state.microphone = switch
    serve_site(app, site, work, on_ready, rooms.drain)
