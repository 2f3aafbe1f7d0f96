"""Who publishes what, on which terms, and what users are told before anything is asked for."""

from pathlib import Path
from typing import NamedTuple

LANGUAGE = "zh"
LEAST_PAUSE_SECONDS = 0.12
_SIGNS = 3_500
# Estimates: neither publisher states a size, and the time is mostly the pauses and the import.
_MEGABYTES_A_SIGN = 0.3, 2.0
_MEGABYTES_OF_TEXT = 20
_SECONDS_A_SIGN = 1.7
_MINUTES_FOR_PAIRS = 5


class Publisher(NamedTuple):
    name: str
    address: str
    gives: str
    credit: str
    terms: str


DICTIONARY = Publisher(
    "TSL Online Dictionary, National Chung Cheng University",
    "https://twtsl.ccu.edu.tw",
    f"videos of about {_SIGNS:,} signs, and the text of their example sentences",
    "台灣手語線上辭典, National Chung Cheng University (蔡素娟, 戴浩一, 劉世凱, 陳怡君)",
    "All rights reserved. Ask the university before you share or publish its videos or sentences.",
)
CORPUS = Publisher(
    "TSL Corpus, Ministry of Culture",
    "https://tslcorpus.moc.gov.tw/api",
    "several thousand sentences with their glosses",
    "臺灣手語語料庫, Ministry of Culture (張榮興, ed.)",
    "Rights reserved. Non-commercial research and teaching are allowed, with attribution.",
)


def notice(addresses: dict[Publisher, str], limit: int | None, places: dict[str, Path]) -> str:
    lines = ["This copies two publishers' work to your machine.", ""]
    for publisher, address in addresses.items():
        mirror = f", in place of {publisher.address}" * (address != publisher.address)
        lines += [
            publisher.name,
            f"  From:   {address}{mirror}",
            f"  What:   {publisher.gives}",
            f"  Credit: {publisher.credit}",
            f"  Terms:  {publisher.terms}",
            "",
        ]
    signs = min(limit or _SIGNS, _SIGNS)
    least, most = (float(f"{_MEGABYTES_OF_TEXT + signs * size:.1g}") for size in _MEGABYTES_A_SIGN)
    minutes = 5 * round((_MINUTES_FOR_PAIRS + signs * _SECONDS_A_SIGN / 60) / 5)
    lines += [
        "That is our summary; the terms on the publishers' own sites are the ones that bind you.",
        "They also cover the pack and the translator made here. Handcast grants no rights in them.",
        "",
        f"For {signs:,} signs, expect about {minutes} minutes and "
        f"{least:,.0f} to {most:,.0f} MB of disk space.",
        "You can stop at any time; the same command continues.",
        *(f"  {what + ':':<12}{path}" for what, path in places.items()),
    ]
    return "\n".join(lines)
