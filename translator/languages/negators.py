"""The common negators of the languages that have no tagger."""

import re
from functools import cache

_HAN_NEGATORS = "[不唔冇毋袂無沒未莫].?"
# One language's negator is another's plain word: "mai" is May in German, "nu" is now in Dutch.
_NEGATORS = {
    "de": "nichts?|nie|niemals|niemand(?:e[mn])?|nirgend(?:s|wo)|nein|ohne|"
    "kein(?:e[mnrs]?|s|erlei|esfalls)?|weder|.{4,}(?<!kosten)(?<!harm)(?:frei|los)(?:e[mnrs]?)?",
    "nl": "niets?|niks|nooit|niemand|nergens|nee|geen|zonder",
    "fr": "ne|n'.+|non|pas|jamais|rien|sans|aucune?|ni",
    "es": "no|nunca|jamás|nada|nadie|ning[uú]n[oa]?|ni|sin|tampoco",
    "pt": "não|nunca|jamais|nada|ninguém|nenhuma?|nem|sem",
    "it": "non?|mai|niente|nulla|nessun[oa]?|né|senza",
    "ca": "no|mai|res|ningú|sense",
    "ro": "nu|niciodată|nimic|nimeni|nici|fără",
    "sv": "inte|ej|nej|aldrig|inge[nt]|inga|ingenting|utan",
    "da": "ikke|nej|aldrig|ingen|intet|uden",
    "no nb nn": "ikke|ikkje|nei|aldri|ingen|ingenting|uten",
    "fi": "ei|en|et|emme|ette|eivät|älä|ilman",
    "hu": "nem|ne|nincs|soha|semmi|senki|nélkül",
    "pl": "nie|nigdy|nic|nikt|bez|żad(?:en|na|ne)",
    "cs sk": "ne|nie|není|nikdy|ni[cč]|nik[dt]o|bez",
    "hr sr bs sl": "ne|ni|nije|nikada?|ništa|nema|bez|не|није|нема|без",
    "ru": "не|нет|ни|никогда|ничего|никто|нельзя|без",
    "uk": "не|ні|ніколи|нічого|ніхто|немає|без",
    "bg": "не|никога|нищо|никой|няма|без",
    "el": "δεν?|μην?|όχι|ποτέ|χωρίσ",
    "tr": "değil.*|yok|hayır|asla|hiç",
    "id ms": "tidak|tak|bukan|belum|jangan|tanpa",
    "vi": "không|chưa|chẳng|đừng",
    "ar": "لا|لم|لن|ليس|بدون",
    "he": "לא|אין|בלי",
    "hi": "नहीं|मत|न|बिना",
    "ja": ".*(?:ない|ません|なかった)(?:です|でした)?|いいえ",
    "ko": "안|못|않.+|없.+|아니.*",
    "yue hak": _HAN_NEGATORS,
    # In Tâi-lô too, but not "bē", which is also "to sell", nor every compound: "bô-liâu" is bored.
    "nan": _HAN_NEGATORS + "|m\u0304(?:-(?:sī|ài|thang|tsai|bián))?|bô(?:-(?:ài|beh))?|mài",
}
_ANY_LANGUAGE = (
    "not|non?|nie(?:t|ts|mals|mand)?|nichts?|kein.*|geen|ohne|pas|jamais|rien|sans|não|nunca|nada|"
    "senza|ikke|inte|değil|yok|tidak|bukan|không|не|нет|ні|δεν|لا"
)
# French "ne" only announces one of these, which is then the negation.
AFTER_NE = frozenset(
    {"pas", "jamais", "rien", "aucun", "aucune", "ni", "plus", "personne", "guère"}
)
# How glosses mark a negation, whatever the spoken language: neg-HABEN, KNOW+NEG.
GLOSS_MARKS = frozenset({"neg", "negalp", "not"})


@cache
def negator(code: str) -> re.Pattern[str]:
    listed = (words for codes, words in _NEGATORS.items() if code in codes.split())
    return re.compile(next(listed, _ANY_LANGUAGE))
