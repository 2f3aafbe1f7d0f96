"""What one language's studio has taught, laid over the signs and translator that a server has."""

from functools import cached_property

from renderer.lexicon import Lexicon
from renderer.packs.opening import open_current
from renderer.verdicts import Verdicts
from streamer.signs.lexicons import approved_only
from streamer.studio.corrections import rows_of
from streamer.studio.own_pack import own_folder
from streamer.studio.records import Records, read_records
from streamer.studio.takes import Takes, takes_in
from translator.phrasebook.approving import ApprovedFirst, overridden
from translator.translation import Translator


class Teaching:
    """Only what has changed is made again, so that a change reaches rooms at once."""

    def __init__(
        self, language: str, translator: Translator | ApprovedFirst, installed: Lexicon
    ) -> None:
        self._language, self._uncorrected = language, translator
        self.records = read_records(language)
        self.unjudged = self._with_own_pack(
            installed.judged(Verdicts()), self.records
        )  # flagged signs too, for their review

    @cached_property
    def translator(self) -> Translator | ApprovedFirst:
        return overridden(self._uncorrected, rows_of(self.records))

    @cached_property
    def lexicon(self) -> Lexicon:
        given = self.records.verdicts
        return self.unjudged.judged(Verdicts(given)) if given else self.unjudged

    @cached_property
    def approved_lexicon(self) -> Lexicon:
        return approved_only(self.lexicon, self._language)

    @cached_property
    def takes(self) -> Takes:
        return takes_in(self._language, self.records)

    def refresh(self) -> None:
        before, records, unjudged = self.records, read_records(self._language), self.unjudged
        if records is before:
            return
        self.unjudged = self._with_own_pack(unjudged, records)
        self.records = records
        if records.corrections != before.corrections:
            vars(self).pop("translator", None)
        if records.speech != before.speech:
            vars(self).pop("takes", None)
        if self.unjudged is not unjudged or records.verdicts != before.verdicts:
            vars(self).pop("lexicon", None)
            vars(self).pop("approved_lexicon", None)

    def _with_own_pack(self, lexicon: Lexicon, records: Records) -> Lexicon:
        """Even where the command line names the packs, since a signer expects to see it."""
        if (folder := own_folder(records)) is None:
            return lexicon
        own = open_current(folder)
        if any(
            pack.folder == folder and pack.manifest == own.manifest for pack in lexicon.packs[:1]
        ):
            return lexicon
        others = (pack for pack in lexicon.packs if pack.folder.resolve() != folder.resolve())
        return Lexicon([own, *others], lexicon.preferences, lexicon.synthesiser)
