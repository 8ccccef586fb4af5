"""Plain text, Markdown and Word, whose structure has to be inferred."""

import textwrap

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from papers.reading import read_bytes
from papers.reading.encoding import decode
from tests.papers.reading.samples import saved, texts

PROSE = "The moss on the roof of the old library grew well in the long and wet spring."


def read(*lines):
    return read_bytes("\n".join(lines).encode())


def test_a_pasted_paragraph_is_all_body():
    paper = read("Moss grows. It spreads.")
    assert (paper.title, texts(paper.body)) == ("", ["Moss grows.", "It spreads."])


@pytest.mark.parametrize("newline", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [40, 55, 72, 100])
def test_wrapping_and_double_spacing_change_no_sentence(width, newline):
    sentences = [PROSE, "We thank nobody in Fig. 2 for the methods.", "Results were good."] * 6
    assert texts(read(newline.join(textwrap.wrap(" ".join(sentences), width))).body) == sentences


def test_broken_words_are_mended_and_compounds_kept():
    paper = read(
        "The moss was a well-liked exam-",
        "ple of a plant that is well-",
        "known to like both the pre-",
        "and post-winter rain.",
    )
    assert texts(paper.body) == [
        "The moss was a well-liked example of a plant that is well-known to like both the "
        "pre- and post-winter rain."
    ]


def test_an_abstract_needs_no_label_above_the_introduction():
    paper = read("Moss", "First Author", PROSE, "Introduction", "It grows.")
    assert (texts(paper.abstract), texts(paper.body)) == ([PROSE], ["It grows."])


def test_a_structured_abstract_ends_where_the_paper_begins():
    labels = ["Abstract", "Background", "We ask.", "Results", "It works.", "Conclusions", "Use it."]
    paper = read("Moss", *labels, "Background", PROSE, "Results", PROSE)
    assert texts(paper.abstract) == ["We ask.", "It works.", "Use it."]
    assert [section.kind for section in paper.sections] == ["introduction", "results"]


@pytest.mark.parametrize(
    "bullets",
    [
        ["Highlights", "- Moss cools roofs", "- Shade matters most"],
        ["Highlights:", "1. Moss cools roofs", "2. Shade matters most"],
        ["Highlights", "Moss cools roofs", "Shade matters most"],
        ["Highlights: • Moss cools roofs • Shade matters most"],
        [
            "Key points",
            "What is known?",
            "• Moss cools roofs",
            "What is new?",
            "• Shade matters most",
        ],
    ],
)
def test_highlights_amid_a_section_leave_it_whole(bullets):
    paper = read("Moss", "Results", PROSE, *bullets, f"{PROSE} " * 5)
    assert paper.author_highlights == ("Moss cools roofs", "Shade matters most")
    assert [texts(section.sentences) for section in paper.sections] == [[PROSE] * 6]


@pytest.mark.parametrize("title", ["Moss on roofs", "Does moss cool roofs?"])
def test_highlights_may_stand_before_the_title(title):
    bullets = ["Highlights", "• Moss cools roofs", "• Shade matters most"]
    paper = read(*bullets, title, "Ann Lee, Bo Wu", "Abstract:", PROSE, "Results", "It grows.")
    assert (paper.title, paper.authors) == (title, ("Ann Lee", "Bo Wu"))
    assert paper.author_highlights == ("Moss cools roofs", "Shade matters most")
    assert (texts(paper.abstract), texts(paper.body)) == ([PROSE], ["It grows."])


def test_word_with_only_a_line_break_after_each_heading():
    document = docx.Document()
    for text in ("Moss", "Highlights\n• Moss cools\n• Shade matters", f"Abstract\n{PROSE}"):
        document.add_paragraph(text)
    document.add_paragraph("Results\nIt grows\nwell.")
    paper = read_bytes(saved(document))
    assert paper.author_highlights == ("Moss cools", "Shade matters")
    assert (texts(paper.abstract), texts(paper.body)) == ([PROSE], ["It grows well."])


def test_pandoc_markdown():
    paper = read(
        "---",
        'title: "Moss: a *survey*"',
        "author:\n  - name: First Author\n    affiliation: Somewhere",
        "date: 2020-05-01",
        "keywords: [moss, roofs]",
        "abstract: |\n  We ask.\n  It works.",
        "---",
        "# Introduction",
        "If $a*b_1*c$ is small, it grows [see @lee2010, p. 3].",
    )
    assert (paper.title, paper.authors, paper.year) == ("Moss: a survey", ("First Author",), 2020)
    assert (paper.keywords, texts(paper.abstract)) == (("moss", "roofs"), ["We ask.", "It works."])
    assert [sentence.plain for sentence in paper.body] == ["If is small, it grows."]


def test_word_is_read_with_tracked_changes_accepted_and_fields_as_printed():
    document = docx.Document()
    paragraph = f"""<w:p {nsdecls("w", "m")}><w:r><w:t>Moss </w:t></w:r>
        <w:del><w:r><w:delText>dies</w:delText></w:r></w:del>
        <w:ins><w:r><w:t>grows</w:t></w:r></w:ins>
        <w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:tab/><w:t>at </w:t></w:r>
        <m:oMath><m:r><m:t>x=1</m:t></m:r></m:oMath><w:r><w:instrText>ADDIN CITE</w:instrText></w:r>
        <w:hyperlink><w:r><w:t> here [1].</w:t></w:r></w:hyperlink></w:p>"""
    document.element.body.insert(0, parse_xml(paragraph))
    (sentence,) = read_bytes(saved(document)).body
    assert (sentence.text, sentence.plain) == ("Moss grows at x=1 here [1].", "Moss grows at here.")


def test_word_with_bold_lines_for_headings_and_highlights_in_a_table():
    document = docx.Document()
    for heading in ("Moss on roofs", "Methods", "Choice of roofs"):
        document.add_paragraph().add_run(heading).bold = True
    document.add_paragraph(PROSE)
    cell = document.add_table(1, 1).cell(0, 0)
    cell.text = "Highlights"
    cell.add_paragraph("Moss cools roofs.", "List Bullet")
    document.add_paragraph(PROSE)
    paper = read_bytes(saved(document))
    assert (paper.title, paper.author_highlights) == ("Moss on roofs", ("Moss cools roofs.",))
    assert [(s.heading, s.kind, len(s.sentences)) for s in paper.sections] == [
        ("Methods", "methods", 0),
        ("Choice of roofs", "methods", 2),
    ]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Müller’s café – 5 µm", "cp1252"),
        ("A naïve café in Zürich", "mac-roman"),
        ("Мох растёт на крыше старой библиотеки и охлаждает её жарким летом.", "cp1251"),
        ("É, SÃO and 20 °C stay.", "utf-8"),
        ("Moss", "utf-32"),
    ],
)
def test_encodings(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_a_stray_windows_byte_leaves_the_utf_8_around_it_alone():
    assert decode("café ≤ 5 ".encode() + b"\x96 yes") == "café ≤ 5 – yes"
