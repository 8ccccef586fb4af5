import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers.reading import make_sentences
from papers.reading.headings import Role, heading_role, section_kind
from papers.reading.references import parse_reference
from tests.papers.reading.samples import texts

AUTHOR_YEAR = [
    parse_reference("Müller, A. (2001a). The heat of cities. Roofs, 1, 1.", "a"),
    parse_reference("Müller, A. (2001b). The cold of cities. Roofs, 1, 2.", "b"),
    parse_reference("van der Berg, B., & Wu, C. (2002). How moss grows. Roofs, 2, 1.", "c"),
]
NUMBERED = [parse_reference(f"{n}. Lee A. On moss. Roofs. 2001.", f"r{n}") for n in range(1, 8)]


def markers(text, references):
    return [
        (sentence.text[marker.start : marker.end], *marker.reference_ids)
        for sentence in make_sentences(text, references=references)
        for marker in sentence.citations
    ]


@pytest.mark.parametrize(
    "marked",
    [
        "Lee et al. (2010) saw it in Fig. 2 and Eqs. 3–4.|We did not.",
        "It was shown by Lee et al.|However, we disagree.",
        "Both E. coli and S. Typhimurium grew by 0.5 vs. 1.25 mm.|mRNA fell.",
        "Some, e.g. Sphagnum, grow in the U.S. Midwest.|Others do not.",
        "J. R. Smith of Example Inc. Ltd. agreed.|So did Dr. Wu.",
        "It was kept at 4 K.|Cooling took an hour.",
        "It lacks vitamin D.|Growth was slow.",
        "The soil was rich in Ca.|Growth was fast.",
        "It grows (see Sect. 2. It is short) on roofs.|Why?|Nobody knows!",
        "They said “it grows.”|We agree.",
        "It grows. [3]|It spreads.12,13|It dies.",
        "1. Take sample no. 5 (ca. 20 g).|25 roofs were left.",
        "It rose. (Table 1).|It fell.",
        "Let n = 1, 2, ... and stop.|β-Catenin rose.",
    ],
)
def test_sentence_ends(marked):
    assert texts(make_sentences(marked.replace("|", " "))) == marked.split("|")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("It grows [1, 3–5], [7].", "It grows."),
        ("It grows (e.g., Lee, 2010; Wu and Kim 2011a).", "It grows."),
        ("It grows (Lee, 2010; Fig. 2) fast.", "It grows (Fig. 2) fast."),
        ("Lee et al. (2010) saw it.", "Lee et al. saw it."),
        ("It is given in Ref. [2].", "It is given in."),
        ("If $x_1 < y$, it costs $5 or $6.", "If, it costs $5 or $6."),
        ("The <i>ﬁrst</i> hy\xadphen is soft.", "The first hyphen is soft."),
        (
            "The Census 2010 ran (March 2010) on [0, 1].",
            "The Census 2010 ran (March 2010) on [0, 1].",
        ),
        ("\x1b[32mMoss\x1b[0m grows.", "Moss grows."),
        ("A tagger (Lee, 2000, e.g.) tags.", "A tagger tags."),
        ("London (2060s) is hot.", "London (2060s) is hot."),
    ],
)
def test_models_get_no_markers_formulae_or_markup(text, plain):
    assert [sentence.plain for sentence in make_sentences(text)] == [plain]


def test_author_year_markers_find_their_references():
    text = "However, Van der Berg and Wu (2002) saw it (Muller, 2001b; Kim et al. 1999)."
    assert markers(text, AUTHOR_YEAR) == [
        ("Van der Berg and Wu (2002)", "c"),
        ("Muller, 2001b", "b"),
        ("Kim et al. 1999",),
    ]


@pytest.mark.parametrize(
    ("written", "marker"),
    [(" (2–4).", "(2–4)"), (".²⁻⁴", "²⁻⁴"), (" ²⁻⁴.", "²⁻⁴"), (".2–4", "2–4")],
)
def test_other_numbers_cite_only_in_a_paper_that_cites_so(written, marker):
    sentence = f"Moss grows{written} "
    assert markers(sentence, NUMBERED) == []
    others = "See Eq. (2) for 5 m² of ¹³C."
    assert markers(sentence * 5 + others, NUMBERED) == [(marker, "r2", "r3", "r4")] * 5


def test_a_corrected_abstract_is_numbered_from_the_given_id():
    sentences = make_sentences("One is\nhere. Two is too.\n\nThree is last.", first_id=50)
    assert [(s.id, s.paragraph) for s in sentences] == [(50, 0), (51, 0), (52, 1)]


@given(st.lists(st.sampled_from([*"aB.?()[]1,", " ", ". ", "Lee et al", "2010", "[1]", "$"])))
def test_splitting_loses_no_letter_and_markers_stay_inside(pieces):
    text = "".join(pieces)
    sentences = make_sentences(text)
    assert [*filter(str.isalpha, "".join(texts(sentences)))] == [*filter(str.isalpha, text)]
    assert all(0 <= m.start < m.end <= len(s.text) for s in sentences for m in s.citations)


@pytest.mark.parametrize(
    "entry",
    [
        "Lee, A. B., & Wu, C. (2010). How moss grows here. Roofs, 2, 1999–2005. doi:10.1234/m.1.",
        "12. Lee AB, Wu C. How moss grows here. Roofs. 2010;2:1. https://doi.org/10.1234/m.1",
        "Alex Lee and Chris Wu. 2010. How moss grows here. In Roofs. 10.1234/m.1",
        "[3] A. B. Lee and C. Wu, “How moss grows here,” Roofs, 2010 (doi: 10.1234/m.1).",
    ],
)
def test_references_in_common_styles(entry):
    reference = parse_reference(entry, "r")
    assert (reference.surnames, reference.year) == (("Lee", "Wu"), 2010)
    assert (reference.title, reference.doi) == ("How moss grows here", "10.1234/m.1")


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("1. INTRODUCTION", "introduction"),
        ("Background", "introduction"),
        ("II. Background and Related Work", "related_work"),
        ("Materials & methods", "methods"),
        ("STAR★Methods", "methods"),
        ("Experimental", "methods"),
        ("4 Experimental results", "results"),
        ("Results and discussion", "results"),
        ("Discussion and conclusions", "discussion"),
        ("Summary and outlook", "conclusion"),
        ("Moss in the city", "other"),
    ],
)
def test_section_kinds(heading, kind):
    assert section_kind(heading) == kind


@pytest.mark.parametrize(
    "heading", ["Funding of moss research", "Highlights of the survey", "Data"]
)
def test_a_heading_that_only_begins_like_back_matter_is_body(heading):
    assert heading_role(heading) is Role.BODY


@pytest.mark.parametrize(
    "heading",
    ["ADDITIONAL INFORMATION AND DECLARATIONS", "Grant Disclosures", "Authors’ Affiliations"],
)
def test_back_matter_is_left_out(heading):
    assert heading_role(heading) is Role.LEFT_OUT
