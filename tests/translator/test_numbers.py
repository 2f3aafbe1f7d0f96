"""Numbers are found whole, compared by value, and spelled in each style without changing it."""

import cn2an
import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator.languages import language_for
from translator.languages.scanning import normalise
from translator.meaning import keeps_meaning, must_be_signed
from translator.number_styles import number_spellings
from translator.numbers.han import han_values, han_words
from translator.numbers.reading import numerals


def tagged(code, text):
    return language_for(code).tag(normalise(text), lambda _: False)


def keeps(code, text, glosses):
    language = language_for(code)
    return keeps_meaning(tagged(code, text), tuple(map(language.fold, glosses.split())), language)


def rows(table):
    return [row.strip().split(" | ") for row in table.strip().splitlines()]


GUARDED = """
    zh | 我要兩百零五個 | 兩百零五
    zh | 三點半見 | 三 點 半
    zh | 3點05分開會 | 3 點 05 分
    zh | 一點十分到 | 一 點 十 分
    zh | 下午三點來 | 下午 三 點
    zh | 十二月二十五號放假 | 十二 月 二十五 號
    zh | 民國112年出生 | 民國 112 年
    zh | 這個NT$1,200 | NT $1,200
    zh | 漲了百分之30 | 百分之30
    zh | 外面零下五度 | 零下 五 度
    zh | 氣溫負3度 | 負3 度
    zh | 他欺負3個人 | 3
    zh | 要三~五天 | 三 到 五 天
    zh | 來了十幾個人 | 十幾
    zh | 他二十多歲 | 二十 多 歲
    zh | 吃一半 | 一半
    zh | 一共1萬2千元 | 1萬2千 元
    zh | 重3千克 | 3 千克
    zh | 收到參佰伍拾元 | 三百五十 元
    zh | 下星期三考試 | 下星期三
    zh | 發燒38度以上 | 38 度 以上
    zh | 每天吃一顆 | 一
    zh | 他在一樓 | 一 樓
    zh | 只要一個 | 一
    zh | 買一個蘋果 | 一
    zh | 一個漢堡 | 一
    zh | 我有一個朋友，這一個一樣，一起看一下，一些 | -
    zh | 參加收拾，十分好吃的三明治 | -
    en | the twenty-first floor | 21ST FLOOR(level)
    en | on the twenty second of May | 22ND MAY
    en | a thirty second break | THIRTY SECOND(time)
    en | her one hundred and first birthday | 101ST
    en | at half past two | HALF PAST(clock) TWO
    en | it is quarter to five | QUARTER TO FIVE
    en | two point five million people | TWO POINT FIVE MILLION
    en | it is negative 3 | NEGATIVE 3
    en | ten below zero | TEN BELOW ZERO
    en | five dollars and fifty cents | FIVE DOLLAR FIFTY CENT
    en | take one pill twice a day | ONE PILL TWICE DAY
    en | two-thirds of a dozen | TWO-THIRDS DOZEN
    en | twenty or five | TWENTY OR FIVE
    en | come Monday at 3 pm | MONDAY 3 PM
    en | what is 5 - 3 | 5 - 3
    en | I may march with the blue one, and which one | -
    de | am ersten tag minus einundzwanzig bis ein grad | ERSTEN TAG MINUS EINUNDZWANZIG BIS EIN
    de | ein mann nimmt zweihundertfünf mg | ZWEIHUNDERTFÜNF MG
    fr | une femme a quatre-vingt-dix euros | QUATRE-VINGT-DIX EUROS
    ru | дайте две книги | ДВЕ
    xx | ola 25 ola | 25
"""


@pytest.mark.parametrize(("code", "text", "wanted"), rows(GUARDED))
def test_the_words_of_a_quantity_must_be_signed(code, text, wanted):
    guarded = [word for token in tagged(code, text) if must_be_signed(token) for word in token.copy]
    assert (" ".join(guarded) or "-") == wanted


@pytest.mark.parametrize(
    ("code", "text"),
    [
        *(("zh", text) for text in ("零下五度", "三點半", "民國112年", "三塊五", "NT$1,200")),
        *(("en", text) for text in ("minus four degrees", "quarter to five", "three oh five")),
        ("de", "minus vier euro"),
    ],
)
def test_a_quantity_is_glued_together(code, text):
    _, *rest = tagged(code, text)
    assert rest
    assert all(token.glued for token in rest)


# The words, the glosses that say the same, and those that do not.
BY_VALUE = """
    zh | 二十五 | 25, 二十 五, 2 十 5, TWENTY FIVE, 二十五++ | 2 5, 二 五, 20 5, 五十二, 二十五點
    zh | 兩 | 二, 2, 這+二 | 三, 第二, 二 二, 負二
    zh | 一百五 | 150, 一百五十, 1 百 5 十 | 105, 一百 五, 一百零五
    zh | 兩百零五 | 205, 二百 零 五 | 250, 二百五, 二百 五
    zh | 1萬2千 | 12000, 一萬二, 1 萬 2 千 | 10002, 1200
    zh | 第一 | 1st, FIRST, 第 1 | 一, ONE
    zh | 負三點五 | -3.5, 負 三 點 五 | 3.5, -35, 負 五 點 三
    zh | 零下五度 | -5 度, 負五度 | 五度, 零下 五
    zh | 百分之三 | 3%, 百分之 三 | 3, 三百
    zh | 三分之一 | 三 分之 一 | 一分之三, 三 一
    zh | 三個月 | 三個月, 3 個月 | 三月, 三 年, 三
    zh | 三公斤 | 3 公斤, 公斤 三 | 三 斤, 三 公里
    zh | 五歲 | 年齡 5 | 五 年
    zh | 三點五分 | 3 點 5 分鐘 | 5 點 3 分, 3 分 5 點
    zh | 星期三 | 週三, 星期 3 | 三 星期, 星期四, 星期
    zh | 禮拜天 | 星期日, 星期 7, 星期 天 | 星期一, 天
    zh | 下星期三 | 下 星期三 | 星期三, 上 星期三
    zh | 三到五 | 3 至 5 | 三 五, 五 到 三
    zh | 也 | 一樣, 一起, 百貨公司, 愛-1 | 一, 三次, 我們兩個, 星期六
    en | twenty-five | 25, TWENTY FIVE, TWENTY-FIVE | TWO FIVE, FIFTY-TWO, TWENTY
    en | three hundred and fifty | THREE-HUNDRED+FIFTY | THREE FIFTY
    en | 1,200.50 | 1200.50 | 1200, 120050
    en | minus four | -4, NEGATIVE FOUR | FOUR, 4
    en | two dozen | 24 | TWO, 12
    en | seven o'clock | TIME+SEVEN | SEVEN
    en | four days | FOUR-DAY | FOUR-WEEK, FOUR
    en | 5 mg | FIVE MILLIGRAM | FIVE GRAM
    en | 3 pm | THREE AFTERNOON | THREE AM
    en | why | (25)WHY, IX-1p-pl-2, SOMETHING/ONE | ONE, MONDAY, AGE-EIGHT
    de | vierundzwanzigsten | VIER ZWANZIG, 24 | ZWEI VIERZIG, VIER
    de | ersten | ERSTE | EINS
    de | minus fünf | MINUS FUENF GRAD | FUENF, MINUS VIER
    de | 1,200 | 1,200 | 1200
    de | regen | REGEN, HABEN2 | ZWEI, MINUS
"""


@pytest.mark.parametrize(("code", "text", "same", "other"), rows(BY_VALUE))
def test_glosses_are_compared_by_value_and_unit(code, text, same, other):
    assert [glosses for glosses in same.split(", ") if not keeps(code, text, glosses)] == []
    assert [glosses for glosses in other.split(", ") if keeps(code, text, glosses)] == []


@given(st.integers(0, 10**11))
def test_chinese_numerals_are_read_and_written_as_cn2an_does(value):
    assert han_values(cn2an.an2cn(value)) == [value]
    assert cn2an.cn2an(han_words(value).replace("萬", "万").replace("億", "亿"), "normal") == value


@given(st.sampled_from(["zh", "en", "de", "fr"]), st.integers(0, 999) | st.integers(0, 10**8))
def test_each_spelling_says_its_own_number_and_no_other(code, value):
    styles = number_spellings(*tagged(code, str(value)))
    assert styles["figures"] == (str(value),)
    assert len(styles) > 1 or code in {"de", "fr"}
    for glosses in styles.values():
        assert keeps(code, str(value), " ".join(glosses))
        assert not keeps(code, str(value + 1), " ".join(glosses))


@pytest.mark.parametrize(
    ("code", "text", "style", "wanted"),
    [
        ("zh", "325", "places", "三百 二十 五"),
        ("zh", "一萬二", "figures", "12000"),
        ("zh", "第3", "one word", "第三"),
        ("zh", "-3.5", "one word", "負三點五"),
        ("zh", "零九一", "figures", "0 9 1"),
        ("en", "21st", "words", "TWENTY FIRST"),
        ("en", "seven", "figures", "7"),
        ("en", "3:05", "figures", "3:05"),
        ("de", "fünfundzwanzigsten", "ones first, no umlauts", "FUENF ZWANZIG"),
    ],
)
def test_styles(code, text, style, wanted):
    assert number_spellings(*tagged(code, text))[style] == tuple(wanted.split())


def test_a_word_has_no_number_spellings():
    assert number_spellings(*tagged("zh", "一起")) == {}


def test_numerals_compare_across_scripts():
    assert numerals("十二") == numerals("12") == numerals("TWELVE") == ("12",)


@given(
    st.sampled_from(["zh", "en", "de", "ja"]),
    st.text("一二兩十百萬零點半第負分之個不沒王小明0159.,:-/%$ ", max_size=12)
    | st.lists(st.sampled_from(["one", "hundred", "point", "second", "no", "a", "²", "0"])).map(
        " ".join
    ),
    st.lists(st.text("一二十百萬零點第負不059.-+²one", min_size=1, max_size=4), max_size=4),
)
def test_nothing_guarded_may_be_dropped_in_any_text(code, text, glosses):
    language = language_for(code)
    for token in tagged(code, text):
        assert keeps_meaning([token], (), language) != must_be_signed(token)
        assert not keeps_meaning([token], (*glosses, "77777", "77777"), language)
        for spelling in number_spellings(token).values():
            assert keeps_meaning([token], tuple(map(language.fold, spelling)), language)
