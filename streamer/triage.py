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
_LONGEST_CAPTION_SECONDS = 5.0  # a recogniser that lags further must not stop the signing too
_SLACK_SECONDS = 0.3  # for the network and the player
_FIRST_SIGN_SECONDS = 0.6  # for the pause before a sentence, and for a caption that was slower
# While speech keeps coming, the signer tries to be free this soon. Only when even the fastest
# signing would take longer than the second figure does it change what is signed.
_FREE_SECONDS, _PRESSED_SECONDS = 2.5, 4.0
# In sentences: what a late last sign costs, and each second kept from sentences still to come.
_LATE_ENDING_COST = 0.3
_SECOND_COST = 0.2
_WEIGHTY_WORTH = 0.1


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
        age = min(max(self.age, CAPTION_SECONDS), _LONGEST_CAPTION_SECONDS)
        return self.arrival - age + MAX_BEHIND_SECONDS - _SLACK_SECONDS

    def is_overdue_at(self, start: float) -> bool:
        return start + _FIRST_SIGN_SECONDS > self.due

    def ends_late_from(self, start: float, haste: Haste) -> bool:
        return start + self.durations[haste].last_sign > self.due

    @property
    def is_weighty(self) -> bool:
        return any(marker.kind in ("question", "negation") for marker in self.utterance.markers)


def worth_signing(
    waiting: Sequence[Sentence], may_skip: Sequence[bool], start: float, expects_more: bool
) -> list[Sentence]:
    """Those to sign from `start` on, in their order: all if they fit, and otherwise the most.

    It is never none while one of them could begin in time.
    """

    def merit(chosen: list[Sentence]) -> tuple[int, bool, float]:
        overdue, late, end = _outcome(chosen, start, Haste.WRITTEN)
        worth = sum(1 + _WEIGHTY_WORTH * each.is_weighty for each in chosen)
        late -= sum(each.ends_late_from(each.arrival, Haste.WRITTEN) for each in chosen)  # anyway
        if expects_more and (overdue or late or len(chosen) < len(waiting)):
            worth -= _LATE_ENDING_COST * late + _SECOND_COST * (end - start)
        return -overdue, bool(chosen), worth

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
