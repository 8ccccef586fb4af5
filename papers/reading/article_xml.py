"""Walks the running text of JATS, Elsevier XML and TEI, which differ mostly in their tag names."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from papers.document import SectionKind
from papers.reading.builder import BULLETS, DocumentBuilder
from papers.reading.headings import Role, heading_role, section_kind
from papers.reading.mathml import linearise
from papers.reading.runs import Citation, Formula, Run, superscript, text_of
from papers.reading.xml_tree import Element, all_text, first

_LONG_FORMULA = 160
_LONG_BULLET = 200
_LONG_LABEL = 40
# Elsevier prints chemical bonds and the radical's dot as named glyphs.
_GLYPHS = {"sbnd": "–", "dbnd": "=", "tbnd": "≡", "rad": "·"}
_PROMPT = re.compile(r"(?:What|How) .{0,30}(?:findings?|known|this study|implications?).{0,50}")


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """The tags that play each part in one format."""

    sections: set[str]
    headings: tuple[str, ...]
    """Paths from a section, box or list to its title."""
    paragraphs: set[str]
    lists: set[str]
    boxes: set[str]
    formulae: set[str]
    display_formulae: set[str]
    left_out: set[str]
    spaces: set[str]
    cited_ids: Callable[[Element], tuple[str, ...] | None]
    """The references that an element cites, or None if it is no citation."""


class Walker:
    """Hands an element's sections and paragraphs to the builder."""

    def __init__(self, builder: DocumentBuilder, vocabulary: Vocabulary) -> None:
        self._builder = builder
        self._tags = vocabulary
        self._after_label = False

    def text(self, element: Element | None) -> str:
        """The wording of a title, a keyword or a bullet."""
        if element is None:
            return ""
        runs = [" " if isinstance(run, _Block) else run for run in self._inline(element)]
        return text_of(runs)

    def heading(self, element: Element) -> str:
        return self.text(first(element, *self._tags.headings))

    def read_as(self, element: Element, role: Role) -> None:
        with self._builder.section("", role=role):
            self.read(element)

    def read(self, element: Element) -> None:
        """Read what the element holds, apart from its own heading."""
        if self._builder.role is Role.HIGHLIGHTS:
            self._read_highlights(element)
            return
        self._read_runs(self._inline(element))

    def _read_runs(self, runs: Iterable["Run | _Block"]) -> None:
        pending: list[Run] = []
        for run in runs:
            if not isinstance(run, _Block):
                pending.append(run)
            elif run.element.tag in self._tags.boxes:
                self.read_if_highlights(run.element)
            elif self._continues_sentence(pending, run.element):
                pending += self._run_in(run.element)
            else:
                self._add_paragraph(pending)
                pending = []
                self._read_block(run.element)
        self._add_paragraph(pending)

    def read_if_highlights(self, element: Element) -> None:
        """Search a box or the back matter, whose other text is no part of the body."""
        if self._holds_highlights(element):
            self.read_as(element, Role.HIGHLIGHTS)
        else:
            for child in element:
                if child.tag not in self._tags.left_out:
                    self.read_if_highlights(child)

    def _read_block(self, element: Element) -> None:
        if self._holds_highlights(element) or self._follows_label(element):
            rest = self._detach_prose(element)
            self.read_as(element, Role.HIGHLIGHTS)
            self._read_runs(run for child in rest for run in self._child(child))
        elif element.tag in self._tags.sections:
            heading = self.heading(element)
            declared = element.get("sec-type") or element.get("role") or ""
            role = heading_role(heading or declared)
            if (
                role is Role.ABSTRACT
                and self._builder.role is Role.BODY
                and self._builder.has_abstract
            ):
                role = Role.LEFT_OUT  # the front matter's, repeated
            numbered = f"{all_text(element.find('label'))} {heading}" if heading else ""
            with self._builder.section(numbered, role=role, kind=section_kind(declared)):
                self.read(element)
        else:
            self.read(element)

    def _holds_highlights(self, element: Element) -> bool:
        tags = self._tags
        if not any(element.tag in group for group in (tags.sections, tags.boxes, tags.lists)):
            return False
        declared = element.get("sec-type") or element.get("content-type") or ""
        heading = self.heading(element)
        if not heading and element.tag in tags.boxes:
            heading = self.text(next(self._paragraphs(element), None))
        names = (declared, re.sub(r"(?i)^(?:box|panel) ?\d*\W*", "", heading))
        return any(heading_role(name) is Role.HIGHLIGHTS for name in names)

    def _follows_label(self, element: Element) -> bool:
        """Some articles print "Highlights" as a bold paragraph above a list or its bullets."""
        is_list = element.tag in self._tags.lists or element.find("list") is not None
        self._after_label = self._after_label and (is_list or all_text(element)[:1] in BULLETS)
        follows, self._after_label = self._after_label, self._after_label and not is_list
        return follows

    def _detach_prose(self, element: Element) -> list[Element]:
        """An article with no other heading may run on inside its "Summary points" section."""
        if element.tag not in self._tags.sections or self._builder.role is not Role.BODY:
            return []
        rest: list[Element] = []
        has_list = False
        for child in element:
            is_list = next(child.iter(*self._tags.lists), None) is not None
            is_prose = has_list and not is_list and len(all_text(child)) > _LONG_BULLET
            if rest or is_prose or section_kind(self.heading(child)) is SectionKind.INTRODUCTION:
                rest.append(child)
            has_list = has_list or is_list
        for child in rest:
            element.remove(child)
        return rest

    def _read_highlights(self, element: Element) -> None:
        """Where there is a list its items are the highlights, and the rest only introduces them."""
        items = [e for e in element.iter("list-item", "item") if e.find(".//list-item") is None]
        paragraphs = (
            [element] if element.tag in self._tags.paragraphs else self._paragraphs(element)
        )
        texts = [self._whole_text(item) for item in items or paragraphs]
        if not items and any(text.startswith(tuple(BULLETS)) for text in texts):
            texts = [text for text in texts if text.startswith(tuple(BULLETS))]
        for text in texts:
            if heading_role(text) is not Role.HIGHLIGHTS and not _PROMPT.fullmatch(text):
                self._builder.add_highlight(text)

    def _paragraphs(self, element: Element) -> Iterator[Element]:
        for child in element:
            if child.tag in self._tags.paragraphs:
                yield child
            elif not (
                child.tag in self._tags.left_out
                or heading_role(self.heading(child)) is Role.LEFT_OUT
            ):
                yield from self._paragraphs(child)

    def _whole_text(self, element: Element) -> str:
        return text_of(list(self._run_in(element)))

    def _add_paragraph(self, runs: list[Run]) -> None:
        words = text_of([run for run in runs if not isinstance(run, Formula)])
        label, *bullets = re.split(f"(?=[{BULLETS}])", words, maxsplit=1)
        if len(label) < _LONG_LABEL and heading_role(label) is Role.HIGHLIGHTS:
            self._after_label = not bullets
            self._builder.add_highlight("".join(bullets))
        elif words.strip(".,; "):
            self._builder.add_paragraph(runs)

    def _continues_sentence(self, pending: list[Run], block: Element) -> bool:
        """A list of phrases after "such as:" belongs to that sentence."""
        if block.tag not in self._tags.lists or self._holds_highlights(block):
            return False
        before = text_of(pending[-3:])
        if heading_role(before) is Role.HIGHLIGHTS:
            return False
        items = [text for item in block if (text := self._whole_text(item))]
        return bool(before and items) and before[-1] not in ".?!" and items[0][0].islower()

    def _run_in(self, element: Element) -> Iterator[Run]:
        for run in self._inline(element):
            if not isinstance(run, _Block):
                yield run
            elif run.element.tag not in self._tags.boxes:
                yield from (" ", *self._run_in(run.element), " ")

    def _inline(self, element: Element) -> Iterator["Run | _Block"]:
        yield element.text or ""
        for child in element:
            yield from self._child(child)
            yield child.tail or ""

    def _child(self, element: Element) -> Iterator["Run | _Block"]:
        tags, tag = self._tags, element.tag
        if tag in tags.left_out or tag in tags.headings:
            return
        if tag in tags.spaces:
            yield " "
        elif tag == "glyph":
            yield _GLYPHS.get(element.get("name", ""), "")
        elif tag in tags.formulae or tag in tags.display_formulae:
            yield from self._formula(element)
        elif (ids := tags.cited_ids(element)) is not None:
            text = all_text(element)
            yield Citation(superscript(text) if element.find("sup") is not None else text, ids)
        elif tag == "sup":
            yield from self._superscript(element)
        elif any(tag in g for g in (tags.paragraphs, tags.sections, tags.lists, tags.boxes)):
            yield _Block(element)
        elif not _is_footnote_mark(element):
            yield from self._inline(element)

    def _superscript(self, element: Element) -> Iterator["Run | _Block"]:
        """Raised digits are kept raised where flat ones would mislead: markers, and "10⁶"."""
        runs = list(self._inline(element))
        previous, parent = element.getprevious(), element.getparent()
        before = previous.tail if previous is not None else None if parent is None else parent.text
        raised = (before or " ")[-1].isdigit() or any(isinstance(run, Citation) for run in runs)
        for run in runs:
            if isinstance(run, Citation):
                yield Citation(superscript(run.text), run.reference_ids)
            else:
                yield superscript(run) if raised and isinstance(run, str) else run

    def _formula(self, element: Element) -> Iterator[Run]:
        maths = list(element.iter("math"))
        if maths:
            text = " ".join(map(linearise, maths))
        elif (tex := element.find(".//tex-math")) is not None:
            text = all_text(tex).rpartition(r"\begin{document}")[2]
            text = text.removesuffix(r"\end{document}").strip("$ ")
        else:
            text = self._whole_text(element)
        text = " ".join(text.split())
        body = text.rstrip(".,; ")
        display = element.tag in self._tags.display_formulae
        space = " " if display else ""
        shown = body if 0 < len(body) <= _LONG_FORMULA else "[formula]"
        yield from (space, Formula(shown), text[len(body) :].strip()[:1], space)


@dataclass(frozen=True, slots=True)
class _Block:
    """An element that interrupts the paragraph around it."""

    element: Element


def _is_footnote_mark(element: Element) -> bool:
    kind = element.get("ref-type") or element.get("type")
    if kind in {"fn", "author-notes", "table-fn", "foot"}:
        return len(all_text(element)) <= 3
    return element.tag == "cross-ref" and element.find("sup") is not None and not element.text
