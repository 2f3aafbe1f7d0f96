"""The `handcast` command."""

import gc
import io
import os
import signal
import sys

from typer import Typer

from streamer.commands import (
    align,
    doctor,
    enroll,
    evaluate,
    models,
    plan,
    recognize,
    relay,
    serve,
    sign,
    signs,
    studio,
    transcripts,
    translation,
)
from streamer.commands.settings import SettingsCommand
from streamer.errors import REFUSALS
from streamer.output import remark

app = Typer(
    help="Speech in, sign language out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command(cls=serve.ServeCommand)(serve.serve)
app.command(cls=SettingsCommand)(relay.relay)
app.command(cls=doctor.DoctorCommand)(doctor.doctor)
app.command()(enroll.enroll)
app.command()(recognize.recognize)
app.command()(translation.translate)
app.command()(translation.train)
app.command()(evaluate.evaluate)
app.command()(align.align)
app.command()(plan.plan)
app.command()(sign.sign)
app.add_typer(signs.app, name="signs")
app.add_typer(studio.app, name="studio")
app.add_typer(models.app, name="models")
app.add_typer(transcripts.app, name="transcripts")


def main() -> None:
    # The products are small, and OpenBLAS's idle threads would spin for a quarter of the CPU time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Models are millions of lasting objects, which the collector would otherwise keep walking.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A Windows pipe would otherwise get a code page that has no Chinese.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    # As after Ctrl-C, whatever was half written is removed on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app()
    except REFUSALS as error:
        remark(str(error))
        sys.exit(1)
    except UnicodeEncodeError as error:
        remark(f"{error.object[:80]!a} is not UTF-8 text")
        sys.exit(1)
    except OSError as error:
        remark(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        sys.exit(1)
