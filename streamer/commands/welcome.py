"""What `serve` prints once it is ready."""

from pathlib import Path

from streamer.links_file import write_links
from streamer.room import Room
from streamer.web.links import links
from streamer.web.site import Site

_DESCRIPTIONS = {
    "page_url": "Your page (keep it private):",
    "local_page_url": "The same, on this computer:",
    "studio_url": "The studio, to record signs (private):",
    "viewer_url": "The page for viewers, who can only watch:",
}


def introduce(
    room: Room, site: Site, notes: list[str], links_file: Path | None
) -> tuple[dict[str, str], str]:
    """The links that may be printed, and the same for a person to read."""
    urls, notes = links(room, site), [*notes, *_notes_on(room)]
    if site.own_certificate:
        from streamer.web.certificate import fingerprint

        local = f"http://localhost:{site.doors[0].port}"
        urls["local_page_url"] = urls["page_url"].replace(site.private, local)
        urls["certificate"] = str(site.own_certificate)
        notes += [
            "Another device warns once that your page's certificate is unknown. Accept it if its",
            f"SHA-256 fingerprint is {fingerprint(site.own_certificate)}.",
        ]
    if links_file:
        write_links(links_file, urls)
        urls = {name: url for name, url in urls.items() if room.record.secret not in url}
        notes.insert(0, f"Your page's link is in {links_file}.")
    shown = [f"  {what:42}{urls[name]}" for name, what in _DESCRIPTIONS.items() if name in urls]
    return urls, "\n".join(["Handcast is ready.", *shown, *notes, "Press Ctrl-C to stop."])


def _notes_on(room: Room) -> list[str]:
    notes, lexicon, language = [], room.stages.lexicon, room.stages.language
    if not (lexicon.packs or lexicon.synthesiser):
        notes.append(f"No signs for {language}, so words are written: see `handcast signs`.")
    if room.transcript:
        notes.append(f"Captions are saved in {room.transcript.folder}, unless --no-transcript.")
    return notes
