"""The installed sign packs: where they are, their order, and who may change one."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import takewhile
from pathlib import Path

from filelock import FileLock, Timeout

from renderer.packs.opening import current_manifest, open_current
from renderer.packs.pack import MANIFEST, Pack
from streamer.errors import StreamerError
from streamer.storage import SCRATCH_PREFIX, home, locate

KIND = "signs"


def open_packs(language: str | None, names: Sequence[str] | None) -> list[Pack]:
    """The named packs in that order or, without names, the installed ones as they stack."""
    packs = [
        open_current(folder) for folder in pack_folders(names) if suits(folder, language, names)
    ]
    return packs if names else stacked(packs)


def stacked(packs: Sequence[Pack]) -> list[Pack]:
    def order(pack: Pack) -> tuple[int, bool, str]:
        takes = pack.manifest.takes
        is_mostly_poses = 2 * sum(take.source == "pose" for take in takes) > len(takes)
        return -pack.manifest.priority, is_mostly_poses, pack.name

    return sorted(packs, key=order)


def pack_folders(names: Sequence[str] | None) -> list[Path]:
    if names:
        return list(dict.fromkeys(map(find_pack, names)))
    return sorted(path.parent for path in (home() / KIND).glob(f"*/{MANIFEST}"))


def suits(folder: Path, language: str | None, names: Sequence[str] | None) -> bool:
    """Whether the pack is for the language. One that was asked for by name has to be."""
    if language is None or (own := current_manifest(folder).language) == language:
        return True
    if names:
        raise StreamerError(f"{folder}: a pack for {own}, not for {language}")
    return False


def find_pack(name: str) -> Path:
    folder = locate(KIND, name)
    if not folder.exists():
        installed = ", ".join(pack.name for pack in pack_folders(None)) or "none"
        raise StreamerError(f"{name}: no such sign pack (installed: {installed})")
    return folder


def is_taken(target: Path) -> bool:
    return target.exists() and (target.is_file() or any(target.iterdir()))


@contextmanager
def changing(target: Path) -> Iterator[Path]:
    """Keep other writers from the pack. Yields where its unfinished work may lie, unread."""
    real = Path(os.path.realpath(target))
    work = real.parent / f"{SCRATCH_PREFIX}import-{real.name}"
    lock = real.parent / f"{SCRATCH_PREFIX}lock-{real.name}"
    new_parents = list(takewhile(lambda parent: not parent.exists(), real.parents))
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock, timeout=0):
            try:
                yield work
            finally:
                with suppress(OSError):  # Windows refuses, and there the release removes it
                    lock.unlink()
    except Timeout as error:
        raise StreamerError(f"{target}: another command is changing this pack; wait") from error
    except OSError as error:
        if error.filename is None or any(map(Path(error.filename).is_relative_to, (work, lock))):
            raise OSError(error.errno, error.strerror, str(target)) from error
        raise
    finally:
        with suppress(OSError):
            for parent in new_parents:
                parent.rmdir()
