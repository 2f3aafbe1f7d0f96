"""The punctuation of dictated text, and its question marks."""

import re
from collections.abc import Callable

from recognizer.spelling import HAN

_FULL_WIDTH = str.maketrans(",.?!:;﹐﹖﹗﹔﹕", "，。？！：；，？！；：")
# A mark within 3.5, 3:05, 1,000, example.com or an ellipsis is not the sentence's.
_HALF_WIDTH_MARK = re.compile(
    r" *(?:[?!;﹐﹖﹗﹔﹕]|(?<![0-9])[,:](?!//)|[,:](?![0-9/])"
    r"|(?<![.A-Za-z0-9])\.(?!\.)|(?<!\.)(?<!\.[A-Za-z])\.(?![.A-Za-z0-9])) *"
)
_CHINESE_SENTENCE = re.compile(
    r"(?P<words>[^。？！；]*[^\s。？！；，、])(?P<mark>\s*[。？！；，、]*)"
)
_ENGLISH_SENTENCE = re.compile(
    r"(?P<words>(?:\b(?:Mrs?|Ms|Dr|St|Prof|[A-Za-z](?:\.[A-Za-z])+)\.|\.(?=\w)|[^.?!])+)"
    r"(?P<mark>[.?!]*)"
)


def punctuate(text: str, language: str, asks: Callable[[str], bool] | None = None) -> str:
    """Chinese marks at full width, and a question mark wherever one was heard or `asks` finds one.

    `asks` is told a sentence without its last mark, and says whether it ends in a question.
    The translator knows that already, so pass its `translator.questions.asker(language)`.
    """
    chinese = language == "zh" and bool(re.search(f"[{HAN}]", text))
    if chinese:
        text = _HALF_WIDTH_MARK.sub(lambda mark: mark[0].strip().translate(_FULL_WIDTH), text)
    if asks is None:
        return text

    def ended(sentence: re.Match[str]) -> str:
        words = sentence["words"].rstrip()
        if sentence["mark"].strip() not in {"", ".", "。"} or not words or not asks(words):
            return sentence[0]
        return words + ("？" if chinese else "?")

    return (_CHINESE_SENTENCE if chinese else _ENGLISH_SENTENCE).sub(ended, text)
