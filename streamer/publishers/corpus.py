"""The Ministry of Culture's corpus: passages of sentences with their glosses."""

from functools import partial

from streamer.publishers.download import (
    MAX_ITEMS,
    Download,
    Job,
    Question,
    field,
    file_stem,
    one_line,
    rows,
)
from streamer.publishers.sentences import read_sentences
from streamer.publishers.site import DownError, RefusedError, ReplyError, Site
from translator.pairs import Pair

_WHAT = "the Ministry's sentence pairs"
# The reply holds every passage, whatever the theme.
_LIST = Question("corpus/list.json", "corpus/getCorpusList", {"category": "1", "theme": "LE"})


def fetch_pairs(site: Site, download: Download) -> list[Pair]:
    """Each pair once, in the corpus's order, since neighbours are left out together in training."""
    try:
        passages, unnamed = download.obtain(site, _LIST, _read_list)
    except (ReplyError, DownError) as error:
        download.missing[_WHAT] = str(error)
        return []
    if unnamed:
        download.skipped.append(f"the list of passages: rows without a `uuid`: {unnamed}")
    jobs = [
        Job(f"passage {uuid}", partial(download.obtain, site, _passage(uuid), _read_passage))
        for uuid in passages
    ]
    download.work_through(jobs, len(jobs), _WHAT)
    pairs = []
    for uuid in passages:
        found, faults = download.held(_passage(uuid), _read_passage) or ([], [])
        pairs += found
        download.skipped += (f"passage {uuid}, {fault}" for fault in faults)
    if not pairs:
        download.missing.setdefault(_WHAT, "no passage gave any")
    return list(dict.fromkeys(pairs))


def _passage(uuid: str) -> Question:
    file = f"corpus/passages/{file_stem(uuid)}.json"
    return Question(file, "corpus/findCorpusDetailByUuid", {"uuid": uuid})


def _read_list(reply: object) -> tuple[list[str], int]:
    """The passages, and how many rows name none."""
    listed = rows(reply, "data")
    if len(listed) > MAX_ITEMS:
        raise RefusedError(f"more than the limit of {MAX_ITEMS:,} passages")
    uuids = [row.get("uuid") if isinstance(row, dict) else None for row in listed]
    named = [one_line(uuid)[:200] for uuid in uuids if uuid and isinstance(uuid, str)]
    if not named:
        raise ReplyError("the list is empty")
    return list(dict.fromkeys(named)), len(listed) - len(named)


def _read_passage(reply: object) -> tuple[list[Pair], list[str]]:
    pairs, faults = read_sentences(rows(field(reply, "data"), "apiData"), "Text", "Hand")
    if faults and not pairs:
        raise RefusedError(faults[0])
    return pairs, faults
