"""Whether a sentence can be read on its own, away from the paper's text and figures."""

import re

from papers.document import Sentence

_FEWEST_WORDS = 6
_MOST_WORDS = 60
_DISPLAY = (
    r"(?:supplementary |suppl?\.? )?(?:fig(?:ure)?s?|tab(?:le)?s?|eq(?:uation|n)?s?|"
    r"(?:sub)?sec(?:tion|t)?s?|chapters?|append(?:ix|ices)|schemes?|panels?|box|algorithm|"
    r"theorem|lemma|(?:additional|supplementary) (?:file|data|material)s?|refs?)"
)
_ITSELF = (
    r"(?:paper|study|work|article|review|research|report|letter|trial|survey|analysis|"
    r"meta-analysis|contribution|investigation|manuscript|project|thesis)"
)
_SUMMING_UP = r"(?:results|findings|data|observations)"
_OPENER = r"^(?:[\w\s-]{1,25}, )?"

_FLAWS = {
    "points to a figure, table or section": re.compile(
        rf"\b{_DISPLAY}\b\.?\s*\(?(?-i:[A-Z]?\.?\d|[IVX]+\b|[A-Z]\b)"
        r"|\b(?:this|the|next|following|previous|last) "
        r"(?:figure|table|(?:sub)?section|appendix)s?\b"
        r"|\b(?:shown|described|discussed|mentioned|given|listed|presented|outlined|noted|see) "
        r"(?:above|below|earlier|later)\b|\bas follows\b|\bthe (?:following|above)\b"
        r"|\b(?:rest|remainder) of (?:the|this)\b|\bsupplementary\b|§",
        re.IGNORECASE,
    ),
    "leans on an earlier sentence": re.compile(
        rf"{_OPENER}(?:(?:in|for|to|with|from|by|under|on|at|of|based on|using|despite|given|"
        r"among|because of|due to|(?:all|both|each|some|most|none|one|many) of|all|both) )?"
        rf"(?:this(?! (?:[\w-]+ ){{0,3}}?{_ITSELF}\b)|these(?! {_SUMMING_UP}\b)|those|such|they|"
        r"their|its|he|she)\b"
        rf"|{_OPENER}it (?!(?:\w+ ){{1,5}}(?:that|to|whether|how)\b)"
        r"|^(?:that|and|but|or|which|where|here,? \S+ is|the (?:same|other)|another|otherwise)\b"
        r"|\bthe (?:latter|former)\b|\baforementioned\b|\babove-?mentioned\b"
        r"|\b(?:this|these)(?: (?:as|is|are|was|were|by|to|we|can|may)\b|[.,])",
        re.IGNORECASE,
    ),
    "is statistical boilerplate": re.compile(
        r"significance (?:level )?was (?:set|assigned|defined|accepted|assumed)"
        r"|\b(?:considered|regarded as) (?:to be |as )?(?:statistically )?significant\b"
    ),
    "is not a whole statement": re.compile(r"^[a-z]+\s|^[,;:)\]]|[^.!\"'”’)\]\d]\s*$|https?://"),
}
_CONNECTIVE = re.compile(
    r"(?:however|therefore|thus|hence|consequently|as a result|accordingly|nonetheless|"
    r"nevertheless|furthermore|moreover|in addition,|additionally|also|besides|similarly|likewise|"
    r"(?:in|by) contrast,|conversely|instead,|on the other hand|for (?:example|instance)|"
    r"specifically|in particular|indeed|(?:first|second|third)(?:ly)?,|next,|then|finally|lastly|"
    r"we (?:next|then))(?!\w)",
    re.IGNORECASE,
)


def flaw(sentence: Sentence) -> str | None:
    """Why the sentence would puzzle a reader who sees nothing else, if it would."""
    length = len(re.findall(r"[^\W\d_]{2,}", sentence.plain))
    if length < _FEWEST_WORDS:
        return "is too short to say anything"
    if length > _MOST_WORDS:
        return "is too long for a highlight"
    return next((name for name, pattern in _FLAWS.items() if pattern.search(sentence.text)), None)


def stands_alone(sentence: Sentence) -> bool:
    return flaw(sentence) is None


def is_awkward(sentence: Sentence) -> bool:
    """It can be understood alone, but drags in a citation or opens with "However," or the like."""
    return bool(sentence.citations or _CONNECTIVE.match(sentence.text))
