"""The application that a server and a relay have in common: what viewers and operators reach."""

import asyncio
import mimetypes
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles

from renderer.font import web_font
from streamer.errors import REFUSALS, BusyError
from streamer.web.access import SameSiteOnly
from streamer.web.site import Site
from streamer.web.watching import Channel, channel_of, watch

_PAGES = Path(__file__).parents[1] / "pages"
_PIECE_BYTES = 2**18  # written whole, the font would be copied for each device that is loading it

Health = Callable[[], Mapping[str, object]]  # its "status" is "ok", or says what is wrong


def build_app(
    channels: Mapping[str, Channel], site: Site, health: Health, routes: Sequence[BaseRoute] = ()
) -> Starlette:
    # Windows may have these registered as other types, and browsers then refuse the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    crossing = {"allow_origins": list(site.origins), "allow_headers": ["Authorization"]}
    app = Starlette(
        routes=[
            *routes,
            page("/", "viewer"),
            page("/rooms/{room}", "viewer"),
            page("/rooms/{room}/embed", "embed"),
            Route("/rooms/{room}/about", _about),
            WebSocketRoute("/rooms/{room}/watch", watch),
            Route("/health", _health),
            Route("/metrics", _metrics),
            Route("/font", _font),
            Mount("/pages", StaticFiles(directory=_PAGES)),
        ],
        middleware=[
            Middleware(SameSiteOnly, site=site),
            Middleware(CORSMiddleware, allow_methods=["*"], **crossing),  # type: ignore[arg-type]
        ],
        exception_handlers=dict.fromkeys((HTTPException, ClientDisconnect, *REFUSALS), _refusal),
    )
    app.state.rooms, app.state.site, app.state.health = channels, site, health
    return app


def page(path: str, name: str) -> Route:
    """Without a room the page still loads, and says which link to open."""

    async def respond(request: Request) -> Response:
        try:
            status = 404 if request.path_params and channel_of(request) is None else 200
        except BusyError:  # the page will keep asking
            status = 503
        return FileResponse(_PAGES / f"{name}.html", status)

    return Route(path, respond)


async def _about(request: Request) -> Response:
    if (channel := channel_of(request)) is None:
        raise HTTPException(404, "there is no such room")
    return JSONResponse(channel.about())


async def _health(request: Request) -> Response:
    health = request.app.state.health()
    return JSONResponse(health, 200 if health["status"] == "ok" else 503)


async def _metrics(_: Request) -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


async def _font(_: Request) -> Response:
    """For a device that has no Chinese font of its own."""
    font = await asyncio.to_thread(web_font)
    pieces = (font[at : at + _PIECE_BYTES] for at in range(0, len(font), _PIECE_BYTES))
    return StreamingResponse(pieces, 200, {"Cache-Control": "max-age=31536000"}, "font/otf")


async def _refusal(_: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return JSONResponse({"message": error.detail}, error.status_code, error.headers)
    return JSONResponse({"message": str(error)}, 503 if isinstance(error, BusyError) else 400)
