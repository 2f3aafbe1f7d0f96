"""Begins to sign a spoken sentence while the pause after it might still prove to be within it."""

from dataclasses import replace

from renderer.lexicon import Lexicon
from streamer.signer import Signer
from translator.utterance import Utterance


class HeadStart:
    """Only one sentence has it, since it is only of use to a signer at rest."""

    def __init__(self, signer: Signer) -> None:
        self._signer = signer
        self._begun: tuple[int, Utterance] | None = None

    def begin(self, number: int, likely: Utterance, lexicon: Lexicon) -> None:
        if likely.signs and (self._signer.is_resting or self._has_begun(number)):
            self.finish(number, likely, lexicon)
            self._begun = number, likely

    def finish(
        self, number: int, whole: Utterance, lexicon: Lexicon, is_correction: bool = False
    ) -> None:
        """Sign what is left. If the beginning has changed, the whole is signed as a correction."""
        begun = self._forget(number)
        if is_correction or begun is None or not _begins_with(whole, begun):
            self._signer.add(number, whole, lexicon, is_correction=is_correction or bool(begun))
        elif len(whole.signs) > len(begun.signs):
            self._signer.add(number, _after(whole, len(begun.signs)), lexicon, follows=begun.signs)

    def cancel(self, number: int) -> None:
        if self._forget(number):
            self._signer.withdraw(number)

    def _forget(self, number: int) -> Utterance | None:
        """Returns what had been begun of that sentence."""
        if not (self._begun and self._has_begun(number)):
            return None
        (_, begun), self._begun = self._begun, None
        return begun

    def _has_begun(self, number: int) -> bool:
        return self._begun is not None and self._begun[0] == number


def _begins_with(whole: Utterance, begun: Utterance) -> bool:
    count = len(begun.signs)
    theirs, ours = (
        {replace(each, last=min(each.last, count - 1)) for each in markers if each.first < count}
        for markers in (whole.markers, begun.markers)
    )
    return whole.glosses[:count] == begun.glosses and theirs == ours


def _after(whole: Utterance, count: int) -> Utterance:
    markers = tuple(
        replace(each, first=max(0, each.first - count), last=each.last - count)
        for each in whole.markers
        if each.last >= count
    )
    return replace(whole, signs=whole.signs[count:], markers=markers)
