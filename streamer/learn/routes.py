"""The addresses of the page for learners."""

from starlette.routing import BaseRoute

ROUTES: list[BaseRoute] = []
