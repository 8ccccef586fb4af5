"""Sets a made-up paper as a PDF in various layouts, so that the right reading is known."""

import io
from dataclasses import dataclass
from itertools import product

from reportlab import platypus
from reportlab.lib.enums import TA_CENTER, TA_JUSTIFY, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas

WIDTH, HEIGHT, MARGIN = 595, 842, 64
TITLE = "Soil moisture shapes the root growth of alpine grasses"
ABSTRACT = [
    "We measured how the roots of alpine grasses respond to the water that is held in the soil.",
    "Roots were longer in dry plots than in wet ones, and the effect was strongest in spring.",
    "These results suggest that a drier climate will change the way in which meadows store carbon.",
]
HEADINGS = ["1. Introduction", "2. Methods", "2.1. Field sites", "3. Results", "4. Conclusions"]
REFERENCES = [
    f"{name} A, Sample B. The growth of roots under drought in {place} meadows and pastures. "
    f"Journal of Examples. {2001 + number};12:34-56."
    for number, (name, place) in enumerate(
        zip(("Alpha", "Beta", "Gamma"), ("northern", "southern", "coastal"), strict=True)
    )
]
DECOY = "This decoy is printed outside of the running text and it is not a part of the paper."
SENTENCES = [
    f"The {thing} of the {plant} {verb} when the soil was {state} than it had been in the past."
    for verb, state, plant, thing in product(
        ("increased", "fell sharply", "stayed the same"),
        ("drier", "much warmer", "considerably more acidic"),
        ("grasses", "youngest sedges", "flowering herbs"),
        ("length", "total dry mass", "nitrogen concentration", "depth"),
    )
]
_FACES = {
    "Times-Roman": ("Times-Bold", "Times-Italic"),
    "Helvetica": ("Helvetica-Bold", "Helvetica-Oblique"),
}


@dataclass(frozen=True)
class Layout:
    columns: int = 1
    font: str = "Times-Roman"
    size: float = 10
    spacing: float = 1.2
    justified: bool = True
    indented: bool = True
    line_numbers: bool = False
    plain_headings: bool = False
    """Titles and headings no larger than the text, as in a manuscript."""
    footnotes: bool = False

    def text(self, words, bullet=None, **style):
        indent = 1.5 * self.size * self.indented
        return self._set(
            words,
            bullet,
            **{"firstLineIndent": indent, "spaceAfter": 0 if indent else self.size, **style},
        )

    def small(self, words, **style):
        return self._set(words, fontSize=0.85 * self.size, spaceBefore=10, spaceAfter=14, **style)

    def heading(self, words, scale=1.2, italic=False, **style):
        size = self.size * (1 if self.plain_headings or italic else scale)
        space = 0 if self.plain_headings else self.size
        look = {"fontName": _FACES[self.font][italic], "fontSize": size, "alignment": TA_LEFT}
        return self._set(
            words, spaceBefore=space, spaceAfter=space / 2, keepWithNext=True, **look | style
        )

    def _set(self, words, bullet=None, **style):
        style = {"fontName": self.font, "fontSize": self.size, **style}
        style.setdefault("alignment", TA_JUSTIFY if self.justified else TA_LEFT)
        leading = style["fontSize"] * self.spacing
        return platypus.Paragraph(words, ParagraphStyle("", leading=leading, **style), bullet)

    def front(self, label="Abstract"):
        return [
            self.heading(TITLE, 1.8, alignment=TA_CENTER),
            self._set("Ann Example<super>1</super> and Bo van Sample<super>2</super>"),
            self.small("<super>1</super>Department of Botany, University of Nowhere"),
            *([self.heading(label)] if label else []),
            self._set(" ".join(ABSTRACT), fontSize=self.size * (1 if label else 0.9)),
            self._set("<b>Keywords:</b> roots; drought; alpine meadows", spaceBefore=6),
        ]

    def body(self, interruption=lambda: []):
        story = []
        for number, start in enumerate(range(0, len(SENTENCES), 6)):
            if number % 4 == 0:
                heading = HEADINGS[number // 4]
                story.append(self.heading(heading, italic=heading.count(".") > 1))
            story.append(self.text(" ".join(SENTENCES[start : start + 6])))
            if number % 4 == 1:
                story += interruption()
        return story

    def back(self):
        entries = [
            self._set(entry, f"[{number}]", leftIndent=22, fontSize=0.9 * self.size)
            for number, entry in enumerate(REFERENCES, 1)
        ]
        thanks = [self.heading("Acknowledgements"), self.text(DECOY)]
        return [*thanks, self.heading("References"), *entries]

    def paper(self, front=None, body=None, back=None, **options):
        front, body = front or self.front(), body or self.body()
        turn = [platypus.FrameBreak()] if self.columns > 1 else []
        story = [platypus.NextPageTemplate("later"), *front, *turn, *body]
        first = self._frames(HEIGHT - 2 * MARGIN - 290 * len(turn))
        if turn:
            first.insert(0, platypus.Frame(MARGIN, HEIGHT - MARGIN - 290, WIDTH - 2 * MARGIN, 290))
        pages = [("first", first), ("later", self._frames(HEIGHT - 2 * MARGIN))]
        platypus.BaseDocTemplate(
            buffer := io.BytesIO(),
            pagesize=(WIDTH, HEIGHT),
            pageTemplates=[platypus.PageTemplate(*page, onPage=self._furnish) for page in pages],
            invariant=True,
            **options,
        ).build([*story, *(self.back() if back is None else back)])
        return buffer.getvalue()

    def _frames(self, height):
        width, foot = (WIDTH - 2 * MARGIN) / self.columns, 36 * self.footnotes
        return [
            platypus.Frame(MARGIN + column * width, MARGIN + foot, width, height - foot)
            for column in range(self.columns)
        ]

    def _furnish(self, canvas, template):
        canvas.setFont(self.font, self.size)
        canvas.drawString(MARGIN, HEIGHT - 40, "Journal of Examples 12 (2021) doi:10.1234/joe.567")
        canvas.drawCentredString(WIDTH / 2, 36, str(template.page))
        if self.line_numbers:
            step = self.size * self.spacing
            for row in range(int((HEIGHT - 2 * MARGIN) / step)):
                top = HEIGHT - MARGIN - 6 - self.size
                canvas.drawRightString(MARGIN - 8, top - row * step, str(template.page * 60 + row))
        if self.footnotes:
            canvas.line(MARGIN + 6, MARGIN + 30, MARGIN + 70, MARGIN + 30)
            note = self.small(f"<super>{template.page}</super> {DECOY}")
            height = note.wrapOn(canvas, (WIDTH - 2 * MARGIN) / self.columns - 12, 30)[1]
            note.drawOn(canvas, MARGIN + 6, MARGIN + 26 - height)


def drawn(*pages, **options):
    """A PDF with one page for each function, which is given the canvas."""
    canvas = Canvas(buffer := io.BytesIO(), pagesize=(WIDTH, HEIGHT), invariant=True, **options)
    for draw in pages:
        canvas.setFont("Times-Roman", 10)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def put(canvas, flowables, left=MARGIN, top=MARGIN, width=WIDTH - 2 * MARGIN):
    """Set flowables from the given corner downwards."""
    platypus.Frame(left, 0, width, HEIGHT - top).addFromList(list(flowables), canvas)


def texts(sentences):
    return [sentence.text for sentence in sentences]
