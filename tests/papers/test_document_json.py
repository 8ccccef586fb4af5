import json

from hypothesis import given
from hypothesis import strategies as st

from papers.document import CitationMarker, Document, Reference, Section, SectionKind, Sentence
from papers.document_json import document_from_json, document_to_json


def tuples(strategy):
    return st.lists(strategy, max_size=2).map(tuple)


markers = st.builds(CitationMarker, reference_ids=tuples(st.text()))
sentences = tuples(st.builds(Sentence, citations=tuples(markers)))
documents = st.builds(
    Document,
    title=st.text(),
    abstract=sentences,
    sections=tuples(st.builds(Section, kind=st.sampled_from(SectionKind), sentences=sentences)),
    keywords=tuples(st.text()),
    references=tuples(st.builds(Reference, surnames=tuples(st.text()))),
)


@given(documents)
def test_a_stored_document_comes_back_whole(document):
    assert document_from_json(json.loads(json.dumps(document_to_json(document)))) == document
