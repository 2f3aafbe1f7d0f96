"""What `serve` and `relay` have in common: their network options, and their log."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from typer import Option

from streamer.output import remark

Host = Annotated[
    str | None, Option("--host", help="The address to listen on. Default: this machine alone.")
]
Port = Annotated[int, Option("--port", min=0, max=65535, help="0 picks a free one.")]
Lan = Annotated[bool, Option("--lan", help="Let in the other devices of the local network.")]
TlsCertificate = Annotated[
    Path | None, Option("--tls-cert", help="A PEM certificate: serve HTTPS, and nothing else.")
]
TlsKey = Annotated[Path | None, Option("--tls-key", help="Its key, if that is another file.")]
PublicUrl = Annotated[
    str | None, Option("--public-url", metavar="URL", help="The address of a proxy, for links.")
]
AllowedHosts = Annotated[
    list[str] | None,
    Option("--allow-host", metavar="NAME", help="Another name of this machine; may be repeated."),
]
AllowedOrigins = Annotated[
    list[str] | None,
    Option(
        "--allow-origin",
        metavar="URL",
        help="A site whose pages may call and frame this one; may be repeated.",
    ),
]


class _Remarks(logging.Handler):
    """A fault while serving is one line on standard error."""

    def emit(self, record: logging.LogRecord) -> None:
        cause = record.exc_info and record.exc_info[1]
        line = record.getMessage().strip() + (f": {str(cause) or repr(cause)}" if cause else "")
        with suppress(OSError):  # a log on a full disk or a closed pipe must not stop the room
            remark(line)


def log_as_remarks() -> None:
    logging.basicConfig(level=logging.WARNING, handlers=[_Remarks()])
