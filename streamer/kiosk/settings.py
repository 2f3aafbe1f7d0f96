"""What a kiosk's file may say."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field

from streamer.languages import language_code
from streamer.protocol import MAX_QUESTION_CHARACTERS, MAX_TEXT_CHARACTERS
from streamer.room_records import MAX_TITLE_CHARACTERS
from streamer.textfiles import printable

VERSION = 1
MAX_BUTTONS = 60  # and as many replies


def _filled(text: str) -> str:
    if not (text := printable(text)):
        raise ValueError("it is empty")
    return text


def _language(tag: str) -> str:
    if not re.fullmatch("[a-z]{2,3}", code := language_code(tag)):
        raise ValueError('expected a language code, such as "zh" or "en"')
    return code


def _as_table(button: object) -> object:
    return {"text": button} if isinstance(button, str) else button


def _as_lines(grammar: object) -> object:
    if isinstance(grammar, list) and all(isinstance(phrase, str) for phrase in grammar):
        return "\n".join(map(printable, grammar))
    return grammar


_Text = Annotated[str, Field(max_length=MAX_TEXT_CHARACTERS), AfterValidator(_filled)]
_Reply = Annotated[str, Field(max_length=MAX_QUESTION_CHARACTERS), AfterValidator(_filled)]


class Button(BaseModel, frozen=True, strict=True, extra="forbid"):
    text: _Text
    label: _Text | None = None
    tags: list[_Text] | None = None  # by default, those that the grammar gives its text


class Settings(BaseModel, frozen=True, strict=True, extra="forbid"):
    version: Annotated[int, Field(ge=1)] = VERSION
    language: Annotated[str, AfterValidator(_language)]
    title: Annotated[str, Field(max_length=MAX_TITLE_CHARACTERS), AfterValidator(printable)] = ""
    microphone: Literal["browser", "server"] = "browser"
    device: str = ""
    talk: Literal["push-to-talk", "hands-free"] = "push-to-talk"
    confirm: Literal["never", "numbers", "always"] = "never"
    confirm_tags: list[_Text] = []
    idle_seconds: Annotated[float, Field(ge=2, le=3600)] = 90
    grammar: Annotated[str | None, BeforeValidator(_as_lines)] = None
    grammar_file: _Text | None = None
    buttons: Annotated[
        list[Annotated[Button, BeforeValidator(_as_table)]], Field(max_length=MAX_BUTTONS)
    ] = []
    replies: Annotated[list[_Reply], Field(max_length=MAX_BUTTONS)] = []
    phrases: dict[str, _Text] = {}  # text -> approved glosses
    answers: dict[str, _Text] = {}  # tag -> what is signed after a sentence that has it
