"""One room's video: sentences in, MP4 fragments out."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import count, islice

from renderer.canvas import FPS
from renderer.cards import load_fonts
from renderer.drawing import Screen, draw_avatar
from renderer.encoding import FragmentEncoder
from renderer.lexicon import Lexicon
from renderer.poses.rest import REST
from renderer.shots import Shot, ShownSign
from renderer.timeline import Planner, Urging, unhurried
from translator.utterance import Utterance

_FRAGMENT_FRAMES = 3
_FRAGMENTS_PER_KEY = FPS // _FRAGMENT_FRAMES


@dataclass(frozen=True, slots=True)
class Fragment:
    data: bytes
    start: float  # media time, in seconds
    end: float
    key: bool  # it begins with a key frame, so a viewer can join here
    signs: tuple[ShownSign, ...]  # those whose first frame it holds


class LiveVideo:
    """Signs one sentence at a time. Media time runs on without a gap from each to the next."""

    def __init__(self, lexicon: Lexicon) -> None:
        load_fonts()
        if lexicon.synthesiser or any(recording.is_pose for recording in lexicon.recordings):
            draw_avatar(REST)  # the first drawing loads its kernels
        self._lexicon = lexicon
        self._screen, self._planner = Screen(), Planner(lexicon)
        self._is_unfinished = False
        encoder = FragmentEncoder()
        self._encoder: FragmentEncoder | None = encoder
        self.init_segment = encoder.init_segment
        self.mime_type = encoder.mime_type

    @property
    def lexicon(self) -> Lexicon:
        return self._lexicon

    def use(self, lexicon: Lexicon) -> None:
        """Take the next sentence's signs from `lexicon`."""
        if lexicon is not self._lexicon:
            self._lexicon, self._is_unfinished = lexicon, True

    def sign(
        self, utterance: Utterance, after_pause: bool = False, haste: Urging = unhurried
    ) -> Iterator[Fragment]:
        """Draw and encode a fragment for each `next`.

        A sentence may be abandoned part way. The next, even an empty one, first clears the stage.
        """
        if self._encoder is None:
            return
        if self._is_unfinished:
            self._screen.clear()
            self._planner, after_pause = Planner(self._lexicon, self._encoder.frames), True
        self._is_unfinished = True
        waiting: deque[ShownSign] = deque()

        def shots() -> Iterator[Shot]:
            for sign, own in self._planner.sentence(utterance, after_pause, haste):
                waiting.extend(filter(None, [sign]))
                yield from own

        with closing(self._screen.draw(shots())) as pictures:
            for number in count():
                # The first frame does not wait for two more to be drawn.
                encoder, size = self._encoder, _FRAGMENT_FRAMES if number else 1
                if encoder is None or not (batch := list(islice(pictures, size))):
                    self._is_unfinished = False
                    return
                start = encoder.frames / FPS
                key = number % _FRAGMENTS_PER_KEY == 0
                data = encoder.encode(batch, key)
                end = encoder.frames / FPS
                signs = []
                while waiting and waiting[0].start < end:
                    signs.append(waiting.popleft())
                yield Fragment(data, start, end, key, tuple(signs))

    def close(self) -> None:
        """Free the encoder. A sentence under way ends at its next fragment."""
        self._encoder = None
