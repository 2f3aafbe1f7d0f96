"""Whether a corpus is signed freely, and what one that translates word for word has laid down."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from translator.counts import ALL, INSERTED, NO_ROW, UNSIGNED, Counts, Row
from translator.learning.counting import phrases
from translator.learning.linking import Example
from translator.meaning import must_be_signed
from translator.search.options import MAX_PHRASE, name_key
from translator.tokens import LIGHT, NOMINAL, SILENT, Role, Token

_MIN_FREE_PAIRS = 200  # fewer cannot tell what signers leave out from what they happened to
# The built-in pairs lie under 0.03, and the four corpora of recorded signing over 0.10.
_MAX_UNSTEADY = 0.06
_MAX_INSERTIONS = 6
_MIN_INSERTIONS = 4


def is_free(examples: Sequence[Example]) -> bool:
    """Whether the same word is often signed in one pair and left out of another."""
    signed: Counter[str] = Counter()
    unsigned: Counter[str] = Counter()
    for stretch, _, links in examples:
        linked = {j for j, _ in links}
        for j, token in enumerate(stretch.tokens):
            if token.role not in SILENT:
                (signed if j in linked else unsigned)[token.key] += 1
    unsteady = (signed & unsigned).total() / (signed.total() + unsigned.total())
    return len(examples) >= _MIN_FREE_PAIRS and unsteady > _MAX_UNSTEADY


def with_leftovers(examples: Sequence[Example]) -> list[Example]:
    """Word for word, a gloss that nearly always comes with a word is part of its translation."""
    examples = _without_chance_links(examples)
    uses = Counter(key for example in examples for key in set(example.stretch.keys))
    left_with: Counter[tuple[str, str]] = Counter()
    for stretch, glosses, links in examples:
        left = set(glosses) - {glosses[i] for _, i in links}
        left_with.update((key, gloss) for key in set(stretch.keys) for gloss in left)

    def claim(key: str, gloss: str, distance: int) -> float:
        if not gloss.isascii() and gloss[0] in key and gloss != key:  # 賣完 is 賣 and 完了
            return 2
        is_habit = distance == 1 and left_with[key, gloss] >= max(2, 0.6 * uses[key])
        return is_habit * left_with[key, gloss] / (uses[key] + 1)

    linked = []
    for stretch, glosses, links in examples:
        more = set()
        for at in set(range(len(glosses))) - {i for _, i in links}:
            claims = [(claim(stretch.keys[j], glosses[at], abs(i - at)), j) for j, i in links]
            # A gloss that spells the whole word leaves nothing for another to say.
            claims = [(n, j) for n, j in claims if n and stretch.keys[j] not in glosses]
            if claims:
                more.add((max(claims)[1], at))
        linked.append(Example(stretch, glosses, links | more))
    return linked


def _without_chance_links(examples: Sequence[Example]) -> list[Example]:
    """A particle or a function word is in so many pairs that it picks up others' glosses."""
    uses = Counter(key for example in examples for key in example.stretch.keys)
    met = Counter((e.stretch.keys[j], e.glosses[i]) for e in examples for j, i in e.links)

    def is_chance(token: Token, gloss: str) -> bool:
        is_rare = gloss != token.key and met[token.key, gloss] < 0.2 * uses[token.key]
        return token.role in SILENT or (token.optional and is_rare)

    return [
        Example(s, glosses, {(j, i) for j, i in links if not is_chance(s.tokens[j], glosses[i])})
        for s, glosses, links in examples
    ]


def is_doubtful(word: str, phrase: str, row: Row) -> bool:
    """Whether a model that meets any text should rather copy: 開 is 開車 in some sentences only."""
    if not phrase.strip() or phrase.replace(" ", "") == word.replace(" ", ""):
        return False
    is_character = len(word) == 1 and not word.isascii()
    signed = row[ALL] - row.get(UNSIGNED, 0)
    return row[phrase] < 0.6 * signed or (is_character and row[phrase] < 5)


def with_idioms(examples: Sequence[Example]) -> list[Example]:
    """A word that is signed elsewhere shares its neighbour's sign here: "see you later", LATER."""
    signed = {e.stretch.keys[j] for e in examples for j, _ in e.links}
    linked = []
    for stretch, glosses, links in examples:
        sign_of = dict(sorted(links))
        tokens = list(enumerate(stretch.tokens))
        for step in (-1, 1):
            for j, token in tokens[::step]:
                is_content = token.role in NOMINAL | {Role.VERB, Role.ADJECTIVE}
                is_part = is_content or (token.key in signed and not token.optional)
                if j not in sign_of and j - step in sign_of and is_part:
                    sign_of[j] = sign_of[j - step]
        linked.append(Example(stretch, glosses, links | set(sign_of.items())))
    return linked


def with_particles(example: Example, particles: Mapping[str, str]) -> Example:
    """`particles` gives each restored particle's folded gloss, however far off it is signed."""
    stretch, glosses, links = example
    for j, token in enumerate(stretch.tokens):
        if token.verbatim and (gloss := particles.get(token.key, "")) in glosses:
            at = glosses.index(gloss)
            if (j, at) not in links and glosses.count(gloss) == 1:
                links = {(word, i) for word, i in links if word != j and i != at} | {(j, at)}
    return Example(stretch, glosses, links)


def insertions(counts: Counts, free: bool) -> list[str]:
    """The glosses that most often stand for no word."""
    inserted = Counter({gloss: row.get(INSERTED, 0) for gloss, row in counts.signs.items()})
    most = inserted.most_common(_MAX_INSERTIONS * (1 if free else 3))
    return [gloss for gloss, count in most if count >= _MIN_INSERTIONS]


def own_signs(examples: Sequence[Example], counts: Counts) -> dict[str, str]:
    """Names, numbers and negators that always have one gloss, which nothing else has."""
    found = {}
    for token in (t for example in examples for t in example.stretch.tokens if must_be_signed(t)):
        row = counts.phrases.get(token.key, NO_ROW)
        for gloss, count in row.items():
            is_exclusive = count == row[ALL] == counts.signs.get(gloss, NO_ROW).get(ALL) != 1
            if is_exclusive and token.role is Role.NAME:
                found[name_key(token.key)] = gloss
            elif is_exclusive and gloss.isascii() and gloss not in counts.phrases:
                found[token.key] = gloss
    return found


def settled_by_one_pair(examples: Sequence[Example], counts: Counts) -> Iterator[tuple[str, str]]:
    """One pair is evidence enough where it leaves just one word and its glosses unexplained."""
    for example in examples:
        stretch, glosses, _ = example
        words, signs = set(range(len(stretch.keys))), Counter(glosses)
        for first, end, phrase in phrases(example):
            key = " ".join(stretch.keys[first:end])
            if phrase is not None and (phrase == key or counts.phrases[key][phrase] > 1):
                words -= set(range(first, end))
                signs -= Counter(phrase.split())
        left = [j for j in words if stretch.tokens[j].role not in LIGHT]
        rest = [gloss for gloss in glosses if gloss in signs]
        is_alone = len(stretch.keys) == 1 and len(rest) <= MAX_PHRASE
        if len(left) == 1 and (len(rest) == 1 or is_alone):
            key = stretch.keys[left[0]]
            if counts.phrases[key][ALL] <= 2:
                yield key, " ".join(rest)
