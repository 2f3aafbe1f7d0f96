"""A room's addresses."""

from streamer.room import Room
from streamer.web.site import Site


def links(room: Room, site: Site) -> dict[str, str]:
    """Browsers send no fragment, so the page's secret stays with them."""
    public, private, watched = (
        f"{origin}/rooms/{room.name}"
        for origin in (site.public, site.private, site.relay or site.public)
    )
    secret = room.record.secret
    more = {"learn_url": f"{public}/learn", "studio_url": f"{private}/studio#secret={secret}"}
    return {
        "page_url": f"{private}/{room.page}#secret={secret}",
        "viewer_url": watched,
        "embed_url": f"{watched}/embed",
        "speak_url": f"{private.replace('http', 'ws', 1)}/speak?secret={secret}",
        "watch_url": f"{public.replace('http', 'ws', 1)}/watch",
    } | (more if room.about()["learn"] else {})
