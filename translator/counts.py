"""What a corpus shows, as tables of counts. Words and glosses are folded."""

from dataclasses import dataclass, field

Row = dict[str, float]
Table = dict[str, Row]

ALL = " "  # the column of a row's total; no gloss holds a space
UNSIGNED = ""
INSERTED, LINKED = "inserted", "linked"  # columns of `Counts.signs`
EDGE = "\t"  # before the first sign or word of a sentence, and after the last
NO_ROW: Row = {}


@dataclass(frozen=True, slots=True)
class Counts:
    # One to three words, space-separated -> their glosses, space-separated, or UNSIGNED.
    phrases: Table = field(default_factory=dict)
    after_word: Table = field(default_factory=dict)  # the same, by "earlier word<TAB>words"
    before_word: Table = field(default_factory=dict)  # by "words<TAB>later word"
    together: Table = field(default_factory=dict)  # word -> gloss anywhere in the same pair
    # Glosses -> ALL its uses, those LINKED to words, and those INSERTED for none.
    signs: Table = field(default_factory=dict)
    # Characters of the text -> ALL pairs with them, those with a "gloss" or a "part" of one so.
    spelled: Table = field(default_factory=dict)
    adjacent: Table = field(default_factory=dict)  # gloss -> the next gloss, or EDGE
    distant: Table = field(default_factory=dict)  # gloss -> a later gloss
    # A kind of pair of units -> ALL of them, and those "swapped": the first and the second pass.
    primary_swaps: Table = field(default_factory=dict)
    secondary_swaps: Table = field(default_factory=dict)
    # A word or Han character -> the next one, or EDGE. The row "" holds how often each is said.
    spoken: Table = field(default_factory=dict)
