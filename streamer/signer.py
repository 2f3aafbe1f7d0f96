"""Turns a room's sentences into video, one after another, at the pace of real time."""

import asyncio
import logging
import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, replace
from time import monotonic

from renderer.lexicon import Lexicon
from renderer.live import Fragment, LiveVideo
from streamer import metrics
from streamer.backlog import MAX_WAITING, Backlog, Sentence
from streamer.protocol import event
from streamer.viewers import Audience
from translator.utterance import Utterance

LEAD_SECONDS = 0.4  # how early a fragment is sent, to ride out a slow draw or a busy network
LONG_TEXT_SECONDS = 30.0  # after this, a pasted text gives way to newer ones at a clause end
OPENING_SECONDS = 2.0  # a viewer who joins this early in a sentence is sent all of it

log = logging.getLogger(__name__)


class Signer:
    def __init__(self, video: LiveVideo, audience: Audience) -> None:
        self._video, self._audience = video, audience
        self._backlog = Backlog()
        self._added = asyncio.Event()
        # Its own thread: busy speakers cannot starve it, and the encoder is never entered twice.
        self._thread = ThreadPoolExecutor(1, "signer")
        self._shown_until = 0.0  # when viewers reach the end of the video sent so far
        self._current: Sentence | None = None
        self._taken = asyncio.Event()
        self._waited = 0.0
        self.is_resting = True

    @property
    def behind(self) -> float:
        """Seconds for which the sentence on the stage had to wait."""
        return 0.0 if self.is_resting else self._waited

    def never_skip(self) -> None:
        """From now on, sources wait in `has_room` instead."""
        self._backlog.never_skips = True

    async def has_room(self) -> None:
        while self._backlog.never_skips and len(self._backlog) >= MAX_WAITING:
            self._taken.clear()
            await self._taken.wait()

    def speaker_goes_on(self) -> None:
        """More is being said, which has no sentence yet."""

    def clear(self, reason: str | None = None) -> None:
        """Stop signing and empty the backlog. With a `reason`, viewers are told of each."""
        dropped = [self._backlog.take() for _ in range(len(self._backlog))]
        if current := self._current:
            dropped.insert(0, current)
            self._current = replace(current, utterance=Utterance("", ()))  # clears the stage
        for sentence in dropped:
            if reason and sentence.utterance.signs:
                self._skip(sentence, reason)
        self._taken.set()

    def add(self, number: int, utterance: Utterance, lexicon: Lexicon | None = None) -> None:
        """A correction of the sentence being signed cuts that short, and is signed next."""
        sentence = Sentence(number, utterance, monotonic(), lexicon)
        self.is_resting = False
        if not utterance.signs:
            self._skip(sentence, "untranslated")
        if self._current and self._current.number == number:
            self._current = sentence
        elif utterance.signs:
            for skipped in self._backlog.add(sentence):
                self._skip(skipped, "behind")
        else:  # it takes no time to sign, so it must not push a real sentence out
            self._backlog.withdraw(number)
        self._added.set()

    async def run(self) -> None:
        try:
            while True:
                await self._added.wait()
                while self._current or self._backlog:
                    sentence = self._current = self._current or self._backlog.take()
                    self._taken.set()
                    await self._sign(sentence)
                    if self._current is sentence:
                        self._current = None
                self._added.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._added.wait(), self._shown_until - monotonic())
                if not self._added.is_set():
                    self.is_resting = True
                    self._audience.rest()
        finally:
            self._thread.submit(self._video.close)
            self._thread.shutdown(wait=False)

    async def _sign(self, sentence: Sentence) -> None:
        signs = sentence.utterance.signs
        # Without a pause, two sentences would read as one, and a "not" could change sides.
        follows = bool(signs) and self._shown_until > monotonic()
        self._waited = max(monotonic(), self._shown_until) - sentence.arrival
        metrics.BACKLOG.observe(self._waited)
        if sentence.lexicon:
            self._video.use(sentence.lexicon)
        try:
            await self._pace(sentence, self._video.sign(sentence.utterance, follows))
        except Exception:
            log.exception("sentence %d could not be signed", sentence.number)
            if signs and self._current is sentence:
                self._skip(sentence, "failed")
                self._current = replace(sentence, utterance=Utterance("", ()))  # clears the stage

    async def _pace(self, sentence: Sentence, fragments: Iterator[Fragment]) -> None:
        loop = asyncio.get_running_loop()
        signs = sentence.utterance.signs
        # Every sign carries the whole sentence's labels, so that a viewer may join at any of them.
        about = {"sentence": sentence.number, "labels": [s.label or s.gloss for s in signs]}
        began = max(monotonic(), self._shown_until)
        origin = None  # the clock's reading at media time 0; waits count from it, so none adds up
        shown, clause_end, opening = 0, math.inf, 0.0
        while fragment := await loop.run_in_executor(self._thread, _draw, fragments):
            if origin is None:
                origin = max(monotonic(), began) - fragment.start
                opening = fragment.start
            await asyncio.sleep(origin + fragment.start - LEAD_SECONDS - monotonic())
            events = []
            for sign in fragment.signs:
                events.append(event("sign", **asdict(sign), index=shown, **about))
                inner_clause = signs[shown].ends_clause and shown < len(signs) - 1
                clause_end = sign.end if inner_clause else math.inf
                shown += 1
            entry = fragment.key and not 0 < round(fragment.start - opening) < OPENING_SECONDS
            self._audience.show(sentence.number, [*events, fragment.data], entry)
            self._shown_until = origin + fragment.end
            if self._current is not sentence:
                return
            overlong = self._shown_until - began > LONG_TEXT_SECONDS
            if (
                overlong
                and fragment.end >= clause_end
                and self._backlog.has_moved_on_from(sentence)
            ):
                self._skip(sentence, "cut")
                return

    def _skip(self, sentence: Sentence, reason: str) -> None:
        text = sentence.utterance.text
        self._audience.record("skipped", sentence.number, text=text, reason=reason)


def _draw(fragments: Iterator[Fragment]) -> Fragment | None:
    with metrics.DRAWING.time():
        return next(fragments, None)
