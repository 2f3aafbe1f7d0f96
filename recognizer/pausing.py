"""How long the speaker has been quiet, within one utterance.

The voice detector is slow to let go in a hissing room, starts at the click of a mouse, and takes a
held vowel such as 一 for a tone. So unless it is sure of a voice, loudness has a say as well.
"""

from collections.abc import Sequence

from recognizer.audio import Samples
from recognizer.speech import FAINT, VOICED

_SURE = 0.6
_LOUD = 10**-1.2  # of the power of the utterance's loudest chunk
_ABOVE_THE_ROOM = 30.0  # times its power
_CLICK_CHUNKS = 2  # any word lasts longer
_HELD_CHUNKS = 16  # after the last voice, for which a loud sound may still be speech


class Pausing:
    def __init__(self, tail: int, is_brisk: bool, opening: Sequence[Samples] = ()) -> None:
        """`opening` leads up to the first voiced chunk. After `tail` chunks of quiet, a click no
        longer breaks it. If it `is_brisk`, a faint sound that may be a voice counts as quiet."""
        powers = [float(chunk.var()) for chunk in opening] or [0.0]
        self._tail, self._room, self._loudest = tail, min(powers), powers[-1]
        self._faint = FAINT if is_brisk else 0.0
        self._unvoiced = self._unsure = 0  # chunks in a row
        self.quiet = 0  # chunks
        self.is_in_full_voice = False

    def follow(self, chunk: Samples, voicing: float) -> None:
        power = float(chunk.var())
        self._unvoiced = 0 if voicing >= VOICED else self._unvoiced + 1
        is_loud = power >= _LOUD * self._loudest
        if voicing >= VOICED:
            is_speech = voicing >= _SURE or power >= self._faint * self._loudest
        else:
            stands_out = is_loud and power > _ABOVE_THE_ROOM * self._room
            is_speech = stands_out and self._unvoiced <= _HELD_CHUNKS
        self._unsure = self._unsure + 1 if is_speech and voicing < _SURE else 0
        is_click = self.quiet >= self._tail and 0 < self._unsure <= _CLICK_CHUNKS
        if is_speech and not is_click:
            self.quiet, self._loudest = 0, max(self._loudest, power)
        else:
            self.quiet += 1
        self.is_in_full_voice = is_loud and not self.quiet
