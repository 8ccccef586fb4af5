"""People, their roles, invitations, API tokens and the audit log."""
