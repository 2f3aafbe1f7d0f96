"""JSGF rules written out as one nondeterministic automaton, from state 0 to state `FINAL`."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from recognizer.automaton import COSTS_PER_NAT, Step
from recognizer.errors import RecognizerError
from recognizer.jsgf import (
    MAX_DEPTH,
    Choice,
    Expansion,
    Reference,
    Repeat,
    Rule,
    Series,
    Tagged,
    Word,
)
from recognizer.spelling import spelling

FINAL = 1
MAX_ITEMS = 300_000


@dataclass(frozen=True, slots=True)
class _Recursion:
    """One use of a group of rules that refer to each other."""

    at_end: bool  # they all do so as their last item; otherwise, as their first
    joints: dict[str, int]  # the state at which each rule begins (at_end) or finishes
    exit: int


class _Task(NamedTuple):
    """An expansion still to be laid between two states."""

    item: Expansion
    source: int
    target: int
    depth: int
    recursion: _Recursion | None


def expand(rules: dict[str, Rule], origin: str) -> tuple[list[list[Step]], dict[str, int]]:
    """Each state's steps, and the line of each word."""
    expander = _Expander(rules, origin)
    for name, rule in rules.items():
        if rule.public:
            expander.add(Reference(name, rule.line, -1))
    return expander.steps, expander.lines


def _recursive_groups(rules: dict[str, Rule]) -> list[list[str]]:
    numbers = {name: number for number, name in enumerate(rules)}
    links = [(numbers[name], numbers[r.name]) for name in rules for r in rules[name].references]
    if not links:
        return []
    graph = coo_array(([1] * len(links), tuple(zip(*links, strict=True))), shape=(len(rules),) * 2)
    _, labels = connected_components(graph, connection="strong")
    cyclic = {labels[source] for source, target in links if labels[source] == labels[target]}
    groups: dict[int, list[str]] = {label: [] for label in cyclic}
    for name, label in zip(rules, labels, strict=True):
        if label in cyclic:
            groups[label].append(name)
    return list(groups.values())


def _recurses_at_end(group: list[str], rules: dict[str, Rule], origin: str) -> bool:
    """Which end of its rules a group recurses at. Anywhere else needs a stack, so is refused."""
    members = set(group)
    all_first = all_last = True
    pending = [(rules[name].body, True, True) for name in group]
    while pending:
        item, first, last = pending.pop()
        match item:
            case Reference(name, line) if name in members:
                all_first, all_last = all_first and first, all_last and last
                if not (all_first or all_last):
                    raise RecognizerError(
                        f"{origin}:{line}: not a regular grammar: <{name}> may recur only as "
                        "the last item of its rules, or only as the first; repeat with + or *"
                    )
            case Series(parts):
                end = len(parts) - 1
                pending += [(p, first and n == 0, last and n == end) for n, p in enumerate(parts)]
            case Choice(options):
                pending += [(body, first, last) for _, body in options]
            case Repeat(body):
                pending.append((body, False, False))
            case Tagged(body):
                pending.append((body, first, last))
    return all_last


class _Expander:
    def __init__(self, rules: dict[str, Rule], origin: str) -> None:
        self.steps: list[list[Step]] = [[], []]
        self.lines: dict[str, int] = {}
        self._rules, self._origin = rules, origin
        self._groups: dict[str, tuple[list[str], bool]] = {}
        for group in _recursive_groups(rules):
            self._groups |= dict.fromkeys(group, (group, _recurses_at_end(group, rules, origin)))
        self._items = 0
        self._spelling = cache(spelling)  # a rule's words are laid again for each use of it

    def add(self, public: Reference) -> None:
        pending = [_Task(public, 0, FINAL, 0, None)]
        while pending:
            self._items += 1
            if self._items > MAX_ITEMS:
                raise RecognizerError(
                    f"{self._origin}:{public.line}: <{public.name}> expands past the limit of "
                    f"{MAX_ITEMS:,} items"
                )
            pending += reversed(self._lay(pending.pop()))

    def _lay(self, task: _Task) -> list[_Task]:
        """Add the item's own steps, and return the tasks for its parts."""
        item, source, target, depth, recursion = task
        parts: list[tuple[Expansion, int, int]] = []
        match item:
            case Reference():
                return self._lay_rule(item, task)
            case Word(text, line):
                self.lines[text] = min(line, self.lines.get(text, line))
                self.steps[source].append(Step(target, word=text if self._spelling(text) else None))
            case Series(()):
                self.steps[source].append(Step(target))
            case Series(series):
                joints = [source, *(self._state() for _ in series[1:]), target]
                parts = list(zip(series, joints, joints[1:], strict=False))
            case Choice(options):
                for nats, body in options:
                    cost = round(nats * COSTS_PER_NAT)
                    parts.append((body, self._after(source, cost) if cost else source, target))
            case Repeat(body):
                begin, end = self._after(source), self._state()
                self.steps[end] += [Step(begin), Step(target)]
                parts = [(body, begin, end)]
            case Tagged(body, tag) if recursion and recursion.at_end and target == recursion.exit:
                # A path that recurs never comes back here, so it takes its tag on the way in.
                parts = [(body, self._after(source, tag=tag), target)]
            case Tagged(body, tag):
                end = self._state()
                self.steps[end].append(Step(target, tag=tag))
                parts = [(body, source, end)]
        return [_Task(*part, depth, recursion) for part in parts]

    def _lay_rule(self, reference: Reference, task: _Task) -> list[_Task]:
        name, recursion = reference.name, task.recursion
        depth = task.depth + reference.depth + 1
        tasks = []
        if recursion is None or name not in recursion.joints:
            if depth + self._rules[name].depth > MAX_DEPTH:
                raise RecognizerError(
                    f"{self._origin}:{reference.line}: nested deeper than the limit of {MAX_DEPTH}"
                )
            if name not in self._groups:
                return [_Task(self._rules[name].body, task.source, task.target, depth, None)]
            group, at_end = self._groups[name]
            recursion = _Recursion(at_end, {member: self._state() for member in group}, task.target)
            for member, joint in recursion.joints.items():
                ends = (joint, task.target) if at_end else (task.source, joint)
                tasks.append(_Task(self._rules[member].body, *ends, depth, recursion))
        if recursion.at_end:
            self.steps[task.source].append(Step(recursion.joints[name]))
        else:
            self.steps[recursion.joints[name]].append(Step(task.target))
        return tasks

    def _state(self) -> int:
        self.steps.append([])
        return len(self.steps) - 1

    def _after(self, source: int, cost: int = 0, tag: str | None = None) -> int:
        state = self._state()
        self.steps[source].append(Step(state, cost, tag=tag))
        return state
