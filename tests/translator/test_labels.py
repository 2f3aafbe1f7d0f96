import pytest
from hypothesis import given
from hypothesis import strategies as st

from translator.labels import label


@pytest.mark.parametrize(
    ("gloss", "said", "text"),
    [
        ("IX-1p", "", "I"),
        ("IX-1p", "me", "me"),
        ("IX-1p", "you", "I"),
        ("IX-3p", "", "he / she / it"),
        ("IX-3p", "She is late", "she"),
        ("IX-3p", "He saw her", "he / she / it"),
        ("IX-3p-pl-arc", "", "they"),
        ("POSS-2p", "", "your"),
        ("SELF-1p", "", "myself"),
        ("GOOD/THANK-YOU", "", "good / thank you"),
        ("GOOD/THANK-YOU", "thanks", "thank you"),
        ("GOOD/THANK-YOU", "You are good", "good"),
        ("FIND/FIND-OUT", "found", "find"),
        ("FIND/FIND-OUT", "find out", "find out"),
        ("TEACH+AGENT", "", "teacher"),
        ("ACT+AGENT", "", "actor"),
        ("WIN+AGENT", "", "winner"),
        ("LEARN+AGENT", "", "student"),
        ("MUSIC+AGENT", "musician", "musician"),
        ("PRINT+AGENT", "", "print (person)"),
        ("(5)WOMAN", "", "woman"),
        ("(Y)NOT-LIKE", "", "not like"),
        ("WANT+NEG", "want", "not want"),
        ("SOME+WHERE", "", "somewhere"),
        ("BUSY+MOST", "", "most busy"),
        ("MOTHERwg", "", "mother"),
        ("GIVE-1p", "", "give me"),
        ("fs-JOHN", "", "JOHN"),
        ("#BACK", "", "BACK"),
        ("FUTURE", "will", "will"),
        ("CAN(container)", "", "can (container)"),
        ("去++", "", "去"),
        ("採訪＋＋", "", "採訪"),
        ("這+手錶", "", "這 手錶"),
        ("neg-HABEN", "", "nicht haben"),
        ("negalp-KEIN", "", "kein"),
        ("poss-MEIN", "", "mein"),
        ("J+U+L+I", "", "JULI"),
    ],
)
def test_notation_is_read_as_words(gloss, said, text):
    assert label(gloss, said) == text


@pytest.mark.parametrize(
    "gloss",
    ["BOOK", "FUTURE", "王小明", "站(車站)", "C++", "-5", "1/2", "1+1", "COVID-19", "X-RAY", ""],
)
def test_a_plain_gloss_needs_no_label(gloss):
    assert label(gloss, "other") == ""


@given(
    st.lists(st.sampled_from(["GO", "+", "^", "/", "-", "(5)", "fs-", "AGENT", "NEG", "#", "去"]))
)
def test_no_gloss_is_labelled_blank(parts):
    text = label("".join(parts))
    assert text == "" or text.strip()
