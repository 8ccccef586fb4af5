import io
import subprocess
from dataclasses import replace

import openpyxl
import pypdfium2
import pytest
from lxml import etree, html

from evaluation.reporting import build_report, exports, pseudonymous, read_ratings
from evaluation.reporting.formats.html import section_html
from evaluation.reporting.layout.outline import sections
from evaluation.stats import Resampling
from tests.evaluation.reports.samples import full_dataset
from tests.requirements import require_program

QUICK = Resampling(resamples=200)
SYSTEMS = ("=1+1", "<script>alert(1)</script>", r"[x]\input{a}$^_&%#~", "*模型 Žółć я β 🙂 ﬁ\x07")
DIMENSIONS = ("comment", '@"é" $x$ </svg>')


@pytest.fixture(scope="module")
def dataset():
    dataset = full_dataset(SYSTEMS, DIMENSIONS)
    ratings = [r._replace(comment="-<img src=x>\nmore") for r in dataset.ratings]
    return replace(dataset, title="</title><b>\\end{document}", ratings=ratings)


@pytest.fixture(scope="module")
def report(dataset):
    return build_report(dataset, QUICK)


@pytest.fixture(scope="module")
def files(report, dataset):
    return {name: file.write() for name, file in exports(report, lambda: dataset).items()}


@pytest.mark.parametrize("name", ["ratings.csv", "ratings-wide.csv", "report.xlsx"])
def test_exported_ratings_give_the_same_figures(name, files, report):
    again = build_report(pseudonymous(read_ratings(files[name])), QUICK)
    for key in ("dimensions", "with_excluded", "flags", "planning", "signature"):
        assert again[key] == report[key]


def test_html_is_self_contained_and_holds_no_markup_from_users(files, report):
    page = html.fromstring(files["report.html"])
    assert page.xpath("//script | //img | //link | //*[@src]") == []
    assert page.findtext(".//h1") == report["title"]
    for text in (SYSTEMS[1], "-<img src=x>", report["signature"].replace("\x07", "")):
        assert text in page.text_content()


def test_no_cell_of_the_workbook_is_a_formula(files, report):
    book = openpyxl.load_workbook(io.BytesIO(files["report.xlsx"]))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    first = next(book["Agreement"].iter_rows(min_row=2, values_only=True))
    expected = report["dimensions"]["comment"]["percent_agreement"]["value"]
    assert first[4:6] == ("percent_agreement", pytest.approx(expected))


def pdf_text(data):
    return " ".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(data))


def test_figures_are_valid_and_keep_names_as_text(files):
    for figure in ("means", "distributions", "distributions-by-system", "rater-map"):
        assert DIMENSIONS[1] in etree.fromstring(files[f"{figure}.svg"]).itertext()
        assert "$x$" in pdf_text(files[f"{figure}.pdf"])


def test_latex_compiles(files, report, tmp_path):
    (tmp_path / "tables.tex").write_bytes(files["tables.tex"])
    command = [require_program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "tables"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert run.returncode == 0, run.stdout[-1500:]
    text = pdf_text((tmp_path / "tables.pdf").read_bytes())
    assert f"{report['dimensions']['comment']['gwet_ac2']['value']:.2f}" in text
    assert "U+6A21" in text
    assert "Mean scores by discipline" in text


def test_a_table_copied_from_the_page_is_the_files_and_has_a_label(files, report):
    page = html.fromstring("".join(section_html(part) for part in sections(report)))
    (table,) = page.xpath("//button[@aria-label='Copy LaTeX: Mean scores']/@data-copy")
    assert table in files["tables.tex"].decode()
    assert table.startswith(r"\begin{table*}")
    assert r"\label{tab:mean-scores}" in table
