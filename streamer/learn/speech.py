"""A learner's recording as text, by the room's recogniser on a stream of its own."""

import asyncio
from typing import Literal

from recognizer.audio import Audio
from recognizer.events import Heard, Rejected, SpeechRecognizer
from streamer.lanes import Job
from streamer.speaker import pieces
from streamer.stages import Stages

_STEP_SECONDS = 1


async def speech_state(stages: Stages) -> Literal["available", "missing", "failed"]:
    """Only the presenter may start a download, or try again a model that failed to load."""
    if stages.hearing.state == "failed":
        return "failed"
    return "missing" if await asyncio.to_thread(stages.needs_download) else "available"


def transcribe(
    audio: Audio, recognizer: SpeechRecognizer, stages: Stages, job: Job
) -> dict[str, object]:
    """The words that the room would caption, and whether it would have missed any speech."""
    stream = recognizer.open_stream(partials=False)
    events = [e for step in job.steps(pieces(audio, _STEP_SECONDS)) for e in stream.feed(step)]
    for end in job.steps([stream.end]):  # a short sentence is only now heard
        events += end()
    translator = stages.translator
    lattices = (found.lattice for found in events if isinstance(found, Heard))
    clauses = [translator.translate_lattice(each, stages.lexicon)[0].text for each in lattices]
    missed = any(isinstance(found, Rejected) for found in events)
    return {"text": translator.join(clauses), "missed": missed}
