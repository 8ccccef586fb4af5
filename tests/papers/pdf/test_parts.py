"""The front matter, headings, wording and references of a PDF."""

import pytest
from reportlab import platypus
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from papers.reading.pdf import read_pdf
from tests.papers.pdf.typesetting import (
    ABSTRACT,
    DECOY,
    REFERENCES,
    SENTENCES,
    TITLE,
    Layout,
    drawn,
    put,
    texts,
)

registerFont(TTFont("Vera", "Vera.ttf"))  # has ligatures
PLAIN = Layout()
HIGHLIGHTS = (
    "Roots of alpine grasses grow longer when the soil is dry for weeks",
    "The effect is strongest in spring",
    "Meadows may store more of their carbon at depth",
)


def highlights(label="Highlights"):
    return [PLAIN.heading(label), *(PLAIN.text(h, "•", firstLineIndent=0) for h in HIGHLIGHTS)]


def with_text(*paragraphs, **parts):
    """The reading of the paper with these paragraphs added to its body, and their sentences."""
    added = [PLAIN.text(p) if isinstance(p, str) else p for p in paragraphs]
    document = read_pdf(PLAIN.paper(body=[*PLAIN.body(), *added], **parts))
    return document, document.body[len(SENTENCES) :]


@pytest.mark.parametrize("label", ["", "Summary", "A B S T R A C T"])
def test_the_abstract_under_other_labels_or_none(label):
    document = read_pdf(PLAIN.paper(front=PLAIN.front(label)))
    assert (texts(document.abstract), texts(document.body)) == (ABSTRACT, SENTENCES)


@pytest.mark.parametrize(
    "abstract",
    [
        lambda parts: [PLAIN.text(" ".join(f"{name}: {text}" for name, text in parts))],
        lambda parts: [PLAIN.text(f"<b>{name}</b> {text}") for name, text in parts],
        lambda parts: [f for n, t in parts for f in (PLAIN.heading(n, 1), PLAIN.text(t))],
    ],
    ids=["in one paragraph", "run in", "as headings"],
)
def test_a_structured_abstract_loses_its_labels(abstract):
    parts = list(zip(("Background", "Results", "Conclusions"), ABSTRACT, strict=True))
    document = read_pdf(PLAIN.paper(front=[*PLAIN.front()[:4], *abstract(parts)]))
    assert (texts(document.abstract), texts(document.body)) == (ABSTRACT, SENTENCES)


def test_a_run_in_abstract_beside_the_second_column():
    def page(canvas):
        put(canvas, PLAIN.front()[:2])
        abstract = PLAIN.text(f"<b><i>Abstract</i>—{' '.join(ABSTRACT)}</b>", fontSize=9)
        put(canvas, [abstract, *PLAIN.body()[:2]], top=150, width=230)
        put(canvas, PLAIN.body()[2:4], left=305, top=149, width=230)

    document = read_pdf(drawn(page))
    assert (texts(document.abstract), texts(document.body)) == (ABSTRACT, SENTENCES[:18])


def test_a_journals_front_page_with_boxes_side_by_side():
    small = Layout(size=8, indented=False)

    def page(canvas):
        put(canvas, [PLAIN.heading("Plant Letters", 2.4, alignment=1)], top=40)
        put(canvas, PLAIN.front()[:3], top=100)
        for top in (200, 300, 420):
            canvas.line(70, 842 - top, 525, 842 - top)
        bullets = [small.text(h, "•", leftIndent=10, spaceAfter=0) for h in HIGHLIGHTS]
        put(canvas, [small.text("H I G H L I G H T S"), *bullets], top=202, width=170)
        put(canvas, [small.text("G R A P H I C A L A B S T R A C T")], 240, 202, 290)
        put(canvas, [small.text("The decoy is here")], 300, 250, 200)
        info = ["A R T I C L E I N F O", "<i>Keywords:</i><br/>Roots<br/>Alpine meadows"]
        put(canvas, map(small.text, info), top=302, width=170)
        abstract = " ".join([*ABSTRACT, "© 2021 Example Ltd. All rights reserved."])
        put(canvas, map(small.text, ["A B S T R A C T", abstract]), 240, 302, 290)
        put(canvas, PLAIN.body()[:2], top=430, width=230)
        put(canvas, PLAIN.body()[2:4], left=305, top=430, width=230)

    document = read_pdf(drawn(page))
    assert (document.title, document.author_highlights) == (TITLE, HIGHLIGHTS)
    assert document.keywords == ("Roots", "Alpine meadows")
    assert (texts(document.abstract), texts(document.body)) == (ABSTRACT, SENTENCES[:18])


@pytest.mark.parametrize("place", ["cover", "after the abstract", "in the body", "at the end"])
def test_highlights_are_taken_out_wherever_they_stand(place):
    front, body, back = PLAIN.front(), PLAIN.body(), PLAIN.back()
    label, *bullets = highlights("Key points" if place == "in the body" else "Highlights")
    if place == "cover":
        front[:0] = [label, PLAIN.heading(TITLE, 1), *bullets, platypus.PageBreak()]
    elif place == "in the body":
        body[3:3] = [label, *bullets]
    else:
        (back if place == "at the end" else front).extend([label, *bullets])
    document = read_pdf(PLAIN.paper(front, body, back))
    assert (document.title, document.author_highlights) == (TITLE, HIGHLIGHTS)
    assert (texts(document.abstract), texts(document.body)) == (ABSTRACT, SENTENCES)
    assert len(document.references) == len(REFERENCES)


def test_prose_that_repeats_a_highlight_stays():
    _, added = with_text(f"{HIGHLIGHTS[0]}.", front=[*PLAIN.front(), *highlights()])
    assert texts(added) == [f"{HIGHLIGHTS[0]}."]


def test_unnumbered_headings_nest_by_their_type():
    text = " ".join(SENTENCES[:3])
    body = [
        *(PLAIN.heading("Methods"), PLAIN.text(text)),
        *(PLAIN.heading("Where we dug", italic=True), PLAIN.text(text)),
        PLAIN.text(f"<b>Spades.</b> {text}"),
        *(PLAIN.heading("What it all means"), PLAIN.text(text)),
    ]
    sections = read_pdf(PLAIN.paper(body=body)).sections
    assert [(section.heading, section.level, len(section.sentences)) for section in sections] == [
        ("Methods", 1, 3),
        ("Where we dug", 2, 3),
        ("Spades", 3, 3),
        ("What it all means", 1, 3),
    ]


def test_methods_in_small_type_after_the_references_are_body():
    methods = [PLAIN.heading("Methods"), PLAIN.small(" ".join(SENTENCES[:4]))]
    document, added = with_text(back=[*PLAIN.back(), *methods])
    assert texts(added) == SENTENCES[:4]
    assert len(document.references) == len(REFERENCES)


def test_a_thesis_loses_its_contents_and_thanks():
    contents = [PLAIN.text(f"{name} {'. ' * 40} 3") for name in ("1. Introduction", "2. Methods")]
    title, author, _, *abstract = PLAIN.front()
    front = [title, author, platypus.PageBreak(), *abstract, platypus.PageBreak()]
    front += [PLAIN.heading("Preface"), PLAIN.text(DECOY * 3), PLAIN.heading("Contents"), *contents]
    document = read_pdf(PLAIN.paper(front=[*front, platypus.PageBreak()]))
    assert (texts(document.abstract), texts(document.body)) == (ABSTRACT, SENTENCES)


@pytest.mark.parametrize(
    ("printed", "read"),
    [
        ("exam-<br/>ple", "example"),
        ("drought-<br/>tolerant", "drought-tolerant"),
        ("SARS-<br/>like", "SARS-like"),
        ("pre-<br/>and post-test", "pre- and post-test"),
        ("range 10–<br/>20", "range 10–20"),
        ("page https://example.org/a-<br/>b", "page https://example.org/a-b"),
        ("M¨uller's", "Müller's"),
        ("<font name=Vera>of\ufb01cial</font>", "official"),
    ],
)
def test_words_are_made_whole(printed, read):
    opening = "All of the plants that we had collected in the meadows were described in the same"
    _, added = with_text(f"{opening} {printed} report of the survey.")
    assert texts(added) == [f"{opening} {read} report of the survey."]


def test_ligatures_without_a_unicode_value_are_worked_out():
    def page(canvas):
        put(canvas, [*PLAIN.front(), *PLAIN.body()[:2]])
        line = (
            r"The \036rst \036eld was signi\036cantly wetter than the other meadows of the valley."
        )
        canvas.addLiteral(f"BT /F2 10 Tf 85 430 Td ({line}) Tj ET")

    assert read_pdf(drawn(page)).body[-1].text.startswith("The first field was significantly")


def test_raised_citations_are_kept_with_their_place_and_target():
    document, (first, second, *_) = with_text(
        "Roots seek water.<super>1,3</super> They fill 2 m<super>2</super> of the soil in "
        "a year<super>2</super>." + " This has been seen before.<super>1</super>" * 3
    )
    assert (first.text, first.plain) == ("Roots seek water.¹,³", "Roots seek water.")
    labels = {reference.id: reference.label for reference in document.references}
    assert [
        (sentence.text[marker.start : marker.end], [labels[id_] for id_ in marker.reference_ids])
        for sentence in (first, second)
        for marker in sentence.citations
    ] == [("¹,³", ["1", "3"]), ("²", ["2"])]


def test_a_hanging_list_of_references_and_a_call_to_a_footnote():
    entries = [PLAIN.text(f"{e} {e[-40:]}", leftIndent=14, firstLineIndent=-14) for e in REFERENCES]
    document, (sentence,) = with_text(
        "Roots seek water<super>4</super> (Beta and Sample, 2002).",
        back=[PLAIN.heading("References"), *entries],
    )
    assert [(r.surnames[0], r.year) for r in document.references] == [
        ("Alpha", 2001),
        ("Beta", 2002),
        ("Gamma", 2003),
    ]
    assert sentence.text == "Roots seek water (Beta and Sample, 2002)."
    assert sentence.citations[0].reference_ids == (document.references[1].id,)


def test_a_reference_list_without_a_heading():
    document, added = with_text(back=[platypus.Spacer(0, 20), *PLAIN.back()[3:]])
    assert ([reference.text for reference in document.references], added) == (REFERENCES, ())


def test_a_note_with_a_label_takes_no_body_text_with_it():
    def note():
        return [PLAIN.small(f"<b>Abbreviations:</b> {DECOY}")]

    assert texts(read_pdf(PLAIN.paper(body=PLAIN.body(note))).body) == SENTENCES


def test_a_column_called_references_starts_no_reference_list():
    def label():
        return [PLAIN.heading("References")]

    document = read_pdf(PLAIN.paper(body=PLAIN.body(label)))
    assert (texts(document.body), len(document.references)) == (SENTENCES, len(REFERENCES))


def test_appendices_are_left_out_as_in_the_other_formats():
    appendix = [PLAIN.heading("Appendix A. Methods"), PLAIN.text(f"{DECOY} " * 4)]
    document, added = with_text(back=[*PLAIN.back(), *appendix])
    assert (added, len(document.references)) == ((), len(REFERENCES))


def test_a_summary_at_the_end_is_no_abstract():
    body = [PLAIN.text(" ".join(SENTENCES[:30])), PLAIN.heading("Summary")]
    body.append(PLAIN.text(" ".join(SENTENCES[30:34])))
    document = read_pdf(PLAIN.paper(PLAIN.front()[:3], body))
    assert (document.abstract, texts(document.body)) == ((), SENTENCES[:34])
    assert "No abstract was found." in document.warnings


def test_a_cover_sheet_is_passed_over():
    cover = [PLAIN.heading(TITLE, 2.2), PLAIN.small(f"{DECOY} " * 3), platypus.PageBreak()]
    document = read_pdf(PLAIN.paper(front=[*cover, *PLAIN.front(label="")]))
    assert (document.title, texts(document.abstract)) == (TITLE, ABSTRACT)


def test_a_formula_in_the_line_is_shown_but_hidden_from_models():
    _, (sentence,) = with_text("We fitted the model with α = 0.5 to all of the plots.")
    assert sentence.text == "We fitted the model with α = 0.5 to all of the plots."
    assert sentence.plain == "We fitted the model with to all of the plots."


def test_bullets_that_are_drawn_part_the_highlights():
    def page(canvas):
        canvas.setFont("Times-Bold", 12)
        canvas.drawString(70, 560, "Highlights")
        canvas.setFont("Times-Roman", 10)
        for row in range(3):
            canvas.circle(73, 543 - 12 * row, 1.5, fill=1)
            canvas.drawString(80, 540 - 12 * row, SENTENCES[0].replace("past", f"{row + 7}0s"))
        put(canvas, PLAIN.front())
        put(canvas, PLAIN.body()[:3], top=340)

    assert [text[-4:] for text in read_pdf(drawn(page)).author_highlights] == [
        "70s.",
        "80s.",
        "90s.",
    ]


def test_a_legend_over_the_reference_list_is_no_entry():
    back = PLAIN.back()
    back.insert(3, PLAIN.text("Starred: recommended reading", fontSize=7, alignment=2))
    document, _ = with_text(back=back)
    assert [reference.text for reference in document.references] == REFERENCES
