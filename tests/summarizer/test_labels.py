from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.highlights_speed import labels_by_rouge_score
from summarizer.learning.labels import greedy_labels

texts = st.lists(st.sampled_from(["cells", "cell", "grew", "in", "soil", "IL-6", "?"]), max_size=6)
texts = texts.map(" ".join)


@settings(max_examples=30)
@given(st.lists(texts, max_size=7), st.lists(texts, max_size=3), st.integers(1, 10))
def test_labels_are_those_that_rouge_score_gives(sentences, highlights, count):
    expected = labels_by_rouge_score(sentences, highlights, count)
    assert greedy_labels(sentences, highlights, count) == expected


def test_a_repeat_of_a_chosen_sentence_is_passed_over():
    sentences = ["Moss stores water.", "Moss stores water.", "Ferns need some shade."]
    assert greedy_labels(sentences, ["Moss stores water.", "Ferns need shade."], 2) == [0, 2]
