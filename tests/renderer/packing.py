"""Quick packs of an invented signer's poses, and ELAN files, for the tests of packs."""

from xml.sax.saxutils import escape, quoteattr

from renderer.packs.opening import open_current
from streamer.signs.importing import import_pack
from tests.renderer.poses.acting import act


def poses(folder, *names, first=0):
    """A different sign for each name."""
    for number, name in enumerate(names, first):
        act(folder / f"{name}.pose", start=(-0.5 + number / 100, 0.3))
    return folder


def pack_of(folder, target, language="en", terms=None, **options):
    import_pack(folder, target, language, terms or {}, **options)
    return open_current(target)


def names(pack):
    return [take.names[0] for take in pack.manifest.takes]


def contents(folder):
    files = filter(lambda path: path.is_file(), folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def eaf(path, tiers, media=('MEDIA_URL="file:///C:/corpus/story.mp4"',), participants=None):
    """An annotation is (text, start, end) in ms, or (text, the number of the one it refers to)."""
    slots, body, number = [], [], 0
    for tier, annotations in tiers.items():
        participant = (participants or {}).get(tier, "")
        body.append(f'<TIER TIER_ID={quoteattr(tier)} PARTICIPANT="{participant}">')
        for text, *times in annotations:
            number += 1
            tag, place = "REF_ANNOTATION", f'ANNOTATION_REF="a{times[0]}"'
            if len(times) == 2:
                slots += times
                tag = "ALIGNABLE_ANNOTATION"
                place = f'TIME_SLOT_REF1="ts{len(slots) - 1}" TIME_SLOT_REF2="ts{len(slots)}"'
            value = f"<ANNOTATION_VALUE>{escape(text)}</ANNOTATION_VALUE>"
            body.append(
                f'<ANNOTATION><{tag} ANNOTATION_ID="a{number}" {place}>{value}</{tag}></ANNOTATION>'
            )
        body.append("</TIER>")
    values = ("" if time is None else f'TIME_VALUE="{time}"' for time in slots)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        '<ANNOTATION_DOCUMENT FORMAT="3.0"><HEADER TIME_UNITS="milliseconds">',
        *(f"<MEDIA_DESCRIPTOR {each}/>" for each in media),
        "</HEADER><TIME_ORDER>",
        *(f'<TIME_SLOT TIME_SLOT_ID="ts{n}" {value}/>' for n, value in enumerate(values, 1)),
        "</TIME_ORDER>",
        *body,
        "</ANNOTATION_DOCUMENT>",
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines), "utf-8")
    return path
