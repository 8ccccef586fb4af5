import pytest
from hypothesis import given
from hypothesis import strategies as st

from citations.finder import Cited, split_pasted
from citations.values import Citance

FIRST, SECOND = "Linden et al. (2020) measured shade.", "Dense crowns cool most [3]."


@pytest.mark.parametrize(
    "pasted",
    [
        f"{FIRST}\n{SECOND}",
        f"\r\n  {FIRST}\r\n\r\n\r\n{SECOND}\r\n",
        f"1. {FIRST}\n2) {SECOND}",
        f"•\t{FIRST}\n- {SECOND}",
        "Linden et al.\n(2020) measured\nshade.\nDense crowns cool most [3].",
    ],
)
def test_lists_and_wrapped_lines_read_like_clean_ones(pasted):
    assert [citance.text for citance in split_pasted(pasted, Cited())] == [FIRST, SECOND]


def test_lines_without_full_stops_stay_apart():
    assert len(split_pasted("shade cools streets\nroofs reflect light", Cited())) == 2


def test_a_spreadsheets_other_column_names_the_citing_paper_and_the_marker_is_found():
    citances = split_pasted(
        f"Oak 2021\t{FIRST}\n{SECOND}\tElm", Cited("", ("Linden",), 2020, "", True)
    )

    assert citances == [Citance(FIRST, "Oak 2021", "Linden et al. (2020)"), Citance(SECOND, "Elm")]


@given(st.text("abC .()\n\t\r", max_size=80))
def test_no_letter_is_lost(pasted):
    kept = "".join(c.citing + c.text for c in split_pasted(pasted, Cited()))

    assert sorted(filter(str.isalpha, kept)) == sorted(filter(str.isalpha, pasted))
