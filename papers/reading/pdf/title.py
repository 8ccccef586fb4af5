"""The title, and what is printed around it: authors, year and DOI."""

import re
from collections import Counter
from itertools import takewhile

from rapidfuzz import fuzz

from papers.reading.headings import is_known_heading
from papers.reading.pdf import cues
from papers.reading.pdf.layout import Kind, Line, Page, Paragraph
from papers.reading.pdf.typography import Typography
from papers.reading.pdf.wording import Speller
from papers.reading.references import PARTICLE, UPPER, YEAR, find_doi

_BANNER = re.compile(
    r"(?i)^(the )?(\w+ ){0,3}(journal|proceedings|transactions|annals|bulletin) (of|on|for)\b"
    r"|\bjournal$|^(\w+ )?(original|research|review|regular|full|short|brief|accepted|author|case) "
    r"(article|paper|research|report|communication|manuscript)s?$|^(journal )?pre-?(proof|print)s?$"
    r"|^university of|^arxiv:|https?:|www\.|^running (title|head)|\bISSN\b"
)
_NAME = re.compile(rf"(?:(?:[{UPPER}][\w’'.¨´`ˆ˜ˇ\-]*|{PARTICLE}) ){{1,6}}[{UPPER}][\w’'¨´`ˆ˜ˇ\-]+")
_DEGREE = re.compile(
    r"\b(Ph\.?D|M\.?D|[BM]\.?Sc|MPH|MBBS|RN|(Senior )?Member|Fellow|IEEE|Dr|Prof)\b\.?"
)
_DATES = (
    rf"(?i:published|available online)\D{{0,30}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})\b",
    rf"(?:©|\(c\)|Copyright)\D{{0,30}}({YEAR})\b",
    rf"(?i:accepted)\D{{0,30}}(?:\d\d?\D{{1,12}}){{0,2}}({YEAR})\b",
    rf"(?m)(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\w*\.? (?:\d\d?, )?({YEAR})$",
)


def find_title(
    paragraphs: list[Paragraph], typography: Typography, stated: str, running_heads: list[str]
) -> list[Paragraph]:
    """The most prominent phrase of the opening pages. `stated` is the file's own idea of it."""
    first_page = paragraphs[0].page.number
    opening = list(takewhile(lambda p: p.page.number <= first_page + 1, paragraphs))
    heads = " ".join(running_heads[:20]).lower()

    def weight(index: int) -> float:
        paragraph = opening[index]
        text, is_short = paragraph.text.lower(), cues.word_count(paragraph.text) < 5
        score = _prominence(paragraph, typography)
        score *= 1 if paragraph.page.number == first_page else 0.6
        score *= 0.7 if is_short and text in heads else 1  # the journal's name
        score *= 1.5 if not is_short and fuzz.ratio(stated.lower(), text) > 85 else 1
        has_authors = score and any(_names(p)[1:] for p in opening[index + 1 : index + 2])
        return score * (1.2 if has_authors else 1)

    start = end = max(range(len(opening)), key=weight)
    if weight(start) < 0.6:
        return []
    while start and _is_next_line(opening[start - 1], opening[start], typography):
        start -= 1
    while end + 1 < len(opening) and _is_next_line(opening[end], opening[end + 1], typography):
        end += 1
    return opening[start : end + 1]


def _prominence(paragraph: Paragraph, typography: Typography) -> float:
    """About 1 for a line of body text at the top of a page, and 0 for what cannot be a title."""
    text = paragraph.text
    words = cues.word_count(text)
    if not words or len(text) > 400 or cues.letter_share(text) < 0.5 or is_known_heading(text):
        return 0
    if typography.is_body(paragraph) and (len(paragraph.lines) > 3 or text.endswith(".")):
        return 0
    score = min(paragraph.size / typography.size, 2.6) + 0.12 * paragraph.font.bold
    score *= (0.45, 0.55, 0.75, 0.9, 1)[min(words, 5) - 1]
    score *= 1 - 0.3 * max(paragraph.box.top / paragraph.page.height - 0.15, 0)
    return score * (0.4 if _BANNER.search(text) or cues.IMPRINT.search(text) else 1)


def past_cover(
    title: list[Paragraph], paragraphs: list[Paragraph], typography: Typography
) -> list[Paragraph]:
    """Where a repository's cover sheet comes first, the title as the paper itself prints it."""
    if (
        not title
        or typography.amount_of_prose(p for p in paragraphs if p.page is title[0].page) > 60
    ):
        return title
    text, page = " ".join(part.text for part in title).lower(), title[0].page.number
    repeats = (
        [paragraph]
        for paragraph in takewhile(lambda p: p.page.number <= page + 2, paragraphs)
        if paragraph.page.number > page
        and paragraph.size > 1.25 * typography.size
        and fuzz.ratio(paragraph.text.lower(), text) > 90
    )
    return next(repeats, title)


def _is_next_line(upper: Paragraph, lower: Paragraph, typography: Typography) -> bool:
    if upper.page is not lower.page or not 0 <= lower.box.top - upper.box.bottom < 1.5 * upper.size:
        return False
    if is_known_heading(lower.text) or _BANNER.search(upper.text):
        return False
    if lower.text[0].islower() or upper.text.endswith(":"):
        return lower.size > 0.7 * upper.size and not typography.is_body(lower)
    return upper.looks_like(lower) and lower.size > 1.15 * typography.size and not _names(lower)[1:]


def find_authors(title: Paragraph, paragraphs: list[Paragraph], speller: Speller) -> list[str]:
    """The first names under the title, and any others that are set in the same type."""
    authors: list[str] = []
    first: Line | None = None
    for paragraph in paragraphs[paragraphs.index(title) + 1 :][:60]:
        if paragraph.box.right < min(title.box.left, 0.33 * title.page.width) and not first:
            continue  # a sidebar
        if paragraph.page is not title.page or is_known_heading(paragraph.text):
            break
        if cues.function_words(paragraph.text) > 12:
            break
        line = paragraph.lines[0]
        alike = first is None or (line.font == first.font and abs(line.size - first.size) < 0.6)
        if alike and paragraph.kind is not Kind.FLOAT and (names := _names(paragraph)):
            authors += names
            first = first or line
    return list(dict.fromkeys(map(speller.repair, authors)))


def _names(paragraph: Paragraph) -> list[str]:
    text = ""
    for line in paragraph.lines:
        if cues.INSTITUTION.search(line.text) or "@" in line.text:
            break
        if line.font != paragraph.lines[0].font and not paragraph.page.scanned:
            break
        edge = line.box.left
        for run in line.runs:
            text += "," * (run.left - edge > line.size)
            text += "," if line.is_raised(run) else run.text
            edge = run.right
        text += " " if text.count(",") > 1 or " and " in text else ","
    parts = re.split(
        r"[,;&·•|*∗†‡§¶#\d]|\b(?:and|AND|[Bb]y)\b",
        re.sub(r"\.(?=[A-Z][a-z])", ". ", _DEGREE.sub("", text)),
    )
    parts = [" ".join(part.split()) for part in parts if cues.word_count(part)]
    names = [part for part in parts if _NAME.fullmatch(part) and not _BANNER.search(part)]
    if len(names) < 0.6 * len(parts):
        return []
    return [name.title() if name.isupper() else name for name in names]


def find_own_doi(page: Page, running_heads: list[str]) -> str:
    """The one in the running heads, or else the commonest on the title page."""
    texts = [*running_heads[:12], *(line.text for line in page.lines)]
    dois = Counter(doi for text in texts if (doi := find_doi(text)) and doi[-1] not in "/-")
    return max(dois, key=lambda doi: (dois[doi], len(doi)), default="")


def find_own_year(page: Page, running_heads: list[str]) -> int | None:
    heads = "\n".join(running_heads[:8])
    if match := re.search(rf"(?<![\d./–-])({YEAR})(?![\d–-])", heads):
        years = set(re.findall(rf"\b{YEAR}\b", heads))
        # Several would be page numbers.
        if len(years) == 1:
            return int(match[1])
    text = "\n".join(line.text for line in page.lines if cues.function_words(line.text) < 4)
    match = next(filter(None, (re.search(pattern, text) for pattern in _DATES)), None)
    return int(match[1]) if match else None
