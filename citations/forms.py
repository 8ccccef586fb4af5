"""The forms of a paper's Citations tab."""

from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from citations.descriptions import STYLES
from citations.systems import MATCHERS
from papers.models import Paper
from papers.reading import SUFFIXES
from scisumm_site.accounts.models import User

MATCHER_CHOICES = [(matcher.name, matcher.label) for matcher in MATCHERS.values()]
STYLE_CHOICES = [
    (style.value, f"{style.capitalize()}: like {aim}") for style, aim in STYLES.items()
]


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        files = [forms.FileField.clean(self, file) for file in data or [None]]
        return [file for file in files if file]


class PasteForm(forms.Form):
    text = forms.CharField(
        label="Citing sentences",
        max_length=1_000_000,
        widget=forms.Textarea({"rows": 5}),
        help_text="One a line. Two columns from a spreadsheet give each its citing paper.",
    )


class ImportForm(forms.Form):
    lists = FilesField(
        label="Files",
        widget=FilesInput({"accept": ".csv,.tsv,.xlsx,.json,.jsonl,.txt,.zip"}),
        help_text="A CSV or Excel table with a column headed “citance” or “text”, a CL-SciSumm "
        "annotation file, or a CL-SciSumm topic's folder as a ZIP.",
    )


class TopicsForm(forms.Form):
    file = forms.FileField(
        label="ZIP file",
        widget=forms.FileInput({"accept": ".zip"}),
        help_text="One topic's folder or several, from CL-SciSumm, ScisummNet or a linking "
        "project's gold. The topics' own answers and summaries are not imported.",
    )


class CitingPapersForm(forms.Form):
    uploads = FilesField(
        label="Upload citing papers",
        required=False,
        allow_empty_file=True,
        widget=FilesInput({"accept": ",".join([*SUFFIXES, ".zip"])}),
        help_text="PDF, XML, Word or text, or a ZIP of them. They are searched, then discarded.",
    )
    library_papers: forms.ModelMultipleChoiceField[Paper] = forms.ModelMultipleChoiceField(
        Paper.objects.none(), required=False
    )
    cited_as = forms.CharField(
        label="This paper is cited as",
        required=False,
        max_length=200,
        help_text="Like “Lee and Wu, 2010”, or “[12]” for one citing paper. Needed only where "
        "the reference list cannot be read.",
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        visible = Paper.objects.visible_to(user).ready()
        self.fields["library_papers"].queryset = visible  # type: ignore[attr-defined]


class MatchingForm(forms.Form):
    matcher = forms.ChoiceField(choices=MATCHER_CHOICES)
    style = forms.ChoiceField(label="Summary style", choices=STYLE_CHOICES)
