from django import forms

from summarizer.highlights.model_file import SUFFIX


class ModelUploadForm(forms.Form):
    file = forms.FileField(
        label="Model file",
        help_text=f"The {SUFFIX} file that scisumm train wrote. Opening it runs no code.",
        widget=forms.FileInput(attrs={"accept": SUFFIX}),
    )
    label = forms.CharField(label="Name", max_length=50)
    description = forms.CharField(
        max_length=300, required=False, help_text="Optional. Shown to people choosing a system."
    )
