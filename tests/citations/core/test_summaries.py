from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citations.systems import SUMMARIZERS, summarize
from citations.values import Citance, Style
from papers.document import Document
from tests.citations.core.samples import CITANCES, PAPER, sentences


def ids(extract):
    return [pick.sentence_id for pick in extract.picks]


@pytest.mark.parametrize("summarizer", SUMMARIZERS)
@pytest.mark.parametrize("style", Style)
def test_summary_quotes_the_paper_in_order_within_the_limit(summarizer, style):
    padding = [f"Colony {at} had queen{at} and comb{at} in a wooden box{at}." for at in range(40)]
    extra = replace(PAPER.sections[-1], heading="Notes", sentences=sentences(padding, 100))
    paper = replace(PAPER, sections=(*PAPER.sections, extra))
    extract = summarize(paper, CITANCES, style, summarizer=summarizer)
    texts = {sentence.id: sentence.text for sentence in paper.sentences}
    assert [pick.text for pick in extract.picks] == [texts[at] for at in sorted(ids(extract))]
    assert 0 < sum(len(pick.text.split()) for pick in extract.picks) <= 250
    assert extract.system.endswith(style)


def test_abstract_style_gives_the_abstract():
    extract = summarize(PAPER, CITANCES, Style.ABSTRACT)
    assert [(pick.sentence_id, pick.section) for pick in extract.picks] == [
        (1, "Abstract"),
        (2, "Abstract"),
    ]


def test_community_style_follows_the_citances():
    mites = [Citance("Mite infestation did not differ between groups of hives (Doe, 2020).")]
    about_tags, about_mites = (summarize(PAPER, c, Style.COMMUNITY) for c in (CITANCES, mites))
    assert 21 in ids(about_tags)
    assert 32 in ids(about_mites)
    assert about_mites.scores[32] > about_tags.scores[32]


def test_repeats_tables_and_markup_stay_out():
    unfit = [
        PAPER.abstract[0].text,
        "Honey bees 0.51 0.62 0.73 0.84 0.95 1.06 1.17 1.28",
        "We present honey bees <i>Apis mellifera</i> as they forage widely.",
    ]
    paper = replace(PAPER, abstract=(*PAPER.abstract, *sentences(unfit, 3)))
    chosen = set(ids(summarize(paper, CITANCES)))
    assert len(chosen & {1, 3}) == 1
    assert not chosen & {4, 5}


def test_paper_without_citances_says_so():
    extract = summarize(PAPER, [])
    assert 1 in ids(extract)
    assert "no citances" in extract.note


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=25)
@given(
    st.lists(st.sampled_from(["the", "蜜蜂", "1 2", "bee " * 900, "a.b"]), min_size=1, max_size=3),
    st.sampled_from(["learned", "lastus-acl"]),
)
def test_any_paper_gets_a_summary(texts, summarizer):
    extract = summarize(Document(abstract=sentences(texts)), [], summarizer=summarizer)
    assert 0 < sum(len(pick.text.split()) for pick in extract.picks) <= 250
