import csv
import io
import zipfile

import openpyxl
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from papers.errors import InputError
from papers.tables import Column, Sheet, read_table, write_csv, write_xlsx

COLUMNS = [Column("item", ("paper id",)), Column("score"), Column("note", required=False)]
CLEAN = "item,score,note\nA,3,café\nB,4,\n"
EXPECTED = [("A", "3", "café"), ("B", "4", "")]


def values(data):
    return [(row["item"], row["score"], row["note"]) for row in read_table(data, COLUMNS).rows]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


SAVED = {
    "clean": CLEAN.encode(),
    "bom": CLEAN.encode("utf-8-sig"),
    "utf-16 tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "semicolons": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "title and blanks": "Item\n\nScores, final\n Paper_ID ,SCORE,Note\n,,\nA, 3,café\nB,4".encode(),
    "joined files": "item,score,note\nA,3,café\n\ufeffitem,score,note\nB,4,,,\n".encode(),
    "json lines": b'{"Item":"A","score":3.0,"note":"caf\\u00e9"}\n\n{"score":4,"Item":"B"}\n',
    "json array": b'[ {"item":"A","score":3,"note":"caf\\u00e9"},\n{"item":"B","score":4}]',
    "second sheet": workbook(
        [["Read me"]], [["Title"], [], ["item", "score", "note"], ["A", 3.0, "café"], ["B", 4]]
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(form):
    assert values(SAVED[form]) == EXPECTED


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    table = read_table(b'Title\n\nitem,score,extra\n"two\nlines",1,x\n\nB,2,y\n', COLUMNS)
    assert [row.number for row in table.rows] == [4, 6]
    assert str(table.rows[1].error("no.")) == "Row 6: no."
    assert table.other_columns == [(2, "extra")]
    assert not table.has("note")


def test_unquoted_tsv_may_begin_a_cell_with_a_quote():
    assert values(b'item\tscore\tnote\nA\t3\t"Good" enough\n') == [("A", "3", '"Good" enough')]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "empty"),
        (b"item,score\n", "no rows"),
        (b"item,points\nA,3\n", "no column “score”. Its header reads: item, points"),
        (b"item,score,Score\nA,3,4\n", "Two columns"),
        (b"item,score\nA,3\nB,3,5\n", "Row 3: it has more cells"),
        (b'item,score\nA,3\n"B,3\nC,4\n', "Row 3: a quotation mark"),
        (b'{"item":"A","score":1}\n{"item":\n', "Row 2: this is not valid JSON"),
        (b'{"item":"A","score":1}\n7\n', "Row 2: expected a JSON object"),
        (b"%PDF-1.7", "not a table"),
        (b"\xd0\xcf\x11\xe0", r"old \(.xls\)"),
        (SAVED["second sheet"][:2000], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, message):
    with pytest.raises(InputError, match=message):
        read_table(data, COLUMNS)


def test_size_limits():
    with pytest.raises(InputError, match="more than 1 rows"):
        read_table(CLEAN.encode(), COLUMNS, max_rows=1)
    with pytest.raises(InputError, match="larger than"):
        read_table(CLEAN.encode(), COLUMNS, max_bytes=10)


TEXT = st.text("=+-@' \t\n\",;<>r/_x0é文", max_size=8)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(TEXT, min_size=1, max_size=10))
@example(["=1+1", "'=1", "''-", "@x", " =1", "<r><f>1</f></r>", "_x000A_", "{=A1}", "http://a.b"])
def test_written_text_is_never_a_formula_and_reads_back(texts):
    rows = [[text, -1] for text in texts]
    as_csv = write_csv(["item", "score"], rows)
    as_xlsx = write_xlsx([Sheet("a/b", ["item", "score"], rows)])

    for data in (as_csv, as_xlsx):
        assert [row.cells for row in read_table(data, COLUMNS).rows] == [[t, "-1"] for t in texts]
    for text, _ in csv.reader(io.StringIO(as_csv.decode("utf-8-sig"), newline="")):
        assert not text.lstrip().startswith(("=", "+", "-", "@"))
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(as_xlsx)).read("xl/worksheets/sheet1.xml")
