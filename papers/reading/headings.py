"""The gazetteer: what a heading says about the text beneath it."""

import re
from enum import Enum, auto

from papers.document import SectionKind

__all__ = ["Outline", "Role", "heading_role", "is_known_heading", "section_kind", "split_number"]


class Role(Enum):
    BODY = auto()
    ABSTRACT = auto()
    KEYWORDS = auto()
    HIGHLIGHTS = auto()
    REFERENCES = auto()
    LEFT_OUT = auto()
    """Acknowledgements, declarations, lay summaries and the like."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


# Each must match the whole heading.
_ROLES = {
    Role.ABSTRACT: _any_of("(structured )?abstract", "a b s t r a c t"),
    Role.KEYWORDS: _any_of("(author |additional )?key ?words?( and phrases)?", "index terms"),
    Role.HIGHLIGHTS: _any_of(
        "(research |article |author |study |paper |key )?highlights?",
        "h i g h l i g h t s",
        "key ?(summary |learning |practitioner )?(points?|messages?)",
        "(main|summary|practitioner|bullet) points",
        "take ?home (messages?|points)",
    ),
    Role.REFERENCES: _any_of(
        "(list of |cited )?references?( and (notes|recommended reading)| cited| list)?",
        "bibliography|(literature|works) cited|notes and references",
    ),
    Role.LEFT_OUT: _any_of(
        r"acknowledge?ments?\b.*",
        "(declarations? of |disclosure of |statement of )?(potential )?"
        "(competing|conflicts? of|conflicting) (financial )?interests?"
        "( statements?| disclosures?)?",
        "declarations?( of (interests?|generative ai.*))?|statements and declarations",
        "(financial |author )?disclosures?( statement)?|disclaimer|duality of interest",
        "(role of (the )?|sources? of )?funding( sources?| information| statement| support)?",
        "(financial|grant) support( and sponsorship)?",
        "(credit )?author(s|ship)? (s )?"
        "(contributions?|information|details|statement)( statement)?",
        "contributors|contributions? of authors|about the authors?|orcid( ids?)?",
        "(data|code|software)( and (code|software|materials?))? "
        "(availability|accessibility|sharing)( statement)?",
        "availability of (supporting )?data( and materials?)?|accession (numbers?|codes?)",
        "(electronic |online )?(supplementa(ry|l)|supporting) "
        "(materials?|data|information|files?|figures?|tables?)( available)?",
        "additional (files?|information)|associated data|web resources|uncited references?",
        "(list of )?(abbreviations|symbols|figures|tables)( used| and acronyms)?",
        "nomenclature|glossary|(table of )?contents|footnotes|endnotes",
        "figure (legends?|captions?)|figures and tables",
        "ethics approval and consent to participate|consent (for publication|to publish)",
        "(compliance with )?ethical standards|ethics declarations|grant disclosures",
        "additional information and declarations|authors? (s )?(affiliations|statements)",
        "(institutional review board|informed consent) statement",
        "publisher s note|open access|copyright|peer review|provenance and peer review",
        "pre publication history|transparency document|reporting summary",
        "(graphical|visual|video|lay) abstract|(lay|author|plain language|editors?( s)?) summary",
        "(clinical )?trial registration|registration of research studies|guarantor",
        "data statement|compliance with ethical guidelines|significance statement",
        "in brief|elife digest|article info(rmation)?|ccs concepts",
    ),
}

# The first that occurs in a heading decides, so "Results and discussion" is results.
_KINDS = {
    SectionKind.INTRODUCTION: _any_of(
        "introduction", "^background$", "^(background and )?(motivation|aims?|objectives?)$"
    ),
    SectionKind.RELATED_WORK: _any_of(
        "(related|previous|prior|earlier|past|existing) "
        "(works?|research|stud(y|ies)|literature|approaches|methods|art)",
        "literature( review| survey)?$|review of (the )?literature|state of the art",
        "(theoretical )?background",
    ),
    SectionKind.RESULTS: _any_of(
        "(experimental|empirical|numerical|simulation) (results?|evaluation|validation)",
        "results?|findings|evaluation$|^evaluation|^experiments|experiments$|^observations",
        "(numerical|illustrative) (examples?|tests?)|case (reports?|presentation|stud(y|ies))",
        "error analysis|ablation",
    ),
    SectionKind.METHODS: _any_of(
        "method(s|ology|ologies)?|materials?|experimental|procedures?|protocol",
        "(study|research|experiment) (design|area|site|population|setup)",
        "(computational|simulation|implementation|calculation) details|implementation",
        "^(the |our |proposed |numerical |mathematical |theoretical |system |problem )*"
        "(approach|models?|modell?ing|algorithms?|framework|architecture|formulation|theory)",
        "^(data|datasets?|participants|patients|subjects|experiment)( and .*| collection)?$",
        "statistical analys[ie]s",
    ),
    SectionKind.DISCUSSION: _any_of("discussions?", "limitations?", "implications"),
    SectionKind.CONCLUSION: _any_of(
        "conclusions?|concluding|(final|closing) (remarks|considerations|thoughts)",
        "^summary( and .*)?$|outlook|^perspectives?$",
        "(future|further) (works?|directions?|research|perspectives?|prospects)",
    ),
}
_KIND_WORDS = {kind: re.compile(rf"\b(?:{words.pattern})\b") for kind, words in _KINDS.items()}
_STANDARD = re.compile(
    "(general )?(introduction|background|(related|previous|prior) work|literature review"
    "|(materials?|patients|subjects) and methods?|methods? and materials|methods?|methodology"
    "|experimental( section| procedures?| setup| results| details)?|experiments|evaluation"
    "|results?|discussion|limitations|conclusions?|concluding remarks|summary|future work)"
    r"( and (\w+ ?){1,3})?"
)
_NUMBER = re.compile(
    r"(?:(?P<digits>\d{1,2}(?:\.\d{1,2}){0,4})[.):]?|[IVX]{1,5}[.)]|[A-H](?:\.\d{1,2})*[.)])"
    r"(?: \|)? +"
)
_MAX_HEADING = 200


def split_number(heading: str) -> tuple[str, str]:
    """Part "2.1. Data" into "2.1." and "Data"."""
    match = _NUMBER.match(heading)
    return (match[0].strip(), heading[match.end() :]) if match else ("", heading)


def heading_role(heading: str) -> Role:
    words = re.sub(r"^appendix (\w )?(?=\w)", "", _words(heading))
    return next((role for role, names in _ROLES.items() if names.fullmatch(words)), Role.BODY)


def section_kind(heading: str) -> SectionKind:
    words = _words(heading)
    found = [
        (match.start(), place, kind)
        for place, (kind, names) in enumerate(_KIND_WORDS.items())
        if (match := names.search(words))
    ]
    return min(found)[2] if found else SectionKind.OTHER


def is_known_heading(line: str) -> bool:
    """Whether these words alone are enough to take a line for a heading."""
    return bool(_STANDARD.fullmatch(_words(line))) or heading_role(line) is not Role.BODY


class Outline:
    """Guesses the levels of headings, given in order, from their numbers and words alone."""

    _HAVE_SUBSECTIONS = (SectionKind.METHODS, SectionKind.RESULTS, SectionKind.DISCUSSION)

    def __init__(self) -> None:
        self._unnumbered_level = 1

    def level(self, heading: str) -> int:
        number = split_number(heading)[0].rstrip(".):| ")
        if re.fullmatch("[A-H]", number):  # IEEE letters its subsections
            return self._unnumbered_level
        if number:
            self._unnumbered_level = number.count(".") + 2
            return number.count(".") + 1
        if is_known_heading(heading) or (heading.isupper() and len(heading) > 8):
            self._unnumbered_level = 2 if section_kind(heading) in self._HAVE_SUBSECTIONS else 1
            return 1
        return self._unnumbered_level


def _words(heading: str) -> str:
    name = split_number(heading[:_MAX_HEADING].strip())[1].casefold().replace("&", " and ")
    return " ".join(re.findall(r"[^\W\d_]+", name))
