"""The steps through a menu that come closest to what was really signed."""

from translator.learning.linking import Example
from translator.search.menu import Menu
from translator.search.options import UNKNOWN, Origin

_MIN_LINK = -0.05
_MIN_STAND_IN = 0.25


def derive(example: Example, menu: Menu) -> list[int]:
    """Numbers of options. A gloss that is not on offer takes a stand-in."""
    glosses, size = example.glosses, len(menu.stretch.tokens)
    chosen: dict[int, int | None] = {}  # by gloss; None for the rest of an option's glosses
    used: set[int] = set()

    def choose(candidates: list[tuple[float, int, int]], least: float) -> None:
        for score, number, at in sorted(candidates, reverse=True):
            option = menu.options[number]
            words, signs = range(option.first, option.end), range(at, at + len(option.glosses))
            if score > least and used.isdisjoint(words) and chosen.keys().isdisjoint(signs):
                used.update(words)
                chosen.update({**dict.fromkeys(signs), at: number})

    choose(_matches(example, menu), _MIN_LINK)
    inserted = {o.glosses[0]: number for number, o in enumerate(menu.options) if o.first == size}
    stand_ins = []
    expected = -1  # the token that a word-for-word translation would have reached
    for at, gloss in enumerate(glosses):
        number = chosen.get(at)
        expected = expected + 1 if number is None else menu.options[number].end - 1
        for number, option in enumerate(menu.options) if at not in chosen else ():
            if option.origin == Origin.STAND_IN.value and (j := option.first) < size:
                alike = not gloss.isascii() and not set(gloss).isdisjoint(menu.stretch.keys[j])
                score = ((j, at) in example.links) + alike + 0.7 * menu.signed[j]
                score -= 0.1 * min(abs(j - expected), 4) + 0.6 * (gloss in inserted)
                stand_ins.append((score, number, at))
    choose(stand_ins, _MIN_STAND_IN)
    steps = (chosen.get(at, inserted.get(g, inserted[UNKNOWN])) for at, g in enumerate(glosses))
    return [*(step for step in steps if step is not None), len(menu.options) - 1]


def _matches(example: Example, menu: Menu) -> list[tuple[float, int, int]]:
    glosses, size = example.glosses, len(menu.stretch.tokens)
    found = []
    for number, option in enumerate(menu.options):
        words, length = range(option.first, option.end), len(option.glosses)
        if not words or option.glosses[0] not in glosses:
            continue
        for at in range(len(glosses)):
            if glosses[at : at + length] == option.glosses:
                linked = sum((j, i) in example.links for j in words for i in range(at, at + length))
                is_spelled = option.origin & ~Origin.LEARNED.value > 0
                score = linked + 0.3 * (length - 1) * (linked > 0) + 0.5 * is_spelled
                score += min(1.0, 2.7 ** menu.lexical[number]) * menu.signed[option.first] * 0.8
                score -= 0.3 * abs(option.first / size - at / len(glosses)) + 0.3 * (len(words) - 1)
                found.append((score, number, at))
    return found
