"""What signers have said of signs: which are approved, and which must not be shown."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from renderer.glosses import exact_key
from renderer.notation.entries import Entry
from renderer.packs.pack import Take

Subject = Take | Entry
_SAY_NOTHING_OF_FORM = {"by", "checked"}
_CUT = re.compile(r"^([0-9a-f]{20})_[0-9a-f]+")  # as `clip_stem` names a clip


class Verdict(BaseModel, frozen=True):
    verdict: Literal["approved", "flagged"]
    form: str  # the sign as it was seen
    time: str = ""
    by: str = ""
    note: str = ""


class Verdicts:
    """An approval lapses when a sign is changed. A flag stays until a signer lifts it, however
    its notation is edited or its recording is cut."""

    def __init__(self, given: Mapping[str, Verdict] | None = None) -> None:
        self.given = given or {}
        self._flags: dict[str, list[str]] = {}
        for key, verdict in self.given.items():
            if verdict.verdict == "flagged":
                self._flags.setdefault(_uncut(key), []).append(key)

    def keys_on(self, subject: Subject) -> list[str]:
        """Of all that has been said of it. Flags come first, so that no approval hides one."""
        own = keys_of(subject) if self.given else []
        flags = (flag for key in own for flag in self._flags.get(_uncut(key), ()))
        return [*flags, *(key for key in own if key in self.given)]

    def of(self, subject: Subject) -> Verdict | None:
        verdict = next((self.given[key] for key in self.keys_on(subject)), None)
        has_lapsed = verdict and verdict.verdict == "approved" and verdict.form != form_of(subject)
        return None if has_lapsed else verdict

    def hides(self, subject: Subject) -> bool:
        """A compound goes with any of its members, unless it has been approved itself."""
        if verdict := self.of(subject):
            return verdict.verdict == "flagged"
        return isinstance(subject, Entry) and any(map(self.hides, subject.members))

    def approves(self, subject: Subject) -> bool:
        """Here, or by the reviewer whom its notation names."""
        names_a_reviewer = isinstance(subject, Entry) and subject.is_reviewed
        return (names_a_reviewer or self.of(subject) is not None) and not self.hides(subject)

    def on_all(self, takes: Sequence[Subject]) -> str:
        """Of a sign with these takes: "flagged", "approved" or "none"."""
        shown = [take for take in takes if not self.hides(take)]
        return "flagged" if not shown else "approved" if all(map(self.approves, shown)) else "none"


def keys_of(subject: Subject) -> list[str]:
    """A verdict is stored under the first. One clip may be right for one name and not another."""
    kind = "notation" if isinstance(subject, Entry) else form_of(subject)
    names = subject.names if isinstance(subject, Entry) else subject.names[:1]
    return [f"{kind} {exact_key(name)}" for name in names]


def _uncut(key: str) -> str:
    """The same for every cut of one recording under one name."""
    return _CUT.sub(r"\1", key)


def form_of(subject: Subject) -> str:
    if not isinstance(subject, Entry):
        return Path(subject.clip).name.partition(".")[0]  # import names a clip by its content
    own = (line for line in subject.lines if line.field not in _SAY_NOTHING_OF_FORM)
    words = [*(word for line in own for word in f"{line.field} {line.text}".split())]
    words += map(form_of, subject.members)
    return hashlib.sha256(" ".join(words).encode()).hexdigest()[:20]
