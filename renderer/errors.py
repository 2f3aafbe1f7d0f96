"""The renderer's exceptions."""


class RendererError(Exception):
    """Input that cannot be used. The message is one line: the file, the place and the cause."""
