"""The whole fetch: the pairs, then the signs that they use most, then a pack and a translator."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from renderer.errors import RendererError
from renderer.packs.opening import current_manifest
from renderer.packs.pack import MANIFEST
from streamer.errors import StreamerError
from streamer.locking import is_taken
from streamer.publishers import clips, corpus, dictionary, retraining
from streamer.publishers.download import Download, Job, open_download
from streamer.publishers.frequency import by_frequency
from streamer.publishers.site import Access, Site
from streamer.publishers.terms import DICTIONARY, LANGUAGE
from streamer.translators import MODEL_FILE
from translator.built_in import built_in_pairs

_SIGNS = "the dictionary's signs"
_TERMS = {
    "credit": DICTIONARY.credit,
    "licence": DICTIONARY.terms,
    "source": f"{DICTIONARY.address} (handcast signs fetch)",  # by which the pack is known again
}


@dataclass(frozen=True, slots=True)
class Places:
    downloads: Path
    pack: Path
    translator: Path | None  # None to train none


@dataclass(slots=True)
class Outcome:
    pack: str | None = None
    translator: str | None = None
    trained: bool = False  # in this run
    listed: int = 0  # the dictionary's entries
    clips: int = 0  # in the pack
    corpus_pairs: int = 0
    dictionary_pairs: int = 0
    untracked: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


def check_places(places: Places) -> None:
    """Refuse to change what a user made."""
    pack = places.pack
    if is_taken(pack) and not (
        (pack / MANIFEST).is_file() and current_manifest(pack).source == _TERMS["source"]
    ):
        raise StreamerError(f"{pack}: not made by `handcast signs fetch`; choose another --name")
    if pack.resolve().is_relative_to(places.downloads.resolve()):
        raise StreamerError(f"{pack}: within the download folder; choose another --name")
    if places.translator:
        retraining.check_ours(places.translator)


def fetch_all(
    dictionary_access: Access, corpus_access: Access, places: Places, limit: int | None
) -> Outcome:
    with open_download(places.downloads) as download:
        with Site(corpus_access) as site:
            corpus_pairs = corpus.fetch_pairs(site, download)
        with Site(dictionary_access) as site:
            listing = dictionary.fetch_listing(site, download)
            order = by_frequency(listing, [*corpus_pairs, *built_in_pairs(LANGUAGE)])
            _fetch_signs(site, download, listing, order, limit or len(order))
        examples = dictionary.held_pairs(download)
        outcome = Outcome(listed=len(listing), skipped=download.skipped)
        outcome.corpus_pairs, outcome.dictionary_pairs = len(corpus_pairs), len(examples)
        check_places(places)  # again, as an hour may have passed
        if clips.write_index(download, listing):
            _make_pack(download, places.pack, outcome)
        elif listing:
            download.missing.setdefault(_SIGNS, "no clip arrived")
        if places.translator:
            if published := [*corpus_pairs, *examples]:
                is_partial = bool(download.missing or download.skipped or limit)
                outcome.trained = retraining.retrain(published, places.translator, is_partial)
            if (places.translator / MODEL_FILE).exists():
                outcome.translator = str(places.translator)
        outcome.missing = [f"{what}: {cause}" for what, cause in download.missing.items()]
    return outcome


def _fetch_signs(
    site: Site, download: Download, listing: dictionary.Listing, order: list[int], limit: int
) -> None:
    def fetch_sign(number: int) -> None:
        if clip := dictionary.fetch_entry(site, download, number).clip:
            clips.fetch_clip(site, download, clip)
        else:
            download.skipped.append(f"{label(number)}: the dictionary has no video")

    def label(number: int) -> str:
        return f"sign {number} ({listing[number][0]})"

    def signs() -> Iterator[Job]:
        """One with no video is not counted. One that fails is, so that a rerun wants the same."""
        left = limit
        for number in order:
            reached.append(number)
            yield Job(label(number), partial(fetch_sign, number))
            entry = dictionary.held_entry(download, number)
            left -= entry is None or bool(entry.clip)
            if not left:
                return

    reached: list[int] = []
    download.work_through(signs(), min(limit, len(order)), _SIGNS)
    examples = [
        Job(f"the sentences of {label(n)}", partial(dictionary.fetch_examples, site, download, n))
        for n in reached
        if dictionary.held_entry(download, n)
    ]
    download.work_through(examples, len(examples), "the dictionary's sentences")


def _make_pack(download: Download, target: Path, outcome: Outcome) -> None:
    """A pack that cannot be made does not cost the user the translator."""
    from streamer.signs.importing import (
        import_pack,  # slow to load, and the terms need not wait for it
    )

    try:
        made = import_pack(download.folder / clips.FOLDER, target, LANGUAGE, _TERMS, update=True)
    except (StreamerError, RendererError) as error:
        download.missing["the pack"] = str(error)
    else:
        outcome.pack, outcome.clips, outcome.untracked = str(target), made.clips, made.untracked
        download.skipped += made.skipped
