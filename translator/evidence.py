"""Which translations of a word the corpus supports well enough to be signed in its place."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from translator.alignment import Links, likeness
from translator.languages.plain import Language
from translator.numbers import HAN_DIGITS, HAN_SCALES, numerals
from translator.tokens import Glosses, Role, Token

# word -> its glosses, folded and space-separated ("" for no sign) -> P(glosses | word)
Translations = dict[str, dict[str, float]]

_MAX_PHRASE = 3
_MAX_OPTIONS = 4
# Chosen on the development sets named in docs/translation.md.
_MIN_LINKS = 3
_MIN_SHARE = 0.25
_FREQUENT = 20
_MIN_LIFT = 1.2
_TIGHT = 0.4  # of the pairs have no gloss left unexplained
_FUNCTION_WORD_RATE = 0.01  # uses a sentence
_FUNCTION_WORD_SIGNED = 0.35
_FUNCTION_WORD_LETTERS = 4
_MIN_OMISSIONS = 5
_OMISSIBLE = frozenset({Role.MODAL, Role.PREPOSITION, Role.ADVERB, Role.DETERMINER})
_CLASSIFIER = re.compile("(?:[bdilps]|bp)cl")  # names a kind of depiction, and no one sign
_NUMBER_CHARACTERS = f"{HAN_DIGITS}{HAN_SCALES}0123456789个"


class Sentence(NamedTuple):
    tokens: list[Token]
    glosses: Glosses  # folded
    links: Links


def translations(sentences: Sequence[Sentence], language: Language) -> Translations:
    together: Counter[tuple[str, str]] = Counter()
    for tokens, glosses, _ in sentences:
        said = Counter(token.key for token in tokens)
        for gloss, count in Counter(glosses).items():
            for word, uses in said.items():
                together[word, gloss] += min(count, uses)
    spoken = Counter(token.key for sentence in sentences for token in sentence.tokens)
    signed = Counter(gloss for sentence in sentences for gloss in sentence.glosses)
    seen: defaultdict[str, Counter[Glosses]] = defaultdict(Counter)
    examples: dict[str, Token] = {}
    for sentence in sentences:
        for token, phrase in _phrases(sentence, together, spoken):
            seen[token.key][phrase] += 1
            if token.key not in examples or token.optional:
                examples[token.key] = token

    def lift(word: str, gloss: str) -> float:
        return together[word, gloss] / spoken[word] * len(sentences) / signed[gloss]

    trusted = {
        (word, phrase)
        for word, phrases in seen.items()
        for phrase in phrases
        if phrase and _is_attested(word, phrase, phrases, signed, lift(word, phrase[0]))
    }
    for token, phrase in list(_by_elimination(sentences, trusted)):
        if spoken[token.key] <= 2:
            seen[token.key], examples[token.key] = Counter({phrase: 1}), token
            trusted.add((token.key, phrase))
    explained = list(_explained(sentences, trusted))
    if len(explained) < _TIGHT * len(sentences):
        trusted = {(w, p) for w, p in trusted if _outweighs_chance(w, p, seen[w])}
    spare = Counter(word for words in explained for word in words)
    silent = {word for word, n in spare.items() if n >= max(_MIN_LINKS, 0.8 * spoken[word])}

    names = {t.key for sentence in sentences for t in sentence.tokens if t.role is Role.NAME}

    def is_exclusive(word: str, phrase: Glosses) -> bool:
        return signed[phrase[0]] == spoken[word] == seen[word][phrase] > 1

    def is_own_name(token: Token, phrase: Glosses) -> bool:
        """A corpus may call its sign for 不 or 三 anything that says nothing else."""
        gloss, *others = phrase
        opaque = not (others or gloss in spoken or numerals(gloss) or language.negations(gloss))
        return opaque and gloss.isascii() and is_exclusive(token.key, phrase)

    table: Translations = {}
    for word, phrases in seen.items():
        token = examples[word]
        kept = [
            (phrase, count)
            for phrase, count in phrases.most_common(_MAX_OPTIONS)
            if (word, phrase) in trusted
            and (keeps_meaning(token, phrase, language) or is_own_name(token, phrase))
        ]
        if token.negative:  # one negator is not as good as another
            kept = [(phrase, count) for phrase, count in kept if 2 * count > phrases.total()]
        if word in silent and token.optional:
            kept = [((), 1)]
        elif unsigned := _unsigned(token, phrases, sum(n for _, n in kept), len(sentences)):
            kept.append(((), unsigned))
        total = sum(count for _, count in kept)
        table[word] = {" ".join(phrase): round(count / total, 6) for phrase, count in kept}
        if word in names and len(kept) == 1 and kept[0][0] and is_exclusive(word, kept[0][0]):
            table[class_key(word, Role.NAME)] = table[word]
        habitual = spare[word] == spoken[word] >= _MIN_OMISSIONS
        if habitual and token.role in _OMISSIBLE and not (token.negative or token.asks):
            table[class_key(word, token.role)] = {"": 1.0}
    return table


def class_key(word: str, role: Role) -> str:
    """Files what holds for a word in one class alone: Bill never gets the sign for a bill."""
    return f"{word} ({role})"


def keeps_meaning(token: Token, phrase: Glosses, language: Language) -> bool:
    """However often a corpus pairs them, a gloss must hold the word's negations and numbers."""
    if any(_CLASSIFIER.fullmatch(gloss) for gloss in phrase):
        return False
    if sum(map(language.negations, phrase)) != sum(map(language.negations, token.copy)):
        return False
    if token.negative and not token.key.isascii() and "".join(phrase).isascii():
        return token.role is Role.NEGATION or len(phrase) > 1 or "-" in phrase[0]
    if token.negative and not token.key.isascii():
        denied = {character for character in token.key if not language.negations(character)}
        said = {character for character in "".join(phrase) if not language.negations(character)}
        if denied - {"有"} != said - {"有"}:  # 不喜歡 is more than 不, and 從來沒有 more than 沒
            return False
    if token.role is Role.NUMBER and token.key.startswith("第") != phrase[0].startswith("第"):
        return False
    if token.role is Role.NUMBER and not "".join(phrase).isascii():
        if set("".join(phrase)) - set(token.key + _NUMBER_CHARACTERS):
            return False  # 十 is not 十點
    elif len(token.key) > 1 and phrase[0] == token.key[0] and phrase[0] in "我你他她":
        return len(phrase) > 1 or token.role is Role.PERSON  # 你好 is more than 你
    elif len(token.key) > 3 and "".join(phrase) in token.key[2:] and not token.key.isascii():
        return False  # nor is 啟聰學校 just any 學校
    values = [value for gloss in phrase for value in numerals(gloss)]
    own = [value for gloss in token.copy for value in numerals(gloss)]
    if token.role not in {Role.NUMBER, Role.WORD} and own and list(map(len, phrase)) == [1]:
        return False  # 一邊 is not the number 一
    return values == own or (not language.tagged and not own)


def _phrases(
    sentence: Sentence, together: Counter[tuple[str, str]], spoken: Counter[str]
) -> Iterator[tuple[Token, Glosses]]:
    """Each word with its gloss, and with the unclaimed neighbours that regularly come along."""
    tokens, glosses, links = sentence
    # A function word's chance link does not keep a gloss from the word that it belongs to.
    claimed = {
        i
        for j, i in links.items()
        for word in [tokens[j].key]
        if not _may_be_chance(tokens[j])
        or word == glosses[i]
        or together[word, glosses[i]] == spoken[word]
    }
    free = set(range(len(glosses))) - claimed

    def belongs(word: str, at: int) -> bool:
        if at not in free:
            return False
        count = together[word, glosses[at]]
        regular = count >= max(_MIN_LINKS, 0.6 * spoken[word]) or count == spoken[word] == 2
        rivals = ((together[other.key, glosses[at]], spoken[other.key]) for other in tokens)
        regular &= not any(count < met == uses for met, uses in rivals)  # it is another's sign
        return regular or likeness(word, glosses[at]) >= 20

    for position, token in enumerate(tokens):
        if position not in links:
            yield token, ()
            continue
        first = last = links[position]
        if _spells_more(glosses[first], token, tokens[max(0, position - 1) : position + 2]):
            continue
        # A gloss that spells the whole word leaves nothing for another to say.
        while glosses[links[position]] != token.key and last - first + 1 < _MAX_PHRASE:
            if belongs(token.key, last + 1) and glosses[last + 1] != glosses[last]:
                last += 1
            elif belongs(token.key, first - 1) and glosses[first - 1] != glosses[first]:
                first -= 1
            else:
                break
        free -= set(range(first, last + 1))
        yield token, glosses[first : last + 1]


def _may_be_chance(token: Token) -> bool:
    return token.optional and len(token.key) <= _FUNCTION_WORD_LETTERS


def _spells_more(gloss: str, token: Token, near: Sequence[Token]) -> bool:
    """十點 translates 十 and 點 together, and is no sign for either alone."""
    if token.key not in gloss:
        return False
    rest = gloss.replace(token.key, "", 1)
    parts = re.split(r"\W", rest) if rest.isascii() else rest
    return any(other is not token and other.key in parts for other in near)


def _is_attested(
    word: str, phrase: Glosses, phrases: Counter[Glosses], signed: Counter[str], lift: float
) -> bool:
    """`lift` is how much likelier the gloss is in a sentence with the word than in any."""
    if "".join(phrase) == word:
        return True
    count = phrases[phrase]
    share = count / phrases.total()
    alike = all(likeness(word, gloss) > 1 for gloss in phrase)
    if count >= _MIN_LINKS:
        if count < max(n for other, n in phrases.items() if other) / 2:
            return False
        # Signers leave much unsaid, so a clear association needs fewer of the word's uses.
        needed = _MIN_SHARE if lift >= _MIN_LIFT else 2 * _MIN_SHARE
        return share >= (needed / 2 if lift >= 2 and count >= 2 * _MIN_LINKS else needed)
    exclusive = count >= signed[phrase[0]] / 5
    return count == 2 and (share >= 0.5 if alike else share > 0.6 and exclusive)


def _outweighs_chance(word: str, phrase: Glosses, phrases: Counter[Glosses]) -> bool:
    """In free signing, 撞 meets 車撞人 twice by chance, and 等 is now and then 種類."""
    spelled = "".join(phrase)
    if spelled != word and phrases[phrase] <= phrases[word,]:
        return False
    return phrases[phrase] >= _MIN_LINKS or spelled in word


def _explained(
    sentences: Sequence[Sentence], trusted: set[tuple[str, Glosses]]
) -> Iterator[list[str]]:
    """For each pair whose glosses all translate its words, the words that have no sign."""
    signs: defaultdict[str, set[str]] = defaultdict(set)
    for word, phrase in trusted:
        signs[word].update(phrase)
    for tokens, glosses, _ in sentences:
        if set(glosses) <= {gloss for token in tokens for gloss in signs[token.key]}:
            yield [token.key for token in tokens if not signs[token.key]]


def _by_elimination(
    sentences: Sequence[Sentence], trusted: set[tuple[str, Glosses]]
) -> Iterator[tuple[Token, Glosses]]:
    """One pair is evidence enough where it leaves just one word and one gloss unexplained."""
    for tokens, glosses, links in sentences:
        explained = {j: i for j, i in links.items() if (tokens[j].key, (glosses[i],)) in trusted}
        words = [
            token
            for j, token in enumerate(tokens)
            if j not in explained and token.role is not Role.FUNCTION
        ]
        rest = tuple(gloss for i, gloss in enumerate(glosses) if i not in explained.values())
        if len(words) == 1 and (len(rest) == 1 or (len(tokens) == 1 and len(rest) <= _MAX_PHRASE)):
            yield words[0], rest


def _unsigned(token: Token, phrases: Counter[Glosses], signed: int, sentences: int) -> int:
    """How often a function word went unsigned; 0 for any other word."""
    spoken = phrases.total()
    if token.role is Role.WORD:
        # With no word list, a function word is short, very frequent and mostly not signed.
        frequent = spoken >= max(_FREQUENT, _FUNCTION_WORD_RATE * sentences)
        unsigned = signed <= _FUNCTION_WORD_SIGNED * spoken
        if not (frequent and unsigned and len(token.key) <= _FUNCTION_WORD_LETTERS):
            return 0
    return spoken - signed if token.optional else 0
