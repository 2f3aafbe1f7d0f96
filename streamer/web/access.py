"""Keeps other web sites out: a page elsewhere may neither call this server nor pose as it."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from streamer.web.site import Site

_RESPONSE_HEADERS = {
    "Referrer-Policy": "no-referrer",  # the address is the key to the room
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
# Safari does not count a page's own WebSockets as 'self'.
_POLICY = (
    "default-src 'self'; media-src blob:; img-src 'self' data:; connect-src 'self' ws: wss:; "
    "base-uri 'none'; form-action 'none'"
)


class SameSiteOnly:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._framing = " ".join(["; frame-ancestors 'self'", *sorted(site.origins)])

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # The embed view has nothing to click, so any page that has the link may frame it.
        policy = _POLICY + ("" if scope["path"].endswith("/embed") else self._framing)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = policy
                for name, value in _RESPONSE_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers) -> str | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return "The Host header does not name this server. Allow it with --allow-host.\n"
        origin = headers.get("origin")
        allowed = {f"http://{host}", f"https://{host}", *self._site.origins}
        if origin is not None and origin.lower() not in allowed:
            return "The Origin header names another site. Allow it with --allow-origin.\n"
        return None

    def _is_ours(self, host: str) -> bool:
        """Any numeric address passes: only a name can be pointed here by someone else's DNS."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._site.hosts or bool(ip_address(name))
        except ValueError:
            return False
