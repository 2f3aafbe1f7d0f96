"""The recognizer's exceptions."""


class RecognizerError(Exception):
    """Input that cannot be used. The message is one line: the file, the place and the cause."""
