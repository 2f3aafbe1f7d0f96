"""The manual's pages, and the commands and links in them."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Example:
    arguments: tuple[str, ...]
    output: str = ""  # what the page shows it printing, if anything


def name(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page, language):
    return [text for kind, text in _BLOCK.findall(page.read_text("utf-8")) if kind == language]


def examples(page):
    for language, text in _BLOCK.findall(page.read_text("utf-8")):
        if language == "sh":
            found = [(line, "") for line in re.findall(r"^handcast (.*)", text, re.MULTILINE)]
        elif language == "console":
            found = re.findall(r"^\$ handcast (.*)\n((?:[^$].*\n)*)", text, re.MULTILINE)
        else:
            continue
        for line, output in found:
            yield Example(tuple(shlex.split(line, comments=True)), output)


def prose(page):
    return _BLOCK.sub("", page.read_text("utf-8"))


def links(page):
    """Each link within the project, as a path and an anchor."""
    for target, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose(page)):
        yield (page.parent / target).resolve() if target else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}
