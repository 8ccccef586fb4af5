"""Whatever the layout, the same paper gives the same sentences."""

import io

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab import platypus
from reportlab.graphics.shapes import Drawing, Rect, String

from papers.document import SectionKind
from papers.reading import read_bytes
from papers.reading.pdf import read_pdf
from tests.papers.pdf.typesetting import (
    ABSTRACT,
    DECOY,
    HEADINGS,
    HEIGHT,
    REFERENCES,
    SENTENCES,
    TITLE,
    WIDTH,
    Layout,
    drawn,
    put,
    texts,
)

PLAIN = Layout()
MANUSCRIPT = Layout(size=12, spacing=2, justified=False, line_numbers=True, plain_headings=True)
LAYOUTS = {
    "one column": PLAIN,
    "two columns": Layout(columns=2, footnotes=True),
    "three columns": Layout(columns=3, font="Helvetica", size=8),
    "manuscript": MANUSCRIPT,
}
each_layout = pytest.mark.parametrize("layout", LAYOUTS.values(), ids=LAYOUTS)


def assert_whole(document):
    assert document.title == TITLE
    assert texts(document.abstract) == ABSTRACT
    assert texts(document.body) == SENTENCES
    assert [section.heading for section in document.sections] == HEADINGS
    assert [reference.text for reference in document.references] == REFERENCES


@each_layout
def test_every_part_is_found(layout):
    document = read_bytes(layout.paper())
    assert_whole(document)
    assert document.authors == ("Ann Example", "Bo van Sample")
    assert document.keywords == ("roots", "drought", "alpine meadows")
    assert (document.year, document.doi) == (2021, "10.1234/joe.567")
    assert [section.level for section in document.sections] == [1, 1, 2, 1, 1]
    assert document.sections[2].kind is SectionKind.METHODS
    assert (document.source_format, document.warnings) == ("pdf", ())


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    st.builds(
        Layout,
        columns=st.integers(1, 2),
        font=st.sampled_from(["Times-Roman", "Helvetica"]),
        size=st.sampled_from([8.5, 9, 10, 11]),
        spacing=st.sampled_from([1.1, 1.2, 1.35, 1.5]),
        justified=st.booleans(),
        indented=st.booleans(),
        line_numbers=st.booleans(),
        plain_headings=st.booleans(),
        footnotes=st.booleans(),
    )
)
def test_the_reading_does_not_depend_on_the_layout(layout):
    assert_whole(read_pdf(layout.paper()))


def figure(layout):
    art = Drawing(140, 70, Rect(0, 0, 140, 70, fillColor=None))
    art.add(String(10, 30, "Depth of the decoy", fontName=layout.font, fontSize=layout.size))
    art.hAlign = "CENTER"
    caption = layout.small(f"<b>Fig. 1.</b> {DECOY} {DECOY}")
    return [platypus.KeepTogether([platypus.Spacer(0, 10), art, caption])]


def table(layout, style):
    cell = layout.text("The decoy is in a cell of the table.", firstLineIndent=0, alignment=0)
    rows = [["Site", "Remark", "n"], ["North", cell, "12"], ["South", cell, "7"]]
    grid = platypus.Table(rows, [36, 72, 24], style=[("VALIGN", (0, 0), (-1, -1), "TOP"), *style])
    caption = layout.text(f"Table 1: {DECOY}", firstLineIndent=0, spaceBefore=14, spaceAfter=8)
    return [platypus.KeepTogether([caption, grid, platypus.Spacer(0, 18)])]


INTERRUPTIONS = {
    "figure": figure,
    "ruled table": lambda layout: table(layout, [("GRID", (0, 0), (-1, -1), 0.5, "black")]),
    "bare table": lambda layout: table(layout, []),
    "formula": lambda layout: [
        layout.text("<i>y</i> = <i>ax</i> + <i>b</i>", alignment=1, spaceBefore=8, spaceAfter=8)
    ],
    "code": lambda layout: [layout.text("for decoy in list: print", fontName="Courier")],
}


@each_layout
@pytest.mark.parametrize("make", INTERRUPTIONS.values(), ids=INTERRUPTIONS)
def test_floats_stay_out_of_the_sentences(layout, make):
    assert_whole(read_pdf(layout.paper(body=layout.body(lambda: make(layout)))))


def test_a_sentence_goes_on_after_a_figure():
    start, end = SENTENCES[3].split(" when ")
    body = [
        PLAIN.heading("Introduction"),
        PLAIN.text(" ".join([*SENTENCES[:3], start])),
        *figure(PLAIN),
        PLAIN.text(" ".join([f"when {end}", *SENTENCES[4:8]]), firstLineIndent=0),
    ]
    assert texts(read_pdf(PLAIN.paper(body=body)).body) == SENTENCES[:8]


def test_a_displayed_formula_is_named_in_its_sentence_and_hidden_from_models():
    body = [
        *PLAIN.body(),
        PLAIN.text("The length of a root is given by the following law:"),
        *INTERRUPTIONS["formula"](PLAIN),
        PLAIN.text("where the slope is fitted to the data.", firstLineIndent=0),
    ]
    last = read_pdf(PLAIN.paper(body=body)).body[-1]
    assert last.text.endswith("law: [formula] where the slope is fitted to the data.")
    assert last.plain.endswith("law: where the slope is fitted to the data.")


def test_columns_are_read_by_place_when_the_file_draws_them_backwards():
    def page(canvas):
        put(canvas, [PLAIN.text(" ".join(SENTENCES[8:16]))], left=305, top=300, width=230)
        put(canvas, [PLAIN.text(" ".join(SENTENCES[:8]))], top=300, width=230)
        put(canvas, [*PLAIN.front(), PLAIN.heading("Introduction")])

    assert texts(read_pdf(drawn(page)).body) == SENTENCES[:16]


def test_text_cropped_out_of_a_figure_is_not_read():
    def page(canvas):
        canvas.beginForm("figure", 0, 0, WIDTH, 100)
        put(canvas, [PLAIN.text(DECOY * 4)], top=600)
        canvas.endForm()
        canvas.doForm("figure")
        body = [PLAIN.heading("Introduction"), PLAIN.text(" ".join(SENTENCES[:8]))]
        put(canvas, [*PLAIN.front(), *body])

    assert texts(read_pdf(drawn(page)).body) == SENTENCES[:8]


@pytest.mark.parametrize("angle", [90, 180, 270])
@pytest.mark.parametrize("declared", [True, False])
def test_turned_pages(angle, declared):
    upright, turned = pypdfium2.PdfDocument(Layout(columns=2).paper()), pypdfium2.PdfDocument.new()
    size = (WIDTH, HEIGHT) if angle == 180 else (HEIGHT, WIDTH)
    matrix = pypdfium2.PdfMatrix().translate(-WIDTH / 2, -HEIGHT / 2).rotate(angle, ccw=True)
    for number in range(len(upright)):
        content = upright.page_as_xobject(number, turned).as_pageobject()
        content.transform(matrix.translate(size[0] / 2, size[1] / 2))
        page = turned.new_page(*size)
        page.insert_obj(content)
        page.gen_content()
        page.set_rotation(angle * declared)
    turned.save(buffer := io.BytesIO())
    assert_whole(read_pdf(buffer.getvalue()))


def test_a_watermark_and_a_stamp_up_the_margin_are_ignored():
    def page(canvas):
        put(canvas, [*PLAIN.front(), *PLAIN.body()[:3]])
        canvas.setFont("Times-Roman", 30)
        canvas.rotate(45)
        canvas.drawString(400, 200, "For peer review only")
        canvas.rotate(45)
        canvas.drawString(200, -40, "Preprint server stamp, 3 March 2021")

    document = read_pdf(drawn(page))
    assert (document.title, texts(document.body)) == (TITLE, SENTENCES[:12])
