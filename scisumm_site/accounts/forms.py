from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm

from scisumm_site.accounts.models import ApiToken, Invitation, User

ROLE_FIELDS = ["is_researcher", "is_annotator", "is_admin"]
EMAIL_HELP = "Optional. Used only to reset your password."


class SignUpForm(UserCreationForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {
            "username": "Colleagues share papers with you by this name.",
            "email": EMAIL_HELP,
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = "Eight characters or more, and not a common one."
        self.fields["password2"].help_text = ""


class EmailForm(forms.Form):
    email = forms.EmailField(required=False, max_length=254, help_text=EMAIL_HELP)
    # The address can reset the password, so a borrowed session must not be enough to change it.
    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data, initial={"email": user.email})
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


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
