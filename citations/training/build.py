"""Build a folder of models. Whatever is not built is served by the shipped files."""

from collections.abc import Sequence
from pathlib import Path

from citations.systems.catalogue import DEFAULT_MATCHER, OFFLINE_MATCHER
from citations.systems.models import Models
from citations.systems.ranker_features import ENCODER_FAMILY
from citations.systems.storage import Stored
from citations.systems.text import fold
from citations.training import background, vectors
from citations.training.examples import Example
from citations.training.facets import train_facets, train_lastus_facets
from citations.training.ranker import calibrate_unsupervised, train_ranker
from citations.training.summaries import train_lastus_summary, train_summary
from citations.training.wordnet import WordNet
from citations.values import Topic
from papers.errors import InputError
from papers.nlp.encoder import EncoderUnavailableError, load_encoder
from papers.nlp.rouge import words
from papers.progress import Progress

FEW_CITANCES = 300
FEWEST_BACKGROUND_PAPERS = 20


def build_background(
    topics: Sequence[Topic], wordnet_folder: Path, out: Path, progress: Progress
) -> None:
    """Word statistics, vectors, synsets and the weakly labelled models."""
    if len(topics) < FEWEST_BACKGROUND_PAPERS:
        raise InputError(f"A background corpus needs {FEWEST_BACKGROUND_PAPERS} papers or more.")
    wordnet = WordNet(wordnet_folder)
    sentences = [words(fold(s.plain)) for topic in topics for s in topic.document.sentences]
    general = vectors.derive_general_vectors(sentences, wordnet.common_words(), progress)
    general.save(out / "general.vectors")
    wordnet.synset_table(general).write(out / "synsets.model")
    for dimensions in (100, 300):
        progress(f"Training {dimensions}-dimensional word vectors", None)
        vectors.train_acl_vectors(sentences, dimensions).save(out / f"acl-{dimensions}.vectors")
    progress("Learning from weak labels", None)
    background.count_stems(topics).write(out / "terms.model")
    background.train_rhetoric(topics).write(out / "rhetoric.model")
    background.train_prior(topics, Models(out)).write(out / "prior.model")


def measure(topics: Sequence[Topic], models: Models, progress: Progress) -> list[Example]:
    """With the encoder's features, unless it cannot be had."""
    try:
        encoder = load_encoder(progress)
    except EncoderUnavailableError:
        encoder = None
    examples = []
    for at, topic in enumerate(topics):
        progress("Measuring papers", at / len(topics))
        examples.append(Example(topic, models, encoder))
        _ = examples[-1].features
    return examples


def check_answered(topics: Sequence[Topic], fewest: int = 1) -> None:
    count = sum(map(_is_answered, topics))
    if count < fewest:
        raise InputError(
            f"The number of papers with annotated citances is {count}, and this needs {fewest} or "
            "more. Give several corpus folders to use them together."
        )


def _is_answered(topic: Topic) -> bool:
    named = {at for record in topic.records if record.answer for at in record.answer.sentence_ids}
    return any(sentence.id in named for sentence in topic.document.sentences)


def build_supervised(
    topics: Sequence[Topic], models: Models, out: Path, progress: Progress
) -> list[str]:
    """Write the rankers, facet classifiers and summarisers, and say which could not be trained."""
    examples = measure(topics, models, progress)
    linked = [example for example in examples if example.cited.any()]
    built: dict[str, Stored] = {}
    notes = []
    if (count := sum(len(example.answers) for example in linked)) < FEW_CITANCES:
        notes.append(
            f"With so few annotated citances ({count}), these models will probably do worse than "
            "the shipped ones. Give the CL-SciSumm training folder as well."
        )
    progress("Training the rankers", None)
    built[OFFLINE_MATCHER] = train_ranker(linked, (ENCODER_FAMILY,))
    built["calibration"] = calibrate_unsupervised(linked)
    if linked[0].analysis.has_encoder:
        built[DEFAULT_MATCHER] = train_ranker(linked)
    else:
        notes.append(f"The encoder could not be downloaded, so “{DEFAULT_MATCHER}” is unchanged.")
    progress("Training the facet classifiers", None)
    if any(example.facet_cases for example in linked):
        built["facets-learned"] = train_facets(linked)
        built["facets-lastus"] = train_lastus_facets(linked)
    else:
        notes.append("No citance has a facet, so the facet classifiers are unchanged.")
    progress("Training the summarisers", None)
    if any(topic.summaries for topic in topics):
        previous = models.stored("summary"), models.stored("summary-lastus")
        built["summary"] = train_summary(examples, built[OFFLINE_MATCHER], previous[0])
        built["summary-lastus"] = train_lastus_summary(examples, previous[1])
    else:
        notes.append("No topic has a summary, so the summarisers are unchanged.")
    for name, model in built.items():
        model.write(out / f"{name}.model")
    return notes
