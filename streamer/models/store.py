"""The folder of converted models. A model is there whole or not at all, and needs no network."""

import errno
import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from recognizer.errors import RecognizerError
from recognizer.models.manifest import MANIFEST, DamagedModel, read_manifest
from streamer.errors import StreamerError
from streamer.models.converting import convert_apart
from streamer.models.names import Folder, Kind, Repository, resolve
from streamer.output import byte_progress, remark
from streamer.scratch import SCRATCH_PREFIX
from streamer.storage import home, staged

_WEIGHTS = "*.safetensors"


class Store:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root or home() / "models"
        self.downloads = self.root / ".download"

    def folders(self) -> list[Path]:
        return sorted(path for path in self.root.glob("[!.]*--*") if path.is_dir())

    def find(self, name: str, kind: Kind) -> Path | None:
        """The converted folder, or None if it has yet to be made. Changes nothing."""
        source = resolve(name, kind)
        if isinstance(source, Folder):
            if (source.path / MANIFEST).exists():
                return _checked(source.path, name, kind)
            if not any(source.path.glob(_WEIGHTS)) or not (source.path / "config.json").exists():
                raise StreamerError(
                    f"{name}: not a model: expected config.json and model.safetensors, "
                    f"or the {MANIFEST} of a converted one"
                )
            _check_settings(source.path, name, kind)
        folder = self.root / source.key
        with suppress(DamagedModel):
            return _checked(folder, name, kind) if (folder / MANIFEST).exists() else None
        return None

    def obtain(self, name: str, kind: Kind, language: str | None = None) -> Path:
        """The converted folder, made now if need be. No Whisper without `language` is fetched."""
        source = resolve(name, kind)
        if found := self.find(name, kind):
            # Left by an attempt that was given up for a copy from another machine.
            shutil.rmtree(self.downloads / source.key, ignore_errors=True)
            return found
        try:
            with self._alone():
                return self.find(name, kind) or self._make(source, kind, language)
        except OSError as error:
            full = error.errno in {errno.ENOSPC, errno.EDQUOT}
            advice = "; make room, or set HANDCAST_HOME to a folder on another disk" * full
            cause = f"cannot be prepared in {self.root}: {error.strerror or error}"
            raise StreamerError(f"{source.name} {cause}{advice}") from error

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """The system frees the lock of a killed process, whose leavings can then be cleared."""
        from filelock import FileLock, Timeout

        self.root.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.root / ".lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            remark("waiting for another Handcast, which is fetching a model")
            lock.acquire()
        try:
            for scratch in self.root.glob(f"{SCRATCH_PREFIX}*"):
                _remove(scratch)
            yield
        finally:
            lock.release()

    def _make(self, source: Repository | Folder, kind: Kind, language: str | None) -> Path:
        target = self.root / source.key
        if any(target.glob(_WEIGHTS)) and not (target / MANIFEST).exists():
            raise StreamerError(f"{target}: not converted; move it elsewhere, and name that folder")
        files = source.path if isinstance(source, Folder) else self._fetch(source, kind, language)
        remark(f"converting {source.name}{' again, as its copy is damaged' * target.exists()}")
        _remove(target)
        with staged(target) as draft:
            try:
                convert_apart(files, draft)
            except RecognizerError as error:
                _remove(self.downloads / source.key)
                cause = str(error).removeprefix(f"{files}: ")
                raise StreamerError(f"{source.name}: {cause}") from error
            if isinstance(source, Repository):
                _remove(self.downloads)
        if isinstance(source, Folder):
            for other in self.folders():
                if other != target and other.name.startswith(source.family):
                    _remove(other)
        return target

    def _fetch(self, source: Repository, kind: Kind, language: str | None) -> Path:
        from recognizer.models.conversion import SOURCE_FILES
        from streamer.models import hub

        name = source.name
        try:
            files = hub.list_files(name, SOURCE_FILES)
            weights = [file for file in files if Path(file.name).match(_WEIGHTS)]
            if not weights:
                raise StreamerError(f"{name}: the repository has no safetensors weights")
            folder = self.downloads / source.key / hub.version_of(files)
            folder.mkdir(parents=True, exist_ok=True)
            # The settings come first: they show a wrong model before its gigabyte does.
            try:
                for file in files:
                    if file not in weights:
                        hub.download(file, folder, lambda _: None)
                _check_settings(folder, name, kind, language)
                hub.check_room(files, folder)
            except BaseException:
                if not any(folder.glob(_WEIGHTS)):
                    _remove(folder)
                    self._remove_if_empty(folder.parent)
                raise
            self._keep_only(folder)
            for file in weights:
                with byte_progress(f"downloading {name}", file.size) as show:
                    hub.download(file, folder, show)
        except hub.FAILURES as error:
            state = "is damaged here and " * (self.root / source.key).exists()
            raise StreamerError(
                f"{name} {state}cannot be downloaded: {hub.explain(error)}. Try again, or run "
                f"`handcast models fetch` on another machine and copy its folder to {self.root}. "
                "Typed text and enrolled voices work without it."
            ) from error
        return folder

    def _keep_only(self, download: Path) -> None:
        """Only the latest unfinished download is kept, so abandoned ones cannot pile up."""
        for other in [*self.downloads.iterdir(), *download.parent.iterdir()]:
            if not download.is_relative_to(other):
                _remove(other)

    def _remove_if_empty(self, download: Path) -> None:
        with suppress(OSError):
            download.rmdir()
            self.downloads.rmdir()


def _checked(folder: Path, name: str, kind: Kind) -> Path:
    _check_kind(read_manifest(folder).kind, name, kind)
    return folder


def _check_kind(found: object, name: str, kind: Kind) -> None:
    if found != kind:
        raise StreamerError(f"--{kind} {name}: this is a {found} model, not a {kind} one")


def _check_settings(folder: Path, name: str, kind: Kind, language: str | None = None) -> None:
    _check_kind(_setting(folder / "config.json", "model_type") or "nameless", name, kind)
    known = _setting(folder / "generation_config.json", "lang_to_id")
    if language and isinstance(known, dict) and f"<|{language}|>" not in known:
        raise StreamerError(f"{name} does not know the language {language!r}; enrol a voice for it")


def _setting(path: Path, name: str) -> object:
    if not path.exists():
        return None
    try:
        return json.loads(path.read_bytes()).get(name)
    except (ValueError, AttributeError) as error:
        raise StreamerError(f"{path}: damaged: not a JSON object") from error


def _remove(path: Path) -> None:
    if path.is_symlink() or path.is_file():
        path.unlink()
    elif path.exists():
        shutil.rmtree(path)
