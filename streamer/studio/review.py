"""Every sign of a language with what signers have said of it, and taking their verdicts."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from renderer.lexicon import Lexicon
from renderer.verdicts import Subject, Verdict, Verdicts, form_of, keys_of
from streamer.learn.dictionary import Headword, dictionary_of, sign_named
from streamer.studio.errors import MissingError, StaleError
from streamer.studio.own_pack import own_folder
from streamer.studio.records import Edits, Records, now
from streamer.studio.store import Studio
from translator.utterance import Utterance

_TAKES_SHOWN = 12
_ACTIONS = {"approved": "approve", "flagged": "flag", "none": "clear"}


class Review:
    def __init__(self, unjudged: Lexicon, records: Records) -> None:
        self._lexicon, self._dictionary = unjudged, dictionary_of(unjudged)
        self._verdicts, self._own = Verdicts(records.verdicts), own_folder(records)

    def find(self, query: str, verdict: str | None) -> list[Headword]:
        found = self._dictionary.find(query)
        return [each for each in found if verdict in (None, self._verdict(self._takes(each)))]

    def named(self, name: str) -> Headword:
        if not (headword := self._dictionary.headword(name)).takes:
            raise MissingError("there is no sign of that name")
        return headword

    def describe(self, headword: Headword) -> dict[str, object]:
        takes = self._takes(headword)
        subjects = self._subjects(takes)
        said = next(filter(None, map(self._verdicts.of, subjects)), None)
        entry = self._dictionary.entry(headword)
        return {name: entry[name] for name in ("name", "label", "aliases", "source")} | {
            "pack": self._lexicon.recordings[takes[0]].pack.name if takes[0] >= 0 else None,
            "takes": len(takes),
            "key": _key(subjects),
            "verdict": self._verdict(takes),
            "by": said.by if said else "",
            "note": said.note if said else "",
        }

    def showing(self, name: str) -> Utterance:
        takes, sign = self._takes(self.named(name))[:_TAKES_SHOWN], sign_named(name)
        return Utterance(name, tuple(replace(sign, take=take, ends_clause=True) for take in takes))

    def judge(self, studio: Studio, name: str, key: str, verdict: str, by: str, note: str) -> None:
        subjects = self._subjects(self._takes(self.named(name)))
        if key != _key(subjects):
            raise StaleError("that sign has changed since it was shown; look at it again")
        earlier = (key for subject in subjects for key in self._verdicts.keys_on(subject))
        edits: dict[str, Verdict | None] = dict.fromkeys(earlier)
        for subject in subjects if verdict != "none" else ():
            said = {"verdict": verdict, "time": now(), "by": by, "note": note}
            edits[keys_of(subject)[0]] = Verdict.model_validate(said | {"form": form_of(subject)})
        studio.change(_ACTIONS[verdict], name, Edits(verdicts=edits))

    def _takes(self, headword: Headword) -> Sequence[int]:
        """Those that rooms show or, if there are none, the flagged ones."""
        return [take for take in headword.takes if not self._is_hidden(take)] or headword.takes

    def _subjects(self, takes: Sequence[int]) -> list[Subject]:
        return [subject for take in takes for subject in self._lexicon.subjects(take)]

    def _is_hidden(self, take: int) -> bool:
        return any(map(self._verdicts.hides, self._lexicon.subjects(take)))

    def _verdict(self, takes: Sequence[int]) -> str:
        if self._is_hidden(takes[0]):
            return "flagged"
        if takes[0] >= 0 and self._lexicon.recordings[takes[0]].pack.folder == self._own:
            return "approved"  # by being kept
        return self._verdicts.on_all(self._subjects(takes))


def _key(subjects: Sequence[Subject]) -> str:
    return hashlib.sha256(" ".join(map(form_of, subjects)).encode()).hexdigest()[:16]
