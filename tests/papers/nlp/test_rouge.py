import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from papers.nlp.rouge import Alphabet, rouge_l, rouge_n

WORDS = "cells cell running runs ran the of IL-6 3.5% naïve İon α skies dying was its".split()  # noqa: SIM905
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=90).map(" ".join)
SCORER = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(texts, texts)
def test_every_value_is_identical_to_rouge_scores(summary, reference):
    expected = SCORER.score(reference, summary)
    assert rouge_l(summary, reference) == tuple(expected["rougeL"])
    assert rouge_n(summary, reference, 1) == tuple(expected["rouge1"])
    assert rouge_n(summary, reference, 2) == tuple(expected["rouge2"])


def test_sentences_are_joined_in_order():
    assert rouge_l(["a b", "c d"], ["c d", "a b"]).f1 == pytest.approx(0.5)


def test_a_huge_vocabulary_still_spells_distinct_encodable_letters():
    spelt = Alphabet().spell(map(str, range(70_000)))
    assert len(set(spelt.encode().decode())) == 70_000
