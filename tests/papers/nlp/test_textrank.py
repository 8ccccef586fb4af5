import numpy as np
import pytest

from papers.nlp.textrank import pagerank, textrank


def test_pagerank_of_a_star_matches_the_closed_form():
    star = np.array([[0, 1, 1], [1, 0, 0], [1, 0, 0]], dtype=float)
    hub = (0.05 + 0.85) / 1.85
    assert pagerank(star) == pytest.approx([hub, (1 - hub) / 2, (1 - hub) / 2])


def test_the_sentence_that_ties_the_others_together_ranks_first():
    scores = textrank(["Soil holds carbon.", "Soil feeds roots.", "Roots need water.", "Of the."])
    assert scores.argmax() == 1
    assert scores.argmin() == 3
    assert scores.sum() == pytest.approx(1)


@pytest.mark.parametrize(("sentences", "expected"), [([], []), ([""], [1]), (["?", ""], [0.5] * 2)])
def test_texts_without_words(sentences, expected):
    assert list(textrank(sentences)) == pytest.approx(expected)
