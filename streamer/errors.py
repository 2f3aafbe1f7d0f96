"""The streamer's exceptions."""

from recognizer.errors import RecognizerError
from renderer.errors import RendererError
from translator.errors import TranslatorError


class StreamerError(Exception):
    """Input that cannot be used. The message is one line: the file, the place and the cause."""


class BusyError(StreamerError):
    """Nothing is wrong with the request, which may succeed later."""


# What any package raises for a cause that the user can read and put right.
REFUSALS = RecognizerError, TranslatorError, RendererError, StreamerError
