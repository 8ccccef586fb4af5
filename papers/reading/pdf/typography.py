"""The type in which a paper's running text is set: everything else is judged against it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from papers.reading.pdf import cues
from papers.reading.pdf.layout import Font, Line, Page, Paragraph


@dataclass(frozen=True, slots=True)
class Typography:
    font: Font
    size: float
    measure: float
    """The width of a full line."""
    leadings: dict[int, float]
    """From baseline to baseline, for each common size in half points."""
    scanned: bool

    def leading(self, size: float) -> float:
        own = self.leadings.get(round(2 * (self.size if self.has_size(size) else size)))
        # Large type in a widely spaced manuscript is widely spaced too.
        spacing = self.leadings.get(round(2 * self.size), 0) / self.size if size > self.size else 0
        return own or max(1.25, spacing) * size

    def has_size(self, size: float) -> bool:
        return abs(size - self.size) <= (0.14 if self.scanned else 0.045) * self.size

    def is_body(self, text: Line | Paragraph) -> bool:
        plain = text.font == self.font or (self.scanned and not text.font.bold)
        return plain and self.has_size(text.size)

    def is_passage(self, paragraph: Paragraph) -> bool:
        """Several lines of prose as wide as the running text: no table cell or figure label."""
        return (
            len(paragraph.lines) > 1
            and paragraph.box.width > 0.8 * self.measure
            and cues.reads_as_prose(paragraph.text)
            and not paragraph.is_gapped
        )

    def amount_of_prose(self, paragraphs: Iterable[Paragraph]) -> int:
        """The number of function words in those that are set as body text."""
        return sum(cues.function_words(p.text) for p in paragraphs if self.is_body(p))


def measure_typography(pages: list[Page]) -> Typography:
    lines = [line for page in pages for line in page.lines]
    scanned = sum(len(page.lines) for page in pages if page.scanned) > len(lines) / 2
    font, size = _body_style(pages)
    long_lines = [line for line in lines if len(line.text) > 25] or lines
    if scanned:
        size = median(line.size for line in long_lines)
    widths = [line.box.width for line in long_lines if abs(line.size - size) < 0.05 * size]
    return Typography(font, size, median(widths or [100]), _leadings(pages), scanned)


def _body_style(pages: list[Page]) -> tuple[Font, float]:
    """The largest of the styles that hold much prose: methods in small type may hold more."""
    weights: dict[tuple[Font, float], float] = defaultdict(float)
    found_on: dict[tuple[Font, float], set[int]] = defaultdict(set)
    for page in pages:
        for line in page.lines:
            # Function words tell prose from references and tables, which may have more letters.
            weights[line.font, line.size] += cues.function_words(line.text) + len(line.text) / 200
            found_on[line.font, line.size].add(page.number)
    commonest = max(weights, key=weights.__getitem__)
    rivals = [
        style
        for style, weight in weights.items()
        if weight > 0.4 * weights[commonest]
        and len(found_on[style]) > 2
        and style[1] > 1.05 * commonest[1]
    ]
    return max(rivals, key=weights.__getitem__, default=commonest)


def _leadings(pages: list[Page]) -> dict[int, float]:
    steps: dict[int, Counter[float]] = defaultdict(Counter)
    for page in pages:
        lines = [line for line in page.lines if len(line.text) > 25]
        lines.sort(key=lambda line: (line.box.left > 0.45 * page.width, line.baseline))
        for upper, lower in pairwise(lines):
            step = lower.baseline - upper.baseline
            wraps = lower.text[0].islower() or lower.text.isupper()
            if wraps and abs(upper.size - lower.size) < 0.5 and 0.9 < step / lower.size < 3.2:
                steps[round(2 * lower.size)][round(2 * step) / 2] += 1
    commonest = {size: counts.most_common(1)[0] for size, counts in steps.items()}
    return {size: step for size, (step, count) in commonest.items() if count > 1}
