"""Find a paper's entry in another's reference list, parsed or not."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from citations.finder.cited import Cited, letters
from papers.document import Document, Reference
from papers.reading.references import parse_reference

# A shorter title, such as "Deep learning", also occurs inside other papers' titles.
_MIN_LETTERS_IN_DISTINCTIVE_TITLE = 25
_SAME_TITLE = 90
_RETITLED = 75
_SAME_NAME = 85
_MIN_LETTERS_IN_MISSPELT_NAME = 6
_LABEL = re.compile(r"\[[\w+]{1,12}\]|(?<![^ ])\d{1,3}\.(?= [^\W\d_])")
_MAX_ENTRY_HEAD = 300


def same_name(printed: str, surname: str) -> bool:
    """Allows for a slip in a long name: "Tillman" for "Tillmann"."""
    one, other = letters(printed), letters(surname)
    is_long = min(len(one), len(other)) >= _MIN_LETTERS_IN_MISSPELT_NAME
    return one == other or (is_long and fuzz.ratio(one, other) >= _SAME_NAME)


def listed_entry(references: Sequence[Reference], cited: Cited) -> Reference | None:
    """By DOI, else by title, else by authors and year where no other title contradicts them."""
    for reference in references:
        if cited.doi and reference.doi.lower() == cited.doi.lower():
            return reference
    if titled := [reference for reference in references if _has_title(reference, cited)]:
        return max(titled, key=lambda reference: _fit(reference, cited))
    plausible = [
        reference
        for reference in namesakes(references, cited)
        if not (cited.title and reference.title) or _likeness(reference.text, cited) >= _RETITLED
    ]
    return max(plausible, key=lambda reference: _fit(reference, cited), default=None)


def namesakes(references: Sequence[Reference], cited: Cited) -> list[Reference]:
    """The entries with the paper's first author and year."""
    return [r for r in references if r.year == cited.year and _has_first_author(r, cited)]


def entry_in_text(document: Document, cited: Cited) -> tuple[Reference, int] | None:
    """The entry of a reference list that was read as text, and its first sentence's place."""
    if document.references or not _is_distinctive(cited):
        return None
    texts = [sentence.text for sentence in document.sentences]
    for place in reversed(range(len(texts) // 2, len(texts))):
        if _likeness(texts[place], cited) < _SAME_TITLE:
            continue
        title = fuzz.partial_ratio_alignment(cited.title.lower(), texts[place].lower())
        head = " ".join([*texts[max(place - 8, 0) : place], texts[place]])
        title_at = len(head) - len(texts[place]) + (title.dest_start if title else 0)
        labels = list(_LABEL.finditer(head, max(title_at - _MAX_ENTRY_HEAD, 0), title_at))
        if not labels:
            continue
        entry = head[labels[-1].start() :]
        reference = parse_reference(entry, "")
        # Running text may also put a citation shortly before the title's words.
        if not (_has_first_author(reference, cited) if cited.surnames else reference.surnames):
            continue
        start = place
        while len(" ".join(texts[start : place + 1])) < len(entry):
            start -= 1
        return reference, start
    return None


def _is_distinctive(cited: Cited) -> bool:
    return len(letters(cited.title)) >= _MIN_LETTERS_IN_DISTINCTIVE_TITLE


def _likeness(text: str, cited: Cited) -> float:
    """From 0 to 100: how nearly the text holds the whole title."""
    title, text = letters(cited.title), letters(text[:2000])
    return fuzz.partial_ratio(title, text) if len(text) > len(title) else fuzz.ratio(title, text)


def _has_first_author(reference: Reference, cited: Cited) -> bool:
    printed = reference.surnames[0].split() if reference.surnames else reference.text.split()[:4]
    return bool(cited.surnames) and any(same_name(word, cited.surnames[0]) for word in printed)


def _has_title(reference: Reference, cited: Cited) -> bool:
    if not cited.title or _likeness(reference.text, cited) < _SAME_TITLE:
        return False
    if cited.surnames:
        words = re.findall(r"[^\s,.;]+", reference.text[:_MAX_ENTRY_HEAD])
        if any(same_name(word, cited.surnames[0]) for word in words):
            return _is_distinctive(cited) or reference.year == cited.year
        return _is_distinctive(cited) and letters(reference.title) == letters(cited.title)
    return _is_distinctive(cited) or letters(reference.title) == letters(cited.title)


def _fit(reference: Reference, cited: Cited) -> tuple[float, bool, float]:
    return (
        _likeness(reference.text, cited),
        reference.year == cited.year,
        fuzz.ratio(letters(reference.title), letters(cited.title)),
    )
