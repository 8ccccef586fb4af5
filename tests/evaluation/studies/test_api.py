from django.core.files.uploadedfile import SimpleUploadedFile

from evaluation.design import defaults
from evaluation.models import Study
from papers.jobs import run_pending
from tests.evaluation.studies.building import Person, draft_study, running_study, scores
from tests.factories import make_paper


def test_a_study_runs_from_draft_to_erasure_through_the_api(cast, api_of):
    admin, rater = api_of(cast.admin), api_of(cast.annotator)
    papers = [make_paper(cast.owner).pk for _ in range(2)]
    rubric = {"low": 0, "high": 1, "dimensions": [{"name": "True", "levels": [{}, {}]}]}
    made = admin.post("/api/v1/studies/", {"name": "A", "papers": papers[:1], "systems": ["lead"]})
    study, work = (f"/api/v1/{kind}/{made.json()['id']}/" for kind in ("studies", "work"))
    admin.post(f"{study}papers/", {"papers": papers[1:]})
    admin.patch(study, {"rubric": rubric, "ratings_per_summary": 1, "consent": "Agree?"})
    file = "item,system,summary\n" + "".join(f"P{pk},mine,Shade helps.\n" for pk in papers)
    admin.post(f"{study}imports/", {"file": SimpleUploadedFile("f", file.encode())}, "multipart")
    assert admin.post(f"{study}launch/").status_code == 400
    run_pending()
    assert admin.get(f"{study}readiness/").json()["workload"]["ratings"] == 4

    token = admin.post(f"{study}launch/").json()["join_url"].split("/")[-2]
    assert rater.post("/api/v1/work/", {"token": token, "consents": True}).status_code == 201
    screen = rater.post(f"{work}next/").json()
    while item := screen["item"]:
        screen = rater.post(f"{work}items/{item['id']}/rating/", {"scores": {"True": 0}}).json()

    assert rater.get(f"{work}history/4/").json()["scores"] == {"True": 0}
    ratings = admin.get(f"{study}ratings/", {"counted": True, "rater": 1}).json()["results"]
    assert sorted(each["system"] for each in ratings) == ["lead", "lead", "mine", "mine"]
    excluded = admin.post(f"{study}raters/1/exclude/", {"reason": "A trial"}).json()
    assert (excluded["status"], excluded["rated"]) == ("excluded", 4)
    assert admin.get(f"{study}progress/").json()["unassigned"] == 4
    admin.post(f"{study}raters/1/reinstate/")
    assert admin.post(f"{study}close/").json()["ratings_counted"] == 4
    data = f"/api/v1/rater-data/{excluded['user']}/"
    assert len(admin.get(data).json()["work"]["studies"][0]["answers"]) == 4
    assert admin.delete(data).status_code == 204
    assert admin.get(study).json()["ratings_counted"] == 0


def test_the_preset_gives_the_papers_design(cast, api_of):
    for _ in range(13):
        make_paper(cast.owner)

    study = api_of(cast.admin).post("/api/v1/studies/", {"name": "A", "preset": "paper"}).json()

    assert (study["planned_raters"], study["ratings_per_summary"]) == (7, 3)
    assert [(s["name"], s["is_baseline"]) for s in study["systems"]] == [
        ("tagger", False),
        ("author-highlights", True),
    ]
    assert study["selection_note"].startswith("12 of the 13 papers")


def test_a_patch_leaves_alone_what_it_does_not_name(cast, api_of):
    study, admin = draft_study(cast.admin, has_practice=True, cap=40), api_of(cast.admin)
    path = f"/api/v1/studies/{study.pk}/"
    before = admin.get(path).json()

    assert admin.patch(path, {"pass_mark": 50}).json() == before | {"pass_mark": 50}
    assert admin.patch(path, {"rubric": {"low": 1}}).status_code == 400
    exercise = {"summary": ["A."], "answers": {"\0": {"low": 1, "high": 2}}}
    assert admin.patch(path, {"practice": [exercise]}).status_code == 400
    assert admin.patch(path, {"planned_raters": 1}).status_code == 400


def test_odd_answers_are_refused_and_odd_comments_kept(cast, api_of):
    person = Person(running_study(cast.admin))
    api, path = api_of(person.user), f"/api/v1/work/{person.study.pk}/items/{person.token}/rating/"

    for odd in ({"comment": "a\0b"}, {"seconds": "NaN"}, {"seconds": -1}, {"scores": {"\0": 1}}):
        assert api.post(path, {"scores": scores()} | odd).status_code == 400
    assert api.post(f"/api/v1/work/{10**30}/next/").status_code == 404
    comment = "100% '; DROP TABLE -- %s <b>😀</b>"
    assert api.post(path, {"scores": scores(), "comment": comment}).status_code == 200

    assert person.assignment.comment == comment


def test_the_default_practice_fits_the_scale_that_a_study_is_created_with(cast, api_of):
    given = {"name": "A", "rubric": defaults.RUBRIC.on_scale(1, 5).to_json()}

    best = api_of(cast.admin).post("/api/v1/studies/", given).json()["practice"][0]

    assert {(each["low"], each["high"]) for each in best["answers"].values()} == {(4, 5)}


def test_settings_sent_as_a_form_do_not_turn_off_those_left_out(cast, api_of):
    study, admin = draft_study(cast.admin), api_of(cast.admin)

    created = admin.post("/api/v1/studies/", {"name": "B"}, "multipart")
    changed = admin.patch(f"/api/v1/studies/{study.pk}/", {"name": "B"}, "multipart")

    assert not Study.objects.filter(same_raters=False).exists()
    assert (created.status_code, changed.status_code) == (415, 415)


def test_only_a_draft_has_a_readiness(cast, api_of):
    study = running_study(cast.admin, has_practice=True)

    reply = api_of(cast.admin).get(f"/api/v1/studies/{study.pk}/readiness/")

    assert "has been launched" in reply.json()["detail"]
