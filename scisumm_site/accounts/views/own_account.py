"""Signing up, and what people manage for themselves."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views as auth_views
from django.contrib.messages.views import SuccessMessageMixin
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scisumm_site.accounts import services
from scisumm_site.accounts.access import SignedInRequest, account_required
from scisumm_site.accounts.forms import ApiTokenForm, EmailForm, SignUpForm

SECONDS_BETWEEN_RESET_EMAILS = 300


class SignIn(auth_views.LoginView):
    template_name = "accounts/sign_in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_admin=services.active_admins().exists(), **kwargs)


class ChangePassword(SuccessMessageMixin[Any], auth_views.PasswordChangeView):
    template_name = "accounts/set_password.html"
    success_url = reverse_lazy("accounts:account")
    success_message = "Your password has been changed."


class RequestPasswordReset(SuccessMessageMixin[Any], auth_views.PasswordResetView):
    template_name = "accounts/password_reset.html"
    email_template_name = "accounts/password_reset_email.txt"
    success_url = reverse_lazy("accounts:sign_in")
    success_message = "If an account has that address, a reset link is on its way to it."

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(sends_email=bool(settings.EMAIL_URL), **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        recipient = services.token_digest(form.cleaned_data["email"].lower())
        if settings.EMAIL_URL and cache.add(recipient, True, SECONDS_BETWEEN_RESET_EMAILS):
            return super().form_valid(form)
        return redirect(self.get_success_url())


class ConfirmPasswordReset(SuccessMessageMixin[Any], auth_views.PasswordResetConfirmView):
    template_name = "accounts/set_password.html"
    success_url = reverse_lazy("accounts:sign_in")
    success_message = "Your password has been set. Sign in with it."


def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = services.open_invitations().filter(token=token).first()
    if invitation is None:
        message = "This invitation has been used, revoked or has expired. Ask for a new one."
        return render(request, "refusal.html", {"message": message}, status=404)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        user = form.save(commit=False)
        services.accept_invitation(invitation, user)
        services.sign_in(request, user)
        return redirect("home")
    return render(request, "accounts/sign_up.html", {"form": form, "invitation": invitation})


@account_required
@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    form = ApiTokenForm(request.POST or None)
    secret = ""
    if form.is_valid():
        secret = services.create_api_token(request.user, form.cleaned_data["name"])
        form = ApiTokenForm()
    return render(request, "accounts/account.html", {"form": form, "secret": secret})


@account_required
def change_email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request.POST or None, request.user)
    if form.is_valid():
        services.change_email(request.user, form.cleaned_data["email"])
        messages.success(request, "Your email address is saved.")
        return redirect("accounts:account")
    return render(request, "accounts/change_email.html", {"form": form})


@account_required
@require_POST
def revoke_token(request: SignedInRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=token_id).delete()
    messages.success(request, "The token no longer works.")
    return redirect("accounts:account")
