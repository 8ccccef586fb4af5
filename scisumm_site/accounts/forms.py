from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from scisumm_site.accounts.models import ApiToken, Invitation, User

ROLE_FIELDS = ["is_researcher", "is_annotator", "is_admin"]


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "Colleagues share papers with you by this name.",
            "email": "Optional. Used only to reset your password.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "Eight characters or more, and not a common one."
        self.fields["password2"].help_text = ""


class InvitationForm(forms.ModelForm[Invitation]):
    class Meta:
        model = Invitation
        fields = ["note", *ROLE_FIELDS]

    def clean(self) -> None:
        if not any(self.cleaned_data.get(role) for role in ROLE_FIELDS):
            raise forms.ValidationError("Choose at least one role.")


class PersonForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["email", *ROLE_FIELDS, "is_active"]
        help_texts = {"is_active": "Clear this to lock the account. Its papers and ratings stay."}


class ApiTokenForm(forms.ModelForm[ApiToken]):
    class Meta:
        model = ApiToken
        fields = ["name"]
