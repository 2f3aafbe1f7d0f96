"""Questions told from statements by their form. The sentences are model-written."""

import re

import pytest

from translator.questions import asker

ZH_QUESTIONS = """
你好嗎 | 你要不要喝水 | 廁所在哪裡 | 你叫什麼名字 | 你要茶還是咖啡 | 這個多少錢 | 現在幾點
你有幾個兄弟姊妹 | 一年有幾個月 | 請問幾位 | 三加五等於幾 | 今天星期幾 | 他是誰 | 誰知道答案
誰還沒交作業 | 有沒有問題 | 大家聽懂了沒有 | 懂了沒 | 為什麼天空是藍色的 | 這題怎麼算 | 你呢
他在學什麼 | 我們今天要討論什麼 | 你不喜歡什麼 | 他為什麼都不來 | 你知道他是誰嗎 | 你知道他去哪裡
內用還是外帶 | 要大杯還是小杯 | 這是蘋果還是梨子 | 你去還是不去 | 明天會不會下雨 | 檢查要多久
你的電話號碼是多少 | 哪一個比較好 | 可不可以幫我 | 你住哪 | 你多大 | 這裡有幾個蘋果
三角形有幾個邊 | 這個字怎麼念 | 什麼是光合作用 | 誰可以告訴我這是什麼 | 有誰知道這是什麼
你們覺得怎麼樣 | 我們走吧，好不好 | 要買幾張 | 這個問題要怎麼解釋 | 不知道的人有誰 | 我的書呢
我應該問誰 | 你們都在做什麼 | 哪些同學沒有帶課本 | 他是老師還是學生 | 這樣對不對 | 我要怎麼去車站
如果下雨怎麼辦 | 老師教什麼 | 你吃飯了嗎 | 还有什么问题 | 你是哪裡人 | 這是誰的 | 怎麼了
你们几点下课 | 他們為什麼不知道 | 我們什麼時候考試 | 知道了沒
"""
ZH_STATEMENTS = """
我不知道他是誰 | 什麼都可以 | 沒什麼 | 誰都知道 | 我哪裡都不去 | 他什麼也沒說 | 再買幾個蘋果
我還是喜歡這個 | 還是算了吧 | 今天我們要學習如何解方程式 | 我們來看看這題怎麼算
老師教我們怎麼寫 | 他問我要不要去 | 不管多少錢我都買 | 想吃什麼就吃什麼 | 有什麼問題可以問我
我忘了他叫什麼 | 這幾天很冷 | 過幾天再說 | 他還是沒來 | 沒有什麼問題 | 我不怎麼喜歡
這就是為什麼我們要學數學 | 無論如何都要去 | 幾乎沒有人 | 我們等一下會討論為什麼會這樣
他正在吃飯呢 | 還早呢 | 我在看書呢 | 哪裡哪裡 | 多少有點緊張 | 我有幾個問題 | 他動不動就生氣
我們不得不去 | 對不起 | 這跟他是誰沒有關係 | 重點是怎麼用 | 要看天氣好不好 | 我想吃點什麼
他買了幾本書 | 十幾個人 | 不知道 | 你想去哪裡就去哪裡 | 怎麼做都可以 | 去不去都可以
要不要隨便你 | 去不去是你的事 | 嗎啡是一種藥 | 幾何很難 | 任何人都可以 | 我會問問朋友要不要一起去
誰也不知道 | 我們還是朋友 | 你還是先休息 | 天氣還是很冷 | 你還是學生 | 他說了些什麼我沒聽到
請大家想一想為什麼 | 蘋果香蕉什麼的 | 好不好吃我不知道 | 你說什麼我聽不懂 | 他去哪裡我不知道
請給我幾分鐘 | 請你等幾分鐘
"""
EN_QUESTIONS = """
Do you want tea. | Where is the toilet. | Hello, where is the toilet.
Excuse me, what time is it. | Can I help you | Is it raining | Are there any questions.
What is your name. | How much is this. | How many apples do we have. | Does anyone know.
Did mother call. | Has John finished. | Have you eaten. | Have the students finished.
Do the students like it. | Do your parents know. | Who wants to start. | Which one is bigger.
What happened. | What about you. | Why not. | How far is the station. | Okay, is this clear.
So what do we do. | Would you like milk. | Isn't it late. | Don't you know.
It is late, isn't it. | May I come in. | Will John come. | Whose book is this.
What color is the sky. | How are you. | Should we go. | When does it start. | Is anyone there.
Who knows the answer. | Could you repeat that, please. | Class, who is that.
Why is the sky blue. | What's that. | How old are you. | Is swimming allowed.
What kind of tea do you want. | Is everything okay. | Okay, who wants to start. | And is it true.
"""
EN_STATEMENTS = """
What I need is water. | Do your homework. | Have a seat. | Have a nice day. | Do not touch.
Don't be late. | Don't do that. | Do it now. | How nice. | What a day.
When class is over, go home. | When John came, we left. | Where there is smoke there is fire.
I know what you mean. | I wonder where he is. | That is why we came. | Which is why we came.
What matters is speed. | What happened was odd. | Had I known, I would have come.
Should you need help, call me. | So do I. | Neither do I. | Maria, who is deaf, came.
May is a warm month. | Will is my friend. | Can do. | Will do. | Have your ticket checked.
Do the dishes. | Do your exercises now. | Be quiet. | How to cook rice. | Tell me who you are.
Never have I seen that. | I don't know why. | Let me show you how. | Guess what.
What you see is what you get. | When water boils, it turns to steam.
How plants grow is our topic. | Have fun. | Do some reading. | Was going to call.
Don't you dare. | What we did last week was fractions. | When in doubt, ask. | That's why.
Why this matters is simple. | Do what you can. | Have them read the book.
What scientists found was surprising. | Can openers are useful. | Did not know that.
How beautiful it is. | Have some fried rice. | Do problems one and two.
Do exercises three to five. | Could be. | Must be nice. | Might rain later.
"""


@pytest.mark.parametrize(
    ("code", "texts", "asks"),
    [
        ("zh", ZH_QUESTIONS, True),
        ("zh", ZH_STATEMENTS, False),
        ("en", EN_QUESTIONS, True),
        ("en", EN_STATEMENTS, False),
    ],
    ids=["zh questions", "zh statements", "en questions", "en statements"],
)
def test_the_caption_and_the_marker_agree_on_what_asks(request, code, texts, asks):
    translator = request.getfixturevalue(code)
    for text in re.split(r" \| |\n", texts.strip()):
        markers = translator.translate(text)[0].markers
        assert asker(code)(text) == asks, text
        assert any(marker.kind == "question" for marker in markers) == asks, text


def test_a_question_mark_is_believed():
    assert asker("zh")("你買了幾個？")
    assert asker("en")("You came?")
    assert not asker("en")("")
