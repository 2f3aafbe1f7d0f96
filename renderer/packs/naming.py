"""What a name says beyond its gloss: which take it is, and of which region."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from renderer.glosses import exact_key
from renderer.packs.regions import region_name

_NUMBERED = re.compile(r"(.*?[^\d\s(-])([ -]*(?:(?<=[ -])take ?)?\(?)(\d{1,2})\)?", re.IGNORECASE)
# As in the Chung Cheng dictionary: 同意_A, 老師_S, 會_B_N, 花_A (動詞).
_LETTERS = re.compile(r"(?<=[^_])((?:_[A-HNS]){1,2})(?: *(?=[(（])|$)", re.IGNORECASE)
_CHINESE = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]")
_ENDS_IN_ITS_OWN_LETTER = re.compile(r"([維维](他命|生素)|字母|血型)$")
_NUMBER_OF_A_REGION = re.compile(r"[\d-]+_[NS]")  # 7-11_N


@dataclass(frozen=True, slots=True)
class Naming:
    names: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    region: str = ""


def named(gloss: str, aliases: Sequence[str] = (), file_stem: str = "") -> Naming:
    """The gloss as it was written stays an alias, by which that very take can be asked for."""
    name, region = _without_letters(gloss)
    others = [_without_letters(alias) for alias in aliases]
    region = region or _only(region for _, region in others) or _region_of_file(name, file_stem)
    plain = [*(alias for alias, _ in others), gloss]
    return Naming((name,), tuple(dict.fromkeys(alias for alias in plain if alias != name)), region)


def named_by_file(paths: Sequence[Path]) -> list[Naming]:
    """`thank_you_2` is a take of "thank you" if it has a fellow; a lone `covid_19` is a name."""
    lettered = [_without_letters(as_text(path.stem)) for path in paths]
    names = [words_of(name) for name, _ in lettered]
    numbered = [_NUMBERED.fullmatch(name) for name in names]
    bases = [match[1] if match else name for name, match in zip(names, numbered, strict=True)]
    fellows = Counter(map(exact_key, bases))
    namings = []
    for path, (_, region), name, match in zip(paths, lettered, names, numbered, strict=True):
        if match:
            plainly_a_take = match[2].strip(" -") or (match[2] and int(match[3]) == 1)
            if plainly_a_take or fellows[exact_key(match[1])] > 1:
                name = match[1]
        whole = words_of(as_text(path.stem))
        namings.append(Naming((name,), (whole,) * (whole != name), region))
    return namings


def words_of(stem: str) -> str:
    return " ".join(stem.replace("_", " ").split())


def as_text(file_name: str) -> str:
    """A file's name may hold bytes that are no text, and JSON cannot store those."""
    return unicodedata.normalize("NFC", file_name.encode(errors="replace").decode())


def _without_letters(name: str) -> tuple[str, str]:
    """The name and its region. Only in Chinese can a last letter be told from the name."""
    if letters := _LETTERS.search(name):
        before, after = name[: letters.start()], name[letters.end() :]
        is_chinese = _CHINESE.search(before) and not _ENDS_IN_ITS_OWN_LETTER.search(before)
        if is_chinese or _NUMBER_OF_A_REGION.fullmatch(name):
            return before + after, _region_in(letters[1])
    return name, ""


def _region_of_file(name: str, stem: str) -> str:
    """`afraid_n` is northern if it shows 害怕, but `letter_n` is not if it shows 字母N."""
    letters = _LETTERS.search(stem)
    if letters and _CHINESE.search(name) and letters[1][-1].casefold() not in exact_key(name):
        return _region_in(letters[1])
    return ""


def _region_in(letters: str) -> str:
    return _only(region_name(letter) for letter in letters.upper() if letter in "NS")


def _only(regions: Iterable[str]) -> str:
    distinct = set(filter(None, regions))
    return distinct.pop() if len(distinct) == 1 else ""
