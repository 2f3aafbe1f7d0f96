"""The closed classes of English, and the dictionary of its open ones."""

import gzip
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from translator.tokens import Role, word_set

BE = word_set("am is are was were be been being")
DO = word_set("do does did")
HAVE = word_set("have has had")
AUXILIARIES = BE | DO | HAVE
TIMES_OF_DAY = word_set("pm p.m. a.m.")
SUBJECTS = word_set("i you he she it we they")
POSSESSIVES = word_set("my your his her its our their")
_CLASSES = {
    Role.PARTICLE: "a an the um uh",
    Role.FUNCTION: "of to at",
    Role.MODAL: "can could will would shall should must may might cannot",
    Role.NEGATION: "not never no neither nor without no-longer",
    Role.WH: "what where when why how who whom whose which how-many how-much how-long how-old",
    Role.PREPOSITION: "in on for from with by about into onto over under near behind between "
    "through during than per off up down out around across past since until till before after",
    Role.CONJUNCTION: "and or but if because so although though unless while then whether except",
    Role.TIME: "today tomorrow yesterday tonight now later soon morning afternoon evening night "
    "noon midnight monday tuesday wednesday thursday friday saturday sunday",
    Role.PERSON: "i you he she it we they me him us them myself yourself himself herself someone "
    "somebody everyone everybody anyone anybody nobody no-one mine yours",
    Role.NOUN: "nothing none nowhere something anything everything here there",
    Role.DETERMINER: "my your his her its our their this that these those some any all every each "
    "many much few both another other next last",
    Role.DEGREE: "very too more most less",
    Role.ADVERB: "please yes ok okay hello hi sorry thanks thank-you excuse-me only also just "
    "again always still maybe yet not-yet no-problem of-course used-to",
}
ROLES = {word: role for role, words in _CLASSES.items() for word in words.split()}
NEGATIVES = word_set(
    "not never no neither nor without cannot nobody no-one nothing none nowhere not-yet no-longer"
)
NEGATIVE_GLOSS = re.compile(
    r"\b(?:not|never|no(?!-problem)|neither|nor|without|cannot|nobody|nothing|nowhere|"
    r"none(?:/nothing)?|neg)\b|n't"
)
# They take no headshake, but their sentence says the opposite without them.
NEARLY_NEGATIVE = word_set("hardly barely scarcely rarely seldom unable unless except nope nah")
SET_PHRASES = frozenset(word for word in ROLES if "-" in word)
SERIAL_VERBS = word_set("want need like go come try have")
MOTIONS = word_set("go goes going went come comes came walk walks drive drives run runs back")
GIVING = word_set("give lend hand offer")
PERIODS = word_set("week month year weekend time")
TITLES = word_set("mr mrs ms dr prof st")
# Participles that describe their subject, where "I was told" does not say that I tell.
STATES = word_set(
    "closed opened finished done married broken lost gone tired worried scared excited bored "
    "confused interested surprised cancelled canceled delayed born"
)
CONTRACTIONS = {
    "can't": ("cannot",),
    "won't": ("will", "not"),
    "shan't": ("shall", "not"),
    "ain't": ("is", "not"),
    "let's": ("we",),
    "gonna": ("will",),
    "wanna": ("want",),
    "gotta": ("must",),
    "num": ("number",),
    "dunno": ("not", "know"),
}
SUFFIXES = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}
UNPUNCTUATED = {
    word.replace("'", ""): word
    for word in word_set(
        "don't doesn't didn't can't won't isn't aren't wasn't weren't haven't hasn't hadn't "
        "couldn't shouldn't wouldn't mustn't needn't ain't i'm"
    )
}


def lemmas(word: str) -> dict[str, list[str]]:
    """The word's lemmas as a "noun", "verb", "adj" or "adv"; empty for an unknown word."""
    rows = (row.split(",") for row in _dictionary().get(word, "").split())
    return {kind: forms.split("/") for kind, forms in rows}


@cache
def _dictionary() -> dict[str, str]:
    # LemmInflect's table is read as data: importing the package loads NumPy and a network.
    package = find_spec("lemminflect")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("No module named 'lemminflect'")
    table = Path(package.origin).parent / "resources" / "lemma_lu.csv.gz"
    entries: dict[str, str] = {}
    for line in gzip.decompress(table.read_bytes()).decode().splitlines():
        word, _, entry = line.partition(",")
        entries[word] = f"{entries[word]} {entry}" if word in entries else entry
    return entries
