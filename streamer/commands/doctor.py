"""`handcast doctor`."""

from functools import wraps
from typing import Any

from typer import Exit

from streamer.commands.serve import ServeCommand, serve
from streamer.output import report
from streamer.recognition.recognizers import Recognition
from streamer.textfiles import printable


class DoctorCommand(ServeCommand):
    table = "serve"


@wraps(serve, assigned=["__annotations__"])  # so that it has the very same options
def doctor(as_json: bool, **options: Any) -> None:
    """Check what `serve` needs with these options, and say how to fix what is missing."""
    from streamer.doctor.examination import examine
    from streamer.doctor.findings import Asked
    from streamer.web.site import Network

    def values(names: str) -> list[Any]:
        return [options[name] for name in names.split()]

    def lists(names: str) -> list[Any]:
        return [tuple(each or ()) for each in values(names)]

    listening = values("host port lan tls_port tls_cert tls_key public_url")
    recognition = ["language", "voice", "grammar", "glossary", "whisper", "wav2vec2", "encoding"]
    asked = Asked(
        Recognition(**{name: options[name] for name in recognition}),
        Network(*listening, *lists("allow_host allow_origin")),
        options["model"],
        *lists("phrasebooks signs"),
        *values("recorded_only mic play kiosk mqtt encoding"),
    )
    is_blocked = False
    for check, found in examine(asked):
        is_blocked |= found.blocks
        detail = printable(found.detail)
        record = {"check": check, "ok": found.ok, "detail": detail, "fix": found.fix}
        verdict = "ok" if found.ok else "FAIL" if found.blocks else "note"
        plain = f"{verdict:5}{check:12}{detail}" + f"\n{'':12}fix: {found.fix}" * (not found.ok)
        report(record | {"blocks": found.blocks}, plain, as_json)
    raise Exit(int(is_blocked))
