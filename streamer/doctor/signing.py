"""Checks of the way from words to video."""

from collections.abc import Iterator

from streamer.doctor import remedies
from streamer.doctor.findings import Asked, Finding


def translator(asked: Asked) -> Iterator[Finding]:
    from streamer.translators import load_translator

    loaded = load_translator(asked.language, asked.model, asked.phrasebooks, asked.encoding)
    loaded.translate("Ready. 準備好了。")
    yield Finding(f"{asked.model or f'the one for {asked.language}'} translates")


def signs(asked: Asked) -> Iterator[Finding]:
    from streamer.signs.lexicons import load_lexicon

    lexicon = load_lexicon(asked.language, list(asked.packs), recorded_only=asked.recorded_only)
    counts = [f"{len(pack.manifest.takes):,} in the pack {pack.name}" for pack in lexicon.packs]
    if lexicon.synthesiser:
        counts.append(f"{len(lexicon.synthesiser.vocabulary.entries):,} notated")
    if counts:
        yield Finding(", ".join(counts))
    else:
        words = "signs", "import", "FOLDER", "--name", "mine", "--language", asked.language
        fix = f"with your recordings in FOLDER: {remedies.handcast(*words)}"
        yield Finding(f"none for {asked.language}, so words will be written", fix, False)


def encoder(_: Asked) -> Iterator[Finding]:
    try:
        from renderer.canvas import BLACK, plain
        from renderer.encoding import FragmentEncoder

        stream = FragmentEncoder()
        stream.encode([plain(BLACK)], key=True)
    except ValueError as error:  # PyAV's class for a codec that its FFmpeg lacks
        yield Finding(f"H.264 cannot be encoded: {error}", remedies.reinstall("av"))
    else:
        yield Finding(f"H.264 works, as {stream.mime_type}")
