"""Rows for what a page asks of the server."""

from tests.benchmarks.measuring import call_measured
from tests.benchmarks.table.rows import Row


def own_size(page):
    """For what has no input but the server's state."""
    return "1 × the kiosk" if page.startswith("kiosk") else "1 × the classroom"


def request(page, line, size="", prepare=lambda bench, count: {}, note=""):
    """`prepare` gives the options of the request, and as `fields` the parts of its path."""
    method, path = line.split()

    def measure(bench, count):
        server = bench.kiosk if page == "kiosk" else bench.classroom
        options = prepare(bench, count)
        address = path.format(**options.pop("fields", {}))
        return call_measured(server.process.pid, lambda: server.ask(method, address, **options))[0]

    name = f"{page}: {method} {path.removeprefix(f'{page}/')}" + (note and f", {note}")
    return Row(name, size or own_size(page), measure, route=(method, path))


def body(**fields):
    """A JSON body, whose values may be functions of the inputs and the count."""

    def prepare(bench, count):
        return {
            "json": {k: v(bench.inputs, count) if callable(v) else v for k, v in fields.items()}
        }

    return prepare


def text(purpose):
    return lambda inputs, count: inputs.text(count, purpose)


def sound(bench, seconds):
    return {"content": bench.inputs.speech("zh-sentences", seconds)}
