"""The admin's forms for setting a study up."""

import secrets
from typing import Any

from django import forms
from django.utils.html import format_html

from evaluation.models import Study
from evaluation.services import drafts
from papers.models import Collection, Paper
from papers.systems import AUTHOR_HIGHLIGHTS, all_systems

SETTING_GROUPS = {
    "The study": ["name", "public_title", "instructions", "consent"],
    "Blindness": ["show_abstract", "show_full_text", "body_only", "sentences"],
    "Assignment": ["ratings_per_summary", "same_raters", "planned_raters", "cap", "lease_minutes"],
    "Practice and checks": ["has_practice", "pass_mark", "check_every"],
    "Exclusion rules": ["max_failed_checks", "min_seconds", "max_identical_run"],
    "Crowd platforms": ["participant_parameter", "completion_code", "screened_out_code"],
}
SETTINGS = [name for names in SETTING_GROUPS.values() for name in names]


class SettingsForm(forms.ModelForm[Study]):
    class Meta:
        model = Study
        fields = SETTINGS
        widgets = {name: forms.Textarea({"rows": 6}) for name in ("instructions", "consent")}

    def __init__(self, data: Any, study: Study) -> None:
        # A copy, since validating a ModelForm writes to its instance.
        super().__init__(data, instance=Study.objects.get(pk=study.pk))
        for name, field in self.fields.items():
            field.disabled = not (study.is_draft or name in drafts.CHANGEABLE_AFTER_LAUNCH)

    def groups(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [(title, [self[name] for name in names]) for title, names in SETTING_GROUPS.items()]

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


class BasicsForm(forms.ModelForm[Study]):
    """The few settings that the first page asks for."""

    class Meta:
        model = Study
        fields = [
            *("name", "ratings_per_summary", "planned_raters", "cap"),
            *("show_abstract", "show_full_text", "has_practice"),
        ]

    has_checks = forms.BooleanField(
        label="Mix in attention checks",
        required=False,
        initial=True,
        help_text="One in every 10 summaries. A rater who fails two is excluded.",
    )

    def settings(self) -> dict[str, Any]:
        chosen = {name: self.cleaned_data[name] for name in self.Meta.fields}
        return (drafts.RECOMMENDED if self.cleaned_data["has_checks"] else {}) | chosen


class PaperChoiceForm(forms.Form):
    method = forms.ChoiceField(
        label="How to choose them",
        widget=forms.RadioSelect,
        choices={
            "sample": "A random sample, stratified by discipline",
            "collection": "A whole collection, or the whole library",
            "hand": "By hand",
            "import": "None yet: I will import my own texts and summaries",
        },
    )
    collection = forms.ModelChoiceField(
        Collection.objects.select_related("owner"), required=False, empty_label="The whole library"
    )
    size = forms.IntegerField(label="Number of papers", required=False, min_value=1)
    seed = forms.IntegerField(
        required=False,
        initial=lambda: secrets.randbelow(10_000),
        help_text="The same seed draws the same papers again.",
    )
    with_highlights = forms.BooleanField(
        label="Only papers that have author highlights", required=False
    )
    papers = forms.ModelMultipleChoiceField(Paper.objects.ready().only("pk"), required=False)

    def clean(self) -> None:
        method = self.cleaned_data.get("method", "")
        needed = {"sample": ["size", "seed"], "hand": ["papers"]}
        for name in {"size", "seed", "papers"}.difference(needed.get(method, ())):
            self.errors.pop(name, None)  # The page hides it, so it could not be corrected.
        for name in needed.get(method, ()):
            value = self.cleaned_data.get(name)
            if name not in self.errors and not value and value != 0:
                self.add_error(name, "Tick some papers." if method == "hand" else "Fill this in.")

    def choose(self, study: Study | None = None) -> tuple[list[int], str]:
        """The papers' ids, and a sentence on how they were chosen."""
        given = self.cleaned_data
        if given["method"] == "import":
            return [], ""
        if given["method"] == "hand":
            return drafts.chosen_by_hand([paper.pk for paper in given["papers"]])
        sample = {name: given[name] for name in ("size", "seed") if given["method"] == "sample"}
        return drafts.choose_papers(
            study, given["collection"], with_highlights=given["with_highlights"], **sample
        )


class SystemsForm(forms.Form):
    systems = forms.MultipleChoiceField(
        label="Whose summaries to rate", required=False, widget=forms.CheckboxSelectMultiple
    )
    baseline = forms.ChoiceField(
        required=False, help_text="The report compares every other system with this one."
    )

    def __init__(self, data: Any, study: Study | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        offered = {name: (s.label, s.description) for name, s in all_systems().items()}
        offered[AUTHOR_HIGHLIGHTS] = ("Author highlights", "Hidden among the rest, as a baseline.")
        chosen = list(study.systems.all()) if study else []
        offered |= {s.name: (s.label, "Imported.") for s in chosen if s.is_imported}
        self.fields["systems"].choices = [  # type: ignore[attr-defined]
            (name, format_html('<span>{} <span class="help">{}</span></span>', *about))
            for name, about in offered.items()
        ]
        self.fields["baseline"].choices = [("", "None"), *((s.name, s.label) for s in chosen)]  # type: ignore[attr-defined]
        if study:
            self.initial["systems"] = [system.name for system in chosen]
            self.initial["baseline"] = next((s.name for s in chosen if s.is_baseline), "")

    def baseline_choice(self) -> str | None:
        """None leaves it to the default."""
        return self.cleaned_data["baseline"] if "baseline" in self.changed_data else None


class LabelsForm(forms.Form):
    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        self.systems = {f"label-{system.pk}": system for system in study.systems.all()}
        for key, system in self.systems.items():
            facts = ["Imported" if system.is_imported else f"Version {system.version}"]
            self.fields[key] = forms.CharField(
                label=system.name,
                initial=system.label,
                max_length=200,
                help_text=", ".join(facts + ["the baseline"] * system.is_baseline),
            )

    def labels(self) -> dict[str, str]:
        return {system.name: self.cleaned_data[key] for key, system in self.systems.items()}


class ImportForm(forms.Form):
    file = forms.FileField(
        label="CSV, XLSX or JSON Lines",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.jsonl,.json"}),
    )
