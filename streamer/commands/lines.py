"""The lines of text that a command is given to translate."""

from pathlib import Path

from streamer.errors import StreamerError
from streamer.textfiles import read_text


def lines_given(text: str | None, file: Path | None, encoding: str) -> list[str]:
    from translator.translation import MAX_TEXT_CHARACTERS

    if (text is None) == (file is None):
        raise StreamerError("give either TEXT or --file")
    if file:
        content = read_text(file, encoding)
        lines = content.removesuffix("\n").split("\n") if content else []
    else:
        lines = [text or ""]
    for number, line in enumerate(lines, 1):
        place = f"{file}:{number}" if file else "TEXT"
        if len(line) > MAX_TEXT_CHARACTERS:
            limit = f"the limit of {MAX_TEXT_CHARACTERS:,} characters"
            raise StreamerError(f"{place}: longer than {limit}")
        if line.encode(errors="replace").decode() != line:
            raise StreamerError(f"{place}: not UTF-8 text")
    return lines
