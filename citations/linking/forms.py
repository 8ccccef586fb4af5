from typing import Any

from django import forms
from django.db.models import Exists, OuterRef, QuerySet

from citations.forms import MATCHER_CHOICES
from citations.models import PaperCitance, Project
from citations.systems import DEFAULT_MATCHER
from citations.values import Answer, Facet
from papers.models import Paper
from papers.models.paper import PaperQuerySet
from scisumm_site.accounts.models import User

SETTINGS = ["name", "instructions", "shows_suggestions", "assigns_on_joining"]


def cited_papers() -> PaperQuerySet:
    return Paper.objects.ready().filter(Exists(PaperCitance.objects.filter(paper=OuterRef("pk"))))


def possible_annotators() -> QuerySet[User]:
    return User.objects.filter(is_annotator=True, is_guest=False, is_active=True)


class PapersForm(forms.Form):
    papers = forms.ModelMultipleChoiceField(
        cited_papers(), error_messages={"required": "Choose at least one paper."}
    )


class AnnotatorsForm(forms.Form):
    annotators = forms.ModelMultipleChoiceField(
        possible_annotators(),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Each starts with every paper; you can then share the papers out.",
    )


class SettingsForm(forms.ModelForm[Project]):
    class Meta:
        model = Project
        fields = [*SETTINGS, "is_open"]
        widgets = {"instructions": forms.Textarea({"rows": 3})}


class NewProjectForm(PapersForm, AnnotatorsForm, SettingsForm):
    matcher = forms.ChoiceField(
        label="System",
        choices=MATCHER_CHOICES,
        initial=DEFAULT_MATCHER,
        help_text="It makes the suggestions, and is scored against the annotators.",
    )

    class Meta(SettingsForm.Meta):
        fields = SETTINGS


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=100, required=False, help_text="Optional. Only admins see it."
    )


class AnswerForm(forms.Form):
    sentences = forms.TypedMultipleChoiceField(coerce=int, required=False)
    facets = forms.TypedMultipleChoiceField(
        choices=[(facet.value, facet.label) for facet in Facet], coerce=Facet, required=False
    )
    none_fits = forms.BooleanField(required=False)

    def __init__(self, sentence_ids: list[int], *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["sentences"].choices = [(at, at) for at in sentence_ids]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["none_fits"] or self.cleaned_data["sentences"]):
            raise forms.ValidationError("Choose the cited sentences, or say that none fits.")

    @property
    def answer(self) -> Answer:
        """As much of it as was valid."""
        given = {} if self.cleaned_data.get("none_fits") else self.cleaned_data
        return Answer(tuple(given.get("sentences", ())), tuple(given.get("facets", ())))
