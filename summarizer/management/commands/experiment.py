from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from papers.commands import SciSummCommand, terminal_progress
from papers.errors import InputError
from summarizer.experiments.plan import PLAIN
from summarizer.experiments.report import write_report
from summarizer.experiments.running import Experiment
from summarizer.learning.presets import PAPER, QUICK
from summarizer.management.flags import add_training_flags, changed_settings, open_corpus
from summarizer.tagger.settings import TaggerSettings

PRESETS = {"quick": QUICK, "paper": PAPER}


class Command(SciSummCommand):
    help = (
        "Compare the tagger's encoders, features and sentence order, as its paper does. "
        "After an interruption, the same command resumes it."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--out", type=Path, required=True, metavar="FOLDER", help="for tables and plots"
        )
        parser.add_argument("--runs", type=int, default=3, metavar="N", help="(default: 3)")
        parser.add_argument("--preset", default="quick", choices=PRESETS, help="(default: quick)")
        parser.add_argument(
            "--work",
            type=Path,
            metavar="FOLDER",
            help="for read papers and finished runs (default: work, inside --out)",
        )
        add_training_flags(parser, [TaggerSettings], without=[*PLAIN, "abstract_candidates"])

    def handle(self, *args: Any, **options: Any) -> None:
        if options["runs"] < 1:
            raise InputError("--runs must be 1 or more.")
        settings = PRESETS[options["preset"]].changed(changed_settings(options))
        out = options["out"]
        out.mkdir(parents=True, exist_ok=True)
        with terminal_progress() as progress:
            work = options["work"] or out / "work"
            corpus = open_corpus(options["folder"], work, progress, self.stderr.write)
            experiment = Experiment(corpus, settings, options["runs"], options["vectors"])
            text = write_report(experiment, out, progress)
        self.stdout.write(text)
