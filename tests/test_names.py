import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from rlprob.names import one_line, shown_name

AWKWARD = st.text(st.sampled_from("a א\n\x1b\x85\u2028\u202e\u2067\u2069\ud800") | st.characters())


@given(AWKWARD)
def test_no_text_can_break_its_line_command_a_terminal_or_turn_what_follows(text):
    cleaned = one_line(text)
    assert len(f"<{cleaned}>".splitlines()) == 1
    assert not {unicodedata.category(letter) for letter in cleaned} & {"Cc", "Cs"}
    assert not {unicodedata.bidirectional(letter) for letter in cleaned} & {"RLO", "RLI", "PDI"}


def test_an_ordinary_name_is_left_alone():
    assert one_line(name := "Zoë <b>日本</b> 👩\u200d🚀") == shown_name(name) == name


def test_a_shown_name_is_never_blank_and_keeps_its_direction_to_itself():
    assert shown_name(" \n\u202e") == "?"
    assert shown_name("אב\u2069\u202e  1") == "\u2068אב 1\u2069"
