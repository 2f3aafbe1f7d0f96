"""`handcast signs fetch`."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from streamer.commands.options import Json
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.publishers.terms import CORPUS, DICTIONARY, LANGUAGE, LEAST_PAUSE_SECONDS, notice
from streamer.storage import home, locate
from streamer.translators import BUILT_IN, installed_folder

if TYPE_CHECKING:
    from streamer.publishers.fetching import Outcome

_MAX_SECONDS = 3600
_SKIPPED_SHOWN = 50


def fetch(
    accepted: Annotated[
        bool, Option("--accept-terms", help="Accept the publishers' terms without being asked.")
    ] = False,
    limit: Annotated[
        int | None, Option("--limit", metavar="N", help="Only the N most frequent signs.")
    ] = None,
    name: Annotated[str, Option("--name", help="The pack, by name or path.")] = "tsl-chung-cheng",
    untrained: Annotated[
        bool, Option("--no-translator", help="Leave the translator as it is.")
    ] = False,
    dictionary_url: Annotated[
        str, Option(envvar="HANDCAST_DICTIONARY_URL", metavar="URL", help="Or a mirror.")
    ] = DICTIONARY.address,
    corpus_url: Annotated[
        str, Option(envvar="HANDCAST_CORPUS_URL", metavar="URL", help="Or a mirror.")
    ] = CORPUS.address,
    pause: Annotated[
        float,
        Option(metavar="SECONDS", help="Between requests; shorter only for this machine."),
    ] = LEAST_PAUSE_SECONDS,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="How long to wait for a reply.")
    ] = 30.0,
    as_json: Json = False,
) -> None:
    """Get Taiwan Sign Language's dictionary and corpus, and make a pack and a translator."""
    if limit is not None and limit < 1:
        raise StreamerError(f"--limit: must be at least 1, not {limit}")
    if not 0 <= pause <= _MAX_SECONDS:
        raise StreamerError(f"--pause: must be from 0 to {_MAX_SECONDS} seconds, not {pause:g}")
    if not 0 < timeout <= _MAX_SECONDS:
        raise StreamerError(f"--timeout: must be above 0, up to {_MAX_SECONDS}, not {timeout:g}")
    from streamer.publishers.fetching import Places, check_places, fetch_all
    from streamer.publishers.site import Access, parse_address
    from streamer.signs.packs import KIND

    dictionary = Access(parse_address(dictionary_url, "--dictionary-url"), pause, timeout)
    corpus = Access(parse_address(corpus_url, "--corpus-url"), pause, timeout)
    translator = None if untrained else installed_folder(LANGUAGE)
    places = Places(home() / "downloads" / "tsl", locate(KIND, name), translator)
    check_places(places)
    addresses = {DICTIONARY: dictionary_url, CORPUS: corpus_url}
    folders = {what.capitalize(): path for what, path in asdict(places).items() if path}
    print(notice(addresses, limit, folders), end="\n\n", file=sys.stderr, flush=True)
    if not accepted:
        _ask_for_consent()
    try:
        outcome = fetch_all(dictionary, corpus, places, limit)
    except KeyboardInterrupt:
        remark("stopped; what has arrived is kept, and the same command continues")
        raise
    _tell(outcome, as_json)
    if outcome.missing:
        raise Exit(1)


def _ask_for_consent() -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise StreamerError("nothing was fetched: no terminal to ask on; pass --accept-terms")
    print("Do you accept both publishers' terms? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in {"y", "yes"}:
        raise StreamerError("nothing was fetched: the terms were not accepted")


def _tell(outcome: "Outcome", as_json: bool) -> None:
    for line in outcome.skipped[:_SKIPPED_SHOWN]:
        remark(f"skipped {line}")
    if (more := len(outcome.skipped) - _SKIPPED_SHOWN) > 0:
        remark(f"skipped {more:,} more, which --json lists")
    pack, translator = "none made", "unchanged"
    if outcome.pack:
        pack = f"{outcome.pack}, clips: {outcome.clips:,}, played whole: {len(outcome.untracked):,}"
    if outcome.translator:
        state = "newly trained" if outcome.trained else "unchanged"
        translator = f"{outcome.translator}, {state}; used unless you pass --model {BUILT_IN}"
    plain = (
        f"Pack: {pack}\n"
        f"Pairs: {outcome.corpus_pairs:,} from the Ministry, "
        f"{outcome.dictionary_pairs:,} from the dictionary\n"
        f"Translator: {translator}"
    )
    report(asdict(outcome), plain, as_json)
    for line in outcome.missing:
        remark(f"missing {line}; run the command again later")
