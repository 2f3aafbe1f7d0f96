"""What the network sees of a batch of menus, and of each step. Axes are as in `steps`."""

from collections.abc import Iterator, Mapping

import numpy as np

from translator.language_model import Floats
from translator.languages.scanning import is_unspaced
from translator.network import Sentences, Steps
from translator.search.steps import Batch, Indices, State, padded
from translator.stretches import Stretch

_JUMPS = 10  # features of going from one token to another


def token_names(stretch: Stretch, classes: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    """The entries of the network's vocabulary whose vectors are summed for each token."""
    for token, key in zip(stretch.tokens, stretch.keys, strict=True):
        said = token.said or key  # its ending shows a tense
        start, ending = (key[0], key[-1]) if is_unspaced(key[0]) else (key[:4], said[-2:])
        yield f"class {classes.get(key, token.role)}", f"word {key}", f"{start}-", f"-{ending}"


def gloss_names(gloss: str) -> tuple[str, ...]:
    """A gloss has one vector as an option, one as the latest sign, and one as the sign before."""
    return f"next {gloss}", f"latest {gloss}", f"earlier {gloss}"


class Inputs:
    def __init__(
        self, batch: Batch, vocabulary: Mapping[str, int], classes: Mapping[str, str]
    ) -> None:
        self._batch = batch
        menus, each = batch.menus, batch.each

        def numbered(rows: Iterator[tuple[str, ...]]) -> Indices:
            return np.array([[vocabulary.get(name, 0) for name in row] for row in rows], np.intp)

        self._gloss_ids = padded([numbered(map(gloss_names, menu.glosses)) for menu in menus])
        self.sentences = Sentences(
            batch.of_tokens([numbered(token_names(menu.stretch, classes)) for menu in menus]),
            batch.of_tokens([menu.token_features for menu in menus]),
            self._gloss_ids[each, batch.first_gloss, :1],
            padded([menu.option_features for menu in menus]),
            (batch.first[..., None] == batch.places).astype(np.float32),
        )
        self._jumps, self._passing = self._of_token_pairs()
        self._transitions = _transitions(batch)
        # The start counts as the place past the tokens. It is last, where option -1 finds it.
        self._latest = np.concatenate([batch.end - 1, batch.sizes[:, None]], axis=1)
        self._places = np.eye(len(batch.places), dtype=np.float32)
        self._is_token = batch.is_token[:, None].astype(np.float32)
        self._expected_length = batch.expected.sum(axis=1, keepdims=True) + 1
        self._firsts = (batch.first_gloss[:, None] == batch.glosses[:, None]).astype(np.float32)

    def steps(self, state: State) -> Steps:
        each = self._batch.each
        latest = self._latest[each, state.last]
        at_latest = self._places[latest]
        unsigned = self._is_token - state.covered
        passing = (unsigned @ self._passing).reshape(*unsigned.shape, -1)
        # How many signs are still expected up to each token, the latest and the end.
        owed = passing[..., 0]
        behind = (owed * at_latest).sum(axis=2, keepdims=True) * (state.last >= 0)[..., None]
        ahead = owed - behind
        moves = np.empty((*owed.shape, _JUMPS + passing.shape[3] + 2), np.float32)
        moves[..., :_JUMPS] = self._jumps[each, latest]
        moves[..., _JUMPS:-2] = np.log1p(passing)
        moves[..., -2] = np.log1p(np.maximum(ahead, 0))
        moves[..., -1] = np.log1p(np.maximum(-ahead, 0))
        length = state.signed.sum(axis=2)
        progress = [
            length >= 0,
            length == 0,
            length / self._expected_length,
            state.inserted > 0,
            state.inserted > 1,
            np.log1p(behind[..., 0]),
            np.log1p(ahead[..., -1] + 1e-3),
        ]
        transitions = self._transitions[each, state.gloss]
        transitions[:, :, -2] = self._transitions[each, state.earlier_gloss, 1]
        transitions[:, :, -1] = state.signed @ self._firsts > 0
        ids = self._gloss_ids[each, state.gloss, 1], self._gloss_ids[each, state.earlier_gloss, 2]
        return Steps(
            np.array(ids).transpose(1, 2, 0),
            np.array(progress, np.float32).transpose(1, 2, 0),
            at_latest,
            unsigned,
            moves,
            transitions,
        )

    def _of_token_pairs(self) -> tuple[Floats, Floats]:
        """Of going from one token to another (S N N K), and of passing one unsigned (S N NK)."""
        batch = self._batch
        stretches = [menu.stretch for menu in batch.menus]
        clause = batch.of_tokens([np.array(s.clause_of)[s.unit_of] for s in stretches])
        predicate = batch.of_tokens([np.array(s.predicate_of)[s.unit_of] for s in stretches], -1)
        is_token, places = batch.is_token, batch.places
        target = is_token[:, None]
        ahead = places - np.where(is_token, places, -1)[..., None]  # the start is before token 0
        distance = np.log1p(np.abs(ahead - 1)) / 2
        same_unit = batch.same_unit
        same_predicate = predicate[..., None] == predicate[:, None]
        clauses_on = clause[:, None] - clause[..., None]
        odds = batch.odds - batch.odds.swapaxes(1, 2)  # that the column comes before the row
        jumps = [
            ahead == 1,
            ahead == 2,
            ahead == -1,
            (ahead > 1) * distance,
            (ahead < 0) * distance,
            odds / 3,
            same_unit,
            same_predicate,
            clauses_on > 0,
            clauses_on < 0,
        ]
        earlier = places[:, None] < places
        other = places[:, None] != places
        expected = batch.expected[..., None]
        passing = [
            expected * earlier,
            batch.required[..., None] * earlier,
            expected * (earlier & same_predicate),
            expected * (other & same_unit),
            expected * np.logaddexp(0, -odds) * (other & target),
            expected * np.logaddexp(0, odds) * (other & target & same_predicate) / 4,
            (ahead == 1) & target,
            (ahead == -1) & target,
        ]
        return (
            np.stack(jumps, axis=3, dtype=np.float32) * target[..., None],
            np.stack(passing, axis=3, dtype=np.float32).reshape(*is_token.shape, -1),
        )


def _transitions(batch: Batch) -> Floats:
    """S G K O: of a sign, then an option. Each step fills in the last two features."""
    found = np.zeros((len(batch.menus), len(batch.glosses), 8, batch.first.shape[1]), np.float32)
    for own, menu, first in zip(found, batch.menus, batch.first_gloss, strict=True):
        pairs, own = menu.pairs, own[: len(menu.glosses)]
        adjacent, distant = np.log1p(pairs.adjacent) / 2, np.log1p(pairs.distant)
        own[:, 0] = np.log(pairs.bigram / pairs.unigram)[:, first] / 2
        own[:, 1] = adjacent[:, first]
        own[:, 2] = adjacent.T[:, first]
        own[:, 3] = (distant - distant.T)[:, first]
        own[:, 4] = batch.glosses[: len(own), None] == first
        own[:, 5] = np.log1p(pairs.frequency)[:, None] / 4
    return found
