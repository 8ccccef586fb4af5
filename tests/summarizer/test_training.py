import json
import zipfile

import pytest
from django.core.management import CommandError, call_command

from papers.errors import InputError
from papers.extract import Options
from papers.reading import read_bytes
from summarizer.highlights.model_file import read_card
from summarizer.highlights.systems import load_system, open_model
from summarizer.learning.corpus import Corpus
from summarizer.learning.presets import PAPER
from summarizer.learning.training import train
from summarizer.ranker.settings import RankerSettings
from summarizer.tagger import training as tagger_training
from tests.summarizer.corpus_fixture import FINDING, paper_text, write_papers

TINY = PAPER.changed(
    {"labels": 4, "learning_rate": 0.02, "epochs": 6, "extractor_hidden": 8, "encoder_hidden": 8}
)
RANKER = RankerSettings(ensemble=1)


def finds_the_findings(system):
    picks = system(read_bytes(paper_text(99).encode()), Options()).picks
    return [pick.text.startswith(FINDING) for pick in picks] == [True] * 4


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"encoder": "mean", "document_features": True, "sentence_features": False},
        {"encoder": "rnn", "extractor": "independent", "shuffle_sentences": True},
    ],
)
def test_a_tagger_learns(corpus, glove, changes):
    model = train(corpus, corpus.papers, TINY.changed(changes), glove)
    assert finds_the_findings(open_model("new", *model))


@pytest.mark.parametrize("trainable", [True, False])
def test_word_vectors_change_only_if_trainable(corpus, glove, trainable):
    settings = TINY.changed({"trainable_vectors": trainable, "epochs": 1})
    _, arrays = train(corpus, corpus.papers, settings, glove)
    given = [float(number) for number in glove.read_text().split()[1:9]]
    assert (list(arrays["words.weight"][0]) == pytest.approx(given, abs=0.002)) != trainable


def test_training_stops_early_and_keeps_the_best_epoch(corpus, glove):
    settings = TINY.changed({"learning_rate": 0.9, "epochs": 50, "patience": 1})
    card, _ = train(corpus, corpus.papers, settings, glove)
    losses, kept = card.training["validation_losses"], card.training["kept_epoch"]
    assert len(losses) == kept + 1 < 50
    assert losses[kept - 1] == min(losses)


@pytest.mark.parametrize(
    ("settings", "killed_at"), [(TINY.changed({"epochs": 3}), "Epoch 2"), (RANKER, "network 4")]
)
def test_a_killed_run_resumes_to_the_same_weights(corpus, glove, monkeypatch, settings, killed_at):
    monkeypatch.setattr(tagger_training, "CHECKPOINT_SECONDS", 0)
    arguments = (corpus, corpus.papers, settings, None if settings is RANKER else glove)
    whole, _ = train(*arguments)

    def kill(message, share):
        if killed_at in message:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(*arguments, kill)
    messages = []
    resumed, _ = train(*arguments, lambda message, share: messages.append(message))
    assert resumed.version == whole.version
    assert not any(message.startswith(("Epoch 1", "Fitting network 3")) for message in messages)


def test_the_seed_changes_the_weights(corpus, glove):
    seeded = (TINY.changed({"seed": seed, "epochs": 1}) for seed in (1, 2))
    assert len({train(corpus, corpus.papers, each, glove)[0].version for each in seeded}) == 2


def test_the_command_writes_a_model_whose_card_leaves_out_the_held_out_fold(folder, tmp_path):
    options = ["--preset=ranker", "--ensemble=1", "--hold-out=0", f"--out={tmp_path}/ours.v2"]
    call_command("train", str(folder), *options)

    path = tmp_path / "ours.v2.safetensors"
    assert finds_the_findings(load_system(str(path)))
    card, titles = read_card(path), [paper_text(n).splitlines()[0].upper() for n in range(12)]
    assert [card.trained_on("", title) for title in titles] == [False, True, True] * 4
    assert json.loads((tmp_path / "ours.v2.card.json").read_text())["papers"] == card.papers
    assert card.training["held_out"]["papers"] == 4


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--dropout=2"], "dropout must be a number from 0"),
        (["--preset=ranker", "--encoder=rnn"], "no setting encoder"),
        (["--preset=collins", "--document-features"], "BiLSTM"),
        (["--hold-out=7"], "Fold 7 has no paper"),
        (["--vectors=missing.vec"], "missing.vec: No such file"),
    ],
)
def test_bad_options_are_named(corpus, folder, tmp_path, options, message):
    with pytest.raises(CommandError, match=message):
        call_command("train", str(folder), f"--out={tmp_path}/m", f"--work={corpus.work}", *options)


def test_a_corpus_opens_zips_and_says_why_it_leaves_files_out(tmp_path):
    folder = write_papers(tmp_path / "papers", 1)
    (folder / "copy.txt").write_text(paper_text(0) + " More.", encoding="utf-8")
    (folder / "broken.pdf").write_bytes(b"%PDF-1.4")
    (folder / "plain.txt").write_text("A title\n\nResults\n\nNobody wrote highlights for this.")
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("inner.txt", paper_text(1))

    corpus = Corpus(folder, folder / "work")

    assert [paper.title[-1] for paper in corpus.papers] == ["0", "1"]
    assert corpus.skipped.keys() == {"copy.txt", "broken.pdf", "plain.txt"}
    assert "repeats" in corpus.skipped["copy.txt"]
    assert "no author highlights" in corpus.skipped["plain.txt"]
    assert Corpus(folder, folder / "work").papers == corpus.papers


def test_a_manifest_may_come_from_a_spreadsheet_and_its_faults_are_named(tmp_path):
    folder = write_papers(tmp_path / "papers", 1)
    (folder / "manifest.tsv").write_text("File\tFold\tKind\r\n0.txt\t4\tKeypoints\r\n", "utf-16")
    (paper,) = Corpus(folder, tmp_path / "work").papers
    assert (paper.fold, paper.kind) == (4, "keypoints")

    (folder / "manifest.tsv").write_text("file\tfold\n0.txt\tfirst\n")
    with pytest.raises(InputError, match=r"manifest\.tsv: .*whole number"):
        Corpus(folder, tmp_path / "work")


def test_the_work_folder_may_hold_the_papers(tmp_path):
    assert len(Corpus(write_papers(tmp_path / "papers", 2), tmp_path).papers) == 2
