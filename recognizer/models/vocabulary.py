"""Whisper's tokens. Each is a few bytes of UTF-8, which need not be whole characters."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path

from tokenizers import Tokenizer

from recognizer.errors import RecognizerError

# The tokenizer's file writes each byte as a printable character.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_BYTES = {256 + n: byte for n, byte in enumerate(sorted(set(range(256)) - set(_PRINTABLE)))}


class Vocabulary:
    def __init__(self, path: Path, multilingual: bool) -> None:
        self._tokenizer, self._multilingual = Tokenizer.from_file(str(path)), multilingual
        self._tokenizer.encode_special_tokens = True  # in a user's text they are only text
        self.end = self._special("endoftext")  # text comes before it, and markers after
        self.start = self._special("startoftranscript")
        self.no_speech = self._special("notimestamps") - 1
        self.pieces = [
            str(self._tokenizer.id_to_token(token)).translate(_BYTES).encode("latin-1")
            for token in range(self.end)
        ]

    @cached_property
    def tokens(self) -> dict[bytes, int | None]:
        """By their bytes. What only begins a longer token maps to None."""
        beginnings = (piece[:end] for piece in self.pieces for end in range(1, len(piece)))
        return dict.fromkeys(beginnings) | {piece: n for n, piece in enumerate(self.pieces)}

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, tokens: Iterable[int]) -> str:
        return b"".join(self.pieces[token] for token in tokens).decode(errors="ignore")

    def context(self, text: str) -> list[int]:
        """Tokens that tell the decoder what was said before."""
        return [self._special("startofprev"), *self.encode(text)] if text else []

    def task(self, language: str) -> list[int]:
        """Tokens that ask for a transcript."""
        start, plain = self.start, self._special("notimestamps")
        spoken = self._tokenizer.token_to_id(f"<|{language}|>") or 0
        if not self._multilingual and language == "en":
            return [start, plain]
        if not self._multilingual or not start < spoken < self._special("translate"):
            raise RecognizerError(f"this Whisper model does not know the language {language!r}")
        return [start, spoken, self._special("transcribe"), plain]

    def _special(self, name: str) -> int:
        if (token := self._tokenizer.token_to_id(f"<|{name}|>")) is None:
            raise RecognizerError(f"this Whisper model's tokenizer has no <|{name}|>")
        return token
