"""Turns a room's sentences into video, one after another, at the pace of real time."""

import asyncio
import logging
import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from time import monotonic
from typing import NamedTuple

from renderer.durations import planned
from renderer.haste import Haste
from renderer.lexicon import Lexicon
from renderer.live import Fragment, LiveVideo
from streamer import metrics
from streamer.backlog import MAX_WAITING, Backlog
from streamer.rendition import Rendition
from streamer.triage import Sentence
from streamer.viewers import Audience
from translator.utterance import Sign, Utterance

LEAD_SECONDS = 0.4  # how early a fragment is sent, to ride out a slow draw or a busy network
_SKIPPING_SECONDS = 10.0  # for which a skip counts as recent
_NO_WAIT_SECONDS = 1.0
_OPENING_SIGNS = 2  # the first is laid out once the second is known
_NOTHING = Utterance("", ())  # signing it clears the stage

log = logging.getLogger(__name__)


class Counts(NamedTuple):
    signed: int = 0  # to their end
    skipped: int = 0  # for any reason


class Signer:
    def __init__(
        self, video: LiveVideo, audience: Audience, clock: Callable[[], float] = monotonic
    ) -> None:
        self._video, self._audience, self._clock = video, audience, clock
        self._lexicon = video.lexicon
        self._backlog = Backlog()
        self._added, self._taken = asyncio.Event(), asyncio.Event()
        # Its own thread: busy speakers cannot starve it, and the encoder is never entered twice.
        self._thread = ThreadPoolExecutor(1, "signer")
        self._planning: asyncio.Future[None] | None = None
        self._preparing: Future[None] = Future()
        self._shown_until = 0.0  # when viewers reach the end of the video sent so far
        self._current: Sentence | None = None
        self._spoken: tuple[int, float] | None = None
        self._haste, self._skipped_at = Haste.NONE, -math.inf
        self.behind = 0.0  # seconds for which the newest sentence waited or will wait
        self.counts = Counts()
        self.is_resting, self._is_stopped = True, False

    @property
    def haste(self) -> str:
        """What it does to keep up: "none", "faster", "shortened" or "skipping"."""
        if not self.is_resting and self._has_just_skipped:
            return "skipping"
        return (
            "shortened" if self._haste >= Haste.SHORTENED else "faster" if self._haste else "none"
        )

    def never_skip(self) -> None:
        """From now on nothing is hurried or left out, and sources wait in `has_room` instead."""
        self._backlog.never_skips = True

    async def has_room(self) -> None:
        while self._backlog.never_skips and len(self._backlog) >= MAX_WAITING:
            self._taken.clear()
            await self._taken.wait()

    def speaker_goes_on(self) -> None:
        """More is being said, which has no sentence yet."""
        self._backlog.hear_more(self._clock())

    def speech_ended(self, number: int, seconds_ago: float) -> None:
        """Of the sentence that is added next. Without this, the usual delay is assumed."""
        self._spoken = number, self._clock() - seconds_ago

    def get_ready(self, translate: Callable[[], Utterance], lexicon: Lexicon) -> None:
        """Compile the first signs of a sentence that may come. Only the newest such guess waits."""
        self._preparing.cancel()
        if self.is_resting and not self._is_stopped:
            # On the signer's thread, so that no sign is compiled by two at once.
            self._preparing = self._thread.submit(_compile_opening, translate, lexicon)

    def stop(self) -> None:
        """Mark what is unsigned, and all that is still to come."""
        self._is_stopped = True
        self.clear("stopped")

    def clear(self, reason: str | None = None) -> None:
        """Stop signing and empty the backlog. With a `reason`, viewers are told of each."""
        dropped = self._backlog.empty()
        if current := self._current:
            dropped.insert(0, current)
            self._current = replace(current, utterance=_NOTHING)
        if reason:
            self._skip((each for each in dropped if each.utterance.signs), reason)
        self._taken.set()

    def add(
        self,
        number: int,
        utterance: Utterance,
        lexicon: Lexicon | None = None,
        follows: tuple[Sign, ...] = (),
        is_correction: bool = False,
    ) -> None:
        """It takes the place of a sentence of that number, waiting or under way, unless it
        `follows` some of that one's signs. A correction is never skipped for being late."""
        self._preparing.cancel()
        self._lexicon, now = lexicon or self._lexicon, self._clock()
        sentence = Sentence(
            number, utterance, now, self._lexicon, follows=follows, is_correction=is_correction
        )
        if self._is_stopped:
            self._skip([sentence], "stopped")
            return
        if self._spoken and self._spoken[0] == number:
            sentence.age, self._spoken = now - self._spoken[1], None
        # A rest that a skip has made is no end of the lecture.
        was_busy, self.is_resting = not self.is_resting or self._has_just_skipped, False
        if not utterance.signs:
            self._skip([sentence], "untranslated")
        if self._current and self._current.number == number and not follows:
            self._current = sentence
            self._backlog.withdraw(number)
        elif utterance.signs:
            self._skip(self._backlog.add(sentence, was_busy), "behind")
        else:  # it takes no time to sign, so it must not push a real sentence out
            self._backlog.withdraw(number)
        self._added.set()

    def exchange(self, old: Lexicon, new: Lexicon) -> None:
        """For the sentences that wait, so that none shows a sign that has been flagged since."""
        for sentence in self._backlog:
            if sentence.lexicon is old:
                sentence.lexicon = new

    def withdraw(self, number: int) -> None:
        self._backlog.withdraw(number)
        if self._current and self._current.number == number:
            self._current = replace(self._current, utterance=_NOTHING)

    async def run(self) -> None:
        try:
            while True:
                await self._added.wait()
                while sentence := self._current or self._take():
                    self._current = sentence
                    await self._sign(sentence)
                    if self._current is sentence:
                        self._current = None
                self._added.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._shown_until - self._clock()):
                        await self._added.wait()
                if not self._added.is_set():
                    self.is_resting, self.behind, self._haste = True, 0.0, Haste.NONE
                    self._audience.rest()
        finally:
            self._is_stopped = True
            self._thread.submit(self._video.close)
            self._thread.shutdown(wait=False)

    @property
    def _has_just_skipped(self) -> bool:
        return self._clock() - self._skipped_at < _SKIPPING_SECONDS

    @property
    def _free(self) -> float:
        """When the next frame can be shown."""
        return max(self._clock(), self._shown_until)

    def _take(self) -> Sentence | None:
        sentence, skipped = self._backlog.take(self._free)
        self._skip(skipped, "behind")
        self._taken.set()
        return sentence

    async def _sign(self, sentence: Sentence) -> None:
        signs, began = sentence.utterance.signs, self._free
        # Without a pause, two sentences would read as one, and a "not" could change sides.
        follows = bool(signs) and self._shown_until > self._clock()
        metrics.BACKLOG.observe(waited := began - sentence.arrival)
        self._haste = self._backlog.haste(sentence, 1, began, waited > _NO_WAIT_SECONDS)
        rendition = Rendition(sentence, began, self._haste)
        self._video.use(sentence.lexicon)
        try:
            await self._pace(
                rendition, self._video.sign(rendition.utterance, follows, lambda: rendition.haste)
            )
        except Exception:
            log.exception("sentence %d could not be signed", sentence.number)
            if signs and self._current is sentence:
                self._skip([sentence], "failed")
                self._current = replace(sentence, utterance=_NOTHING)

    async def _pace(self, rendition: Rendition, fragments: Iterator[Fragment]) -> None:
        loop, sentence = asyncio.get_running_loop(), rendition.sentence
        origin = None  # the clock's reading at media time 0; waits count from it, so none adds up
        while fragment := await loop.run_in_executor(self._thread, _draw, fragments):
            if origin is None:
                origin = self._free - fragment.start
            await asyncio.sleep(origin + fragment.start - LEAD_SECONDS - self._clock())
            events, is_entry = rendition.announce(fragment)
            self._audience.show(sentence.number, [*events, fragment.data], is_entry)
            self._shown_until = origin + fragment.end
            if self._current is not sentence:
                return
            if rendition.may_give_way and self._backlog.has_moved_on_from(sentence):
                self._skip([sentence], "cut")
                return
            self._review(rendition)
        if sentence.utterance.signs and self._current is sentence and not sentence.follows:
            self.counts = self.counts._replace(signed=self.counts.signed + 1)
            metrics.SENTENCES.labels("signed").inc()

    def _review(self, rendition: Rendition) -> None:
        """After each fragment, so that none of this delays the first."""
        sentence, backlog, now = rendition.sentence, self._backlog, self._free
        unplanned = [each for each in (sentence, *backlog) if not each.is_planned]
        is_planning = self._planning and not self._planning.done()
        if unplanned and backlog.is_pressing(now) and not is_planning:
            # Not on the signer's thread, where compiling new signs would hold the video up.
            self._planning = asyncio.get_running_loop().run_in_executor(None, _plan, unplanned)
        self._skip(backlog.give_up(max(now, rendition.soonest_end)), "behind")
        if sentence.is_planned:
            needed = backlog.haste(sentence, rendition.share_left, now, has_waited=False)
            self._haste = rendition.haste = max(rendition.haste, needed)
        end = now + rendition.share_left * sentence.durations[rendition.haste].end
        waited = (
            backlog.newest_wait(end, rendition.haste)
            if backlog
            else rendition.began - sentence.arrival
        )
        self.behind = waited

    def _skip(self, sentences: Iterable[Sentence], reason: str) -> None:
        for sentence in sentences:
            self.counts = self.counts._replace(skipped=self.counts.skipped + 1)
            if reason in ("behind", "cut"):
                self._skipped_at = self._clock()
            text = sentence.utterance.text
            self._audience.record("skipped", sentence.number, text=text, reason=reason)


def _draw(fragments: Iterator[Fragment]) -> Fragment | None:
    with metrics.DRAWING.time():
        return next(fragments, None)


def _compile_opening(translate: Callable[[], Utterance], lexicon: Lexicon) -> None:
    """A fault is left in its future: signing will meet it again, and report it."""
    for sign in translate().signs[:_OPENING_SIGNS]:
        lexicon.offered(sign)


def _plan(sentences: list[Sentence]) -> None:
    for sentence in sentences:
        with suppress(Exception):  # signing it will meet the same fault, and report it
            sentence.durations = planned(sentence.utterance, sentence.lexicon)
        sentence.is_planned = True
