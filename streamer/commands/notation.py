"""What `handcast signs check` does for notated signs: find their faults, and draw them."""

from pathlib import Path

from streamer.commands.options import require_text
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.storage import staged
from streamer.writable import check_writable

MOST_DRAWN = 24


def check_own_notation(language: str, as_json: bool) -> bool:
    """Report on the user's own files, and say whether they are free of errors."""
    from renderer.notation.compiling import compiled
    from renderer.notation.vocabulary import files_in
    from renderer.notation.words import NotationError
    from streamer.signs import notation

    is_sound = True
    for stray in files_in(notation.own_folder()):
        remark(f"{stray}: not read; move it into a folder named for its language, such as zh")
    for code in [language] if language else notation.notated_languages():
        if not (files := notation.own_files(code)):
            continue
        errors, own = [], []
        remarks: list[str] = []
        try:
            vocabulary = notation.vocabulary_for(code)
            own = [entry for entry in vocabulary.entries if entry in vocabulary.own]
        except NotationError as error:
            errors.append(str(error))
        for entry in own:
            try:
                remarks += compiled(entry).remarks
            except NotationError as error:
                errors.append(str(error))
        errors, remarks = list(dict.fromkeys(errors)), list(dict.fromkeys(remarks))
        folder = files[0].parent
        lines = [f"{folder}: signs: {len(own):,}", *(errors + remarks or ["No problems."])]
        record = {"notation": str(folder), "language": code, "signs": len(own)}
        report(record | {"errors": errors, "remarks": remarks}, "\n  ".join(lines), as_json)
        is_sound &= not errors
    return is_sound


def draw_signs(
    glosses: list[str], language: str, packs: list[str] | None, output: Path | None, as_json: bool
) -> None:
    from renderer.comparison import Comparison, write_animation, write_sheet
    from renderer.lexicon import Lexicon
    from renderer.notation.compiling import compiled
    from streamer.signs.notation import synthesiser_for
    from streamer.signs.packs import open_packs
    from translator.labels import label
    from translator.utterance import Sign

    if not (glosses and language and output):
        raise StreamerError("give --draw GLOSS, --language and --output together")
    check_writable([output], [".png", ".gif"])
    if len(glosses) > MOST_DRAWN:
        raise StreamerError(f"--draw: over the limit of {MOST_DRAWN} signs")
    synthesiser = synthesiser_for(language)
    recorded, notated = Lexicon(open_packs(language, packs)), Lexicon((), None, synthesiser)
    comparisons, reports = [], []
    for gloss in glosses:
        require_text(gloss)
        sign = Sign(gloss, label=label(gloss))
        if not (synthesiser and (takes := notated.takes(sign.gloss, sign.label))):
            raise StreamerError(
                f"{gloss}: no notated sign has this name; see `handcast signs list`"
            )
        entries = synthesiser.entries_of(~takes[0])
        remarks = compiled(*entries).remarks
        signs = [sign, *map(Sign, entries[0].names if len(entries) == 1 else ())]
        recording = next((take for each in signs for take in recorded.offered(each)), None)
        comparisons.append(Comparison(gloss, notated.offered(sign)[0], recording))
        places = [f"{entry.path}:{entry.line}" for entry in entries]
        record = {
            "gloss": gloss,
            "entries": places,
            "recorded": bool(recording),
            "remarks": remarks,
        }
        lines = [f"{gloss}: {', '.join(places)}", *remarks]
        reports.append((record, "\n  ".join(lines + ["No pack records it."] * (not recording))))
    with staged(output) as draft:
        (write_sheet if output.suffix.lower() == ".png" else write_animation)(draft, comparisons)
    for record, plain in reports:
        report(record, plain, as_json)
