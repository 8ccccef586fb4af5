"""Plain words for the pages."""

from citations.values import Facet, Style

STYLES = {
    Style.HUMAN: "a reader's summary",
    Style.COMMUNITY: "what others cite it for",
    Style.ABSTRACT: "an abstract",
}

FACETS = {
    Facet.AIM: "what the paper sets out to do",
    Facet.HYPOTHESIS: "what it assumes or expects",
    Facet.IMPLICATION: "what follows from it",
    Facet.METHOD: "how the work was done",
    Facet.RESULT: "what it found",
}
