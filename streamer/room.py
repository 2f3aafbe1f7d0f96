"""A room: its links, its numbered sentences, and the way from words to captions and signs."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from recognizer.lattice import Lattice
from renderer.lexicon import Lexicon
from renderer.live import LiveVideo
from streamer.errors import StreamerError
from streamer.hearing import Hearing
from streamer.protocol import event
from streamer.signer import Signer
from streamer.viewers import Audience
from translator.phrasebook.approving import ApprovedFirst
from translator.translation import Translator
from translator.utterance import Utterance

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Stages:
    """The loaded models, which hold no state and may serve many rooms."""

    language: str
    hearing: Hearing
    translator: Translator | ApprovedFirst
    lexicon: Lexicon


class Room:
    """Each source waits for its own sentence to be translated, and none waits for the signer."""

    def __init__(self, stages: Stages) -> None:
        self.stages = stages
        self.name = secrets.token_urlsafe(16)  # lets its holder watch
        self.secret = secrets.token_urlsafe(24)  # lets its holder speak
        self.speakers = 0  # open speak sockets
        video = LiveVideo(stages.lexicon)
        self.mime_type = video.mime_type
        self.audience = Audience(video.init_segment)
        self.signer = Signer(video, self.audience)
        self._sentences = 0

    def new_sentence(self) -> int:
        self._sentences += 1
        return self._sentences

    async def say(self, text: str, replaces: int | None = None) -> None:
        """Caption and sign typed text. A correction keeps the number of its original."""
        if replaces is not None and not 1 <= replaces <= self._sentences:
            raise StreamerError(f"there is no sentence {replaces} to replace")
        sentence = replaces or self.new_sentence()
        translator, lexicon = self.stages.translator, self.stages.lexicon
        utterance = await _translated(
            sentence, lambda: translator.translate(text, lexicon), Utterance(text, ())
        )
        correction = {"replaces": replaces} if replaces else {}
        self.audience.record("caption", sentence, text=utterance.text, final=True, **correction)
        self.signer.add(sentence, utterance)

    def hear_part(self, sentence: int, words: Sequence[str]) -> None:
        text = self.stages.translator.join(words)
        self.audience.send(event("caption", sentence=sentence, text=text, final=False))

    async def hear(self, sentence: int, lattice: Lattice) -> tuple[str, ...]:
        """Caption and sign a path through the lattice, and return that path's words."""
        translator, lexicon = self.stages.translator, self.stages.lexicon
        likeliest = tuple(arc.word for arc in lattice.best_path())
        utterance = await _translated(
            sentence,
            lambda: translator.translate_lattice(lattice, lexicon),
            Utterance(translator.join(likeliest), (), words=likeliest),
        )
        self.audience.record("caption", sentence, text=utterance.text, final=True)
        self.signer.add(sentence, utterance)
        return utterance.words

    def report(self, message: str, cause: Exception | None = None) -> None:
        """Tell viewers of a fault. Its cause may name files and devices, so it is only logged."""
        log.warning("%s", message, exc_info=cause)
        self.audience.send(event("error", message=message))


async def _translated(
    sentence: int, translate: Callable[[], list[Utterance]], caption_only: Utterance
) -> Utterance:
    try:
        return (await asyncio.to_thread(translate))[0]
    except Exception:
        log.exception("sentence %d could not be translated", sentence)
        return caption_only
