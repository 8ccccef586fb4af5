import csv
import json
import random
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.citations_run import INDEPENDENT_SCORER, differences
from citations.scoring import Overlap, sentence_overlap
from citations.scoring.facets import facet_scores
from citations.scoring.official import score_run
from citations.scoring.rouge import rouge, terms
from citations.systems.files import SHIPPED
from citations.values import Facet
from papers.errors import InputError
from papers.nlp.vectors import load_vectors
from tests.shared_data import SHARED, needs_shared

HEADER = ["Reference Article", "Citing Article", "Reference Offset", "Reference Text"]
TAGGED = '<S sid="1">text</S>'


def write_rows(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([[*HEADER, "Discourse Facet"], *rows])


def test_sentence_overlap_is_micro_averaged():
    overlap = sentence_overlap([([1, 2, 3], [3, 4]), ([7], [7]), ([8], [])])
    assert (overlap.precision, overlap.recall, overlap.f1) == (2 / 3, 2 / 5, 0.5)
    assert sentence_overlap([]).f1 == 0


@given(st.lists(st.tuples(st.sets(st.integers(0, 9)), st.sets(st.integers(0, 9)))))
def test_f1_is_symmetric_and_bounded(pairs):
    assert 0 <= sentence_overlap(pairs).f1 == sentence_overlap((b, a) for a, b in pairs).f1 <= 1


def test_facet_scores_average_over_all_five():
    gold = [[Facet.METHOD], [Facet.METHOD, Facet.AIM], [Facet.RESULT]]
    scores = facet_scores(gold, [Facet.METHOD, Facet.AIM, Facet.METHOD])
    assert scores.accuracy == pytest.approx(2 / 3)
    assert scores.macro_f1 == pytest.approx((1 + 0.5) / 5)


def test_rouge_drops_stop_words_before_pairing_stems():
    overlap = rouge("Parsers of trees run", "the parser, tree", "rouge2", {"the", "of"})
    assert overlap == Overlap(shared=1, given=1, wanted=2)


def test_official_su4_has_no_gap_limit():
    text = "a b c d e f g h"
    assert rouge(text, "a h", "rouge_su_official", ()) == Overlap(2, 2, 28 + 7)
    assert rouge(text, "a h", "rouge_su4_true", ()) == Overlap(1, 2, 25 + 7)


def test_stemmer_may_take_several_suffixes_off():
    assert terms("experimental dimensional has", ()) == ["experi", "dimens", "has"]


def test_last_row_of_a_citing_paper_wins_and_facets_count_only_on_hits(tmp_path):
    gold = [["P", "A", "'1','2'", TAGGED, "Aim_Citation"], ["P", "B", "5", TAGGED, "Aim Citation"]]
    run = [
        ["P", "A.xml", "'9'", TAGGED, "Method_Citation"],
        ["P", "A.xml", "'2'", TAGGED, "Aim_Citation"],
        ["P", "B", "'6'", TAGGED, "Method_Citation"],
        ["P", "B", "'5'", "plain text", "Aim_Citation"],
    ]
    write_rows(tmp_path / "gold/Task1/P_one.csv", gold)
    write_rows(tmp_path / "gold/Task1/Q_one.csv", gold)
    write_rows(tmp_path / "run/Task1/P.csv", run)
    scores = score_run(tmp_path / "gold", tmp_path / "run", ())
    assert scores["1A"]["micro"] == pytest.approx({"p": 1 / 2, "r": 1 / 3, "f1": 0.4})
    assert scores["1B"]["micro"] == pytest.approx({"p": 1, "r": 1 / 2, "f1": 2 / 3})
    assert scores["warnings"] == [
        "P.csv, row 5: with no <S> element, it is no answer.",
        "Task1 has nothing for Q_one.csv, which was skipped.",
    ]


def test_run_for_other_papers_is_refused(tmp_path):
    write_rows(tmp_path / "gold/Task1/P_one.csv", [])
    write_rows(tmp_path / "run/Task1/Q.csv", [])
    with pytest.raises(InputError, match="no file for any paper"):
        score_run(tmp_path / "gold", tmp_path / "run", ())


def _random_row(rng, paper):
    ids = rng.choices(["1", "'2'", " '3'", "4'", '"5"'], k=rng.randint(0, 3))
    facets = rng.sample(["Aim_Citation", "Method citation", "'Result_Citation'"], rng.randint(0, 2))
    text = rng.choice([TAGGED] * 6 + ["NA", "plain", "", '<S sid="1"></S>'])
    offsets = rng.choice(["{}", "[{}]"]).format(",".join(ids))
    row = [paper, rng.choice("ABCDEF") + rng.choice(["", ".xml"]), offsets, text, ",".join(facets)]
    return rng.choice([row] * 8 + [row[:-1], [*row, "extra"]])


@needs_shared
def test_agrees_with_the_independent_scorer_on_untidy_runs(tmp_path):
    rng = random.Random(0)
    words = load_vectors(SHIPPED / "acl-100.vectors", limit=600).words
    gold, run = tmp_path / "gold", tmp_path / "run"
    for folder in (gold, run):
        (folder / "Task2").mkdir(parents=True)
    for paper in (f"A00-{1000 + at}" for at in range(8)):
        tables = [gold / f"Task1/{paper}_{name}.csv" for name in ("a", "b")]
        for path in [*tables, run / f"Task1/{paper}.csv"]:
            write_rows(path, [_random_row(rng, paper) for _ in range(10)])
        source = rng.choices(words, k=80)
        names = (".abstract", "_a.community", "_a.human.txt", "_b.human.txt")
        for path in [
            *(gold / f"Task2/{paper}{name}" for name in names),
            run / f"Task2/{paper}.txt",
        ]:
            kept = " ".join(word + rng.choice(["", "s", "al", "é"]) for word in source)
            path.write_text(f'<S sid="1">{kept}</S>' if "comm" in path.name else kept, "utf-8")
    theirs = json.loads(subprocess.check_output([sys.executable, INDEPENDENT_SCORER, gold, run]))
    stop_words = set((SHARED / "tools/smart_common_words.txt").read_text().split())
    assert theirs["1B"]["micro"]["f1"] > 0 < theirs["2_human"]["rouge2"]["f1"]
    assert max(differences(theirs, score_run(gold, run, stop_words))) < 1e-12
