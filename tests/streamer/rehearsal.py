"""The real signer and planner on a virtual clock. Nothing is drawn, and nobody waits."""

import asyncio
import json
import selectors
from contextlib import contextmanager

from renderer.canvas import FPS
from renderer.live import Fragment
from renderer.timeline import Planner
from streamer.signer import Signer
from streamer.viewers import Audience


class VirtualLoop(asyncio.SelectorEventLoop):
    """Jumps to its next timer. Work for a thread is done at once."""

    def __init__(self):
        self._now, selector = 0.0, selectors.SelectSelector()
        selector.select = self._jump
        super().__init__(selector)

    def _jump(self, timeout):
        assert timeout is not None, "everything waits for ever"
        self._now += timeout
        return []

    def time(self):
        return self._now

    def run_in_executor(self, _, work, *arguments):
        done = self.create_future()
        try:
            done.set_result(work(*arguments))
        except Exception as error:
            done.set_exception(error)
        return done


def rehearse(coroutine):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        return runner.run(coroutine)


class UndrawnVideo:
    """As `LiveVideo`, with empty fragments."""

    def __init__(self, lexicon):
        self.lexicon, self._planner, self._frames = lexicon, Planner(lexicon), 0
        self._is_unfinished = False

    def use(self, lexicon):
        assert lexicon is self.lexicon

    def sign(self, utterance, after_pause, haste):
        if self._is_unfinished:
            self._planner, after_pause = Planner(self.lexicon, self._frames), True
        self._is_unfinished = True
        for sign, shots in self._planner.sentence(utterance, after_pause, haste):
            signs, end = (sign,) if sign else (), self._frames
            end += sum(shot.bridge + shot.length for shot in shots)
            for start in range(self._frames, end, 3):
                self._frames = min(start + 3, end)
                yield Fragment(b"", start / FPS, self._frames / FPS, False, signs)
                signs = ()
        self._is_unfinished = False

    def close(self):
        pass


class Rehearsal:
    """`events` are what a viewer got, each with the time at which it was `received`."""

    def __init__(self, video):
        self.clock, self.audience = asyncio.get_running_loop().time, Audience(b"")
        self.signer, self.events = Signer(video, self.audience, self.clock), []
        self.audience.taps.append(self._note)

    def _note(self, packet):
        for message in packet.messages:
            if isinstance(message, str):
                self.events.append(json.loads(message) | {"received": self.clock()})

    def of(self, kind, **fields):
        wanted = ({"type": kind} | fields).items()
        return [event for event in self.events if wanted <= event.items()]

    async def at(self, moment):
        await asyncio.sleep(moment - self.clock())

    async def rest(self):
        while not self.signer.is_resting:  # noqa: ASYNC110
            await asyncio.sleep(0.1)


@contextmanager
def rehearsal(lexicon, video=UndrawnVideo):
    stage = Rehearsal(video(lexicon))
    signing = asyncio.create_task(stage.signer.run())
    try:
        yield stage
    finally:
        signing.cancel()
