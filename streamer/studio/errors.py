"""Refusals that the studio's page tells apart."""

from streamer.errors import StreamerError


class StudioError(StreamerError):
    status: int  # of HTTP


class MissingError(StudioError):
    status = 404


class StaleError(StudioError):
    """What the signer was looking at has changed since."""

    status = 409


class LimitError(StudioError):
    status = 413


class NoVideoError(StudioError):
    status = 415


class LostNegationError(StudioError):
    status = 422
