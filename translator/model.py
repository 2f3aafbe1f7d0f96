"""A trained model."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from translator.alignment import Positions
from translator.counts import Counts, Table
from translator.network import Network
from translator.particles import Particles
from translator.strict_order import Rules


class Method(StrEnum):
    DEFAULT = "default"
    PUBLISHED = "published"
    IBM2 = "ibm2"


class Weights(NamedTuple):
    """Of the terms that are added to the network's log probability at each step."""

    lexical: float = 0.0  # log P(glosses | words)
    language: float = 0.0  # log of equation 13 over the sign's own frequency
    swap: float = 0.0  # the log odds of passing each unit that is passed
    position: float = 0.0  # log P(a_j | j), against staying in place
    move: float = 0.0  # for each unit that is passed
    sign: float = 0.0  # for each sign
    insertion: float = 0.0  # for each sign that stands for no word
    familiar: float = 0.0  # log of how often the corpus has these two signs in a row


# With no network to weigh the counts, these do.
COUNT_WEIGHTS = Weights(lexical=1.0, language=0.4, swap=0.7)


@dataclass(frozen=True, slots=True)
class Model:
    language: str
    spellings: dict[str, str]  # folded gloss -> as the corpus writes it
    simplified: bool  # the corpus is in Simplified script, so copied words should be too
    counts: Counts
    weights: Weights
    method: Method = Method.DEFAULT
    # Signers paraphrase. Their corpus is followed further than one that translates word for word.
    free: bool = False
    network: Network | None = None
    classes: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # a plain name -> its gloss
    own_signs: dict[str, str] = field(default_factory=dict)  # of names, numbers and negators
    insertions: list[str] = field(default_factory=list)
    particles: Particles = field(default_factory=dict)
    rules: Rules = field(default_factory=dict)  # empty unless the corpus keeps a strict order
    positions: list[Positions] = field(default_factory=list)  # P(a_j | j), of both passes
    distortions: dict[str, Positions] = field(default_factory=dict)  # see `baselines.ibm2`
    lengths: Table = field(default_factory=dict)


def word_for_word(language: str) -> Model:
    """It has learnt nothing, so each word is its own gloss, in the order in which it was said."""
    return Model(language, {}, simplified=False, counts=Counts(), weights=COUNT_WEIGHTS)
