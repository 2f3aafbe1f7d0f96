"""The punctuation of dictated text, and its question marks."""

import re
from collections.abc import Callable

from recognizer.spelling import HAN

_FULL_WIDTH = str.maketrans(",.?!:;﹐﹖﹗﹔﹕", "，。？！：；，？！；：")
# A mark within 3.5, 3:05, 1,000, example.com or an ellipsis is not the sentence's.
_HALF_WIDTH_MARK = re.compile(
    r"(?:(?<! ) +)?(?:[?!;﹐﹖﹗﹔﹕]|(?<![0-9])[,:](?!//)|[,:](?![0-9/])"
    r"|(?<![.A-Za-z0-9])\.(?!\.)|(?<!\.)(?<!\.[A-Za-z])\.(?![.A-Za-z0-9])) *"
)
_CHINESE_CLAUSE = re.compile(r"(?P<words>[^。？！；，]+)(?P<mark>[。？！；，]*)")
_ENGLISH_SENTENCE = re.compile(
    r"(?P<words>(?:\b(?:Mrs?|Ms|Dr|St|Prof|[A-Za-z](?:\.[A-Za-z])+)\.|\.(?=\w)|[^.?!])+)"
    r"(?P<mark>[.?!]*)"
)


def punctuate(text: str, language: str, asks: Callable[[str], bool] | None = None) -> str:
    """Chinese marks at full width, and a question mark wherever one was heard or `asks` finds one.

    `asks` says whether a sentence, or a Chinese clause, ends in a question. The translator must
    know that for its markers, so pass its `translator.questions.asker(language)`.
    """
    chinese = language == "zh" and bool(re.search(f"[{HAN}]", text))
    if chinese:
        text = _HALF_WIDTH_MARK.sub(lambda mark: mark[0].strip().translate(_FULL_WIDTH), text)
    if asks is None:
        return text
    pattern = _CHINESE_CLAUSE if chinese else _ENGLISH_SENTENCE

    def ended(part: re.Match[str]) -> str:
        words, mark = part["words"].rstrip(), part["mark"]
        if mark not in {"", ".", "。", "，"} or not (words[-1:].isalnum() or words.endswith("%")):
            return part[0]
        if not asks(part[0]):
            return part[0]
        # In 你要去哪裡，怎麼去 the question goes on.
        if mark == "，" and (following := pattern.match(text, part.end())) and asks(following[0]):
            return part[0]
        return words + ("？" if chinese else "?") + part["words"][len(words) :]

    return pattern.sub(ended, text)
