"""What a kiosk's file makes of a sentence: its tags, its answers, and whether staff confirm it."""

from collections import defaultdict
from pathlib import Path

from recognizer.grammar import Grammar
from recognizer.spelling import Spelling, simplified, spelling
from streamer.errors import StreamerError
from streamer.kiosk.numerals import has_numeral
from streamer.kiosk.reading import suggestion
from streamer.kiosk.settings import Settings


class Script:
    def __init__(self, path: Path, settings: Settings, grammar: Grammar | None) -> None:
        """Refuses a tag that nothing can earn, since a misspelt one would confirm nothing."""
        self.settings, self._grammar = settings, grammar
        self._spellings = {word: _spelled(word) for word in (grammar.lines if grammar else ())}
        steps = grammar.steps if grammar else []
        spoken = {step.tag for state in steps for step in state if step.tag}
        tapped = {tag for button in settings.buttons for tag in button.tags or ()}
        for key, tags, known in (
            ("confirm_tags", settings.confirm_tags, spoken),
            ("answers", list(settings.answers), spoken | tapped),
        ):
            for tag in tags:
                if tag not in known:
                    cause = f"no sentence has the tag {tag!r}; {suggestion(tag, known)}"
                    raise StreamerError(f"{path}: {key}: {cause}")

    @property
    def may_confirm(self) -> bool:
        return self.settings.confirm != "never" or bool(self.settings.confirm_tags)

    def must_confirm(self, text: str, tags: list[str]) -> bool:
        settings = self.settings
        return (
            settings.confirm == "always"
            or (settings.confirm == "numbers" and has_numeral(text, settings.language))
            or any(tag in settings.confirm_tags for tag in tags)
        )

    def answers(self, tags: list[str]) -> list[str]:
        answers = self.settings.answers
        return list(dict.fromkeys(answers[tag] for tag in tags if tag in answers))

    def tags(self, text: str) -> list[str]:
        """Of typed text that is a sentence of the grammar, but for case, script and punctuation."""
        if self._grammar is None:
            return []
        said, automaton = _spelled(text), self._grammar.automaton
        # For each position in the text, the states that it reaches, and by which words.
        reached: dict[int, dict[int, tuple[str, ...]]] = defaultdict(dict, {0: {0: ()}})
        for at in range(len(said) + 1):
            waiting = list(reached[at])
            for state in waiting:
                for word, (target, _) in automaton.arcs[state].items():
                    end = at + len(self._spellings[word])
                    if said[at:end] == self._spellings[word] and target not in reached[end]:
                        reached[end][target] = (*reached[at][state], word)
                        waiting += [target] * (end == at)  # punctuation alone spells nothing
        whole = [words for state, words in reached[len(said)].items() if state in automaton.finals]
        return self._grammar.tags(whole[0]) if whole else []


def _spelled(text: str) -> Spelling:
    return simplified(spelling(text))
