from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from playwright.sync_api import expect

from papers.jobs import run_pending
from papers.services.summaries import ensure_summary
from papers.systems import all_systems, get_system
from summarizer.highlights.catalogue import SHIPPED
from summarizer.highlights.model_file import read_arrays, read_card, write_model
from summarizer.models import TrainedModel
from tests.factories import make_paper


@pytest.fixture
def model_path(tmp_path):
    """Writes a shipped model again, with changes to its card and arrays."""

    def write(kind="ranker", arrays=lambda arrays: {}, **changes):
        path, stored = tmp_path / "model.safetensors", read_arrays(SHIPPED[kind])
        papers = [{"doi": "10.1/Seen", "title": "<b>A paper</b> that the model has seen"}]
        card = replace(read_card(SHIPPED[kind]), **{"papers": papers, **changes})
        write_model(path, card, stored | arrays(stored))
        return path

    return write


@pytest.fixture
def upload(cast, api_of):
    def post(content, label="Our model"):
        data = {"file": SimpleUploadedFile("model.safetensors", content), "label": label}
        return api_of(cast.admin).post(reverse("api:model-list"), data, format="multipart")

    return post


@pytest.mark.parametrize("kind", SHIPPED)
def test_a_model_becomes_a_system_once_a_worker_has_tried_it(upload, model_path, paper, kind):
    response = upload(model_path(kind).read_bytes())
    assert (response.status_code, response.data["name"]) == (201, "our-model")
    assert "our-model" not in all_systems()

    run_pending()

    ours, shipped = (ensure_summary(paper, get_system(name)) for name in ("our-model", kind))
    assert (ours.system, ours.picks) == ("our-model", shipped.picks)


def test_a_system_knows_its_training_papers_by_doi_or_title(upload, model_path, cast):
    upload(model_path().read_bytes())
    run_pending()
    papers = [
        make_paper(cast.owner, **changes)
        for changes in (
            {"doi": "10.1/seen"},
            {"title": "<B>A Paper</B> that the model has seen."},
            {},
        )
    ]
    assert list(map(get_system("our-model").was_trained_on, papers)) == [True, True, False]


def test_files_that_are_not_models_are_refused_and_not_kept(upload, model_path, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path / "files"
    whole = model_path().read_bytes()
    newer = whole.replace(b'format_version\\": 1', b'format_version\\": 9')
    for content, message in [
        (b"some text", "not a model"),
        (whole[:-10], "not a model"),
        (model_path(papers=[{"doi": 1}]).read_bytes(), "not a model"),
        (newer, "newer SciSumm"),
    ]:
        response = upload(content)
        assert response.status_code == 400
        assert message in response.content.decode()
    assert not list(settings.MEDIA_ROOT.rglob("*.safetensors"))


@pytest.mark.parametrize(
    "changes",
    [
        {"kind": "tagger", "settings": {"encoder": "rnn"}},
        {"kind": "tagger", "arrays": lambda a: {"vocabulary": a["vocabulary"][:50]}},
        {"arrays": lambda a: {"kept.hidden_weights": a["kept.hidden_weights"][1:]}},
        {"arrays": lambda a: {"slot.output_bias": a["slot.output_bias"] * float("nan")}},
    ],
)
def test_a_damaged_model_fails_its_check(upload, model_path, changes):
    upload(model_path(**changes).read_bytes())
    run_pending()
    assert "This model is damaged" in TrainedModel.objects.get().error
    assert "our-model" not in all_systems()


def test_a_name_is_never_given_to_a_second_system(upload, model_path, paper, cast, api_of):
    content = model_path().read_bytes()
    statuses = [upload(content, label).status_code for label in ("Lead", "?!", "Ours", "ours")]
    assert statuses == [400, 400, 201, 400]
    run_pending()
    ensure_summary(paper, get_system("ours"))

    api_of(cast.admin).delete(reverse("api:model-detail", args=["ours"]))

    assert "ours" not in all_systems()
    assert paper.summaries.filter(system="ours").exists()
    assert upload(content, "Ours").status_code == 400


def test_a_model_whose_file_has_left_the_data_folder_says_so(upload, model_path, cast, client_of):
    upload(model_path().read_bytes())
    TrainedModel.objects.get().path.unlink()

    assert "missing from the server" in client_of(cast.admin).get("/models/our-model/").text


def test_an_admin_adds_reads_and_removes_a_model_in_the_browser(page_of, cast, model_path):
    page = page_of(cast.admin)
    page.goto(reverse("summarizer:models"))
    page.get_by_label("Model file").set_input_files(model_path())
    page.get_by_label("Name").fill("Our model")
    page.get_by_role("button", name="Add model").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_pending()
    expect(page.get_by_text("ready", exact=True)).to_be_visible()

    page.get_by_role("link", name="Our model").click()
    expect(page.get_by_text("<b>A paper</b> that the model has seen")).to_be_visible()
    page.get_by_text("Remove this model").click()
    page.get_by_role("button", name="Remove Our model").click()
    expect(page.get_by_text("None yet.")).to_be_visible()
