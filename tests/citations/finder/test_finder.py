import pytest
from hypothesis import given
from hypothesis import strategies as st

from citations.finder import Cited, find_citances
from papers.document import Document, Section, SectionKind, Sentence
from papers.errors import InputError
from papers.reading import read_bytes

TITLE = "Street trees and pavement temperature"
OURS = Cited(TITLE, ("Linden", "Alder"), 2020)
ENTRY = f"Linden, A. and Alder, B. (2020). {TITLE}. Urban Climate 3, 1-9."
OTHER = "Birch, C. (2018). White roofs in dry summers. Urban Climate 1, 4-8."


def unparsed(*texts):
    """A paper as CL-SciSumm holds them: split sentences, with no markers or references."""
    sentences = tuple(Sentence(at, text, text) for at, text in enumerate(texts, 1))
    return Document(sections=(Section("", SectionKind.OTHER, sentences),))


def parsed(body, *entries):
    parts = ["Cooling a city", "Introduction", body, "References", *entries]
    return read_bytes("\n\n".join(parts).encode(), "citing.txt")


def found(citing, cited=OURS):
    return [passage.text for passage in find_citances(citing, cited).passages]


@pytest.mark.parametrize(
    ("mention", "marker"),
    [
        ("(Linden and Alder, 2020)", "Linden and Alder, 2020"),
        ("as Linden & Alder (2020) show", "Linden & Alder (2020)"),
        ("(Birch 2018; Linden and Alder 2020; Oak 2021)", "Linden and Alder 2020"),
        ("(Linden and Alder, 2019, 2020b)", "Linden and Alder, 2019, 2020b"),
        ("in Linden and Alder’s (2020) survey", "Linden and Alder’s (2020)"),
        ("[LINDEN AND ALDER 2020]", "LINDEN AND ALDER 2020"),
        ("(Lindén andAlder,2020)", "Lindén andAlder,2020"),
        ("(Lindenn et al., 2020)", "Lindenn et al., 2020"),
    ],
)
def test_authors_and_year_are_found_however_they_are_printed(mention, marker):
    finding = find_citances(unparsed("Cities are warm.", f"Shade cools {mention}."), OURS)

    assert [(p.sentence_ids, p.marker) for p in finding.passages] == [((2,), marker)]
    assert "Check them" in finding.explanation


@pytest.mark.parametrize(
    "mention",
    [
        "(Linden and Alder, 2019)",
        "(Linden and Birch, 2020)",
        "(Birch and Linden, 2020)",
        "(Linden and Alder, 2018; Birch, 2020)",
        "under each linden (2020)",
        "as Linden planted in 2020",
    ],
)
def test_other_papers_and_plain_words_are_not_taken(mention):
    assert found(unparsed(f"Shade cools {mention}.")) == []


def test_a_sentence_that_was_cut_at_et_al_is_joined_again():
    citing = unparsed("Shade cools, as Linden et al.", "(2020) measured.", "Roofs do too.")

    assert found(citing) == ["Shade cools, as Linden et al. (2020) measured."]


def test_numbered_citations_follow_the_reference_list_through_ranges():
    body = "Roofs reflect light [1]. Shade cools streets [2]. Many remedies exist [1-3]."
    third = "[3] Oak, D. (2021). Fountains in small squares. Urban Climate 4, 2-3."
    finding = find_citances(parsed(body, f"[1] {OTHER}", f"[2] {ENTRY}", third), Cited(TITLE))

    assert [passage.marker for passage in finding.passages] == ["[2]", "[1-3]"]
    assert "[2] Linden" in finding.explanation


def test_the_title_tells_two_papers_of_one_year_apart():
    body = "Shade cools (Linden and Alder, 2020b). Lawns do not (Linden and Alder, 2020a)."
    lawns = "Linden, A. and Alder, B. (2020a). Watering lawns at night. Urban Climate 3, 10-12."

    assert found(parsed(body, lawns, ENTRY.replace("2020", "2020b"))) == [
        "Shade cools (Linden and Alder, 2020b)."
    ]


def test_a_preprint_is_found_under_the_year_that_the_list_gives_it():
    citing = parsed("Shade cools (Linden and Alder, 2019).", ENTRY.replace("2020", "2019"), OTHER)

    assert found(citing) == ["Shade cools (Linden and Alder, 2019)."]


def test_a_doi_finds_an_entry_that_prints_no_title():
    entry = "[2] A. Linden, Urban Clim. 3, 1 (2020). doi:10.1000/TREES"
    citing = parsed("Roofs reflect light [1]. Shade cools streets [2].", f"[1] {OTHER}", entry)

    assert found(citing, Cited(doi="10.1000/trees")) == ["Shade cools streets [2]."]


def test_a_short_title_is_not_found_inside_a_longer_one():
    citing = parsed("Roofs reflect light [1].", f"[1] {OTHER}", f"[2] {ENTRY}")

    assert found(citing, Cited("White roofs")) == []


@pytest.mark.parametrize(("ours", "theirs"), [("[7]", "[6]"), ("[LA20]", "[Bir18]")])
def test_a_reference_list_left_in_the_text_still_gives_the_label(ours, theirs):
    citing = unparsed(
        f"Roofs reflect light {theirs}.",
        f"Shade cools streets {ours}.",
        f"{theirs} {OTHER}",
        f"{ours} A. Linden and B. Alder.",
        f"{TITLE}.",
    )

    assert found(citing, Cited(TITLE)) == [f"Shade cools streets {ours}."]


def test_the_titles_words_in_running_text_are_not_taken_for_an_entry():
    citing = unparsed("Roofs reflect light [6].", f"Others [6] have studied {TITLE.lower()}.")

    assert found(citing) == found(citing, Cited(TITLE)) == []


def test_without_a_list_a_number_beside_the_authors_is_followed():
    texts = ["Linden and Alder [4] measured shade.", "Roofs help [5].", "Trees help more [3, 4]."]

    assert found(unparsed(*texts)) == [texts[0], texts[2]]


def test_an_unknown_year_is_the_only_one_that_follows_the_authors():
    texts = ["Shade cools (Linden and Alder, 2020).", "Roofs help (Birch, 2018)."]

    assert found(unparsed(*texts), Cited(TITLE, OURS.surnames)) == texts[:1]


def test_a_number_that_the_person_gives_finds_raised_citations_without_a_list():
    body = "Roofs help.¹ Lawns help.² Shade cools streets.³ Water cools.⁴ Many things help.²⁻⁵"
    citing = read_bytes(f"Cooling a city\n\nIntroduction\n\n{body}".encode(), "citing.txt")

    assert found(citing, Cited.of(Document(), "[3]")) == [
        "Shade cools streets.³",
        "Many things help.²⁻⁵",
    ]


@pytest.mark.parametrize(
    ("citing", "cited", "reason"),
    [
        (parsed("Roofs help [1].", f"[1] {OTHER}", f"[2] {ENTRY}"), OURS, "No sentence points at"),
        (parsed("Roofs help (Birch, 2018).", OTHER), OURS, "never says “Linden and Alder, 2020”"),
        (unparsed("Shade cools streets [2]."), OURS, "give the number"),
        (unparsed("Shade cools (Linden, 2020)."), Cited(TITLE), "authors are unknown"),
        (unparsed("Shade cools (Linden, 2019, 2020)."), Cited(TITLE, ("Linden",)), "2019, 2020"),
        (
            parsed("Lawns cool (Linden, 2020).", "Linden, A. (2020). Watering lawns at night."),
            OURS,
            "under another title",
        ),
    ],
)
def test_finding_nothing_comes_with_its_reason(citing, cited, reason):
    finding = find_citances(citing, cited)

    assert finding.passages == ()
    assert reason in finding.explanation


@pytest.mark.parametrize(
    ("typed", "short_form"),
    [
        ("", "Linden and Alder, 2020"),
        ("Oak (2019a)", "Oak, 2019"),
        ("(van Oak et al., 2019)", "Oak et al., 2019"),
        ("Oak, Elm & Yew 2019", "Oak et al., 2019"),
    ],
)
def test_what_a_person_types_overrides_the_papers_own_authors(typed, short_form):
    document = Document(authors=("Ann Linden", "Bo Alder Jr."), year=2020)

    assert Cited.of(document, typed).short_form == short_form


@pytest.mark.parametrize("typed", ["2020", "Linden", "[0]", "et al. 2020"])
def test_anything_but_authors_and_a_year_is_refused(typed):
    with pytest.raises(InputError, match="Write it like"):
        Cited.of(Document(), typed)


PIECES = ["Linden", "and", "Alder", "et al.", "(", ")", "2020", "[2]", ",", TITLE, "\\", "İ", "1."]


@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1).map(" ".join), max_size=6))
def test_a_passage_is_always_the_papers_own_words_and_holds_its_marker(texts):
    for passage in find_citances(unparsed(*texts), OURS).passages:
        assert passage.text == " ".join(texts[at - 1] for at in passage.sentence_ids)
        assert passage.marker in passage.text
