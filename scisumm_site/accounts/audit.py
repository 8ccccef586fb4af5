"""The log of admins' actions."""

from scisumm_site.accounts.models import AuditEntry, User


def record(actor: User, action: str, subject: object = "", detail: str = "") -> None:
    """Log a past-tense `action`, such as "launched study", if an admin did it."""
    if actor.is_admin:
        AuditEntry.objects.create(
            actor=actor.username, action=action, subject=str(subject), detail=detail
        )
