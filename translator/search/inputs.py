"""What the network sees of a batch of menus, and of each step. Axes are as in `steps`."""

from collections.abc import Iterator, Mapping

import numpy as np

from translator.language_model import Floats
from translator.languages.scanning import is_unspaced
from translator.network import Sentences, Steps
from translator.search.menu import Menu
from translator.search.steps import Batch, Indices, State, padded
from translator.stretches import Stretch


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
        by_gloss = padded([_sign_pair_features(menu) for menu in menus])
        chosen = batch.first_gloss[:, None, None]
        self._transitions: Floats = np.take_along_axis(by_gloss, chosen, axis=3)  # S G K O
        self._firsts = (batch.first_gloss[:, None] == batch.glosses[:, None]).astype(np.float32)

    def steps(self, state: State) -> Steps:
        batch, each = self._batch, self._batch.each
        latest = np.where(state.last < 0, batch.sizes[:, None], batch.end[each, state.last] - 1)
        unsigned = (1 - state.covered) * batch.is_token[:, None]
        passed = np.log1p(unsigned @ self._passing).reshape(*unsigned.shape, -1)
        # How many signs are still expected, up to each token and up to the latest.
        owed = np.expm1(passed[..., :1])
        behind = np.take_along_axis(owed, latest[..., None, None], axis=2)
        behind *= (state.last >= 0)[..., None, None]
        jumped = np.log1p(np.maximum(np.concatenate([owed - behind, behind - owed], axis=3), 0))
        length = state.signed.sum(axis=2)
        progress = [
            np.ones_like(length),
            length == 0,
            length / (batch.expected.sum(axis=1, keepdims=True) + 1),
            state.inserted > 0,
            state.inserted > 1,
            np.log1p(behind[..., 0, 0]),
            np.log1p((unsigned * batch.expected[:, None]).sum(axis=2) - behind[..., 0, 0] + 1e-3),
        ]
        transitions = [
            self._transitions[each, state.gloss],
            self._transitions[each, state.earlier_gloss, 1:2],
            (state.signed @ self._firsts > 0)[:, :, None],
        ]
        ids = self._gloss_ids
        return Steps(
            np.stack([ids[each, state.gloss, 1], ids[each, state.earlier_gloss, 2]], axis=2),
            np.stack(progress, axis=2, dtype=np.float32),
            (latest[..., None] == batch.places).astype(np.float32),
            unsigned,
            np.concatenate([self._jumps[each, latest], passed, jumped], axis=3),
            np.concatenate(transitions, axis=2),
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
        same_unit = batch.unit[..., None] == batch.unit[:, None]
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


def _sign_pair_features(menu: Menu) -> Floats:
    """G K G: the earlier gloss, a feature, the later gloss."""
    pairs = menu.pairs
    adjacent, distant = np.log1p(pairs.adjacent) / 2, np.log1p(pairs.distant)
    features = [
        np.log(pairs.bigram / pairs.unigram) / 2,
        adjacent,
        adjacent.T,
        distant - distant.T,
        np.eye(len(adjacent), dtype=np.float32),
        np.broadcast_to(np.log1p(pairs.frequency)[:, None] / 4, adjacent.shape),
    ]
    return np.stack(features, axis=1)
