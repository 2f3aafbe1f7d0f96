"""Socket messages, each in a new room, until what it causes reaches the other side."""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

from tests.benchmarks.measuring import call_measured
from tests.benchmarks.table.rows import Row
from tests.streamer.serving import RATE, client

_MARK = "完"  # typed after speech, and so captioned after it


@contextmanager
def _room(server):
    urls = server.ask("POST", "/rooms", json={}).json()
    urls["status_url"] = urls["speak_url"].replace("/speak?", "/status?")
    with ExitStack() as stack:
        stack.callback(server.ask, "DELETE", f"/rooms/{urls['name']}")

        def join(socket, query=""):
            return stack.enter_context(client(urls[f"{socket}_url"] + query))

        room = SimpleNamespace(join=join, viewer=join("watch"), speaker=join("speak"))
        room.viewer.next()
        yield room


def _message(prepare):
    """`prepare` returns the part to measure."""

    def measure(bench, count):
        with _room(bench.classroom) as room:
            return call_measured(bench.classroom.process.pid, prepare(room, bench.inputs, count))[0]

    return measure


def _until_signed(room, text, **fields):
    room.speaker.send("text", text=text, **fields)
    sentence = room.viewer.until("caption", final=True, **fields)["sentence"]
    room.viewer.until("sign", sentence=sentence, index=0)
    room.viewer.next()
    return sentence


def _text(room, inputs, count):
    text = inputs.text(count, "text")
    return lambda: _until_signed(room, text)


def _correction(room, inputs, count):
    sentence, text = _until_signed(room, inputs.text(count, "wrong")), inputs.text(count, "right")
    return lambda: _until_signed(room, text, replaces=sentence)


def _format(room, *_):
    def send():
        room.speaker.send("audio", rate=RATE)
        room.speaker.send("text", text=_MARK)
        room.viewer.until("caption", text=_MARK)

    return send


def _speech(room, inputs, seconds):
    pcm = inputs.speech("zh-sentences", seconds)

    def send():
        room.speaker.send_speech(pcm)
        room.speaker.send("end")
        room.speaker.send("text", text=_MARK)
        room.viewer.until("caption", text=_MARK)
        assert len(room.viewer.events("caption", final=True)) > 1

    return send


def _feedback(room, inputs, count):
    presenter, text = room.join("status"), inputs.text(count, "question")
    presenter.until("status")

    def send():
        room.viewer.send("feedback", kind="question", text=text)
        presenter.until("feedback")

    return send


def _history(room, inputs, count):
    for text in inputs.sentences(count):
        room.speaker.send("text", text=text)
    room.viewer.until("caption", sentence=count)
    return lambda: room.join("watch", "?history=1").until("caption", sentence=count)


def _viewers(room, _, count):
    return lambda: [room.join("watch").next() for _ in range(count)]


def _status(room, *_):
    return lambda: room.join("status").until("status")


ROWS = [
    Row("speak: text, to its first video", "20 characters", _message(_text)),
    Row("speak: text that corrects, likewise", "20 characters", _message(_correction)),
    Row("speak: audio", "1 × the classroom", _message(_format)),
    Row("speak: sound and end, to the last caption", "4 s", _message(_speech)),
    Row("watch: joining", "10 viewers", _message(_viewers)),
    Row("watch: joining with history", "4 sentences", _message(_history)),
    Row("watch: feedback, to the presenter", "40 characters", _message(_feedback)),
    Row("status: joining", "1 × the classroom", _message(_status)),
]
