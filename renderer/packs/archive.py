"""A pack as one zip file. Nothing in an archive is trusted: the manifest says what is read."""

import re
import shutil
import stat
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from renderer.errors import RendererError
from renderer.packs.opening import current_manifest, manifest_path, open_current
from renderer.packs.pack import MANIFEST, damaged, files_of, open_pack, parse_manifest
from renderer.packs.workers import Progress

MAX_BYTES = 200 * 2**30
MAX_MANIFEST_BYTES = 64 * 2**20
MAX_TRACKS_BYTES = 256 * 2**20
MAX_EXPANSION = 100  # times the archive's size, for what unpacks to more than a manifest may
_COMPRESSIBLE = {".json", ".npy", ".pose"}
_PACK_NAME = re.compile(r"\w([\w .()+-]{0,78}[\w)])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w)(\..*)?", re.IGNORECASE)
_MANIFEST_MEMBER = re.compile(rf"([^/]*/)?{re.escape(MANIFEST)}")


def write_archive(folder: Path, output: Path, progress: Progress) -> int:
    """The pack's files, in a folder of its name. Returns the number of takes."""
    manifest = open_current(folder).manifest
    real, names = folder.resolve(), files_of(manifest)
    with ZipFile(output, "w", strict_timestamps=False) as archive:
        for number in progress(range(len(names)), "Exporting"):
            name = names[number]
            path = manifest_path(real) if name == MANIFEST else real / name
            if not path.is_file():
                raise damaged(path, "the file is missing")
            if not path.resolve().is_relative_to(real):
                raise RendererError(f"{path}: a link out of the pack; put the file in its place")
            method = ZIP_DEFLATED if path.suffix in _COMPRESSIBLE else ZIP_STORED
            archive.write(path, f"{real.name}/{name}", method, compresslevel=1)
    if current_manifest(folder) != manifest:
        raise RendererError(f"{folder}: it changed meanwhile; export it again")
    return len(manifest.takes)


@contextmanager
def open_archive(path: Path) -> Iterator["Archive"]:
    try:
        with ZipFile(path) as file:
            yield Archive(path, file)
    except (BadZipFile, zlib.error, EOFError, UnicodeDecodeError, NotImplementedError) as error:
        raise RendererError(f"{path}: not a zip archive, or a damaged one ({error})") from error


class Archive:
    def __init__(self, path: Path, file: ZipFile) -> None:
        self._path, self._file = path, file
        manifests = list(filter(None, map(_MANIFEST_MEMBER.fullmatch, file.namelist())))
        if len(manifests) != 1:
            what = "several packs" if manifests else "no exported pack"
            raise RendererError(f"{path}: it holds {what}; unpack it, and import the folder")
        self._root = manifests[0][1] or ""
        text = file.read(self._member(MANIFEST, MAX_MANIFEST_BYTES))
        self.manifest = parse_manifest(text, path)

    @property
    def name(self) -> str:
        """The pack's own name, which is never a path."""
        name = self._root.removesuffix("/") or self._path.stem
        if not _PACK_NAME.fullmatch(name) or _WINDOWS_DEVICE.fullmatch(name):
            raise RendererError(f"{self._path}: {name[:80]!r} is no name for a pack; give --name")
        return name

    def extract(self, folder: Path, progress: Progress) -> None:
        """Make the new `folder` a pack that opens."""
        manifest, tracks, *clips = files_of(self.manifest)
        limits = {manifest: MAX_MANIFEST_BYTES, tracks: MAX_TRACKS_BYTES}
        names = [manifest, tracks, *clips]
        members = [self._member(name, limits.get(name, MAX_BYTES)) for name in names]
        self._check_room(sum(member.file_size for member in members), folder.parent)
        (folder / "clips").mkdir(parents=True)
        for number in progress(range(len(names)), "Unpacking"):
            # zipfile stops at the declared size, and fails if the checksum is not that data's.
            with self._file.open(members[number]) as data, (folder / names[number]).open("xb") as f:
                shutil.copyfileobj(data, f)
        try:
            open_pack(folder, self.manifest)
        except RendererError as error:
            raise RendererError(str(error).replace(str(folder), str(self._path))) from error

    def _member(self, name: str, limit: int) -> ZipInfo:
        try:
            member = self._file.getinfo(self._root + name)
        except KeyError:
            cause = "is missing"
        else:
            if stat.S_IFMT(member.external_attr >> 16) not in {0, stat.S_IFREG}:
                cause = "is a link, or otherwise no plain file"
            elif _WINDOWS_DEVICE.fullmatch(Path(name).name):
                cause = "is the name of a device"
            elif member.flag_bits & 1 or member.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
                cause = "is encrypted, or packed by a method other than deflate"
            elif member.header_offset < 0:
                cause = "lies outside the archive"
            elif member.file_size > limit:
                cause = f"is larger than the limit of {limit >> 20:,} MB"
            else:
                return member
        raise RendererError(f"{self._path}: {name} {cause}")

    def _check_room(self, size: int, place: Path) -> None:
        limit = min(MAX_BYTES, max(MAX_MANIFEST_BYTES, MAX_EXPANSION * self._path.stat().st_size))
        free = shutil.disk_usage(place).free
        if size > min(limit, free):
            bound = f"the limit of {limit >> 20:,}" if size > limit else f"the free {free >> 20:,}"
            raise RendererError(f"{self._path}: unpacks to {size >> 20:,} MB, over {bound} MB")
