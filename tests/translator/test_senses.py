"""A word gets the gloss of the sense in which it is used, and never another sense's sign."""

import pytest

from tests.translator.fixtures import RecordedSigns, sausage, trained

# The text, the gloss that it must have, and the glosses that it must not.
OTHER_SENSES = """
a can of milk; CAN(container); CAN
open two cans; CAN(container); CAN
close to my home; NEAR; CLOSE
it is not close; NEAR; CLOSE
he paid a fine; FINE(penalty); FINE
he was fined; FINED(penalty); FINE
don't give up; GIVE-UP; GIVE UP
she gave it up; GIVE-UP; GIVE UP
put your shoes on; PUT-ON; ON
he was picked up by his mom; PICKED-UP; PICK-UP UP
two hot dogs; HOT-DOG; HOT DOG
pretty bad; QUITE; PRETTY
look after the baby; LOOK-AFTER; LOOK AFTER
it looks like rain; LOOK-LIKE; LOOK LIKE
he swims like a fish; LIKE(similar); LIKE
what is it like; LIKE(similar); LIKE
he made a will; WILL(testament); WILL FUTURE
in the fall; AUTUMN; FALL
turn right; RIGHT(direction); RIGHT CORRECT
that is right; CORRECT; RIGHT RIGHT(direction)
come right here; fs-RIGHT; RIGHT
book a room; BOOK(reserve); BOOK
six feet tall; FEET(length); FOOT FEET
it is going to rain; FUTURE; GO
我在台北站下車; 站(車站); 站
還有三站; 站(車站); 站
捷运站在哪; 站(車站); 站
我買蘋果、香蕉等; 等等; 等
他對我很好; 對(向); 對
照規定做; 按照; 照
照X光; 照(拍攝); 照
他要動手術; 動手術; 動
這樣也行; 可以; 行
這家店; 店; 家
這家很好吃; 家(店家); 家
我還你錢; 還(歸還); 還
他長得很高; 長(生長); 長
好貴; 很; 好
你好漂亮; 很; 好
我去看急診; 看(就診); 看
下午一點; 一點鐘; 一點
車子要加油; 加(汽)油; 加油
我過去找你; 過去(前往); 過去
我先生; 丈夫; 先生
"""
USUAL_SENSES = """
this can help; CAN
yes we can; CAN
the store is closed; CLOSE
the store will close by five; CLOSE
do not close it; CLOSE
a fine day; FINE
the dog is hot; HOT
a pretty red dress; PRETTY
she is pretty too; PRETTY
fish like water; LIKE
I do like it; LIKE
will father like that book; LIKE
does father like that book; LIKE
did this fall; FALL
put it on the table; ON
read the book; BOOK
I am going to school; GO
他站在門口; 站
我在門口站了很久; 站
我在學校門口等公車; 等
這是對的; 對
對我是老師; 對
我們家很大; 家
天氣很好; 好
你好老師; 好
我看書; 看
加油; 加油
"""


def rows(table):
    return [line.split("; ") for line in table.strip().splitlines()]


@pytest.mark.parametrize(("text", "wanted", "wrong"), rows(OTHER_SENSES))
def test_another_sense_never_gets_the_usual_sign(zh, en, text, wanted, wrong):
    takes = RecordedSigns(dict.fromkeys(wrong.split(), 1))
    for utterance in (en if text.isascii() else zh).translate(text, takes, top=3):
        assert wanted in utterance.glosses
        assert not set(wrong.split()) & set(utterance.glosses)


@pytest.mark.parametrize(("text", "wanted"), rows(USUAL_SENSES))
def test_the_usual_sense_keeps_its_sign(zh, en, text, wanted):
    assert wanted in (en if text.isascii() else zh).translate(text)[0].glosses


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("don't give up", "NOT GIVE-UP"),
        ("never give it up", "NEVER GIVE-UP"),
        ("that is not right", "NOT CORRECT"),
        ("you had better not go", "NOT GO"),
        ("他不對我說", "不 對(向)"),
    ],
)
def test_a_sense_keeps_its_negation(zh, en, text, denied):
    (utterance,) = (en if text.isascii() else zh).translate(text)
    (marker,) = utterance.markers
    assert " ".join(utterance.glosses[marker.first : marker.last + 1]).startswith(denied)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("hello how are you", "HELLO HOW-ARE-YOU"),
        ("how are you going", "IX-2p GO HOW"),
        ("good morning doctor", "GOOD-MORNING DOCTOR"),
        ("I'm fine thank you", "I-AM-FINE THANK-YOU"),
        ("I am not fine", "IX-1p NOT FINE"),
        ("wake up", "WAKE"),
        ("Mr Brown is brown", "MR fs-BROWN BROWN"),
        ("my name is Maria", "POSS-1p NAME MARIA"),
        ("高先生很高", "高(姓) 先生 高"),
        ("我姓黃", "我 姓 黃(姓)"),
    ],
)
def test_recordings_of_phrases_and_names(zh, en, text, wanted):
    names = "HOW-ARE-YOU GOOD-MORNING I-AM-FINE WAKE BROWN MARIA 高 黃(姓)"
    takes = RecordedSigns(dict.fromkeys(names.split(), 1))
    assert (en if text.isascii() else zh).translate(text, takes)[0].glosses == wanted.split()


def test_a_heard_phrase_keeps_its_words_and_its_question(en):
    takes = RecordedSigns({"HOW-ARE-YOU": 1})
    (utterance,) = en.translate_lattice(sausage("how", "are", "you"), takes)
    assert (utterance.text, utterance.glosses) == ("how are you", ["HOW-ARE-YOU"])
    assert [marker.kind for marker in utterance.markers] == ["question"]


@pytest.mark.parametrize(
    ("code", "said", "gloss"),
    [
        ("en", "turn right", "TURN RIGHT"),
        ("en", "give up", "GIVE UP"),
        ("en", "give up", "SURRENDER"),
        ("en", "open a can", "OPEN TIN"),
        ("zh", "到站", "到 站"),
        ("zh", "到站", "到 車站"),
        ("zh", "看醫生", "看 醫生"),
    ],
)
def test_a_corpus_teaches_any_gloss_for_a_sense(code, said, gloss):
    people, others = {
        "en": (["we ", "you ", "they ", "I "], ["sleep", "eat"]),
        "zh": (["我", "你", "他", "她"], ["睡", "吃"]),
    }[code]
    pairs = [(who + verb, f"{who} {verb}") for who in people for verb in others]
    pairs += [(who + said, f"{who} {gloss}") for who in people[:3]]
    glosses = trained(code, pairs).translate(people[3] + said)[0].glosses
    assert glosses == f"{people[3]} {gloss}".split()
