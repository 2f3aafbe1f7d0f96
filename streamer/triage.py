"""Which of the waiting sentences to sign, and in what haste. It knows no clock and no queue.

The constants were tuned with `tests.benchmarks.backlog simulate --tuning`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, product

from renderer.durations import Durations, guessed
from renderer.haste import Haste
from renderer.lexicon import Lexicon
from translator.utterance import Sign, Utterance

MAX_BEHIND_SECONDS = 8.0  # from the end of a sentence's speech to a sign on the screen
CAPTION_SECONDS = 1.2  # from the end of speech to its caption, unless it is known to be more
_SLACK_SECONDS = 0.3  # for the network and the player
_FIRST_SIGN_SECONDS = 0.6  # for the pause before a sentence, and for a caption that was slower
# While speech keeps coming, the signer tries to be free this soon. Only when even the fastest
# signing would take longer than the second figure does it change what is signed.
_FREE_SECONDS, _PRESSED_SECONDS = 2.5, 4.0
_GRACE_SECONDS = 1.5  # a last sign this late is better than a skipped sentence
_WEIGHTY_WORTH = 0.1  # in sentences


@dataclass(slots=True, eq=False)
class Sentence:
    number: int
    utterance: Utterance
    arrival: float  # seconds on a monotonic clock
    lexicon: Lexicon  # whose takes it names
    age: float = 0.0  # from the end of its speech to its arrival, as far as is known
    follows: tuple[Sign, ...] = ()  # the signs of its beginning, which had a turn of their own
    is_correction: bool = False  # skipping it would leave the wrong signs standing
    is_planned: bool = False  # until it is, its durations are a guess
    durations: Durations = field(init=False)

    def __post_init__(self) -> None:
        self.durations = guessed(self.utterance)

    @property
    def due(self) -> float:
        """When a sign of it becomes late."""
        return self.arrival - max(self.age, CAPTION_SECONDS) + MAX_BEHIND_SECONDS - _SLACK_SECONDS

    @property
    def latest_start(self) -> float:
        """For its first sign to be in time, and its last too unless it is too long for that."""
        for_first = self.due - _FIRST_SIGN_SECONDS
        for_last = self.due + _GRACE_SECONDS - self.durations[Haste.WRITTEN].last_sign
        can_end_in_time = self.is_planned and for_last > self.arrival + _FIRST_SIGN_SECONDS
        return min(for_first, for_last) if can_end_in_time else for_first

    def is_overdue_at(self, start: float) -> bool:
        return start > self.latest_start

    def ends_late_from(self, start: float, haste: Haste) -> bool:
        return start + self.durations[haste].last_sign > self.due

    @property
    def is_weighty(self) -> bool:
        return any(marker.kind in ("question", "negation") for marker in self.utterance.markers)


def worth_signing(
    waiting: Sequence[Sentence], may_skip: Sequence[bool], start: float
) -> list[Sentence]:
    """Those to sign from `start` on, in their order: all if they fit, and otherwise the most.

    It is never none while one of them could begin in time.
    """

    def merit(chosen: list[Sentence]) -> tuple[int, float]:
        overdue, _, _ = _outcome(chosen, start, Haste.WRITTEN)
        return -overdue, sum(1 + _WEIGHTY_WORTH * each.is_weighty for each in chosen)

    choices = product(*([False, True] if each else [True] for each in may_skip))
    return max((list(compress(waiting, choice)) for choice in choices), key=merit)


def haste_for(
    current: Sentence,
    share: float,
    start: float,
    waiting: Sequence[Sentence],
    expects_more: bool,
    most: Haste,
) -> Haste:
    """The least that keeps up, if the last `share` of `current` is signed from `start` on."""
    for haste in Haste:
        whole = current.durations[haste].end
        free = start + share * whole
        overdue, late, end = _outcome(waiting, free, haste)
        is_late = current.ends_late_from(free - whole, haste)
        allowed = _PRESSED_SECONDS if haste >= Haste.FASTEST else _FREE_SECONDS
        is_short_of_time = overdue or late or is_late or (expects_more and end - start > allowed)
        if haste == most or not is_short_of_time:
            break
    return haste


def _outcome(sentences: Sequence[Sentence], start: float, haste: Haste) -> tuple[int, int, float]:
    """How many would begin too late, how many end too late, and when the last would be over."""
    overdue = late = 0
    for sentence in sentences:
        overdue += sentence.is_overdue_at(start)
        late += sentence.ends_late_from(start, haste)
        start += sentence.durations[haste].end
    return overdue, late, start
