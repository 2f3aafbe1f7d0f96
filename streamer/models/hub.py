"""A model's files from Hugging Face, continued from wherever an earlier attempt stopped.

The hub's own `hf_hub_download` starts again in each process, and leaves its part behind if killed.
"""

import errno
import hashlib
import logging
import re
import shutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from pathlib import Path

import httpx2
import huggingface_hub as hub
from huggingface_hub import constants, errors

_FRUITLESS_ATTEMPTS = 3
_RETRY_SECONDS = 0.5
_PASSING_FAULTS = {408, 500, 502, 503, 504}
_PLAIN_NAME = re.compile(r"\w[\w.-]*")  # a name from the network must not lead out of the folder
_SHA256 = re.compile(r"[0-9a-f]{64}")  # a large file's tag is its checksum
FAILURES = httpx2.HTTPError, httpx2.InvalidURL, errors.OfflineModeIsEnabled, ValueError

constants.HF_HUB_DISABLE_TELEMETRY = True
logging.getLogger(hub.__name__).setLevel(logging.ERROR)  # or it advertises tokens


class _ExplainedError(ValueError):
    """Its message is fit for the user."""


@dataclass(frozen=True, slots=True)
class RemoteFile:
    name: str
    url: str
    size: int
    tag: str


def list_files(repository: str, patterns: Sequence[str]) -> list[RemoteFile]:
    """The matching files, all of one commit."""
    try:
        hub.get_session()
    except (ImportError, ValueError) as error:  # whose message may hold the proxy's password
        cause = "the proxy setting cannot be used; set HTTPS_PROXY to http://..., and no ALL_PROXY"
        raise _ExplainedError(cause) from error
    timeout = constants.HF_HUB_ETAG_TIMEOUT
    about = hub.model_info(repository, token=False, timeout=timeout)
    files = []
    for name in (sibling.rfilename for sibling in about.siblings or ()):
        if _PLAIN_NAME.fullmatch(name) and any(fnmatch(name, each) for each in patterns):
            url = hub.hf_hub_url(repository, name, revision=about.sha)
            found = hub.get_hf_file_metadata(url, token=False, timeout=timeout)
            if found.size is None or found.etag is None:
                raise ValueError(f"{name} has no size or tag")
            files.append(RemoteFile(name, url, found.size, found.etag))
    return files


def version_of(files: Sequence[RemoteFile]) -> str:
    """A folder name for these very contents, so that parts of two versions are never joined."""
    contents = repr([(file.name, file.tag) for file in files])
    return hashlib.blake2b(contents.encode(), digest_size=8).hexdigest()


def check_room(files: Sequence[RemoteFile], folder: Path) -> None:
    total = sum(file.size for file in files)
    # The converted model, at a byte a weight, lies beside the download for a moment.
    needed = total + total // 2 - sum(_size(folder / file.name) for file in files)
    if (free := shutil.disk_usage(folder).free) < needed:
        cause = f"{needed / 1e6:,.0f} MB of disk space is needed and {free / 1e6:,.0f} MB is free"
        raise OSError(errno.ENOSPC, cause)


def download(file: RemoteFile, folder: Path, show: Callable[[int], None]) -> None:
    """`show` is told how many of the file's bytes are on disk."""
    path, fruitless = folder / file.name, 0
    path.touch()
    while (before := _size(path)) < file.size:
        try:
            _continue(file, path, show)
            if _size(path) < file.size:
                raise httpx2.ReadError("the reply was cut short")
        except (httpx2.TransportError, errors.HfHubHTTPError) as error:
            fruitless = 0 if _size(path) > before else fruitless + 1
            if fruitless == _FRUITLESS_ATTEMPTS or not _may_pass(error):
                raise
            time.sleep(_RETRY_SECONDS)
    show(file.size)
    if not _is_intact(file, path):
        path.unlink()
        raise _ExplainedError(f"{file.name} arrived damaged")


def explain(error: Exception) -> str:
    """One of `FAILURES`, in a few words."""
    host = httpx2.URL(constants.ENDPOINT).host or constants.ENDPOINT
    if isinstance(error, _ExplainedError):
        return str(error)
    if isinstance(error, errors.OfflineModeIsEnabled):
        return "HF_HUB_OFFLINE forbids downloads"
    if isinstance(error, errors.HfHubHTTPError):
        status = error.response.status_code
        if status in {401, 403, 404}:
            return f"it is no folder here, and {host} offers no public model of that name"
        if status == httpx2.codes.TOO_MANY_REQUESTS:  # counted by address, over five minutes
            return f"{host} has had too many requests from this network; wait five minutes"
        return f"{host} answered with error {status}"
    if isinstance(error, httpx2.TransportError):
        return f"the connection to {host} failed ({str(error) or type(error).__name__})"
    return f"the reply of {host} is not Hugging Face's; the network may want you to log in"


def _may_pass(error: httpx2.TransportError | errors.HfHubHTTPError) -> bool:
    return isinstance(error, httpx2.TransportError) or error.response.status_code in _PASSING_FAULTS


def _continue(file: RemoteFile, path: Path, show: Callable[[int], None]) -> None:
    headers = {"Accept-Encoding": "identity"}
    if held := _size(path):
        headers["Range"] = f"bytes={held}-"
    timeout = constants.HF_HUB_DOWNLOAD_TIMEOUT
    with hub.get_session().stream("GET", file.url, headers=headers, timeout=timeout) as reply:
        hub.hf_raise_for_status(reply)
        # A server that ignores the range sends what is already here. Writing over it, and never
        # truncating, means that the file only grows, and so that the attempts come to an end.
        with path.open("r+b") as part:
            part.seek(held if reply.status_code == httpx2.codes.PARTIAL_CONTENT else 0)
            for chunk in reply.iter_bytes():
                part.write(chunk)
                if part.tell() > file.size:
                    return
                show(part.tell())


def _is_intact(file: RemoteFile, path: Path) -> bool:
    if _size(path) != file.size or not _SHA256.fullmatch(file.tag):
        return _size(path) == file.size
    with path.open("rb") as whole:
        return hashlib.file_digest(whole, "sha256").hexdigest() == file.tag


def _size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0
