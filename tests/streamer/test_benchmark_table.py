"""`python -m tests.benchmarks` leaves nothing out."""

import re
import subprocess
import sys
from types import SimpleNamespace
from typing import get_args

from starlette.routing import Route
from typer.main import get_command

from streamer import protocol
from streamer.cli import app
from streamer.kiosk.routes import ROUTES as KIOSK_ROUTES
from streamer.service import CLASSROOM_ROUTES
from streamer.web.app import build_app
from tests.benchmarks.table import ROWS


def commands_of(group):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from (f"{name} {each}" for each in commands_of(command))
        else:
            yield name


def without_a_row(patterns):
    return [each for each in patterns if not any(re.match(each, row.name) for row in ROWS)]


def test_every_command_has_a_row():
    commands = list(commands_of(get_command(app)))
    assert "signs import" in commands
    assert not without_a_row(rf"{command}\b(?! --help)" for command in commands)


def test_every_socket_message_has_a_row():
    messages = *get_args(protocol.Request), protocol.Feedback
    kinds = [get_args(message.model_fields["type"].annotation)[0] for message in messages]
    assert not without_a_row(rf"(speak|watch): .*\b{kind}\b" for kind in kinds)


def test_every_address_has_a_row():
    site, own = SimpleNamespace(origins=()), [*CLASSROOM_ROUTES, *KIOSK_ROUTES]
    routes = [route for route in build_app({}, site, dict, own).routes if isinstance(route, Route)]
    asked = [
        (method, path if path.startswith("/") else f"/rooms/a/{path}".rstrip("/"))
        for method, path in (row.route for row in ROWS if row.route)
    ]
    missing = [
        f"{method} {route.path}"
        for route in routes
        for method in route.methods - {"HEAD"}
        if not any(each == method and route.path_regex.match(path) for each, path in asked)
    ]
    assert missing == ["GET /"]  # the viewer's page, with no room


def test_a_word_chooses_the_rows_to_measure():
    command = sys.executable, "-m", "tests.benchmarks", "transcripts list"
    table = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    (row,) = table.splitlines()[2:]
    name, _, *figures, _ = (cell.strip() for cell in row.strip("|").split("|"))
    assert name == "transcripts list"
    assert [float(figure) > 0 for figure in figures] == [True] * 6
