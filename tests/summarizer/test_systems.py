import csv
import json
import subprocess
import sys
from dataclasses import replace
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from papers.document import Document, Section, SectionKind, Sentence
from papers.errors import InputError
from papers.extract import Options
from papers.reading import read_file
from summarizer.highlights.catalogue import DEFAULT, NAMES, SHIPPED
from summarizer.highlights.scoring import rouge_of
from summarizer.highlights.systems import load_system
from tests.factories import ABSTRACT, make_document, paper_as_text
from tests.shared_data import ROOT, SHARED, needs_shared


def paper_of(texts):
    sentences = tuple(Sentence(number, text, text) for number, text in enumerate(texts))
    return Document(sections=(Section("Results", SectionKind.RESULTS, sentences),))


def texts_of(name, document, **options):
    return [pick.text for pick in load_system(name)(document, Options(**options)).picks]


@pytest.mark.parametrize("name", NAMES)
def test_picks_are_the_papers_own_sentences_in_order_and_owe_nothing_to_the_authors(name):
    document = make_document()
    extract = load_system(name)(document, Options(sentences=3))

    ids = [pick.sentence_id for pick in extract.picks]
    assert (extract.system, len(ids)) == (name, 3)
    assert [(s.id, s.text, extract.scores[s.id]) for s in document.sentences if s.id in ids] == [
        (pick.sentence_id, pick.text, pick.score) for pick in extract.picks
    ]
    assert load_system(name)(replace(document, author_highlights=()), Options(3)) == extract


@pytest.mark.parametrize("name", sorted(set(NAMES) - {"abstract"}))
class TestEverySystemOfTheBody:
    @pytest.mark.parametrize("count", [1, 8, 9, 50])
    def test_body_only(self, name, count):
        extract = load_system(name)(make_document(), Options(count, body_only=True))
        assert extract.scores.keys() == set(range(4, 14))
        assert len({pick.sentence_id for pick in extract.picks}) == min(count, 10)

    def test_a_paper_with_only_an_abstract(self, name):
        assert texts_of(name, make_document(sections=())) == ABSTRACT
        with pytest.raises(InputError, match="no body sentences"):
            texts_of(name, make_document(sections=()), body_only=True)

    @settings(max_examples=15)
    @given(st.lists(st.text(max_size=12) | st.sampled_from(ABSTRACT), min_size=1, max_size=7))
    def test_any_text_gives_finite_scores_and_no_repeats(self, name, texts):
        extract = load_system(name)(paper_of(texts), Options())
        assert all(0 <= score <= 1 for score in extract.scores.values())
        assert 1 <= len({pick.text for pick in extract.picks}) == len(extract.picks) <= 4


def test_baselines():
    document = make_document()
    assert texts_of("lead", document, sentences=2) == [each.text for each in document.body[:2]]
    assert texts_of("abstract", document, sentences=2) == ABSTRACT[1:]
    with pytest.raises(InputError, match="no abstract"):
        texts_of("abstract", make_document(abstract=()))


def test_textrank_refuses_a_paper_whose_graph_would_not_fit_in_memory():
    with pytest.raises(InputError, match="10,000 sentences, and this paper has 10,001"):
        texts_of("textrank", paper_of(["Trees cool streets."] * 10_001))


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_models_pass_over_sentences_that_cannot_stand_alone(name):
    readable = [each.text for each in make_document().body[:4]]
    leaning = [
        "We show that dense tree crowns cool the pavement (Fig. 2).",
        "This shows that street trees reduce pavement temperature.",
    ]
    document = replace(make_document(), sections=paper_of(readable + leaning).sections, abstract=())
    assert texts_of(name, document) == readable


def test_the_default_does_not_say_one_thing_twice():
    twins = [
        "We show that dense tree crowns cool the street pavement in summer.",
        "In conclusion, dense tree crowns cool the street pavement in summer.",
    ]
    document = paper_of([each.text for each in make_document().body[:5]] + twins)
    assert len(set(texts_of(DEFAULT, document)) & set(twins)) == 1


def test_the_command_prints_a_line_for_each_file_and_goes_on_after_a_failure(tmp_path, capsys):
    (tmp_path / "paper.txt").write_bytes(paper_as_text())
    files = [str(tmp_path / "missing.xml"), str(tmp_path / "paper.txt")]
    with pytest.raises(CommandError, match="1 of 2"):
        call_command("summarize", *files, "--json", "--sentences=2", "--body-only")

    failed, done = map(json.loads, capsys.readouterr().out.splitlines())
    assert (failed["file"], failed.keys()) == (files[0], {"file", "error"})
    assert (done["file"], done["system"]) == (files[1], DEFAULT)
    assert [each.keys() for each in done["sentences"]] == [{"text", "section", "score"}] * 2
    assert "Abstract" not in {each["section"] for each in done["sentences"]}


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--system=best", "Choose from"),
        ("--sentences=0", "1 or more"),
        (f"--system={__file__}", "not a model"),
    ],
)
def test_the_command_refuses_bad_options(option, message):
    with pytest.raises(CommandError, match=message):
        call_command("summarize", "paper.txt", option)


def test_the_default_runs_without_torch_or_django():
    code = (
        "import sys; from summarizer.highlights.systems import load_system; load_system();"
        "sys.exit(bool({'torch', 'django'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)


@needs_shared
@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_weights_still_fit_the_code_that_makes_their_inputs(name):
    folder = SHARED / "data" / "highlights"
    with (folder / "manifest.tsv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["fold"] == "0"]
    documents = [
        read_file(folder / row["file"]) for row in rows[::6] if row["kind"] == "highlights"
    ]
    scores = [
        rouge_of(load_system(name)(each, Options(body_only=True)), each) for each in documents
    ]
    assert fmean(scores) > 18  # Random sentences score 14.
