import json

import pytest
from django.urls import reverse

from evaluation.models import Item, Study
from evaluation.selectors import results
from evaluation.selectors.readiness import Readiness
from evaluation.services import drafts, importing, joining, lifecycle
from papers import systems
from papers.errors import InputError
from papers.extract import Extract, Pick
from papers.jobs import run_pending
from papers.models import Collection
from papers.services.library import correct_paper
from papers.tables import Sheet, write_csv, write_xlsx
from tests.evaluation.studies.building import Person, draft_study, running_study
from tests.factories import HIGHLIGHTS, make_paper

BOTH = ["lead", "author-highlights"]
HEADINGS = ["Doc ID", "Model", "Output", "Source text"]
ROWS = [
    ["a", "one", "Bees dance.", "Bees dance to share news."],
    ["a", "two", "• bees talk\n• they dance", ""],
    ["b", "one", "=Ice melts", "Ice melts in spring."],
    ["b", "two", "Spring comes.", "Ice melts in spring."],
]


@pytest.fixture
def library(cast):
    return [make_paper(cast.owner, title=f"Trees {n}", doi=f"10.1000/t{n}") for n in range(3)]


@pytest.fixture
def offer_system(monkeypatch):
    def offer(name, made_by=None, **more):
        def summarize(paper, options, progress):
            return Extract(made_by or name, "1", (Pick("A line."),))

        system = systems.System(name, name, "", "1", summarize, **more)
        monkeypatch.setattr(systems, "_providers", [*systems._providers, lambda: [system]])

    return offer


def prepared(cast, papers, names=BOTH, **settings):
    study = drafts.create_study(cast.admin, "Trial", [p.pk for p in papers], names, **settings)
    run_pending()
    return study


def summaries(study):
    return {(i.source.key, i.system.name): i.lines for i in study.items.filter(kind="real")}


def test_nothing_done_to_a_paper_changes_a_launched_study(cast, library):
    study = lifecycle.launch(cast.admin, prepared(cast, library))
    person = Person(study)
    person.rate()
    before = person.look(), results.study_dataset(study)

    correct_paper(cast.owner, library[0], title="New", author_highlights=["Other."])
    for paper in library[1:]:
        paper.delete()
    run_pending()

    assert (person.look(), results.study_dataset(study)) == before
    assert before[1].baseline == "Author highlights"
    assert before[1].summaries[f"P{library[0].pk}", "Author highlights"] == "\n".join(HIGHLIGHTS)


def test_a_draft_cannot_launch_with_texts_that_have_since_changed(cast, library):
    study = prepared(cast, library)
    correct_paper(cast.owner, library[0], author_highlights=["Corrected."])
    library[1].delete()

    with pytest.raises(InputError, match="a paper has changed"):
        lifecycle.launch(cast.admin, study)
    drafts.prepare_again(cast.admin, study)
    run_pending()

    assert lifecycle.launch(cast.admin, study).summary_count == 4
    assert summaries(study)[f"P{library[0].pk}", "author-highlights"] == ["Corrected."]


@pytest.mark.parametrize(("keep", "count"), [(False, 6), (True, 7)])
def test_a_missing_summary_is_reported_before_launch(cast, library, client_of, keep, count):
    study = prepared(cast, [*library, make_paper(cast.owner, author_highlights=())])

    page = client_of(cast.admin).get(study.get_absolute_url()).text

    assert "Author highlights, on 1: This paper has no author highlights." in page
    assert lifecycle.launch(cast.admin, study, keep_incomplete=keep).summary_count == count


def test_a_fallback_is_never_passed_off_as_the_system_asked_for(cast, library, offer_system):
    offer_system("fancy", made_by="lead")

    study = prepared(cast, library, ["fancy"])

    assert "lead answered instead" in Readiness(study).gaps[0]["problem"]
    with pytest.raises(InputError, match="No paper has"):
        lifecycle.launch(cast.admin, study, keep_incomplete=True)


def test_training_papers_and_raters_who_could_peek_are_warned_of_and_reported(
    cast, library, offer_system
):
    offer_system("learner", was_trained_on=lambda paper: paper.title == "Trees 0")
    study = prepared(cast, library, ["learner", "lead"], instructions="Is the learner good?")
    collection = Collection.objects.create(owner=cast.owner, name="Shared")
    collection.papers.add(library[1])
    collection.shared_with.add(cast.colleague)
    for user in (cast.admin, cast.owner, cast.colleague, cast.outsider, cast.annotator):
        joining.add_rater(cast.admin, study, user)

    warnings = " ".join(Readiness(study).warnings)
    collection.delete()  # What they could once see still counts.
    dataset = results.study_dataset(lifecycle.launch(cast.admin, study))

    assert "learner was trained on 1 of these papers" in warnings
    assert "mentions “learner”" in warnings
    assert "R3 may not be blind" in warnings
    assert dataset.trained_on == {"learner": [f"P{library[0].pk}"]}
    assert set(dataset.unblinded) == {"R1", "R2", "R3"}


def test_the_workload_of_the_papers_design(cast):
    work = Readiness(draft_study(cast.admin, 12, 2, **drafts.PAPER_DESIGN)).workload

    assert (work.summaries, work.ratings, work.raters, work.summaries_each) == (24, 72, 7, 12)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cap": 1}, "cap of 1 is too low"),
        ({"cap": 4, "planned_raters": 4}, "must be able to take 6"),
        ({"has_practice": True, "practice": []}, "practice round does not fit"),
        ({"planned_raters": 2}, "at least as many raters"),
    ],
)
def test_a_design_that_could_not_finish_is_refused(cast, settings, message):
    with pytest.raises(InputError, match=message):
        running_study(cast.admin, **settings)


def test_a_sample_leaves_out_second_copies_and_papers_already_chosen(cast, library):
    make_paper(cast.colleague, doi=library[1].doi)
    study = prepared(cast, library[:1])

    assert sorted(drafts.choose_papers(study, size=2)[0]) == [paper.pk for paper in library[1:]]
    with pytest.raises(InputError, match="too few papers: 2"):
        drafts.choose_papers(study, size=3)


def test_a_clone_has_the_same_texts_and_no_raters(cast, library):
    study = lifecycle.launch(cast.admin, prepared(cast, library, **drafts.RECOMMENDED))
    Person(study)
    library[0].delete()

    clone = drafts.clone_study(cast.admin, study)
    run_pending()

    assert summaries(clone) == summaries(study)
    assert (clone.is_draft, clone.raters.count(), clone.check_every) == (True, 0, 10)
    assert clone.join_token != study.join_token
    assert lifecycle.launch(cast.admin, clone).summary_count == 6


def test_only_a_draft_or_a_simulated_study_can_be_deleted(cast, client_of):
    real, simulated = running_study(cast.admin), running_study(cast.admin, is_simulated=True)
    Person(simulated).finish()
    assert "simulated" in client_of(cast.admin).get(simulated.get_absolute_url()).text
    assert results.SIMULATED in results.study_dataset(simulated).design

    for study in (draft_study(cast.admin), simulated):
        drafts.delete_study(cast.admin, study)
    with pytest.raises(InputError, match="Close it instead"):
        drafts.delete_study(cast.admin, real)

    assert list(Study.objects.all()) == [real]


@pytest.mark.parametrize(
    "data",
    [
        write_csv(HEADINGS, ROWS),
        write_xlsx([Sheet("Outputs", HEADINGS, ROWS)]),
        "\n".join(json.dumps(dict(zip(HEADINGS, row, strict=True))) for row in ROWS).encode(),
        b'id;text;one;two\r\na;Bees dance to share news.;Bees dance.;"Bees talk\nThey dance"\r\n'
        b"b;Ice melts in spring.;=Ice melts;Spring comes.\r\n",
    ],
    ids=["csv", "xlsx", "jsonl", "a column for each system"],
)
def test_an_import_with_its_own_texts_can_be_rated(cast, data):
    study = drafts.create_study(cast.admin, "Imported")

    assert importing.preview(study, data, "f")["summaries"] == {"one": 2, "two": 2}
    assert not study.items.exists()
    importing.import_summaries(cast.admin, study, data, "f")
    assert importing.import_summaries(cast.admin, study, data, "f")["replaced"] == 4

    assert summaries(study) == {
        ("a", "one"): ["Bees dance."],
        ("a", "two"): ["Bees talk.", "They dance."],
        ("b", "one"): ["=Ice melts."],
        ("b", "two"): ["Spring comes."],
    }
    page = Person(lifecycle.launch(cast.admin, study)).look()["item"]
    assert page["sections"][0]["paragraphs"][0] in (ROWS[0][3], ROWS[2][3])


def test_an_import_finds_library_papers_by_doi_title_or_id(cast, library):
    study = prepared(cast, library[:1])
    ids = [f"P{library[0].pk}", "https://doi.org/10.1000/T1", "trees 2."]
    data = write_csv(["item", "summary"], [[name, "Shade helps."] for name in ids])

    importing.import_summaries(cast.admin, study, data, "my model.csv")
    run_pending()

    names = [*BOTH, "my model"]
    assert set(summaries(study)) == {(f"P{p.pk}", name) for p in library for name in names}
    assert lifecycle.launch(cast.admin, study).summary_count == 9


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["a", "one", "Again.", ""], "Row 6: “one” already has a summary of “a”"),
        (["a", "three", " • ", ""], "Row 6: the summary is empty"),
        (["", "one", "Text.", "Text."], "Row 6: the item is empty"),
        (["c", "x" * 101, "Text.", "Text."], "Row 6: the system is longer than 100"),
        (["a", "three", "Text.", "Other."], "Row 6: the source of “a” differs"),
        (["c", "one", "Text.", ""], "Row 6: no paper has the id, DOI, title or file name “c”"),
        (["paper.txt", "one", "Text.", ""], "Row 6: several papers match"),
        (["a", "One", "Text.", ""], "“One” and “one” look like one name"),
        (["B", "one", "Text.", "Ice melts in spring."], "“B” and “b” look like one name"),
        (["a", "lead", "Text.", ""], "already runs its own “lead”"),
    ],
)
def test_a_faulty_import_names_the_row_and_changes_nothing(cast, library, row, message):
    study = drafts.create_study(cast.admin, "Imported", systems=["lead"])

    with pytest.raises(InputError, match=message):
        importing.import_summaries(cast.admin, study, write_csv(HEADINGS, [*ROWS, row]), "f.csv")

    assert not Item.objects.exists()


def form_data(form):
    values = {field.html_name: field.value() for field in form}
    return {name: value for name, value in values.items() if value not in (None, False)}


@pytest.mark.parametrize("tab", ["settings", "rubric", "practice", "systems"])
def test_saving_a_page_untouched_changes_nothing(cast, library, client_of, tab):
    study, browser = prepared(cast, library), client_of(cast.admin)
    path = reverse(f"studies:{tab}", args=[study.pk])
    before = browser.get(reverse("api:study-detail", args=[study.pk])).json()

    assert browser.post(path, form_data(browser.get(path).context["form"])).status_code == 302

    after = browser.get(reverse("api:study-detail", args=[study.pk])).json()
    assert after | {"job": 0} == before | {"job": 0}


def test_the_rubric_page_adds_removes_and_rescales(cast, client_of):
    study, browser = draft_study(cast.admin, has_practice=True), client_of(cast.admin)
    path = reverse("studies:rubric", args=[study.pk])
    changes = {"0-name": "", "4-name": "Faithfulness", "4-4-anchor": "True", "high": 5}

    browser.post(path, form_data(browser.get(path).context["form"]) | changes)

    study.refresh_from_db()
    assert study.rubric.names == ["Informativeness", "Relevance", "Diversity", "Faithfulness"]
    assert [level.anchor for level in study.rubric.dimensions[3].levels] == ["", "", "", "", "True"]
    assert Readiness(study).obstacles == []


def test_the_right_practice_answers_still_pass_on_a_changed_rubric(cast, client_of):
    study, browser = draft_study(cast.admin, has_practice=True), client_of(cast.admin)
    path = reverse("studies:rubric", args=[study.pk])

    browser.post(path, form_data(browser.get(path).context["form"]) | {"0-name": "Ease", "high": 5})

    study.refresh_from_db()
    ranges = [(e["answers"]["Ease"]["low"], e["answers"]["Ease"]["high"]) for e in study.practice]
    assert ranges == [(4, 5), (4, 5), (1, 2)]


def test_a_practice_round_for_other_questions_stops_the_launch(cast):
    study = draft_study(cast.admin, has_practice=True)
    other = {"name": "Faithfulness", "question": "Is it true?", "levels": [{}, {}]}
    rubric = {"low": 0, "high": 1, "dimensions": [other]}

    study = drafts.update_study(cast.admin, study, {"stored_rubric": rubric})

    assert "practice round does not fit" in Readiness(study).obstacles[0]


def test_hidden_fields_never_refuse_the_whole_library(cast, library, client_of):
    given = {"name": "All", "ratings_per_summary": 3, "method": "collection", "size": 0, "seed": ""}
    client_of(cast.admin).post(reverse("studies:new"), given)
    assert Study.objects.get().sources.count() == 3


def test_the_methods_admit_papers_that_were_added_to_a_sample(cast, library, client_of):
    study, browser = prepared(cast, []), client_of(cast.admin)
    drafts.add_papers(cast.admin, study, *drafts.choose_papers(size=1))
    path = reverse("studies:papers", args=[study.pk])
    first, second = browser.get(path).context["matches"]  # Not the one that it has.

    browser.post(path, {"method": "hand", "papers": [first.pk]})
    table = write_csv(["title", "summary"], [[second.title, "Shade cools."]])
    importing.import_summaries(cast.admin, study, table, "mine.csv")

    study.refresh_from_db()
    assert study.selection_note.endswith("by hand: 1. Papers that came with an import: 1.")


def test_a_studys_texts_come_back_as_an_import(cast, library, client_of):
    study = prepared(cast, library)
    texts = list(study.sources.values())
    lines = client_of(cast.admin).get(reverse("studies:file", args=[study.pk, "texts.jsonl"]))
    records = [json.loads(line) for line in lines.getvalue().splitlines()]
    outputs = [json.dumps(r | {"system": "mine", "summary": r["source"][:60]}) for r in records]

    importing.import_summaries(cast.admin, study, "\n".join(outputs).encode(), "f.jsonl")

    assert HIGHLIGHTS[0] not in str(records)
    assert Readiness(study).workload.summaries == 9
    assert list(study.sources.values()) == texts


def test_texts_of_which_raters_would_see_nothing_are_warned_of(cast):
    study = draft_study(cast.admin, show_full_text=False)
    assert Readiness(study).warnings == []
    study.sources.filter(key="text-0").update(abstract="")
    assert "only the title of 1 of the papers" in Readiness(study).warnings[0]


def test_the_set_up_page_plans_for_any_gap(cast, client_of):
    page = client_of(cast.admin).get(draft_study(cast.admin).get_absolute_url(), {"gap": 0.125})
    wide, narrow, asked = page.context["readiness"].papers_needed
    assert (wide["gap"], narrow["gap"], asked["gap"]) == (0.5, 0.25, 0.125)
    assert asked["papers"] == pytest.approx(4 * narrow["papers"], rel=0.05)
    assert f"<dd>{asked['papers']}</dd>" in page.text


def test_highlights_get_no_rouge_when_another_system_is_the_baseline(cast, library):
    study = prepared(cast, library, [*BOTH, "textrank"])
    drafts.set_systems(cast.admin, study, [*BOTH, "textrank"], "lead")
    scores = results.study_dataset(lifecycle.launch(cast.admin, study)).rouge_scores
    assert {system for (_, system), found in scores.items() if found} == {"TextRank"}


def test_a_later_import_keeps_what_it_does_not_give(cast):
    study = drafts.create_study(cast.admin, "Imported")
    about = {"title": "Bees", "abstract": "On bees.", "discipline": "Biology"}
    for system, more in (("one", about), ("two", {})):
        row = {"item": "a", "system": system, "summary": "They dance.", "source": "Bees dance."}
        importing.import_summaries(cast.admin, study, json.dumps(row | more).encode(), "f")

    assert study.sources.values(*about).get() == about


def test_an_import_cannot_swap_the_text_under_another_systems_summary(cast):
    study = drafts.create_study(cast.admin, "Imported")

    def send(system, text):
        data = write_csv(HEADINGS, [["1", system, "A point.", text]])
        importing.import_summaries(cast.admin, study, data, "f")
        return study.sources.get().sections[0]["paragraphs"]

    send("one", "Bees prance.")
    assert send("one", "Bees dance.") == ["Bees dance."]
    with pytest.raises(InputError, match="Row 2: “one” summarised another text with the id “1”"):
        send("two", "Ice melts.")
    assert send("two", "Bees  dance!") == ["Bees  dance!"]


def test_an_untitled_papers_text_comes_back_as_an_import(cast, client_of):
    study = prepared(cast, [make_paper(cast.owner, title="")])
    line = client_of(cast.admin).get(reverse("studies:file", args=[study.pk, "texts.jsonl"]))
    output = json.dumps(json.loads(line.getvalue()) | {"summary": "Shade cools."})

    outcome = importing.import_summaries(cast.admin, study, output.encode(), "mine.jsonl")

    assert (outcome["library_papers"], outcome["new_texts"]) == (1, 0)
