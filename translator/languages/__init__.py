"""Segmenting and tagging, for each spoken language."""

from functools import cache

from translator.languages.plain import Language


@cache
def language_for(code: str) -> Language:
    # Imported on demand, since each loads its own dictionaries.
    if code == "zh":
        from translator.languages.chinese import Chinese

        return Chinese(code)
    if code == "en":
        from translator.languages.english import English

        return English(code)
    return Language(code)
