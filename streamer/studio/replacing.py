"""What goes out of use when a recording is kept in the place of others."""

from renderer.glosses import loose_key
from renderer.packs.naming import named
from streamer.studio.records import Recording, Records


def displaced_by(name: str, kept: Recording, records: Records) -> dict[str, Recording]:
    """The other recordings that change, as they will be."""
    others = {key: each for key, each in records.recordings.items() if key != name}
    after = {}
    if kept.replaces_all:
        used = (sign.gloss for sign in kept.signs if sign.is_used)
        signs = set(map(_sign_of, (*used, *kept.aliases)))
        after = {key: _without(signs, each) for key, each in others.items() if each.state == "kept"}
    if kept.replaces in others:
        after[kept.replaces] = _binned(others[kept.replaces])
    return {key: each for key, each in after.items() if each != others[key]}


def _without(signs: set[tuple[str, str]], recording: Recording) -> Recording:
    """A sentence keeps its other signs, and a sign of another name gives up only the alias."""
    spans = tuple(
        span.model_copy(update={"is_used": False}) if _sign_of(span.gloss) in signs else span
        for span in recording.signs
    )
    if not any(span.is_used for span in spans):
        return _binned(recording)
    aliases = tuple(alias for alias in recording.aliases if _sign_of(alias) not in signs)
    return recording.model_copy(update={"signs": spans, "aliases": aliases})


def _sign_of(gloss: str) -> tuple[str, str]:
    """同意_A and 同意_B are takes of one sign, but another region's sign is no rival."""
    naming = named(gloss)
    return loose_key(naming.names[0]), naming.region


def _binned(recording: Recording) -> Recording:
    return recording.model_copy(update={"state": "deleted"})
