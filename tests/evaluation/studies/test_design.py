import itertools
import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.design import defaults
from evaluation.design.formatting import normalise, sections_of_text
from evaluation.design.imports import read_summaries
from evaluation.design.ordering import pick_next
from evaluation.design.planning import plan_lanes, plan_seats
from evaluation.design.rubric import Rubric
from evaluation.design.sampling import stratified_sample
from papers.errors import InputError
from papers.tables import write_csv

PLAIN = ["Shade cools the street.", "Dense crowns (limes) cool 40% more."]


@pytest.mark.parametrize(
    "written",
    [
        "Shade cools the street. Dense crowns (limes) cool 40% more.",
        "• Shade cools the street\n• Dense crowns (limes) cool 40% more",
        "► Shade cools the street. ► Dense crowns (limes) cool 40% more.",
        "Highlights:\r\n\r\n- Shade  cools the street;\r\n-Dense crowns (limes) cool 40% more",
        "1. **Shade** cools the street.\n2) Dense\u00a0crowns (limes) cool 40% more.\u200b",
        "shade cools the street . dense crowns ( limes ) cool 40 % more .",
        "Shade cools the street.&nbsp;Dense crowns &#40;limes&#41; cool 40% more.",
        "1. Shade cools the street. 2. Dense crowns (limes) cool 40% more.",
        "Highlights: 1) Shade cools the street. 2) Dense crowns (limes) cool 40% more.",
        "- Shade cools the street. - Dense crowns (limes) cool 40% more.",
        r"* Shade cools the street\n* Dense crowns (limes) cool 40% more<|endoftext|>",
        "<pad> Shade cools the street. Dense crowns (limes) cool 40% more.</s><pad><pad>",
        "Shade cools the street.<n>Dense crowns (limes) cool 40% more.",
        "<t> shade cools the street . </t> <t> dense crowns (limes) cool 40% more . </t>",
        "<ul><li><b>Shade</b> cools the street</li><li>Dense crowns (limes) cool 40% more</ul>",
    ],
)
def test_every_way_of_laying_a_summary_out_looks_the_same(written):
    assert normalise([written]) == PLAIN


@pytest.mark.parametrize(
    "sentence",
    [
        "mRNA levels fell in E. coli.",
        "p53 was lost in 3.5% of cases (p < .05).",
        "-80 °C was cold enough.",
        "2.5 million people were counted.",
        "The product a*b*c is 10⁻³ when <x> is small.",
        "Does shade help?",
        "Summary statistics were shared.",
        "R&D found x&lt to be rare.",
        "We used the .NET runtime.",
        r"The rate \nu fell in Fig. 2.",
    ],
)
def test_normalising_leaves_the_meaning_alone(sentence):
    assert normalise([sentence]) == [sentence]


@given(st.lists(st.text(st.characters(codec="utf-8"), max_size=60), max_size=4))
def test_normalised_lines_are_single_and_never_blank(lines):
    for line in normalise(lines):
        assert line == " ".join(line.split()) != ""
        assert "\0" not in line


@pytest.mark.parametrize(
    "written",
    [
        'Shade (at 10–20 m) gave −3 degrees—a "large" gain.',
        "shade -LRB- at 10-20 m -RRB- gave -3 degrees -- a `` large '' gain .",
    ],
)
def test_dashes_and_treebank_tokens_give_nothing_away(written):
    assert normalise([written]) == ['Shade (at 10-20 m) gave -3 degrees - a "large" gain.']


@pytest.mark.parametrize("cell", [str(PLAIN), json.dumps(PLAIN)])
def test_a_list_of_sentences_in_a_cell_loses_its_brackets(cell):
    (source,) = read_summaries(write_csv(["item", "summary"], [["a", cell]]), "mine.csv")

    assert source.summaries == {"mine": PLAIN}


@pytest.mark.parametrize(
    "box",
    [
        "Highlights\n• Shade cools.\n• Crowns matter.",
        "**Key points:**\n\nShade cools.\nCrowns matter.",
        "Highlights: Shade cools. Crowns matter.",
        "Highlights ► Shade cools.\n► Crowns matter.",
    ],
)
def test_an_imported_text_loses_its_highlights(box):
    text = f"{box}\n\nCities are warm.\n- Very warm."

    assert sections_of_text(text) == [
        {"heading": "", "paragraphs": ["Cities are warm.", "- Very warm."]}
    ]


@pytest.mark.parametrize("body", [["Cities are warm."] * 7, ["Cities are warm. " * 20 + "Very."]])
def test_running_text_under_an_empty_highlights_heading_stays(body):
    assert sections_of_text("\n".join(["Highlights", *body]))[0]["paragraphs"] == body


@given(st.lists(st.sampled_from(["Biology", "Energy", "Law", ""]), max_size=30), st.data())
def test_a_sample_is_even_and_depends_on_the_seed_alone(disciplines, data):
    papers = dict(enumerate(disciplines))
    size, seed = data.draw(st.integers(0, len(papers))), data.draw(st.integers())

    sample = stratified_sample(papers, size, seed)

    assert len(set(sample)) == size
    assert sample == stratified_sample(dict(reversed(papers.items())), size, seed)
    drawn = Counter(papers[paper] for paper in sample)
    for name, total in Counter(disciplines).items():
        assert drawn[name] == total or drawn[name] >= max(drawn.values(), default=0) - 1


def test_another_seed_draws_other_papers():
    papers = dict.fromkeys(range(100), "Energy")

    assert stratified_sample(papers, 10, 1) != stratified_sample(papers, 10, 2)


def test_seven_raters_on_seven_papers_form_the_fano_plane():
    lanes = plan_lanes([1] * 7, 3, 7, Random(0))

    pairs = [pair for raters in lanes for pair in itertools.combinations(sorted(raters), 2)]
    assert sorted(pairs) == list(itertools.combinations(range(7), 2))


@given(st.lists(st.integers(1, 4), min_size=1, max_size=12), st.integers(1, 3), st.integers(0, 4))
def test_planned_loads_differ_by_one_batch_at_most(sizes, k, spare):
    seats = plan_seats(dict(enumerate(sizes)), k, k + spare, False, Random(0))

    assert len({(seat.batch, seat.lane) for seat in seats}) == len(seats) == k * len(sizes)
    loads = [sum(sizes[s.batch] for s in seats if s.lane == n + 1) for n in range(k + spare)]
    assert max(loads) - min(loads) <= max(sizes)


@given(st.lists(st.integers(0, 3), min_size=1, max_size=14), st.randoms())
def test_papers_are_kept_apart_whenever_that_is_possible(queue, random):
    is_possible = 2 * max(Counter(queue).values()) <= len(queue) + 1
    shown = []
    while queue:
        shown.append(queue.pop(pick_next(queue, shown, random)))

    assert all(a != b for a, b in itertools.pairwise(shown)) == is_possible


def test_the_default_rubric_has_an_anchor_and_an_example_at_every_level():
    rubric = defaults.RUBRIC

    assert rubric.names == ["Simplicity", "Informativeness", "Relevance", "Diversity"]
    assert list(rubric.scores) == [1, 2, 3, 4]
    assert all(lv.anchor and lv.example for each in rubric.dimensions for lv in each.levels)
    assert Rubric.from_json(rubric.to_json()) == rubric


@pytest.mark.parametrize(("low", "high"), [(4, 4), (4, 1), (1, 10), (-1, 2)])
def test_a_scale_must_fit_the_digit_keys(low, high):
    with pytest.raises(InputError, match="scale must rise"):
        defaults.RUBRIC.on_scale(low, high).validate()
