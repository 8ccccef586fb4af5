"""Invented citances of the invented paper in tests.factories."""

from citations.services import matching
from citations.services.citances import add_pasted
from citations.values import Style
from papers.jobs import run_pending

MATCHER = "modified-jaccard"
CITANCES = {
    "An infrared thermometer recorded hourly readings (Linden, 2020).": 8,
    "Denser crowns give significantly more cooling (Linden, 2020).": 10,
    "Linden (2020) saw the effect disappear two hours after sunset.": 11,
}
"""Each with the id of the sentence that it paraphrases."""


def cite(paper, citances=CITANCES):
    matching.choose(paper.owner, paper, MATCHER, Style.HUMAN)
    add_pasted(paper.owner, paper, "\n".join(citances))
    run_pending()
    return paper
