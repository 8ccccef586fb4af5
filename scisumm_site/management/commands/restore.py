import shutil
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from papers.commands import SciSummCommand
from scisumm_site.backup import restore_backup


class Command(SciSummCommand):
    help = "Load a backup into a site that has no accounts yet. Start the site afterwards."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", help="a file made by `scisumm backup`, or - for a pipe")

    def handle(self, *args: Any, source: str, **options: Any) -> None:
        if source == "-":
            with tempfile.TemporaryFile(
                dir=settings.DATA_DIR
            ) as copy:  # A ZIP is read from its end.
                shutil.copyfileobj(sys.stdin.buffer, copy)
                outcome = restore_backup(copy)
        else:
            with Path(source).open("rb") as file:
                outcome = restore_backup(file)
        self.stdout.write(f"Restored {outcome.contents}. If the site is running, restart it.")
        for warning in outcome.warnings:
            self.stderr.write(warning)
