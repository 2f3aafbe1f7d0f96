"""Taking a signer's correction of a translation."""

from streamer.studio.corrections import name_of, row_of, rows_of
from streamer.studio.errors import LostNegationError, MissingError
from streamer.studio.records import Correction, Edits, new_id
from streamer.studio.store import Studio
from translator.phrasebook.book import Phrasebook
from translator.phrasebook.entries import Entry
from translator.utterance import Utterance


def correct(studio: Studio, correction: Correction, is_confirmed: bool) -> str:
    """Returns its name, which is that of an earlier correction of the same text."""
    entry = Entry(row_of("", correction), studio.language)
    if entry.loses_a_negation and not is_confirmed:
        raise LostNegationError("the sentence has a negation that these glosses do not show")
    twin = Phrasebook((), studio.language).under(rows_of(studio.records)).twin_of(entry)
    name = (twin and name_of(twin.row.place)) or new_id()
    studio.change("correct", correction.text, Edits(corrections={name: correction}))
    return name


def as_rooms_sign(correction: Correction, language: str) -> Utterance:
    """With the headshake and the brows that its text calls for. A slot stands for itself."""
    entry = Entry(row_of("", correction), language)
    signs, markers = entry.signed([(slot,) for slot in entry.slots])
    return Utterance(correction.text, tuple(signs), tuple(markers))


def uncorrect(studio: Studio, name: str) -> None:
    if name not in studio.records.corrections:
        raise MissingError("there is no such correction")
    text = studio.records.corrections[name].text
    studio.change("uncorrect", text, Edits(corrections={name: None}))
