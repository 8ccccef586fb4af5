import os
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.utils import timezone

from papers.commands import SciSummCommand
from papers.errors import InputError
from scisumm_site.backup import save_backup
from scisumm_site.backup.archive import Outcome


class Command(SciSummCommand):
    help = "Save the database and the stored files in one ZIP. The site may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "target",
            nargs="?",
            default=".",
            help="a new file, a folder for a dated file (default: this one), or - for a pipe",
        )

    def handle(self, *args: Any, target: str, **options: Any) -> None:
        if target == "-":
            if sys.stdout.isatty():
                raise InputError("A backup is not text. Redirect it: scisumm backup - > FILE.zip")
            outcome = save_backup(sys.stdout.buffer)
            self.stderr.write(f"Saved {outcome.contents}.", style_func=str)
        else:
            path = Path(target)
            if path.is_dir():
                path /= f"scisumm-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"
            outcome = _save_whole_or_not_at_all(path)
            self.stdout.write(f"Saved {outcome.contents} to {path}")
        for warning in outcome.warnings:
            self.stderr.write(warning)


def _save_whole_or_not_at_all(path: Path) -> Outcome:
    if path.exists():
        raise InputError(f"{path} already exists. Choose a new name.")
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent}.")
    handle, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    try:
        with os.fdopen(handle, "wb") as output:
            outcome = save_backup(output)
            output.flush()
            os.fsync(handle)
        Path(draft).rename(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return outcome
