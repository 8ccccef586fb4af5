import csv

import pytest

from papers.errors import InputError
from papers.reading import read_bytes, read_file
from tests.papers.reading.samples import jats, sample, texts
from tests.shared_data import SHARED, needs_shared

PROSE = "<p>Moss grows.</p>"
ITEMS = "<list-item><p>First point.</p></list-item><list-item><p>Second point.</p></list-item>"
LIST = f"<list>{ITEMS}</list>"
ABSTRACT = "<abstract><p>An abstract.</p></abstract>"
REFERENCES = "<ref-list>{}</ref-list>".format(
    "".join(
        f'<ref id="r{n}"><mixed-citation>Lee A. On moss. Roofs. 200{n}.</mixed-citation></ref>'
        for n in range(1, 6)
    )
)


def cite(number, text):
    return f'<xref ref-type="bibr" rid="r{number}">{text}</xref>'


@pytest.mark.parametrize(
    "box",
    [
        f"<sec><title>Key messages</title>{LIST}</sec>",
        "<sec><title>HIGHLIGHTS:</title><p>• First point.</p><p>• Second point.</p></sec>",
        f"<sec><title>Key points</title><p>What are the main findings?</p>{LIST}</sec>",
        f'<sec sec-type="highlights">{LIST}</sec>',
        f"<boxed-text><caption><title>Box 1. Key Points</title></caption>{LIST}</boxed-text>",
        f"<p><boxed-text><sec><title>Key Points</title>{LIST}</sec></boxed-text></p>",
        f"<boxed-text><p><bold>Highlights</bold></p>{LIST}</boxed-text>",
        f"<list><title>Research highlights</title>{ITEMS}</list>",
        f"<p><bold>Highlights</bold></p>{LIST}",
        f"<p><bold>Highlights:</bold>{LIST}</p>",
        "<p><bold>Highlights</bold></p><p>• First point.</p><p>• Second point.</p>",
        "<p>Highlights ► First point. ► Second point.</p>",
    ],
)
def test_highlights_in_the_body_are_taken_out_of_it(box):
    paper = jats(f"<sec><title>Results</title>{PROSE}{box}<p>First point.</p></sec>")
    assert paper.author_highlights == ("First point.", "Second point.")
    assert [texts(section.sentences) for section in paper.sections] == [
        ["Moss grows.", "First point."]
    ]


@pytest.mark.parametrize(
    ("meta", "back"),
    [
        (f'<abstract abstract-type="KeyPoints">{LIST}</abstract>{ABSTRACT}', ""),
        (f"<abstract><title>Highlights</title>{LIST}</abstract>{ABSTRACT}", ""),
        (f"<abstract><p>An abstract.</p><sec><title>Key points</title>{LIST}</sec></abstract>", ""),
        (
            '<abstract abstract-type="graphical"><p>A picture.</p>'
            f"<p>► First point. ► Second point.</p></abstract>{ABSTRACT}",
            "",
        ),
        (ABSTRACT, f"<sec><title>Article Highlights</title>{LIST}</sec>"),
    ],
)
def test_highlights_around_the_body_are_no_part_of_the_abstract(meta, back):
    paper = jats(PROSE, meta, back)
    assert paper.author_highlights == ("First point.", "Second point.")
    assert texts(paper.sentences) == ["An abstract.", "Moss grows."]


def test_an_editors_highlights_are_not_the_authors():
    meta = f'<abstract abstract-type="editor-highlights"><title>Highlights</title>{LIST}</abstract>'
    paper = jats(PROSE, meta)
    assert (paper.author_highlights, paper.abstract) == ((), ())


def test_an_essay_that_runs_on_under_its_summary_points_keeps_its_text():
    essay = "Moss grows on every roof in the town. " * 8
    paper = jats(f"<sec><title>Summary points</title>{LIST}<p>{essay}</p>{PROSE}</sec>")
    assert (len(paper.author_highlights), len(paper.body)) == (2, 9)


def test_a_structured_abstract_loses_its_labels_and_notices():
    parts = {"Aim": "We ask.", "Results": "It works.", "Trial registration": "Registered as X1."}
    sections = "".join(f"<sec><title>{k}</title><p>{v}</p></sec>" for k, v in parts.items())
    assert texts(jats(PROSE, f"<abstract>{sections}</abstract>").abstract) == [
        "We ask.",
        "It works.",
    ]


@pytest.mark.parametrize(
    ("markup", "text", "plain"),
    [
        (
            "Heat is <inline-formula><math><msub><mi>T</mi><mn>0</mn></msub><mo>=</mo>"
            "<mfrac><mn>1</mn><mi>k</mi></mfrac></math></inline-formula> at dawn.",
            "Heat is T_0 = 1/k at dawn.",
            "Heat is at dawn.",
        ),
        (
            "We solve<disp-formula><label>(1)</label><tex-math>\\documentclass{minimal}"
            "\\begin{document}$$x^2$$\\end{document}</tex-math></disp-formula>for moss.",
            "We solve x^2 for moss.",
            "We solve for moss.",
        ),
        ("CO<sub>2</sub> fed 10<sup>6</sup> cells.", "CO2 fed 10⁶ cells.", "CO2 fed 10^6 cells."),
        ("An &alpha;&nbsp;test & more.", "An α test & more.", "An α test & more."),
        (
            "It needs:<list><list-item><label>a</label><p>shade,</p></list-item>"
            "<list-item><p>and water.</p></list-item></list>",
            "It needs: shade, and water.",
            "It needs: shade, and water.",
        ),
        ("A <!-- x -->roof<?page 2?> <x:b>leaks</x:b>.", "A roof leaks.", "A roof leaks."),
    ],
)
def test_markup_inside_a_sentence(markup, text, plain):
    (sentence,) = jats(f"<p>{markup}</p>").body
    assert (sentence.text, sentence.plain) == (text, plain)


@pytest.mark.parametrize(
    ("markup", "marker", "ids"),
    [
        (f"It grows [{cite(1, 1)}–{cite(3, 3)}].", "1–3", ("r1", "r2", "r3")),
        (f"It grows.<sup>{cite(2, 2)}–{cite(4, 4)}</sup>", "²⁻⁴", ("r2", "r3", "r4")),
        (f"It grows.{cite(2, '<sup>2,5</sup>')}", "²,⁵", ("r2", "r5")),
        (f"It grows (Lee et al., {cite(4, 2004)}).", "Lee et al., 2004", ("r4",)),
        (f"It grows (see {cite(4, 'Lee, 2004)')}.", "Lee, 2004", ("r4",)),
        ("It grows (Lee, 2005).", "Lee, 2005", ("r5",)),
    ],
)
def test_citations_however_much_of_them_is_linked(markup, marker, ids):
    first, second = jats(f"<p>{markup} It spreads.</p>", back=REFERENCES).body
    (found,) = first.citations
    assert (first.text[found.start : found.end], found.reference_ids) == (marker, ids)
    assert (first.plain, second.text) == ("It grows.", "It spreads.")


def test_text_after_a_subsection_returns_to_its_parent():
    paper = jats(
        f"<sec><title>Results</title><sec><title>Methods used</title>{PROSE}</sec>{PROSE}</sec>"
    )
    assert [(s.heading, s.kind, len(s.sentences)) for s in paper.sections] == [
        ("Results", "results", 0),
        ("Methods used", "results", 1),
        ("Results", "results", 1),
    ]


def test_an_article_is_found_inside_its_wrapper():
    article = sample("moss.jats.xml").split(b"\n", 2)[2]
    wrapped = b'<OAI-PMH xmlns="urn:oai"><record><metadata>%s</metadata></record></OAI-PMH>'
    assert read_bytes(wrapped % article) == read_bytes(article)


def test_endlessly_nested_formulae_are_refused():
    with pytest.raises(InputError, match="nested too deeply"):
        jats("<disp-formula>" * 250 + "</disp-formula>" * 250)


def test_outside_entities_are_never_loaded(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY other "private">')
    source = f"""<!DOCTYPE article SYSTEM "{(tmp_path / "own.dtd").as_uri()}" [
        <!ENTITY file SYSTEM "{(tmp_path / "private.txt").as_uri()}"> <!ENTITY plant "Moss">]>
        <article><front/><body><p>&plant; &file;&other; grows.</p></body></article>"""
    assert texts(read_bytes(source.encode()).body) == ["Moss grows."]


@pytest.mark.parametrize(
    ("entities", "uses"),
    [
        ("".join(f'<!ENTITY e{n} "{f"&e{n + 1};" * 10}">' for n in range(9)), 1),
        (f'<!ENTITY e0 "{"a" * 50_000}">', 50_000),
        (f'<!ENTITY e0 "{"a" * 150}">', 100_000),
    ],
    ids=["nested", "long", "many"],
)
def test_an_entity_bomb_is_refused(entities, uses):
    source = f"<!DOCTYPE a [{entities}]><article><front/><body>{'&e0;' * uses}</body></article>"
    with pytest.raises(InputError, match="entity bomb"):
        read_bytes(source.encode())


@needs_shared
def test_real_articles_have_the_manifests_highlights():
    folder = SHARED / "data/highlights"
    with (folder / "manifest.tsv").open(encoding="utf-8") as manifest:
        rows = list(csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE))[1::25]
    papers = [read_file(folder / row["file"]) for row in rows]
    assert [len(p.author_highlights) for p in papers] == [int(r["n_highlights"]) for r in rows]
    assert [p.doi.lower() for p in papers] == [row["doi"].lower() for row in rows]


def test_elseviers_glyphs_for_chemical_bonds_are_printed():
    bonds = 'It has C<ce:glyph name="dbnd"/>O and Si<ce:glyph name="sbnd"/>H bonds. '
    source = sample("moss.elsevier.xml").decode()
    start = source.index(">", source.index("<ce:para", source.index("<ce:sections"))) + 1
    document = read_bytes((source[:start] + bonds + source[start:]).encode())
    assert document.body[0].text == "It has C=O and Si–H bonds."
