"""Getting the database ready for a command."""

from django.core.management import call_command
from django.db import OperationalError, connection

from papers.errors import InputError


def connect() -> None:
    try:
        connection.ensure_connection()
    except OperationalError as error:
        name = connection.settings_dict["NAME"]
        raise InputError(f"The database {name} cannot be opened: {str(error).strip()}") from error


def migrate() -> None:
    connect()
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
