"""Approved translations: what they match, what comes out, and what is refused."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from streamer.errors import StreamerError
from streamer.pairs import read_phrasebook
from tests.translator.fixtures import RecordedSigns, sausage, trained
from translator.errors import TranslatorError
from translator.numbers.english import english_words
from translator.numbers.han import han_words
from translator.numbers.reading import numerals
from translator.phrasebook.approving import ApprovedFirst
from translator.phrasebook.book import Phrasebook
from translator.phrasebook.entries import PairRow
from translator.utterance import Marker

STORED = Path(__file__).parent / "phrasebook-v1.tsv"
BOOKS = {
    "zh": """我去=A
你好嗎=B
不要去=C
請坐，謝謝=D
請到{number}號櫃檯={number} E
請到5號櫃檯=F
請{name}進來={name} G
我是{name}={name} H
{number}點={number} I
{number1}點{number2}分={number2} J {number1}
頭髮很乾=K
我要，不要他=L
{name}先生您好={name} M
請到十二樓=N
你要什麼？=O""",
    "en": """I can go=A
I don't know=B
Ready?=C
What is your name?=D
My name is {name}={name} E
Room {number}={number} F
No, thank you=G
No smoking=H
No=I
{name}'s turn={name} J
I am {name}={name} K
It has been moved=L
It costs ${number}=M ${number}
Brown=N
Let's go=O""",
}


def book_of(code, *books):
    return Phrasebook(
        [
            [
                PairRow(f"book:{line}", text, tuple(glosses.split()))
                for line, row in enumerate(book.splitlines(), 1)
                for text, glosses in [row.split("=")]
            ]
            for book in books
        ],
        code,
    )


@pytest.fixture(scope="module")
def approving(zh, en):
    def make(code, *books):
        return ApprovedFirst({"zh": zh, "en": en}[code], book_of(code, *books or [BOOKS[code]]))

    return make


def spelled(utterance):
    return " ".join(utterance.glosses).replace("fs-", "")


@pytest.mark.parametrize(
    ("code", "text", "glosses"),
    [
        ("zh", " 我 去！", "A"),
        ("zh", "你好吗？", "B"),
        ("zh", "請坐謝謝", "D"),
        ("zh", "请坐。谢谢。我去", "D A"),
        ("zh", "请到５号柜台", "F"),
        ("zh", "請到五號櫃臺", "F"),
        ("zh", "請王小明進來", "王小明 G"),
        ("zh", "请陈怡君进来", "陳怡君 G"),
        ("zh", "請小明進來", "小明 G"),
        ("zh", "请玛丽进来", "瑪麗 G"),
        ("zh", "請歐陽娜娜進來", "歐陽娜娜 G"),
        ("zh", "请到12楼", "N"),
        ("zh", "你要什么", "O"),
        ("zh", "請John進來", "John G"),
        ("zh", "范先生您好", "范 M"),
        ("zh", "头发很干", "K"),
        ("en", "ｉ  CAN go.", "A"),
        ("en", "I do not know", "B"),
        ("en", "i dont know", "B"),
        ("en", "ready ?", "C"),
        ("en", "what’s your name", "D"),
        ("en", "My name's José!", "JOSÉ E"),
        ("en", "my name is rose smith", "ROSE SMITH E"),
        ("en", "My name is Will", "WILL E"),
        ("en", "My name is Mary-Jane O'Neil", "MARY-JANE O'NEIL E"),
        ("en", "I'm Dr. Brown", "DR BROWN K"),
        ("en", "My name is John F. Kennedy", "JOHN F KENNEDY E"),
        ("en", "Peter's turn", "PETER J"),
        ("en", "no thank you", "G"),
        ("en", "Maria's turn", "MARIA J"),
        ("en", "It's been moved", "L"),
        ("en", "It costs $3.50.", "M $3.50"),
    ],
)
def test_an_entry_matches_however_it_is_written(approving, code, text, glosses):
    (utterance,) = approving(code).translate(text, top=3)
    assert (utterance.text, spelled(utterance)) == (text, glosses)


@pytest.mark.parametrize(
    ("code", "text"),
    [
        *(("zh", text) for text in ["我不去", "如果我去", "我去？", "我去嗎", "我去學校"]),
        *(("zh", text) for text in ["不，要去", "我要不要他", "頭髮很幹", "請到幾號櫃檯"]),
        *(
            ("zh", f"請{word}進來")
            for word in ["你", "不要", "勿", "誰", "大家", "馬上", "別", "快"]
        ),
        *(("zh", f"我是{word}") for word in ["誰", "學生", "高中生", "王小明嗎", "王小明的媽媽"]),
        ("zh", "請到三號和五號櫃檯"),
        *(("en", text) for text in ["I can't go", "I can go?", "If I can go", "Can I go"]),
        *(("en", text) for text in ["Ready.", "ready", "We go", "No. 5 is next", "Ask Mr. Brown"]),
        *(("en", f"My name is {word}") for word in ["not John", "Not", "what", "Nobody", "You"]),
        *(
            ("en", f"I am {word}")
            for word in ["Deaf", "American", "here", "myself", "unvaccinated", "five"]
        ),
        *(("en", f"Room {word}") for word in ["service", "Monday", "five minutes", "not five"]),
        ("en", "My name is John?"),
        ("en", "I can go, Mary?"),
        ("en", "My name is difficult"),
        ("en", "Whose turn"),
        ("en", "It's turn"),
    ],
)
def test_what_only_resembles_an_entry_goes_to_the_model(approving, code, text):
    translator = approving(code)
    assert not any(part.match for part in translator.parts(text))
    assert translator.translate(text, top=2) == translator.translator.translate(text, top=2)


def test_a_comma_after_a_negation_is_not_ignored(approving):
    assert [part.place for part in approving("en").parts("No, smoking")] == ["book:9", ""]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        *(("zh", n) for n in ["3", "３０５", "兩百零五", "三零五", "一", "負五", "三點五", "3萬"]),
        *(("en", n) for n in ["3:05", "-5", "a hundred and fifty", "one oh five", "twenty-one"]),
        *(("en", n) for n in ["minus five", "three point five", "two and a half", "1,000", "21st"]),
    ],
)
def test_a_number_is_glossed_as_the_model_glosses_it(approving, code, said):
    translator = approving(code)
    text, rest = (f"請到{said}號櫃檯", "E") if code == "zh" else (f"room {said}", "F")
    alone = translator.translator.translate(said)[0].glosses
    assert translator.translate(text)[0].glosses == [*alone, rest]


@settings(max_examples=25)
@given(st.integers(6, 10**8))
def test_a_slot_keeps_any_value(approving, value):
    texts = {"zh": f"請到{han_words(value)}號櫃檯", "en": f"Room {' '.join(english_words(value))}"}
    for code, text in texts.items():
        *number, rest = approving(code).translate(text)[0].glosses
        assert (numerals("+".join(number)), rest in "EF") == ((str(value),), True)


def test_slots_of_a_kind_are_told_apart(approving):
    minutes, _, hours = approving("zh").translate("三點五分")[0].glosses
    assert (numerals(hours), numerals(minutes)) == (("3",), ("5",))


def test_a_name_does_not_find_a_common_words_clip(approving):
    takes = RecordedSigns({"BROWN": 1, "高": 1})
    assert approving("en").translate("My name is Brown", takes)[0].glosses == ["fs-BROWN", "E"]
    assert approving("zh").translate("高先生您好", takes)[0].glosses == ["高(姓)", "M"]


def test_other_clauses_go_to_the_model_with_their_markers(approving, zh):
    text = "你好嗎？我明天不想喝咖啡。我去"
    modelled = zh.translate("我明天不想喝咖啡。", top=3)
    found = approving("zh").translate(text, top=3)
    assert [u.glosses for u in found] == [["B", *u.glosses, "A"] for u in modelled]
    moved = (Marker(m.kind, m.first + 1, m.last + 1) for m in modelled[0].markers)
    assert found[0].markers == (Marker("question", 0, 0), *moved)
    assert [part.place for part in approving("zh").parts(text)] == ["book:2", "", "book:1"]


@pytest.mark.parametrize(
    ("code", "row", "markers", "pauses"),
    [
        ("zh", "你不去嗎=你 去 不", [("question", 0, 2), ("negation", 2, 2)], [2]),
        ("zh", "要不要喝水=水 要 不 要", [("question", 0, 3)], [3]),
        ("zh", "我很好，你呢=我 好 // 你", [("question", 2, 2, True)], [1, 2]),
        ("zh", "我很好，你呢=我 好 [question: 你 ]", [("question", 2, 2, True)], [2]),
        ("en", "I don't understand=IX-1p UNDERSTAND", [("negation", 1, 1)], [1]),
        ("en", "Not bad=GOOD", [], [0]),
        ("en", "No tea=[topic:TEA] , WANT+NEG", [("topic", 0, 0), ("negation", 1, 1)], [0, 1]),
    ],
)
def test_markers_and_pauses(approving, code, row, markers, pauses):
    (utterance,) = approving(code, row).translate(row.partition("=")[0])
    assert utterance.markers == tuple(Marker(*marker) for marker in markers)
    assert [at for at, sign in enumerate(utterance.signs) if sign.ends_clause] == pauses
    assert not any(sign.optional for sign in utterance.signs)


def test_the_later_book_wins_but_not_over_an_exact_entry(approving):
    translator = approving("zh", "我去=A\n3號=B\n好=C", "我去。=D\n{number}號={number} E")
    assert translator.translate("我去，3號，好")[0].glosses == ["D", "B", "C"]


def test_a_number_finds_the_entry_that_spells_it_alike(approving):
    translator = approving("zh", "12樓=A\n十二樓=B")
    assert translator.translate("十二樓，12樓")[0].glosses == ["B", "A"]


@pytest.mark.parametrize(("code", "text"), [("zh", "三四"), ("en", "3 and 4"), ("en", "3, 4")])
def test_two_numbers_are_not_taken_for_one(approving, code, text):
    assert not any(part.match for part in approving(code, "34=A").parts(text))


def test_a_language_with_no_tagger():
    model = trained("de", [("hund schläft", "HUND SCHLAFEN")])
    translator = ApprovedFirst(
        model, book_of("de", "Zimmer {number}={number} A\nHallo {name}={name} B")
    )
    assert translator.translate("ZIMMER zwölf. Hallo Anna")[0].glosses == [
        "ZWÖLF",
        "A",
        "ANNA",
        "B",
    ]
    assert not any(part.match for part in translator.parts("Hallo du. Hallo Niemand. Zimmer frei"))


def test_a_lattice_is_matched_by_its_best_path(approving, zh):
    (found,) = approving("zh").translate_lattice(sausage("我", {"去": 0.6, "不去": 0.4}))
    assert (found.text, found.words, found.glosses) == ("我去", ("我", "去"), ["A"])
    denied = sausage("我", {"去": 0.4, "不去": 0.6})
    assert approving("zh").translate_lattice(denied) == zh.translate_lattice(denied)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("{number}號=號", "1: {number} is in the text but not in the glosses"),
        ("好=好\n你好={name} 好", "2: {name} is in the glosses but not in the text"),
        ("{date}見={date} 見", "1: unknown slot {date}"),
        ("{number號={number} 號", "1: unknown slot {;"),
        ("{number}到{number}={number}", "1: a slot is twice"),
        ("{number1} {number2}={number1} {number2}", "1: two slots side by side"),
        ("謝謝=A\n好=好\n谢谢！=B", "3: the same text as book:1"),
        ("你好嗎=A\n你好嗎？=B", "2: the same text as book:1"),
        ("{number}號={number} A\n{number1}號=B {number1}", "2: the same text as book:1"),
        ("好=[shout:好]", "1: unknown marker shout"),
        ("好=[topic:好", r"1: \[topic: is never closed"),
        ("。=好", "1: only punctuation"),
    ],
)
def test_a_bad_row_is_refused_by_its_line(rows, cause):
    with pytest.raises(TranslatorError, match=f"book:{cause}"):
        book_of("zh", rows)


def test_rows_that_differ_in_meaning_or_agree_in_glosses_may_stand_together(approving):
    translator = approving("zh", "好=A\n好？=B\n好。=A\n麵=C\n面=D")
    assert translator.translate("好？好。面，麵")[0].glosses == ["B", "A", "D", "C"]


def test_a_stored_phrasebook_of_version_1_opens(zh):
    translator = ApprovedFirst(zh, read_phrasebook([STORED], "zh"))
    (utterance,) = translator.translate("我叫王小明。如果下雨就不上課。需要幫忙嗎")
    assert " ".join(utterance.glosses) == "我 名字 是 王小明 下雨 上課 沒有 幫忙 需要"
    spans = [("condition", 4, 4), ("negation", 5, 6), ("question", 7, 8)]
    assert utterance.markers == tuple(Marker(*span) for span in spans)
    assert [at for at, sign in enumerate(utterance.signs) if sign.ends_clause] == [3, 4, 6, 8]


def test_a_newer_phrasebook_is_refused(tmp_path):
    (tmp_path / "b").write_text(STORED.read_text("utf-8").replace("book 1", "book 2"), "utf-8")
    with pytest.raises(StreamerError, match="upgrade Handcast"):
        read_phrasebook([tmp_path / "b"], "zh")


def test_many_texts_are_translated_as_each_is_alone(approving):
    translator, texts = approving("zh"), ["他明天回家", "我去", "", "你好嗎？他不來", "他不來"]
    assert list(translator.translate_each(texts)) == list(map(translator.translate, texts))
