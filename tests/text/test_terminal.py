import pytest
from hypothesis import given
from hypothesis import strategies as st

from rivercross.text.terminal import columns, harmless, width, wrap


@pytest.mark.parametrize(
    "text", ["ab", "狼", "🐺", "👨‍🌾", "👩‍⚕️", "🕴️", "👍🏽", "👨‍👩‍👧", "🏳️‍🌈", "🇹🇼", "1️⃣", "e\u0301e"]
)
def test_two_columns(text):
    assert width(text) == 2


def test_columns_line_up():
    rows = [["1", "👨‍🌾", "", "x"], ["10", "白菜", "", "y"]]
    assert list(columns(rows, ">")) == [" 1  👨‍🌾    x", "10  白菜  y"]
    assert list(columns([["狼", "x"], ["a", "y"]], encoding="ascii")) == ["\\u72fc  x", "a       y"]


def test_control_characters_are_spelled_out():
    assert harmless("a\x1b[2J\r\x9b\u202e\n👨‍🌾") == "a\\x1b[2J\\r\\x9b\\u202e\n👨‍🌾"


def test_chinese_wraps_but_not_before_punctuation():
    assert wrap("农夫过河，带着「羊」。", 8) == ["农夫过", "河，带着", "「羊」。"]


@given(st.text("ab 狼。「[]"), st.integers(1, 20))
def test_wrapping_loses_only_spaces(text, room):
    assert "".join(wrap(text, room)).replace(" ", "") == text.replace(" ", "")
