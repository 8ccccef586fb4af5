"""The matchers and the stand-ins that they use, as data that is cheap to import."""

from collections.abc import Collection
from dataclasses import dataclass

from papers.errors import InputError


@dataclass(frozen=True, slots=True)
class StandIn:
    """Something that the LaSTUS/TALN paper used, and what serves in its place."""

    original: str
    ours: str

    def __str__(self) -> str:
        return f"{self.ours} in place of {self.original}"


GENERAL_VECTORS = StandIn("Google News vectors", "word vectors derived from MiniLM")
ACL_VECTORS = StandIn("ACL Anthology vectors", "word2vec vectors trained on ScisummNet")
SYNSETS = StandIn("BabelNet", "WordNet synsets")
RHETORIC = StandIn("Dr. Inventor", "our own rhetorical classifier and rules")
GAZETTEER = StandIn("Teufel's lexicon", "our own word lists")


@dataclass(frozen=True, slots=True)
class Matcher:
    name: str
    label: str
    description: str
    stand_ins: tuple[StandIn, ...] = ()


DEFAULT_MATCHER = "ranker"
OFFLINE_MATCHER = "ranker-offline"

MATCHERS: dict[str, Matcher] = {
    matcher.name: matcher
    for matcher in (
        Matcher(
            DEFAULT_MATCHER,
            "Learned ranker",
            "Weighs wording, meaning, place in the paper and where the other citances point. "
            "Downloads a pretrained encoder on first use.",
        ),
        Matcher(
            OFFLINE_MATCHER,
            "Learned ranker, offline",
            "The learned ranker without the pretrained encoder: faster, and needs no download.",
        ),
        Matcher(
            "vote",
            "Vote (LaSTUS/TALN)",
            "The sentences in the top five of at least two of: word vectors, Modified Jaccard and "
            "synset vectors. If there are none, Modified Jaccard's first.",
            (GENERAL_VECTORS, ACL_VECTORS, SYNSETS),
        ),
        Matcher(
            "modified-jaccard",
            "Modified Jaccard (LaSTUS/TALN)",
            "The two sentences that share most word stems with the citance, rare stems counting "
            "for more.",
        ),
        Matcher(
            "embeddings",
            "Word vectors, general and ACL (LaSTUS/TALN)",
            "The two sentences whose mean word vector is nearest the citance's, with general and "
            "300-dimensional ACL vectors concatenated.",
            (GENERAL_VECTORS, ACL_VECTORS),
        ),
        Matcher(
            "embeddings-100",
            "Word vectors, general and ACL-100 (LaSTUS/TALN)",
            "The two nearest sentences by general and 100-dimensional ACL vectors, concatenated.",
            (GENERAL_VECTORS, ACL_VECTORS),
        ),
        Matcher(
            "embeddings-general",
            "Word vectors, general (LaSTUS/TALN)",
            "The two nearest sentences by general-purpose word vectors alone.",
            (GENERAL_VECTORS,),
        ),
        Matcher(
            "embeddings-acl",
            "Word vectors, ACL (LaSTUS/TALN)",
            "The two nearest sentences by 300-dimensional computational linguistics vectors.",
            (ACL_VECTORS,),
        ),
        Matcher(
            "embeddings-acl-100",
            "Word vectors, ACL-100 (LaSTUS/TALN)",
            "The two nearest sentences by 100-dimensional computational linguistics vectors.",
            (ACL_VECTORS,),
        ),
        Matcher(
            "synsets",
            "Synset vectors (LaSTUS/TALN)",
            "The two sentences whose word senses are nearest the citance's.",
            (SYNSETS, GENERAL_VECTORS),
        ),
    )
}


DEFAULT_CLASSIFIER = "learned"
CLASSIFIERS: dict[str, tuple[StandIn, ...]] = {
    DEFAULT_CLASSIFIER: (),
    "lastus": (SYNSETS, RHETORIC, GAZETTEER),
}
"""The facet classifiers, with their stand-ins."""

DEFAULT_SUMMARIZER = "learned"
LASTUS_SPACES = {"lastus-tfidf": "tfidf", "lastus-acl": "acl-300", "lastus-general": "general"}
"""With the three styles, these are the paper's nine regression targets."""
SUMMARIZERS: dict[str, tuple[StandIn, ...]] = {
    DEFAULT_SUMMARIZER: (),
    **dict.fromkeys(LASTUS_SPACES, (GENERAL_VECTORS, ACL_VECTORS, GAZETTEER)),
}


def check_name(name: str, names: Collection[str], kind: str) -> None:
    if name not in names:
        raise InputError(f"There is no {kind} called “{name}”. Choose from {', '.join(names)}.")


def matcher_named(name: str) -> Matcher:
    check_name(name, MATCHERS, "matcher")
    return MATCHERS[name]
