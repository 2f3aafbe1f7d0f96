"""`handcast sign`: text, speech or glosses to a video file."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from renderer.preferences import USUAL, Join, Preferences
from streamer.commands.options import (
    Encoding,
    GlossaryFile,
    GrammarFile,
    Json,
    Language,
    LeadingHand,
    ModelFolder,
    PackNames,
    PhrasebookFiles,
    RecordedOnly,
    Region,
    Tempo,
    VoiceName,
    Wav2Vec2Name,
    WhisperName,
    require_text,
)
from streamer.errors import StreamerError
from streamer.output import remark, report
from streamer.recognition.recognizers import Recognition
from streamer.recognition.recordings import hear, open_sound
from streamer.textfiles import UTF_8
from streamer.writable import check_writable
from translator.utterance import Sign, Utterance

if TYPE_CHECKING:
    from recognizer.lattice import Lattice
    from renderer.shots import Timeline

MAX_GLOSS_CHARACTERS = 20_000
_ENDINGS = (".mp4", ".gif", ".pose")


def sign(
    language: Language,
    text: Annotated[str | None, Argument(help="What to translate and sign.")] = None,
    audio: Annotated[Path | None, Option(help="Speech to recognise and sign.")] = None,
    glosses: Annotated[str | None, Option(help='Signs in their own order: "A B".')] = None,
    packs: PackNames = None,
    output: Annotated[Path | None, Option(help="An .mp4, .gif or .pose file.")] = None,
    plot: Annotated[Path | None, Option(help="A .png of the hand paths and cut points.")] = None,
    join: Annotated[Join, Option(help="Handcast's join, or one of the paper's.")] = USUAL.join,
    tempo: Tempo = USUAL.tempo,
    region: Region = USUAL.region,
    hand: LeadingHand = USUAL.hand,
    recorded_only: RecordedOnly = False,
    model: ModelFolder = None,
    phrasebooks: PhrasebookFiles = None,
    voice: VoiceName = None,
    grammar: GrammarFile = None,
    glossary: GlossaryFile = None,
    whisper: WhisperName = None,
    wav2vec2: Wav2Vec2Name = None,
    encoding: Encoding = UTF_8,
    as_json: Json = False,
) -> None:
    """Sign text, speech or glosses: list the signs and, with --output, draw them."""
    if [text, audio, glosses].count(None) != 2:
        raise StreamerError("give one of TEXT, --audio and --glosses")
    if audio is None and [glossary, whisper, wav2vec2].count(None) != 3:
        raise StreamerError("--glossary, --whisper and --wav2vec2 are only for --audio")
    if glosses is not None and phrasebooks:
        raise StreamerError("--phrasebook is only for TEXT and --audio")
    require_text(text, glosses)
    check_writable([output], _ENDINGS, [audio])
    check_writable([plot], [".png"], [audio])
    from renderer.timeline import plan
    from streamer.signs.lexicons import load_lexicon

    lexicon = load_lexicon(language, packs, Preferences(join, tempo, region, hand), recorded_only)
    if output and output.suffix.lower() == ".pose":
        lexicon = lexicon.of_poses()
    rejected: list[dict[str, float]] = []
    if glosses is not None:
        if len(glosses) > MAX_GLOSS_CHARACTERS:
            raise StreamerError(f"--glosses: over the limit of {MAX_GLOSS_CHARACTERS} characters")
        from translator.labels import label

        signs = tuple(Sign(gloss, label=label(gloss)) for gloss in glosses.split())
        utterances = [Utterance(glosses, signs)]
    else:
        from streamer.translators import load_translator

        translator = load_translator(language, model, phrasebooks, encoding)
        if audio is None:
            utterances = translator.translate(text or "", lexicon)
        else:
            named = language, voice, grammar, glossary, whisper, wav2vec2
            recognition, utterances = Recognition(*named, encoding=encoding, is_live=False), []
            for lattice in _heard(audio, recognition, rejected):
                utterances += translator.translate_lattice(lattice, lexicon)

    timeline = plan(utterances, lexicon)
    if output or plot:
        from streamer.exports.signed import write_files

        write_files(timeline, utterances, output, plot)
    _report(timeline, utterances, rejected, as_json)


def _heard(
    audio: Path, recognition: Recognition, rejected: list[dict[str, float]]
) -> Iterator["Lattice"]:
    """The file's sentences. Speech that gives none is remarked on, and added to `rejected`."""
    from recognizer.events import Heard, Rejected

    load, sound = recognition.prepare(), open_sound(audio)
    is_closed = recognition.voice or recognition.grammar
    cause = "is outside the grammar" if is_closed else "was not understood"
    is_silent = True
    for event in hear(load(), sound):
        if isinstance(event, Heard):
            is_silent = False
            yield event.lattice
        elif isinstance(event, Rejected):
            is_silent = False
            rejected.append(asdict(event))
            span = f"{event.start:.1f} to {event.end:.1f} s"
            remark(f"{audio}: the speech from {span} {cause}; not signed")
    if is_silent:
        remark(f"{audio}: no speech was heard")


def _report(
    timeline: "Timeline",
    utterances: Sequence[Utterance],
    rejected: list[dict[str, float]],
    as_json: bool,
) -> None:
    signs = [
        asdict(s) | {"start": round(s.start, 3), "end": round(s.end, 3)} for s in timeline.signs
    ]
    text = " ".join(utterance.text for utterance in utterances)
    table = "\n".join(f"{s.start:7.2f} {s.end:7.2f}  {s.source:9}{s.gloss}" for s in timeline.signs)
    report({"text": text, "signs": signs, "rejected": rejected}, table or "no signs", as_json)
