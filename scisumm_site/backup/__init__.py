"""Backups: one ZIP that any later release restores, on SQLite or PostgreSQL."""

from scisumm_site.backup.restoring import restore_backup
from scisumm_site.backup.saving import save_backup

__all__ = ["restore_backup", "save_backup"]
