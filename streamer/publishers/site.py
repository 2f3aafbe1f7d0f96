"""Polite requests to one host, whose replies are not trusted."""

import asyncio
import ipaddress
import time
from collections.abc import Callable, Mapping
from email.utils import mktime_tz, parsedate_tz
from importlib.metadata import version
from typing import NamedTuple, Self, TypeVar

import httpx2

from streamer.errors import StreamerError
from streamer.output import remark
from streamer.publishers.terms import LEAST_PAUSE_SECONDS

Reply = TypeVar("Reply")

ATTEMPTS = 3
MAX_UNANSWERED = 3 * ATTEMPTS  # in a row
MAX_RETRY_AFTER_SECONDS = 300
_BACK_OFF = 8  # pauses before the second attempt; twice as many before the third
_MAX_REDIRECTS = 4
_SLOWEST_BYTES_PER_SECOND = 10_000
_BUSY = {408, 429, 503}


class ReplyError(StreamerError):
    """One request gave nothing usable, though another attempt might."""


class RefusedError(ReplyError):
    """Another attempt would give the same."""


class AbsentError(RefusedError):
    """The site works, and does not have this."""


class _UnansweredError(ReplyError):
    pass


class DownError(StreamerError):
    """Nothing more is to be asked of this site in this run."""


class Access(NamedTuple):
    url: httpx2.URL
    pause: float  # seconds between requests
    timeout: float


def parse_address(address: str, option: str) -> httpx2.URL:
    try:
        url = httpx2.URL(address.strip().rstrip("/") + "/")
        is_plain = url.host and not (url.userinfo or url.query or url.fragment)
        if url.scheme in {"http", "https"} and is_plain and (url.port or 0) in range(2**16):
            return url
    except (httpx2.InvalidURL, ValueError):
        pass
    raise StreamerError(f"{option}: not a web address of the form https://host/path")


def is_local(url: httpx2.URL) -> bool:
    try:
        return ipaddress.ip_address(url.host).is_loopback
    except ValueError:
        return url.host == "localhost"


def pause_for(url: httpx2.URL, asked: float) -> float:
    """Only this machine may be hurried, since a publisher's host can go by other names."""
    return asked if is_local(url) else max(asked, LEAST_PAUSE_SECONDS)


class Site:
    """One request at a time. The client is asynchronous only so that a deadline can cut it off."""

    def __init__(self, access: Access) -> None:
        url, pause, self._timeout = access
        self._url, self._pause = url, pause_for(url, pause)
        self._not_before = time.monotonic() + self._pause  # both sites may be one mirror
        self._unanswered = 0
        self._down = ""
        self._loop = asyncio.Runner()
        agent = f"Handcast/{version('handcast')} (signs fetch; a copy for one user's machine)"
        self._client = httpx2.AsyncClient(
            headers={"User-Agent": agent}, timeout=None, trust_env=not is_local(url)
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._loop:
            self._loop.run(self._client.aclose())

    def ask(
        self,
        path: str,
        accept: Callable[[bytes], Reply],
        max_bytes: int,
        posted: Mapping[str, str] | None = None,
    ) -> Reply:
        """What `accept` makes of the reply. It raises `ReplyError` for one that it cannot use."""
        method = "GET" if posted is None else "POST"
        request = self._client.build_request(method, f"{self._url}{path}", json=posted)
        attempt = 0
        while not self._down:
            attempt += 1
            try:
                return accept(self._follow(request, max_bytes))
            except RefusedError:
                raise
            except ReplyError as error:
                self._hold(self._pause * _BACK_OFF * 2 ** (attempt - 1))
                if self._unanswered >= MAX_UNANSWERED:
                    self._down = str(error)
                elif attempt == ATTEMPTS and not self._down:
                    raise
        raise DownError(self._down)

    def _follow(self, request: httpx2.Request, max_bytes: int) -> bytes:
        for _ in range(_MAX_REDIRECTS + 1):
            time.sleep(max(0, self._not_before - time.monotonic()))
            try:
                reply, body = self._loop.run(self._exchange(request, max_bytes))
                self._check_status(reply)
            except _UnansweredError:
                self._unanswered += 1
                raise
            finally:
                self._hold(self._pause)
            if reply.next_request is None:
                return body
            if not self._is_own(reply.next_request.url):
                raise RefusedError("redirected to another site")
            request = reply.next_request
        raise RefusedError("redirected too often")

    async def _exchange(
        self, request: httpx2.Request, max_bytes: int
    ) -> tuple[httpx2.Response, bytes]:
        body = bytearray()
        try:
            async with asyncio.timeout(self._timeout) as deadline:
                end = asyncio.get_running_loop().time() + self._timeout
                reply = await self._client.send(request, stream=True)
                try:
                    if reply.status_code == httpx2.codes.OK:
                        async for chunk in reply.aiter_bytes():
                            body += chunk
                            if len(body) > max_bytes:
                                raise RefusedError(f"larger than the limit of {max_bytes >> 20} MB")
                            # A slow line earns time by what it brings, but none to stall in.
                            earned = end + reply.num_bytes_downloaded / _SLOWEST_BYTES_PER_SECOND
                            stalled = asyncio.get_running_loop().time() + self._timeout
                            deadline.reschedule(min(earned, stalled))
                finally:
                    await reply.aclose()
        except TimeoutError as error:
            raise _UnansweredError("the reply took too long") from error
        except (httpx2.DecodingError, httpx2.InvalidURL, ValueError) as error:
            raise ReplyError("a malformed reply") from error
        except httpx2.HTTPError as error:
            cause = ascii(str(error) or type(error).__name__)[1:-1][:120]
            raise _UnansweredError(f"the connection failed ({cause})") from error
        return reply, bytes(body)

    def _check_status(self, reply: httpx2.Response) -> None:
        status, wait = reply.status_code, _seconds(reply.headers.get("Retry-After", ""))
        if wait > MAX_RETRY_AFTER_SECONDS:
            self._down = f"it asks to be left alone for {wait / 60:,.0f} minutes"
        elif wait > 0:
            if wait >= 10:
                remark(f"{self._url.host} asks for a pause of {wait:.0f} s")
            self._hold(wait)
        if status in _BUSY:
            raise _UnansweredError(f"HTTP error {status}")
        self._unanswered = 0
        if status != httpx2.codes.OK and reply.next_request is None:
            kind = AbsentError if status in {404, 410} else RefusedError
            raise (ReplyError if status >= 500 else kind)(f"HTTP error {status}")

    def _is_own(self, url: httpx2.URL) -> bool:
        own = self._url.scheme, self._url.port
        secured = ("https", None) if own == ("http", None) else own
        return url.raw_host == self._url.raw_host and (url.scheme, url.port) in {own, secured}

    def _hold(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)


def _seconds(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    try:
        date = parsedate_tz(retry_after)
        return mktime_tz(date) - time.time() if date else float(retry_after)
    except (ValueError, OverflowError):
        return 0
