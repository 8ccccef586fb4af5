"""Our own word lists, in place of Teufel's action, concept and formulaic lexicons."""

import re

from papers.nlp.rouge import stems

_ACTIONS = {
    "affect": "believe hope feel trust wish prefer regret decide",
    "argue": "argue claim contend maintain agree disagree defend advocate object",
    "aware": "know notice realise realize recognise recognize aware",
    "better": "outperform improve surpass exceed beat enhance boost gain",
    "change": "adapt modify extend refine augment revise combine generalize incorporate",
    "compare": "compare evaluate test assess measure benchmark validate",
    "continue": "adopt follow borrow build inspire base derive reuse",
    "contrast": "differ contrast distinguish conflict contradict oppose depart",
    "fail": "fail suffer lack neglect ignore degrade miss overlook hinder",
    "find": "find observe discover reveal identify detect",
    "future": "plan intend envisage anticipate foresee",
    "increase": "increase reduce decrease raise lower drop rise",
    "interest": "address aim focus concentrate investigate explore seek study consider attempt",
    "need": "need require necessitate depend demand rely",
    "present": "present propose describe introduce report outline discuss give",
    "reach": "achieve obtain reach yield attain produce",
    "research": "analyse analyze compute calculate estimate define develop implement construct",
    "show": "show demonstrate prove confirm establish illustrate verify",
    "similar": "resemble correspond match parallel mirror",
    "solve": "solve resolve overcome handle tackle avoid alleviate remedy",
    "suggest": "suggest indicate imply conclude infer mean explain",
    "suppose": "assume hypothesize hypothesise suppose conjecture postulate expect predict",
    "train": "train learn optimize tune fit induce classify cluster",
    "use": "use apply employ utilize exploit leverage",
}
_CONCEPTS = {
    "advantage": "advantage benefit strength merit success",
    "aim": "aim goal objective purpose motivation intention",
    "bad": "bad poor weak inadequate expensive costly difficult wrong limited",
    "change_noun": "extension variant modification adaptation version refinement",
    "comparison": "baseline competitor comparison rival counterpart control",
    "data": "corpus corpora dataset data sample treebank collection cohort",
    "difference": "unlike whereas however although but instead rather",
    "example": "example instance illustration case",
    "experiment": "experiment trial assay simulation setup protocol",
    "figure": "figure table fig equation appendix section",
    "finding": "result finding outcome evidence conclusion observation",
    "future_noun": "future outlook prospect ongoing avenue",
    "good": "good effective efficient robust accurate promising useful simple best",
    "hedge": "may might could perhaps possibly likely probably seem appear",
    "hypothesis": "hypothesis assumption intuition idea premise theory",
    "importance": "important main key crucial essential major central significant",
    "knowledge": "knowledge lexicon dictionary resource ontology database",
    "method": "method approach technique algorithm procedure strategy scheme",
    "metric": "accuracy precision recall score error rate bleu percent perplexity",
    "model": "model system framework architecture tool parser tagger",
    "modal": "can must should would will",
    "negation": "no not never neither nor none cannot without",
    "novelty": "new novel first original innovative",
    "others": "they their he she his her researchers authors",
    "paper": "paper article here work contribution",
    "part": "feature parameter component rule constraint step module",
    "problem": "problem challenge issue difficulty drawback limitation shortcoming",
    "probability": "probability distribution likelihood function weight vector",
    "quantity": "all most many several few some each every",
    "question": "question whether why unclear unknown open",
    "self": "we our us i my",
    "similarity": "similar same analogous comparable equivalent alike",
    "tradition": "previous prior earlier traditional existing recent standard conventional",
    "task": "task application domain field area",
}
GAZETTEER = {name: frozenset(stems(text)) for name, text in (_ACTIONS | _CONCEPTS).items()}


def _phrases(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})\b", re.IGNORECASE)


_PRESENT = "(?:present|propos|describ|introduc|develop|report|investigat|explor)(?:e|es|ed|s)?"
CONTRIBUTION = _phrases(
    rf"we (?:\w+ ){{0,2}}{_PRESENT}|(?:this|the present) (?:paper|article|work|study)"
    r"|our (?:\w+ )?(?:goal|aim|contributions?)|here,? we"
)
OUR_WORK = _phrases(r"our (?:\w+ )?(?:approach|method|model|system|algorithm|technique)s?")
OUTCOME = _phrases(
    r"we (?:\w+ )?(?:show|showed|shown|find|found|demonstrated?|achieved?|obtain(?:ed)?)"
    r"|(?:results|experiments) (?:\w+ )?(?:show|indicate|demonstrate|suggest)(?:ed)?"
    r"|outperform\w*|achiev\w+|state.of.the.art|significant(?:ly)?|improvements?"
)
FUTURE = _phrases(
    r"future (?:work|research|stud\w+|directions?)|in (?:the )?future|further (?:work|research)"
    r"|we (?:\w+ )?(?:plan|intend|hope|would like) to|remains to be"
)
CHALLENGE = _phrases(
    r"(?:is|are|remains?) (?:\w+ ){0,2}(?:difficult|challenging|hard|unclear|problematic)"
    r"|drawbacks?|shortcomings?|limitations?|suffers? from|challenges?|unfortunately"
    r"|(?:main|major|one|a|the) (?:problem|difficulty) (?:is|with)|fails? to"
)
SIGNPOST = _phrases(r"(?:section|table|figure|fig\.?|equation) \(?\d+|is organi[sz]ed as")
FORMULAIC = (CONTRIBUTION, OUR_WORK, OUTCOME, _phrases("in (?:conclusion|summary)|novel|new"))

CAUSE = _phrases(
    r"because|since|therefore|thus|hence|consequently|due to|owing to|as a result|so that"
    r"|(?:leads?|led|leading) to|result(?:s|ed|ing) (?:in|from)|caus(?:e|es|ed|ing)"
)
PRONOUN = _phrases("it|its|they|them|their|he|she|his|her|this|these|those|which")
DEFINITE = re.compile(r"\b(?:the|this|these|that|those|our|such) ((?:\w+ ?){1,2})", re.IGNORECASE)

FACET_HEADINGS = {
    "aim": _phrases(r"abstract|introduction|aims?|goals?|objectives?|motivation"),
    "hypothesis": _phrases(r"hypothes[ie]s|assumptions?|theory|background"),
    "implication": _phrases(r"discussion|conclu\w+|implications?|future"),
    "method": _phrases(r"method\w*|approach\w*|algorithms?|models?|systems?|features?"),
    "result": _phrases(r"results?|evaluations?|experiment\w*|performance"),
}
