from papers.reading import read_bytes
from tests.papers.reading.samples import texts

DAMAGED = """<PAPER>
<S sid ="0">Parsing &amp;amp; Moss</S>
<ABSTRACT>
<S sid ="1" ssid = "1">We parse &amp;quot;moss&amp;quot; if n < 40 & caf\xe9s.</S>
<S sid ="2" ssid = "2">1 Introduction Moss is hard (Lee, 2001).</S>
<SECTION title="The "best" <s> model" number = "2">
<S sid="7" ssid="1">It works. It is fast.
<S sid="" ssid="2">It has no number.</S>
<S sid="8" ssid="3"> \xad </S>
<SUBSECTION>2.1 Tags</SUBSECTION>
<S sid="7" ssid="4">Its number is taken.</S>
</SECTION>
<SECTION title="Acknowledgements"><S sid='9'>We thank you.</S></SECTION>
</PAPER>"""


def test_damaged_files_keep_every_sentence_and_its_sid():
    paper = read_bytes(DAMAGED.encode("latin-1"))
    assert paper.title == "Parsing & Moss"
    assert [(sentence.id, sentence.text) for sentence in paper.sentences] == [
        (1, 'We parse "moss" if n < 40 & cafés.'),
        (2, "1 Introduction Moss is hard (Lee, 2001)."),
        (7, "It works. It is fast."),
        (10, "It has no number."),
        (11, "Its number is taken."),
        (9, "We thank you."),
    ]
    assert [section.heading for section in paper.sections] == [
        "Introduction",
        'The "best" <s> model',
        "2.1 Tags",
        "Acknowledgements",
    ]
    assert paper.body[0].plain == "1 Introduction Moss is hard."


def test_an_abstract_that_swallows_the_paper_is_cut_with_a_warning():
    sentences = "".join(f'<S sid="{n}">Moss grows.</S>' for n in range(1, 41))
    paper = read_bytes(f"<PAPER><ABSTRACT>{sentences}</ABSTRACT></PAPER>".encode())
    assert (paper.title, len(paper.abstract), len(paper.body)) == ("", 6, 34)
    assert "runs on" in paper.warnings[0]


def test_a_truncated_file_is_read_with_a_warning():
    paper = read_bytes(b'<PAPER><SECTION title="A"><S sid="1">Moss grows.</S>')
    assert texts(paper.body) == ["Moss grows."]
    assert "truncated" in paper.warnings[0]
