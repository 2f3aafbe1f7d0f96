"""The studio's addresses. Each needs the secret of the room under which it lies."""

from starlette.routing import BaseRoute

from streamer.studio.routes import languages, recordings, signs, translations
from streamer.web.app import page

ROUTES: list[BaseRoute] = [
    page("/rooms/{room}/studio", "studio"),
    *languages.ROUTES,
    *recordings.ROUTES,
    *signs.ROUTES,
    *translations.ROUTES,
]
