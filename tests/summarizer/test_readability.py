import pytest

from papers.document import Sentence
from summarizer.highlights.readability import flaw

POINTS, LEANS = "points to a figure, table or section", "leans on an earlier sentence"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Results can be found in Section 4.", POINTS),
        ("Dense crowns gave more cooling than tall trees (Fig. 2b).", POINTS),
        ("Table II lists the crowns that were measured.", POINTS),
        ("Crowns were measured as described above for all trees.", POINTS),
        ("This suggests that crowns matter more than height.", LEANS),
        ("However, they were not cooler at night than others.", LEANS),
        ("It was cooler by eleven degrees at midday.", LEANS),
        ("Shade cools streets, and the latter then stay cool.", LEANS),
        ("The three causes of cooling in streets are:", "is not a whole statement"),
        ("Why do dense crowns cool the pavement more?", "is not a whole statement"),
        ("Crowns matter.", "is too short to say anything"),
        ("This study shows that crowns matter more than height.", None),
        ("In this paper, we measure the pavement under forty trees.", None),
        ("These results show that dense crowns cool the pavement.", None),
        ("It is shown that dense crowns cool the pavement.", None),
        ("The water table fell by 3 m under dense crowns.", None),
        ("mRNA levels fell in the leaves of shaded trees.", None),
    ],
)
def test_flaws(text, expected):
    assert flaw(Sentence(1, text, text)) == expected
