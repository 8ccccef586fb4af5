from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC

from citations.systems.facets import classify
from citations.systems.lexicon import Synsets
from citations.systems.models import default_models
from citations.systems.storage import Stored
from citations.systems.trees import sum_trees
from citations.training.comparison import compare_classifiers
from citations.training.examples import Example, folds
from citations.training.facets import lastus_instances, train_lastus_facets
from citations.training.trees import boost, forest_arrays
from citations.training.wordnet import WordNet
from citations.values import Answer, Citance, Facet, Record
from papers.nlp.vectors import WordVectors
from papers.progress import no_progress
from tests.citations.core.samples import PAPER, TOPIC


@pytest.fixture
def cases():
    rows = np.random.default_rng(0).normal(size=(2_500, 3)).astype(np.float32)
    return rows, (rows[:, 0] > 0) ^ (rows[:, 1] > 0.5)


def test_forest_arrays_predict_as_scikit_learn_does(cases):
    rows, labels = cases
    forest = RandomForestClassifier(5, random_state=0).fit(rows[:200], labels[:200])
    expected = forest.predict_proba(rows)[:, 1]
    assert sum_trees(forest_arrays(forest), rows) == pytest.approx(expected, abs=1e-6)


def test_boosted_arrays_predict_as_lightgbm_does(cases, monkeypatch):
    import lightgbm

    grown, train = [], lightgbm.train
    monkeypatch.setattr(lightgbm, "train", lambda *given: grown.append(train(*given)) or grown[0])
    rows, labels = cases
    arrays = boost(rows, labels, 20, {"num_leaves": 6})
    assert expit(sum_trees(arrays, rows)) == pytest.approx(grown[0].predict(rows), abs=1e-5)


def test_each_paper_is_held_out_once_and_never_trained_on():
    splits = list(folds(range(11), 5))
    assert sorted(at for _, testing in splits for at in testing) == list(range(11))
    assert all(sorted(training + testing) == list(range(11)) for training, testing in splits)


def example_with(facets):
    records = tuple(
        Record(Citance(sentence.text), Answer((sentence.id,), (facets[at % len(facets)],)))
        for at, sentence in enumerate(PAPER.sentences)
    )
    return Example(replace(TOPIC, records=records), default_models(), None)


@pytest.mark.parametrize(
    "facets", [[Facet.AIM, Facet.RESULT], [Facet.AIM, Facet.RESULT, Facet.HYPOTHESIS]]
)
def test_stored_svm_votes_as_scikit_learn_does(facets):
    example = example_with(facets)
    instances, model = lastus_instances([example]), train_lastus_facets([example])
    expected = SVC(kernel="linear").fit(instances.rows, instances.facets).predict(instances.rows)
    assert [classify(model, pairs) for pairs, _ in example.facet_cases] == list(expected)


@pytest.mark.parametrize("facets", [[Facet.METHOD], [Facet.AIM], [Facet.METHOD, Facet.AIM]])
def test_forest_separates_method_from_the_rest(facets):
    example = example_with(facets)
    model = train_lastus_facets([example])
    assert all((classify(model, pairs),) == gold for pairs, gold in example.facet_cases)


def test_comparison_covers_six_classifiers_in_both_stages(monkeypatch):
    monkeypatch.setattr("citations.training.comparison.FOLDS", 2)
    examples = [example_with([Facet.METHOD, Facet.AIM, Facet.RESULT]) for _ in range(2)]
    rows = compare_classifiers(examples, no_progress)
    assert [row["classifier"] for row in rows] == ["SMO", "NB", "IBk", "RC", "LR", "RF"] * 2
    # The papers are copies, so the nearest neighbour in the other one is always right.
    assert [row["papers"]["f1"] for row in rows if row["classifier"] == "IBk"] == [1, 1]


def test_a_word_takes_the_sense_that_fits_its_sentence(tmp_path, wordnet):
    vectors = WordVectors(("banks", "bank", "money", "river"), np.eye(4, dtype=np.float32))
    WordNet(wordnet).synset_table(vectors).write(tmp_path / "synsets.model")
    synsets = Synsets(Stored.read(tmp_path / "synsets.model"), vectors)
    (by_river, vector), (river, _) = synsets.of(["banks", "river"])
    assert by_river == river != synsets.of(["banks"])[0][0]
    assert vector == pytest.approx([0, 0.5**0.5, 0, 0.5**0.5])
