import json

import numpy as np
import pytest
from django.core.management import call_command
from scipy.stats import permutation_test

from summarizer.experiments import running
from summarizer.highlights.scoring import randomisation_test
from summarizer.highlights.subjects import discipline, subject_codes
from tests.factories import make_document


def test_the_randomisation_test_agrees_with_an_exact_one():
    first, second = np.random.default_rng(1).normal([[0.6], [0]], 1, (2, 10))
    exact = permutation_test(
        (first, second), lambda a, b: (a - b).mean(), permutation_type="samples"
    )
    assert randomisation_test(first, second) == pytest.approx(exact.pvalue, abs=0.015)
    assert randomisation_test(first, first, shuffles=99) == 1


@pytest.mark.parametrize(
    ("changes", "codes", "expected"),
    [
        ({"journal": "The Journal of physiology (London)"}, ("1314",), "Biology"),
        ({"journal": "Computers and Geosciences"}, ("1710", "1903"), "Computing"),
        ({"journal": "Cell", "subject_codes": ("2002", "9999")}, ("2002",), "Social"),
        ({}, (), "Unknown"),
    ],
)
def test_disciplines(changes, codes, expected):
    document = make_document(**changes)
    assert (subject_codes(document), discipline(document)) == (codes, expected)


def test_an_experiment_reports_every_table_and_trains_nothing_twice(
    folder, glove, tmp_path, monkeypatch, capsys
):
    trainings, train = [], running.train

    def counted(corpus, papers, settings, *rest):
        trainings.append((settings.seed, {paper.fold for paper in papers}))
        return train(corpus, papers, settings, *rest)

    monkeypatch.setattr(running, "train", counted)
    options = [f"--out={tmp_path}", f"--vectors={glove}", "--runs=2", "--epochs=1"]
    call_command("experiment", str(folder), *options, "--extractor-hidden=4", "--labels=4")

    assert trainings == [(0, {1, 2}), (1, {0, 2})] * 12
    results = json.loads((tmp_path / "results.json").read_text())
    assert results["papers"] == {"Unknown": 8, "All": 8}
    assert [len(rows) for rows in results["tables"].values()] == [6, 5, 2, 2]
    for rows in results["tables"].values():
        (best,) = (row for row in rows if row["p"] is None)
        assert best["rouge_l"]["All"] == max(row["rouge_l"]["All"] for row in rows)
    assert results["sections"]["Greedy labels"]["Results"] > 80
    assert results["mean_words"]["Author highlights"] == 8
    assert "Collins baseline" in (tmp_path / "lengths.svg").read_text()
    assert "| Shuffled |" in capsys.readouterr().out
