"""What is known of the paper that we look for."""

import re
import unicodedata
from dataclasses import dataclass, replace
from typing import Self

from papers.document import Document
from papers.errors import InputError
from papers.reading.references import YEAR

_ET_AL = re.compile(r"\bet\.? ?al\b\.?")
_AUTHORS_AND_YEAR = re.compile(rf"\W*(?P<authors>[^\W\d_][^\d(\[]*)[(\[]?(?P<year>{YEAR})[a-z]?\W*")


def letters(text: str) -> str:
    """Without case, accents, spaces or punctuation, all of which extraction garbles."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).casefold()


@dataclass(frozen=True, slots=True)
class Cited:
    title: str = ""
    surnames: tuple[str, ...] = ()
    year: int | None = None
    doi: str = ""
    has_more_authors: bool = False
    """True when only "et al." is known of the others."""
    label: str = ""
    """Its number in one citing paper, for when that paper's list does not tell it."""

    @classmethod
    def of(cls, document: Document, cited_as: str = "") -> Self:
        """`cited_as`, such as "Lee and Wu, 2010" or "[12]", overrides what the document says."""
        surnames = tuple(filter(None, map(_surname, document.authors)))
        cited = cls(document.title, surnames, document.year, document.doi)
        if not cited_as.strip() or cited_as.strip() == cited.short_form:
            return cited
        if number := re.fullmatch(r"\s*\[?([1-9][0-9]{0,2})\]?\s*", cited_as):
            return replace(cited, label=number[1])
        match = _AUTHORS_AND_YEAR.fullmatch(cited_as)
        names = re.split(r"[,;&]|\band\b", _ET_AL.sub("", match["authors"])) if match else []
        surnames = tuple(filter(None, map(_surname, names)))
        if not (match and surnames):
            raise InputError(
                f"“{cited_as}” is not authors and a year. Write it like “Lee and Wu, 2010”, "
                "or give a reference number like “[12]”."
            )
        more = bool(_ET_AL.search(cited_as))
        return replace(cited, surnames=surnames, year=int(match["year"]), has_more_authors=more)

    @property
    def is_et_al(self) -> bool:
        return self.has_more_authors or len(self.surnames) > 2

    @property
    def short_form(self) -> str:
        """Such as "Lee et al., 2010", or empty if the authors or the year are unknown."""
        if not (self.surnames and self.year):
            return ""
        authors = f"{self.surnames[0]} et al." if self.is_et_al else " and ".join(self.surnames)
        return f"{authors}, {self.year}"


def _surname(name: str) -> str:
    words = [word for word in name.split() if letters(word) not in ("", "jr", "ii", "iii")]
    return words[-1].strip(".") if words else ""
