"""Where the sentences of a paragraph begin and end."""

import re

from papers.reading.runs import MarkedText, Span

# Stand-ins, one for each character, so that no stop inside a marker or a formula is seen.
_NUMBERED, _FORMULA = "\U000f0000", "\U000f0001"

_CANDIDATE = re.compile(
    rf"""(?P<stop>[.!?。]) ["'”’»)\]]{{0,4}}
    (?P<marker>
        (?:\ ?[(\[]?{_NUMBERED}[{_NUMBERED},;\-–⁻\ ()\[\]]{{0,200}}?\.?)
      | (?<=[a-z)]{{2}}\.)\d{{1,3}}(?:[,\-–]\d{{1,3}}){{0,9}}
    )?
    \ (?=[^{_NUMBERED},;:)\]\-–.])(?![(\[]{_NUMBERED})""",
    re.VERBOSE,
)
_NEVER_LAST = re.compile(
    r"e\.g|i\.e|eg|ie|cf|c\.f|vs|viz|approx|ca|dr|drs|prof|mr|mrs|messrs|incl|esp|w\.r\.t"
    r"|eqs?|eqns?|figs?|refs?|suppl?|syn|subsp|ssp|var|cv|pv|a\.k\.a",
    re.IGNORECASE,
)
_BEFORE_NUMBER = re.compile(
    r"nos?|nr|vols?|pp?|tabs?|secs?|sects?|chaps?|ch|art|exp|expt|ver|v|cat|ed|eds|def|thm|prop"
    r"|alg|app|ex|max|min|ave?|avg|c|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec|rel|ext",
    re.IGNORECASE,
)
_SELDOM_LAST = re.compile(
    r"(?:et\.)?al|Ae|[A-Z]|(?:[A-Za-z]{1,2}\.-?)+[A-Za-z]|Inc|Ltd|Co|Corp|Pty|Pvt|Jr|Sr|St|Mt|Ms|No|Cat|sp|spp"
    r"|resp|Dept|Univ|Sect?|Tab|App|Proc|Natl?|Acad|Sci|Int|Ann|Rev|Phys|Chem|Biol|Am|Soc|Mol|Med"
)
_OPENERS = frozenset(
    """A Accordingly Additionally After All Also Although Among An Another As At Based Because
    Before Both Briefly But By Consequently Conversely Data Despite Due During Each Even Fig Figure
    Finally First Following For From Further Furthermore Given Hence Here However I If In Indeed
    Instead Interestingly It Its Let Many Moreover More Most Nevertheless Next No Note Now Of On
    Once One Only Other Our Overall Recently Results Samples Second See Several Similarly Since So
    Some Specifically Subsequently Such Table That The Their Then There Therefore These They This
    Those Three Thus To Two Under Unlike Using We What When Where Whereas While With Yet""".split()  # noqa: SIM905
)
_UNIT_OR_LABEL = re.compile(
    r"(?:[\d°] ?°?|\b(?:[Aa]ppendix|[Vv]itamin|[Gg]roup|[Tt]ype|[Pp]hase|[Cc]lass|hepatitis) )"
    r"[A-Z]$"
)
_LAST_WORD = re.compile(r"(?<![\w.])[^\W\d_]+(?:\.-?[^\W\d_]+)*$")
_NEXT_WORD = re.compile(r"""["'“‘(\[]{0,2}([^\W_][\w\-]{0,40}|.)(\.?)""")
_ENUMERATOR = re.compile(r"\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-zA-Z]|[ivxIVX]{1,4})\.\)?")
_LOOSE_POINTER = re.compile(r"\([^()]{1,40}\)(?:\.|$)")  # "It rose. (Table 1)."
_BRACKETED = re.compile(r"\([^()]{1,160}\)|\[[^\[\]]{1,160}\]")
_NOT_ABBREVIATED = frozenset(
    ["Ca", "CA", "CF", "CV", "DR", "EG", "EQ", "IE", "MR", "PV", "VS", "VAR"]
)
_LOOK_BACK = 40


def sentence_spans(marked: MarkedText) -> list[Span]:
    """Cover the text with sentences. A marker after a full stop stays with the one before it."""
    text = _masked(marked)
    enclosed = {
        position
        for match in _BRACKETED.finditer(text)
        if "." in match[0]
        for position in range(match.start(), match.end())
    }
    spans = []
    start = 0
    for match in _CANDIDATE.finditer(text):
        end = match.end() - 1
        if (
            end in enclosed
            or _LOOSE_POINTER.match(text, match.end())
            or _ENUMERATOR.fullmatch(text, start, end)
        ):
            continue
        if _ends_sentence(text, match):
            spans.append((start, end))
            start = match.end()
    if start < len(text):
        spans.append((start, len(text)))
    return spans


def _masked(marked: MarkedText) -> str:
    if not marked.citations and not marked.formulae:
        return marked.text
    characters = list(marked.text)
    for start, end in marked.formulae:
        characters[start:end] = _FORMULA * (end - start)
    for marker in marked.citations:
        printed = marked.text[marker.start : marker.end]
        if re.search(r"[^\W\d_⁰¹²³⁴-⁹]{2}|\d{4}", printed):
            characters[marker.start : marker.end] = printed.replace(".", "_")
        else:
            characters[marker.start : marker.end] = _NUMBERED * len(printed)
    return "".join(characters)


def _ends_sentence(text: str, candidate: re.Match[str]) -> bool:
    following = _NEXT_WORD.match(text, candidate.end())
    if following is None:
        return False
    word = following[1]
    if not _may_open(word):
        return False
    if candidate["stop"] != ".":
        return True
    before = text[max(0, candidate.start() - _LOOK_BACK) : candidate.start()]
    last = _LAST_WORD.search(before)
    if last is None:
        return not (before.endswith((". ", ".")) and not word[0].isupper())
    closed = text[candidate.start() + 1] in ")]"
    if _NEVER_LAST.fullmatch(last[0]) and not (closed or last[0] in _NOT_ABBREVIATED):
        return bool(candidate["marker"]) and word in _OPENERS
    if last[0] in ("al", "et.al") and not closed and candidate.string[candidate.end()] in "([":
        return False
    if _BEFORE_NUMBER.fullmatch(last[0]) and any(map(str.isdigit, word)) and not closed:
        return False
    if _SELDOM_LAST.fullmatch(last[0]):
        is_initial = len(word) == 1 and bool(following[2])
        if closed or candidate["marker"] or _UNIT_OR_LABEL.search(before):
            return word[0].isupper()
        return word in _OPENERS and not is_initial
    return True


def _may_open(word: str) -> bool:
    """Capitals and numbers may, and so may "mRNA", "p53" and "β-Catenin"."""
    if word[0].isalpha():
        return not (word.isascii() and word.islower() and word.replace("-", "").isalpha())
    return word[0].isdigit() or word[0] in (_FORMULA, "•")
