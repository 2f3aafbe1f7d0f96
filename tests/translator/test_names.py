"""Names are found in any position, and everyday words are not taken for them."""

import pytest

from tests.translator.test_numbers import keeps, rows, tagged
from translator.tokens import Role

NAMES = """
    zh | 王小明不來 | 王小明
    zh | 我找林美玲 | 林美玲
    zh | 請問黃志偉在嗎 | 黃志偉
    zh | 小明和阿美去台北 | 小明 阿美 台北
    zh | 老王跟志明來了 | 老王 志明
    zh | 陳經理找張女士 | 陳經理 張女士
    zh | 歐陽娜娜唱歌 | 歐陽娜娜
    zh | 馬克思和愛因斯坦 | 馬克思 愛因斯坦
    zh | 麥可喜歡瑪麗亞 | 麥可 瑪麗亞
    zh | 我去花蓮和宜蘭 | 花蓮 宜蘭
    zh | 他是日本人，住中山路 | 日本 中山路
    zh | 我跟Amy去 | Amy
    zh | 顧客戴帽子，穿連衣裙跑馬拉松 | -
    zh | 高中生小心，金黃的葉子很美麗 | -
    zh | 舞台中央有一張美麗的東西 | -
    en | Maria came | MARIA
    en | Bill paid the bill | BILL
    en | Grace and Hope cannot come | GRACE HOPE
    en | Frank, tell Mark | FRANK MARK
    en | Will Smith came | WILL SMITH
    en | Will Smith come | SMITH
    en | Mary Jane Watson | MARY JANE WATSON
    en | Dr. Brown saw O'Brien | DR BROWN O'BRIEN
    en | New York is far from McDonald's | NEW YORK MCDONALD
    en | i met john in boston | JOHN BOSTON
    en | Mark the page. Bill me later. May I go? Water is cold. Wow. | -
    en | PLEASE OPEN THE DOOR | -
    en | Please Open The Door | -
"""


@pytest.mark.parametrize(("code", "text", "wanted"), rows(NAMES))
def test_names(code, text, wanted):
    names = ["".join(token.copy) for token in tagged(code, text) if token.role is Role.NAME]
    assert (" ".join(names) or "-") == wanted


SPELLED = """
    en | Ann | ANN, fs-ANN, #ANN, A-N-N, A N N, ANN IX-3p | ANNA, JOANN, IX-3p
    en | Mary Jane | MARY+JANE | JANE MARY, MARY
    zh | 王小明 | 王小明, 王 小 明 | 小明, 王, 王大明, 他
    zh | 高先生 | 高 先生, 高先生 | 先生, 高 小姐
"""


@pytest.mark.parametrize(("code", "text", "same", "other"), rows(SPELLED))
def test_a_name_is_spelled_within_its_glosses(code, text, same, other):
    assert [glosses for glosses in same.split(", ") if not keeps(code, text, glosses)] == []
    assert [glosses for glosses in other.split(", ") if keeps(code, text, glosses)] == []
