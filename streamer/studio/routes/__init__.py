"""The studio's addresses. Each needs the secret of the room under which it lies."""

from starlette.routing import BaseRoute

from streamer.studio.routes import languages, recordings, signs, speech, translations
from streamer.web.app import page

ROUTES: list[BaseRoute] = [
    page("/rooms/{room}/studio", "studio"),
    *languages.ROUTES,
    *recordings.ROUTES,
    *signs.ROUTES,
    *speech.ROUTES,
    *translations.ROUTES,
]
