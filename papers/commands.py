"""What the `scisumm` subcommands share: error reporting, batches of files and progress."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import Progress as ProgressBar

from papers.errors import InputError
from papers.progress import Progress

Record = dict[str, Any]


class SciSummCommand(BaseCommand):
    """Reports bad input as one line and exit status 1."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            return super().execute(*args, **options)
        except BrokenPipeError:
            raise
        except (InputError, OSError) as error:
            raise CommandError(describe(error)) from error

    def print_json(self, record: Record) -> None:
        self.stdout.write(json.dumps(record, allow_nan=False))
        self.stdout.flush()

    def print_records(
        self, records: Iterable[Record], *, as_json: bool, render: Callable[[Record], str]
    ) -> None:
        """Print one record for each file; those with an "error" fail the command at the end."""
        failures = total = 0
        for record in records:
            total += 1
            failures += "error" in record
            if as_json:
                self.print_json(record)
            elif "error" in record:
                self.stderr.write(f"{record['file']}: {record['error']}")
            else:
                self.stdout.write(render(record))
        if failures:
            raise CommandError(f"{failures} of {total} files failed.")


def describe(error: InputError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}."
    return str(error)


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """Show progress on standard error: a bar on a terminal, else a line for each new message."""
    console = Console(stderr=True)
    with ProgressBar(
        console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=1, visible=False)
        last_message = ""

        def report(message: str, share: float | None) -> None:
            nonlocal last_message
            if message != last_message and not console.is_terminal:
                console.out(message, highlight=False)
            last_message = message
            bar.update(task, description=message, completed=share or 0, visible=True)

        yield report
