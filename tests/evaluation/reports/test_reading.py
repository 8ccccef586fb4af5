import pytest

from evaluation.reporting import read_ratings
from evaluation.stats import Scale
from papers.errors import InputError

EXPECTED = {
    ("a", "x", "tone", 3),
    ("a", "y", "tone", 4),
    ("a", "x", "fit", 1),
    ("b", "y", "fit", 2),
}
FORMS = {
    "long": "item,rater,dimension,score\na,x,tone,3\na,y,tone,4\na,x,fit,1\nb,y,fit,2",
    "untidy": "Pilot\n\nPaper ID;Annotator;Criterion;Rating\na;x;tone;3,0\na ;y;tone;4.0\n;;;\n"
    "a;x;fit;1\na;y;fit;NA\nb;x;fit;\nb;y;fit;2\nb;y;fit;2",
    "by dimension": ",item,rater,tone,fit,seconds,mood\n0,a,x,3,1,40,ok\n"
    "1,a,y,4,,9,\n2,b,y,n/a,2,7,",
    "by rater": "item\tdimension\tx\ty\na\ttone\t3\t4\na\tfit\t1\tNA\nb\tfit\t\t2",
    "json lines": '{"item":"a","rater":"x","tone":3,"fit":1}\n{"item":"a","rater":"y","tone":4.0}\n'
    '{"item":"b","rater":"y","tone":null,"fit":"2"}',
}


@pytest.mark.parametrize("form", FORMS)
def test_long_and_wide_tables_give_the_same_ratings(form):
    ratings = read_ratings(FORMS[form].encode()).ratings
    assert sorted((r.item, r.rater, r.dimension, r.score) for r in ratings) == sorted(EXPECTED)


def test_notes_say_what_was_assumed_or_skipped():
    dataset = read_ratings(FORMS["by dimension"].encode())
    assert dataset.scale == Scale(1, 4)
    assert "Not read as scores: seconds and mood." in dataset.notes[0]
    assert "taken to be 1 to 4" in dataset.notes[1]
    assert "1 exact repeat" in read_ratings(FORMS["untidy"].encode()).notes[0]
    assert "typing slip" in read_ratings(b"item,rater,score\na,x,4\na,y,44").notes[0]
    assert "such as “7” and “7.0”" in read_ratings(b"item,rater,score\n7,x,1\n7.0,y,2").notes[0]
    assert read_ratings(FORMS["long"].encode(), scale=Scale(1, 5)).notes == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\nitem,rater,score\na,x,3\n\na,y,5", "Row 5: the score “5” is off the scale"),
        ("item,rater,fit\na,x,0", "Row 2: the score “0” under “fit” is off the scale"),
        ("item,rater,score\na,x,2.5", "Row 2: .* not a whole number"),
        ("item,rater,score\na,x,good", "Row 2: .* not a number"),
        ("item,rater,score\na,x,inf", "Row 2: .* not a number"),
        ("item,rater,score\na,x,3\nb,x,1\na,x,4", "Row 4: .* a 4 .* but a 3 in row 2"),
        ("item,rater,score\na,x,3\n,y,3", "Row 3: it has a score and no item"),
        ("item,system,rater,score\na,s,x,3\na,,y,3", "Row 3: it has a score and no system"),
        ("item,rater,score\na,x,NA", "holds no scores"),
        ("item,who,score\na,1,3", "no column “rater”"),
        ("item,rater,dimension,points\na,x,d,3", "no column “score”"),
        ("item,rater,score,discipline\na,x,3,Law\na,y,3,Art", "Row 3: “discipline” is “Art”"),
        ("item,rater,score,excluded\na,x,3,yes\nb,x,3,", "Row 3: .* excluded in other rows"),
    ],
)
def test_faults_name_their_row(text, message):
    with pytest.raises(InputError, match=message):
        read_ratings(text.encode(), scale=Scale(1, 4))


def test_a_table_too_large_to_report_on_is_refused():
    rows = "".join(f"a,s{number},x,1\n" for number in range(101))
    with pytest.raises(InputError, match="101 systems; a report takes 100"):
        read_ratings(f"item,system,rater,score\n{rows}".encode())


def test_the_baseline_is_chosen_or_recognised():
    data = b"item,system,rater,score\na,Author highlights,x,3\na,ours,x,2"
    assert read_ratings(data).baseline == "Author highlights"
    assert read_ratings(data, baseline="ours").baseline == "ours"
    with pytest.raises(InputError, match="No system is named “theirs”"):
        read_ratings(data, baseline="theirs")


def test_rouge_comes_from_summary_and_reference_columns():
    data = (
        b"item,system,rater,score,summary,reference\n"
        b"a,ours,x,3,cats sat down,the cat sat\na,author,x,3,the cat sat,the cat sat"
    )
    expected = {"rouge1": 2 / 3, "rouge2": 1 / 2, "rougeL": 2 / 3}
    assert read_ratings(data).rouge_scores == {("a", "ours"): pytest.approx(expected)}


@pytest.mark.parametrize(
    ("text", "ends"), [("1-4", (1, 4)), ("-2--1", (-2, -1)), ("0 to 100", (0, 100))]
)
def test_scales(text, ends):
    assert Scale.parse(text) == Scale(*ends)


@pytest.mark.parametrize("text", ["4", "4-1", "3-3", "a-b", "1-1000"])
def test_bad_scales(text):
    with pytest.raises(InputError, match="scale"):
        Scale.parse(text)
