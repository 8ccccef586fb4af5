import re
from typing import Any

from django import forms

from papers.disciplines import AREAS, check_subject_codes
from papers.errors import InputError
from papers.extract import DEFAULT_SENTENCES, Options
from papers.models import Collection, Paper
from papers.services.library import abstract_text
from papers.services.summaries import MAX_SENTENCES
from papers.systems import AUTHOR_HIGHLIGHTS, System, all_systems


class ListField(forms.CharField):
    """Several values in one box. `separators` is a regular expression; `joiner` shows them."""

    def __init__(self, separators: str, joiner: str, **kwargs: Any) -> None:
        super().__init__(**{"required": False, **kwargs})
        self.separators, self.joiner = separators, joiner

    def prepare_value(self, value: Any) -> Any:
        return self.joiner.join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        parts = re.split(self.separators, super().clean(value))
        return [part.strip() for part in parts if part.strip()]


class AddByTypingForm(forms.Form):
    identifiers = ListField(
        # Not at the spaces of "arXiv: 1706.03762 [cs.CL]" or "PMC 3240747".
        r"(?i)\s*[\n,]\s*|(?<!:)(?<!\bPMC)(?<!\bPMCID)(?<!\barXiv)(?<!\bDOI)\s+(?!\[)",
        " ",
        max_length=20_000,
        help_text="PMCIDs, open-access DOIs or arXiv ids, such as PMC3240747 or 1706.03762.",
    )
    text = forms.CharField(
        label="Or a paper's text",
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="Put the title on the first line, and each heading on a line of its own.",
    )


class SelectionForm(forms.Form):
    """The ticked papers of a list, or all its pages, and the collections to act on."""

    papers = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    # The list's newest paper, so that one that arrived unseen is not deleted with the rest.
    all_up_to = forms.IntegerField(required=False)
    q = forms.CharField(required=False)
    within = forms.IntegerField(required=False)
    collection = forms.IntegerField(required=False)

    def clean_papers(self) -> list[int]:
        return [int(value[:18]) for value in self.cleaned_data["papers"] if value.isdecimal()]


class EditedSummaryForm(forms.Form):
    """What the editor began from, in case that summary is replaced before the edit is saved."""

    paper = forms.IntegerField()
    system = forms.CharField(max_length=100)
    version = forms.CharField(max_length=100)


class SummaryChoiceForm(forms.Form):
    """Bound to a query string, in which anything left out takes its default."""

    system = forms.ChoiceField()
    sentences = forms.IntegerField(min_value=1, max_value=MAX_SENTENCES)
    body_only = forms.BooleanField(label="Leave out the abstract", required=False)

    def __init__(self, data: Any) -> None:
        self.systems = all_systems()
        defaults = {"system": next(iter(self.systems)), "sentences": DEFAULT_SENTENCES}
        super().__init__(defaults | {name: value for name, value in data.items() if value})
        self.fields["system"].choices = [  # type: ignore[attr-defined]
            (system.name, system.label)
            for system in self.systems.values()
            if system.name != AUTHOR_HIGHLIGHTS
        ]

    def chosen(self) -> tuple[System, Options]:
        data = self.cleaned_data
        return self.systems[data["system"]], Options(data["sentences"], data["body_only"])


class CorrectionForm(forms.Form):
    title = forms.CharField(required=False, max_length=2000, widget=forms.Textarea({"rows": 2}))
    abstract = forms.CharField(
        required=False, max_length=100_000, widget=forms.Textarea({"rows": 8})
    )
    keywords = ListField(";", "; ", help_text="Separated by semicolons.")
    subject_codes = ListField(
        r"[\s,;]+",
        ", ",
        label="Discipline (ASJC codes)",
        widget=forms.TextInput({"list": "subject-codes"}),
        help_text="The first code gives the discipline, by which studies sample and report. "
        "Where the file has none, it is guessed from the journal by a model-labelled table.",
    )
    author_highlights = ListField(
        r"(?:^|\n)\s*(?:[•►*-]\s)?",
        "\n",
        widget=forms.Textarea({"rows": 5}),
        help_text="One on each line.",
    )

    subject_areas = [(f"{prefix}00", area) for prefix, area in AREAS.items()]

    def __init__(self, data: Any, paper: Paper) -> None:
        document = paper.document
        initial = {name: getattr(document, name) for name in self.base_fields}
        super().__init__(data, initial=initial | {"abstract": abstract_text(document)})

    def clean_subject_codes(self) -> list[str]:
        try:
            check_subject_codes(self.cleaned_data["subject_codes"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return self.cleaned_data["subject_codes"]


class ShareForm(forms.Form):
    usernames = ListField(
        r"[\s,;]+",
        ", ",
        label="Shared with",
        help_text="Colleagues' usernames, separated by commas. Admins see every paper.",
    )

    def __init__(self, data: Any, shared: Paper | Collection) -> None:
        usernames = [*shared.shared_with.values_list("username", flat=True)]
        super().__init__(data, initial={"usernames": usernames})


class CollectionNameForm(forms.Form):
    name = forms.CharField(max_length=200)
