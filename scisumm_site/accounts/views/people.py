"""What admins manage: people, invitations and the audit log."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from papers.errors import InputError
from scisumm_site.accounts import services
from scisumm_site.accounts.access import SignedInRequest, admin_required
from scisumm_site.accounts.forms import InvitationForm, PersonForm
from scisumm_site.accounts.models import AuditEntry, Invitation, User
from scisumm_site.links import absolute_url

PAGE_SIZE = 50


@admin_required
def people(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None, initial={"is_researcher": True})
    if form.is_valid():
        services.invite(request.user, form.save(commit=False))
        messages.success(request, "Copy the invitation's link and send it yourself.")
        return redirect("accounts:people")
    accounts = User.objects.filter(is_guest=False)
    context = {
        "form": form,
        "page": Paginator(accounts, PAGE_SIZE).get_page(request.GET.get("page")),
        "invitations": [
            (invitation, absolute_url(request, invitation.get_absolute_url()))
            for invitation in services.open_invitations().order_by("-pk")
        ],
    }
    return render(request, "accounts/people.html", context)


@admin_required
def person(request: SignedInRequest, user_id: int) -> HttpResponse:
    account = get_object_or_404(User, pk=user_id, is_guest=False)
    form = PersonForm(request.POST or None, instance=account)
    if form.is_valid():
        try:
            services.update_person(request.user, form.save(commit=False))
        except InputError as error:
            form.add_error(None, str(error))
        else:
            messages.success(request, f"Saved {account}.")
            return redirect("accounts:people" if account != request.user else "home")
    return render(request, "accounts/person.html", {"form": form, "person": account})


@admin_required
@require_POST
def reset_link(request: SignedInRequest, user_id: int) -> HttpResponse:
    account = get_object_or_404(User, pk=user_id, is_guest=False)
    link = absolute_url(request, services.password_reset_path(request.user, account))
    context = {"form": PersonForm(instance=account), "person": account, "reset_link": link}
    return render(request, "accounts/person.html", context)


@admin_required
@require_POST
def revoke_invitation(request: SignedInRequest, invitation_id: int) -> HttpResponse:
    services.revoke_invitation(request.user, get_object_or_404(Invitation, pk=invitation_id))
    messages.success(request, "The invitation no longer works.")
    return redirect("accounts:people")


@admin_required
def audit_log(request: SignedInRequest) -> HttpResponse:
    page = Paginator(AuditEntry.objects.all(), PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "accounts/audit_log.html", {"page": page})
