import pytest
from hypothesis import given
from hypothesis import strategies as st

from papers.errors import InputError
from papers.sources import parse_identifier


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("PMC1234567", "PMC1234567"),
        (" pmcid: pmc1234567\n", "PMC1234567"),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC1234567/", "PMC1234567"),
        ("https://pmc.ncbi.nlm.nih.gov/articles/PMC1234567/#sec2", "PMC1234567"),
        ("https://europepmc.org/article/PMC/1234567", "PMC1234567"),
        ("10.1234/Example.5", "10.1234/example.5"),
        ("doi:10.1234/S0140-6736(20)30183-5.", "10.1234/s0140-6736(20)30183-5"),
        ("https://doi.org/10.1234%2Fexample", "10.1234/example"),
        ("\u200bDOI 10.1234/example", "10.1234/example"),
        ("2101.00001", "arXiv:2101.00001"),
        ("arXiv:2101.00001v2 [cs.CL]", "arXiv:2101.00001v2"),
        ("https://arxiv.org/pdf/2101.00001v3.pdf", "arXiv:2101.00001v3"),
        ("arxiv.org/abs/hep-th/9901001", "arXiv:hep-th/9901001"),
        ("math.GT/0309136", "arXiv:math/0309136"),
        ("https://doi.org/10.48550/arXiv.2101.00001", "arXiv:2101.00001"),
    ],
)
def test_identifiers_are_read_as_people_paste_them(typed, expected):
    assert str(parse_identifier(typed)) == expected
    assert parse_identifier(expected) == parse_identifier(typed)


@pytest.mark.parametrize(
    "typed", ["", "a title", "https://example.org/PMC1", "2113.00001", "PMC", "../pdf/2101.00001"]
)
def test_anything_else_is_refused_with_examples(typed):
    with pytest.raises(InputError, match="is not a PMCID"):
        parse_identifier(typed)


def test_a_bare_number_is_not_guessed_at():
    with pytest.raises(InputError, match="PMID"):
        parse_identifier("31234567")


@given(st.text(max_size=300))
def test_a_file_name_stays_inside_its_folder(suffix):
    try:
        name = parse_identifier(f"10.1234/{suffix}").file_name
    except InputError:
        return
    assert name.startswith("10.1234_")
    assert "/" not in name
    assert len(name.encode()) < 250
