"""Joining a study, and an admin's forms about its raters."""

from typing import Any

from django import forms
from django.db.models import QuerySet

from evaluation.models import Study
from scisumm_site.accounts.models import User


class JoinForm(forms.Form):
    name = forms.CharField(
        label="Your name (optional)",
        required=False,
        max_length=100,
        help_text="Only the study's admins see it.",
    )
    participant_id = forms.RegexField(
        r"^[\w.@-]+\Z",
        label="The participant id in your link",
        required=False,
        max_length=100,
        error_messages={"invalid": "It was not filled in. Open the link from the crowd platform."},
    )
    consents = forms.BooleanField(required=False)


class AddRaterForm(forms.Form):
    user = forms.ModelChoiceField(
        User.objects.none(), label="Add someone who has an account", empty_label="Choose an account"
    )

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        accounts: QuerySet[User] = User.objects.filter(is_guest=False, is_active=True)
        self.fields["user"].queryset = accounts.exclude(raters__study=study)  # type: ignore[attr-defined]


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=500, help_text="The report shows it, so leave the rater's name out."
    )
