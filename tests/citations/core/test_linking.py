import math
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citations.systems import CLASSIFIERS, MATCHERS, link_citances, models_version
from citations.systems.analysis import Analysis
from citations.systems.matchers import vote
from citations.systems.models import Models, default_models
from citations.systems.storage import Stored
from citations.systems.text import queries
from citations.values import Citance, Facet
from papers.document import Document
from papers.errors import InputError
from tests.citations.core.samples import CITANCES, PAPER, RandomEncoder, sentences


@pytest.mark.parametrize("matcher", MATCHERS)
def test_every_matcher_finds_the_obvious_sentence(matcher):
    links = link_citances(PAPER, CITANCES, matcher).links
    tags, pollen, survival = (link.sentence_ids[0] for link in links)
    assert (tags, survival) == (21, 31)
    # Computational linguists do not write of pollen, so their vectors alone lack its words.
    assert pollen == 23 or matcher.startswith("embeddings-acl")
    for link in links:
        chances = [candidate.confidence for candidate in (*link.chosen, *link.runners_up)]
        assert chances == sorted(chances, reverse=True)
        assert 0 < chances[-1] < chances[0] < 1


def test_default_falls_back_under_the_offline_name():
    linking = link_citances(PAPER, CITANCES)
    assert (linking.matcher, linking.version) == ("ranker-offline", models_version())
    assert "could not be downloaded" in linking.note


def test_default_listens_to_the_encoder(monkeypatch):
    def confidence_in_rainy_days(favoured):
        encoder = RandomEncoder("xyz", favoured)
        monkeypatch.setattr("citations.systems.pipeline.load_encoder", lambda progress: encoder)
        linking = link_citances(PAPER, [Citance("xyz")])
        assert linking.matcher == "ranker"
        shown = (*linking.links[0].chosen, *linking.links[0].runners_up)
        return next((c.confidence for c in shown if c.sentence_id == 24), 0)

    assert confidence_in_rainy_days("Rainy") > confidence_in_rainy_days("Mite")


def test_order_and_repeats_change_no_answer():
    first, second, third = link_citances(PAPER, CITANCES).links
    shuffled = [CITANCES[2], CITANCES[0], CITANCES[2], CITANCES[1]]
    assert link_citances(PAPER, shuffled).links == (third, first, third, second)


def test_a_close_paraphrase_gets_more_confidence_than_a_stray_remark():
    close, stray = link_citances(PAPER, [CITANCES[0], Citance("See also Doe (2020).")]).links
    assert close.chosen[0].confidence > stray.chosen[0].confidence


def test_facets_tell_a_result_from_a_method():
    links = link_citances(PAPER, CITANCES).links
    assert [link.facets for link in links] == [(Facet.METHOD,), (Facet.METHOD,), (Facet.RESULT,)]


def test_lastus_systems_name_their_stand_ins():
    note = link_citances(PAPER, CITANCES, "vote", classifier="lastus").note
    assert all(name in note for name in ("Google News", "BabelNet", "Dr. Inventor", "Teufel"))


odd_texts = st.sampled_from(
    ["", " ", "the", "蜜蜂", "[1]", "Doe (2020)", "1 2", "bee " * 900, "a.b"]
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=40)
@given(
    st.lists(odd_texts, min_size=1, max_size=3),
    st.lists(odd_texts, max_size=3),
    st.sampled_from(["ranker-offline", "vote"]),
    st.sampled_from(list(CLASSIFIERS)),
)
def test_every_citance_of_any_paper_gets_an_answer(texts, citing, matcher, classifier):
    paper = Document(abstract=sentences(texts))
    links = link_citances(paper, list(map(Citance, citing)), matcher, classifier=classifier).links
    assert len(links) == len(citing)
    for link in links:
        assert set() < set(link.sentence_ids) <= {sentence.id for sentence in paper.sentences}
        assert all(0 <= candidate.confidence <= 1 for candidate in link.chosen)


def test_bad_requests_name_their_cause():
    with pytest.raises(InputError, match="no sentences"):
        link_citances(Document(), CITANCES)
    with pytest.raises(InputError, match=r"no matcher called “best”.*vote"):
        link_citances(PAPER, CITANCES, "best")


def test_modified_jaccard_follows_its_formula():
    paper = Document(abstract=sentences(["The parser tags words."]))
    analysis = Analysis(paper, [Citance("Parsers of trees and words")], default_models())
    idf = [default_models().terms.idf(stem) / math.log(10) for stem in ("parser", "word")]
    jaccard, modified = analysis.shared_stems
    assert jaccard[0, 0] == 2 / 4
    assert modified[0, 0] == pytest.approx((2 ** idf[0] + 2 ** idf[1]) / 4)


def test_vote_takes_what_two_agree_on_or_else_jaccards_first():
    def ballot(*columns):
        return np.array([[9 - columns.index(at) if at in columns else 0 for at in range(15)]])

    jaccard, words = ballot(4, 3, 2, 1, 0), ballot(5, 6, 7, 8, 9)
    assert np.flatnonzero(vote(jaccard, words, ballot(10, 11, 12, 9, 0))[1]).tolist() == [0, 9]
    assert np.flatnonzero(vote(jaccard, words, ballot(10, 11, 12, 13, 14))[1]).tolist() == [4]


@pytest.mark.parametrize(
    ("text", "marker", "focus"),
    [
        ("Wasps sting us (Roe, 1999) and bees dance (Doe, 2020).", "Doe, 2020", "and bees dance ."),
        ("Bees often dance [12], and wasps sting [3].", "[12]", "Bees often dance"),
        ("Roe (1999) saw wasps. Doe et al. (2020) saw bees dance.", "2020", "saw bees dance."),
        ("Bees often dance (Müller, 2020; Roe, 1999).", "Muller", "Bees often dance ."),
    ],
)
def test_focus_is_the_clause_about_our_paper(text, marker, focus):
    assert queries(PAPER, [Citance(text, marker=marker)])[0].focus == focus


def test_own_word_vectors_are_used_and_named(tmp_path):
    path = tmp_path / "mine.txt"
    path.write_text("3 2\nparasite 1 0\nmite 1 0.1\nhoney 0 1\n")
    models = Models(general_vectors=path)
    linking = link_citances(PAPER, [Citance("A parasite.")], "embeddings-general", models=models)
    assert linking.links[0].sentence_ids[0] == 32
    assert "mine.txt in place of Google News" in linking.note
    assert linking.version != models_version()


def test_damaged_and_newer_model_files_are_refused(tmp_path, monkeypatch):
    path = tmp_path / "ranker-offline.model"
    path.write_bytes(b"not a model")
    with pytest.raises(InputError, match="damaged"):
        link_citances(PAPER, CITANCES, models=Models(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr("citations.systems.storage.FORMAT_VERSION", 99)
        Stored().write(path)
    with pytest.raises(InputError, match="newer SciSumm"):
        link_citances(PAPER, CITANCES, models=Models(tmp_path))


def test_listing_the_systems_loads_no_heavy_library():
    code = (
        "import sys, citations.systems as s, citations.scoring; s.models_version();"
        "print({'numpy', 'nltk', 'sklearn', 'django'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
