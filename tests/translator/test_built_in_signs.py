"""No name, letter or number is shown by a built-in sign that says something else."""

import pytest

from streamer.signs.lexicons import load_lexicon
from tests.translator.fixtures import RecordedSigns
from tests.translator.test_numbers import rows

# The text, and a run of the glosses that it must have.
SHOWN = """
    en | I met Hope | MEET fs-HOPE
    en | Hello, Hope | HELLO fs-HOPE
    en | Larry King | LARRY fs-KING
    en | I met Joe White | JOE fs-WHITE
    en | I work at Apple | fs-APPLE
    en | Orange County | fs-ORANGE COUNTY
    en | Will, come here | fs-WILL
    en | Will can help | fs-WILL CAN HELP
    en | Will Tom come | FUTURE TOM
    en | Hope you are well | HOPE
    en | He said, "Go home" | GO HOME
    en | I am Deaf and I believe in God | DEAF
    en | I saw Mom on Friday in January | MOM FRIDAY
    en | I speak English in America | ENGLISH IN AMERICA
    en | Happy Birthday | HAPPY BIRTHDAY
    en | I Need a Doctor | IX-1p NEED DOCTOR
    en | I Like My Big Red House | BIG RED HOUSE
    en | I NEED HELP | NEED HELP
    en | I want the RED book | RED BOOK
    en | the letter I | LETTER fs-I
    en | the letter I wrote | LETTER IX-1p
    en | World War I was long | fs-I
    en | c i n d y | C fs-I N
    en | I work in IT | fs-IT
    en | The WHO said no | fs-WHO
    en | WHO said that? | WHO
    en | call 911 now | 9 1 1 NOW
    en | 555 1234 | 5 5 5 1 2 3 4
    en | my PIN is 1234 | 1 2 3 4
    en | Go to Room 305 | ROOM 3 0 5
    en | call 300 people | 300
    en | your account is 500 dollars | 500
    en | I have 100 200 300 | 100 200 300
    en | I was born in 1995 | 1995
    zh | 牛先生 | 牛(姓) 先生
    zh | 我找路小姐 | 路(姓) 小姐
    zh | 這條路老師知道 | 路 老師
    zh | 老高來了 | 老高
    zh | 請打110報警 | 1 1 0
    zh | 電話是2345 | 2 3 4 5
    zh | 密碼是：4821 | 4 8 2 1
    zh | 305教室 | 3 0 5 教室
    zh | 打100分 | 100
    zh | 三十五萬 | 三十五 萬
    zh | 三千五百萬 | 三千五百 萬
    zh | 一萬兩千 | 一萬 二千
    zh | 十五十六 | 十五十六
    zh | 三四十個 | 三四十
    zh | 十幾個 | 十幾
    zh | 你有幾個 | 幾
"""


@pytest.fixture(scope="module")
def lexicons(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDCAST_HOME", str(tmp_path_factory.mktemp("home")))
        return {code: load_lexicon(code, None) for code in ("zh", "en")}


@pytest.mark.parametrize(("code", "text", "wanted"), rows(SHOWN))
def test_what_is_shown(request, lexicons, code, text, wanted):
    (utterance,) = request.getfixturevalue(code).translate(text, lexicons[code])
    assert f" {wanted} " in f" {' '.join(utterance.glosses)} "


@pytest.mark.parametrize(
    ("text", "clips", "wanted"),
    [
        ("I met Bill", "BILL", "BILL"),
        ("I met Bill", "BILL fs-BILL", "fs-BILL"),
        ("I met Mr Bill", "BILL", "fs-BILL"),
        ("I work in IT", "IT", "IT"),
        ("call 911", "911 9 1", "911"),
    ],
)
def test_a_clip_of_a_name_or_a_code_is_found(en, text, clips, wanted):
    takes = RecordedSigns(dict.fromkeys(clips.split(), 1))
    assert en.translate(text, takes)[0].glosses[-1] == wanted


def test_a_name_asks_nothing(en):
    assert not en.translate("Will can help")[0].markers


@pytest.mark.parametrize("word", ["someone", "somebody", "something"])
def test_a_shared_gloss_is_labelled_as_it_was_said(en, word):
    assert en.translate(f"{word} is here")[0].signs[0].label == word
