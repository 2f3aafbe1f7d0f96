from pathlib import Path

import numpy as np
import pytest

from renderer.lexicon import Lexicon
from renderer.packs.pack import TRACK, Manifest, Pack, Take
from renderer.preferences import Hand, Preferences
from streamer.translators import BUILT_IN, load_translator
from translator.labels import label


def pack_of(*signs, **each):
    """Each sign is its name and aliases, parted by |. `each` lists other fields by take."""
    files = {"imported_from": "a.mp4", "original": "clips/a.mp4", "clip": "clips/a.mp4"}
    takes = [
        Take(names=names[:1], aliases=names[1:], frames=9, phases=None, **files)
        for names in (sign.split("|") for sign in signs)
    ]
    for field, values in each.items():
        takes = [t.model_copy(update={field: v}) for t, v in zip(takes, values, strict=True)]
    return Pack(
        Path("pack"), Manifest(language="zh", takes=takes), [np.ones(9, TRACK)] * len(takes)
    )


SIGNS = [
    *[
        "秋|風|涼",
        "風",
        "頭髮",
        "麵",
        "学校",
        "高雄(地名)",
        "多少錢?|幾元?",
        "會(能)",
        "會(開會)",
        "買",
    ],
    *["thank you", "icecream", "TV", "me", "my", "why", "want", "bill", "35", "5", "find"],
]


@pytest.mark.parametrize(
    ("gloss", "name"),
    [
        ("涼", "秋"),
        ("風", "風"),
        ("风", "風"),
        ("头发", "頭髮"),
        ("學校", "学校"),
        ("高雄", "高雄(地名)"),
        ("高雄（地名）", "高雄(地名)"),
        ("多少錢", "多少錢?"),
        ("几元？", "多少錢?"),
        ("會(能)", "會(能)"),
        ("買++", "買"),
        ("THANK-YOU", "thank you"),
        ("ICE-CREAM", "icecream"),
        ("ｔｖ", "TV"),
        ("３５", "35"),
        ("IX-1p", "me"),
        ("POSS-1p", "my"),
        ("(25)WHY", "why"),
        ("FIND/FIND-OUT", "find"),
    ],
)
def test_a_gloss_finds_its_sign(gloss, name):
    lexicon = Lexicon([pack_of(*SIGNS)])
    takes = lexicon.takes(gloss, label(gloss))
    assert [lexicon.recordings[take].take.names for take in takes] == [(name,)]


@pytest.mark.parametrize(
    "gloss", ["面", "會", "高雄(人名)", "WANT+NEG", "fs-BILL", "3-5", "-5", "1/5", "IX-2p", "?", ""]
)
def test_no_sign_rather_than_a_wrong_one(gloss):
    assert not Lexicon([pack_of(*SIGNS)]).takes(gloss, label(gloss))


def test_a_word_does_not_find_a_narrower_sense_of_itself():
    lexicon = Lexicon([pack_of("黃(姓)", "全家 (店家)", "久|長(長度)", "right (direction)")])
    assert not any(map(lexicon.takes, ["黃", "全家", "長", "RIGHT"]))


def test_a_sense_finds_only_a_clip_of_that_sense():
    lexicon = Lexicon([pack_of("can", "right", "站", "up", "Right (direction)", "give_up")])
    assert not any(map(lexicon.takes, ["CAN(container)", "fs-RIGHT", "站(車站)", "PICK-UP"]))
    assert (lexicon.takes("RIGHT(direction)"), lexicon.takes("GIVE-UP")) == ((4,), (5,))


def test_a_pronoun_is_not_shown_by_a_letter_or_an_abbreviation():
    lexicon = Lexicon([pack_of("I", "J", "IT", "US")])
    assert not any(map(lexicon.takes, ["IX-1p", "IX-3p", "IX-1p-pl-arc"]))
    assert Lexicon([pack_of("i")]).takes("IX-1p") == (0,)


def test_the_first_pack_wins_unless_it_has_only_an_alias():
    lexicon = Lexicon([pack_of("a", "a", "b|c"), pack_of("a", "c")])
    assert lexicon.takes("a") == (0, 1)
    assert lexicon.takes("c") == (4,)


PLAIN = "good thank_you teach teacher me there here will go want draw drawer us er can 人人 去"


@pytest.mark.parametrize(
    ("gloss", "said", "name"),
    [
        ("GOOD/THANK-YOU", "thanks", "thank_you"),
        ("GOOD/THANK-YOU", "good", "good"),
        ("TEACH+AGENT", "", "teacher"),
        ("IX-1p", "I", "me"),
        ("(open-B)IX-loc-arc", "", "there"),
        ("IX-loc", "here", "here"),
        ("FUTURE", "will", "will"),
        ("去++", "", "去"),
        ("FUTURE", "future", None),
        ("DRAW+AGENT", "", None),
        ("WANT+NEG", "want", None),
        ("fs-WILL", "Will", None),
        ("CAN(container)", "can", None),
        ("#US", "", None),
        ("IX-1p-pl-arc", "us", None),
        ("E+R", "", None),
        ("人+人", "", None),
    ],
)
def test_a_label_finds_a_clip_of_its_own_meaning_only(gloss, said, name):
    lexicon = Lexicon([pack_of(*PLAIN.split())])
    takes = lexicon.takes(gloss, label(gloss, said))
    assert [PLAIN.split()[take] for take in takes] == ([name] if name else [])


def test_thanks_are_written_rather_than_shown_by_a_clip_of_good():
    assert not Lexicon([pack_of("good")]).takes("GOOD/THANK-YOU", "thank you")


@pytest.mark.parametrize(("region", "takes"), [("north", (0, 2)), ("south", (1, 2))])
def test_the_viewers_region_is_preferred_and_another_s_sign_beats_none(region, takes):
    pack = pack_of("怕", "怕", "怕", "筷子", region=["north", "south", "", "south"])
    lexicon = Lexicon([pack], Preferences(region=region))
    assert (lexicon.takes("怕"), lexicon.takes("筷子")) == (takes, (3,))


def test_only_the_best_ranked_takes_are_shown():
    assert Lexicon([pack_of("go", "go", "go", rank=[1, 0, 0])]).takes("go") == (1, 2)


@pytest.mark.parametrize("hand", Hand)
def test_the_avatar_keeps_one_leading_hand_but_never_mirrors_a_direction_or_a_film(hand):
    names = ["go", "go", "go", "turn left", "右邊", "Northeast", "bright"]
    pack = pack_of(
        *names, source=["video"] + ["pose"] * 6, left_handed=[False, False, True] + [False] * 4
    )
    left = hand is Hand.LEFT
    mirrored = [each.is_mirrored for each in Lexicon([pack], Preferences(hand=hand)).recordings]
    assert mirrored == [False, left, not left, False, False, False, left]


def test_a_pose_file_finds_a_pose_that_a_film_would_hide():
    lexicon = Lexicon([pack_of("go", "eat"), pack_of("go", source=["pose"])]).of_poses()
    assert [lexicon.recordings[take].is_pose for take in lexicon.takes("go")] == [True]
    assert not lexicon.takes("eat")


def test_a_translated_word_is_never_shown_by_a_letter_of_the_alphabet():
    lexicon = Lexicon([pack_of(*"ABCDEFGHIJKLMNOPQRSTUVWXYZ")])
    (found,) = load_translator("en", BUILT_IN).translate("I want a cup. Plan B.", lexicon)
    assert [sign.gloss for sign in found.signs if sign.take is not None] == ["B"]
