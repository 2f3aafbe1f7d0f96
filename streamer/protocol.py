"""The messages of the speak and watch sockets. Nothing here does input or output."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt, TypeAdapter, ValidationError

from streamer.errors import StreamerError

MAX_TEXT_CHARACTERS = 2000  # a quarter of an hour of signing
MAX_AUDIO_BYTES = 16 * 2**20  # one binary message: 87 s of stereo at 48 kHz
MAX_JSON_BYTES = 2**16  # the longest text fits even if every character is escaped
MAX_QUESTION_CHARACTERS = 500
# Of a room. A sender who goes faster is read no faster, and loses nothing.
TEXTS_A_SECOND, TEXTS_AT_ONCE = 25, 300
AUDIO_BYTES_A_SECOND = 16 * 2**20  # 500 times the pace of speech at 16 kHz

# WebSocket close codes.
REFUSED = 1008
RESTARTING = 1012
TRY_LATER = 1013

Message = str | bytes


class AudioFormat(BaseModel):
    type: Literal["audio"]
    rate: int  # Hz
    channels: int = 1
    resumed: bool = False  # some sound before this was lost


class End(BaseModel):
    type: Literal["end"]


class Text(BaseModel):
    type: Literal["text"]
    text: str
    replaces: StrictInt | None = None


class Feedback(BaseModel):
    """From a viewer to the presenter. It is never captioned or signed."""

    type: Literal["feedback"] = "feedback"
    kind: Literal["slower", "again", "question"]
    text: str = Field("", max_length=MAX_QUESTION_CHARACTERS)
    sentence: StrictInt | None = None  # the one that the viewer was watching

    def fields(self) -> dict[str, object]:
        return self.model_dump(exclude={"type"})


Request = AudioFormat | End | Text
_REQUEST: TypeAdapter[Request] = TypeAdapter(Annotated[Request, Field(discriminator="type")])


def parse(message: str) -> Request:
    """Read a text message of the speak socket, or raise StreamerError with the cause."""
    if len(message) > MAX_JSON_BYTES:
        raise StreamerError(f"a text message is limited to {MAX_JSON_BYTES >> 10} KiB")
    try:
        request = _REQUEST.validate_json(message)
    except ValidationError as error:
        raise StreamerError(_cause(error)) from error
    if isinstance(request, Text):
        if not request.text.strip():
            raise StreamerError("the text is empty")
        if len(request.text) > MAX_TEXT_CHARACTERS:
            raise StreamerError(
                f"the text has {len(request.text)} characters; the limit is {MAX_TEXT_CHARACTERS}"
            )
    return request


def parse_feedback(message: Message) -> Feedback:
    """Read a message of the watch socket, or raise StreamerError with the cause."""
    try:
        feedback = Feedback.model_validate_json(message)
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] in {(), ("type",)}:
            cause = 'this link only watches, and sends "feedback"; use the speak link'
        else:
            cause = f'"{first["loc"][0]}" of the feedback message: {first["msg"].lower()}'
        raise StreamerError(cause) from error
    feedback.text = feedback.text.strip() if feedback.kind == "question" else ""
    if feedback.kind == "question" and not feedback.text:
        raise StreamerError("the question is empty")
    return feedback


def _cause(error: ValidationError) -> str:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return first["msg"]
    if not first["loc"]:
        return 'expected a JSON object whose "type" is "audio", "end" or "text"'
    kind, field = first["loc"][:2]
    return f'"{field}" of the {kind} message: {first["msg"].lower()}'


def event(kind: str, /, **fields: object) -> str:
    """A message for viewers. It is encoded once, however many receive it."""
    return json.dumps({"type": kind, **fields}, ensure_ascii=False)
