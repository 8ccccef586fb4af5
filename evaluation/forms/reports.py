from django import forms

from evaluation.models import Upload


class SettingsForm(forms.ModelForm[Upload]):
    class Meta:
        model = Upload
        fields = ["title", "scale", "baseline"]


class UploadForm(SettingsForm):
    file = forms.FileField(
        label="Ratings",
        help_text="CSV, TSV, XLSX or JSON Lines.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.jsonl,.ndjson,.json"}),
    )
    field_order = ["file", "scale"]


class GapForm(forms.Form):
    gap = forms.FloatField(label="Another gap, in points", required=False, min_value=0.01)

    def given(self) -> float | None:
        return self.cleaned_data["gap"] if self.is_valid() else None
