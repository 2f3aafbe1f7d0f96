"""A room's addresses."""

from streamer.room import Room
from streamer.web.site import Site


def links(room: Room, site: Site) -> dict[str, str]:
    """Browsers send no fragment, so the page's secret stays with them."""
    public, private = (f"{origin}/rooms/{room.name}" for origin in (site.public, site.private))
    secret = room.record.secret
    return {
        "page_url": f"{private}/{room.page}#secret={secret}",
        "viewer_url": public,
        "embed_url": f"{public}/embed",
        "speak_url": f"{private.replace('http', 'ws', 1)}/speak?secret={secret}",
        "watch_url": f"{public.replace('http', 'ws', 1)}/watch",
    }
