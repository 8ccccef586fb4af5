from argparse import ArgumentParser
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from citations.cli import actions, tables
from citations.systems import catalogue
from citations.systems.files import FOLDER_VARIABLE, configured_folder
from citations.systems.models import Models
from citations.values import Style
from papers.commands import Record, SciSummCommand, terminal_progress
from papers.progress import Progress

DEBIAN_WORDNET = Path("/usr/share/wordnet")


class Command(SciSummCommand):
    help = "Run, score and train the CL-SciSumm systems: cited sentences, facets and summaries."

    def add_arguments(self, parser: ArgumentParser) -> None:
        subcommands = parser.add_subparsers(dest="action", required=True)

        def subcommand(name: str, text: str) -> ArgumentParser:
            added = subcommands.add_parser(name, help=text, description=text)
            added.add_argument("--json", action="store_true", help="print the result as JSON")
            return added

        run = subcommand("run", "Write a run for all three tasks.")
        run.add_argument("corpus", type=Path, metavar="CORPUS_DIR", help="topics, or one topic")
        run.add_argument("--out", type=Path, required=True, metavar="RUN_DIR")
        _add_choice(run, "--matcher", catalogue.MATCHERS, catalogue.DEFAULT_MATCHER)
        _add_choice(run, "--classifier", catalogue.CLASSIFIERS, catalogue.DEFAULT_CLASSIFIER)
        _add_choice(run, "--summarizer", catalogue.SUMMARIZERS, catalogue.DEFAULT_SUMMARIZER)
        _add_choice(run, "--style", [style.value for style in Style], Style.HUMAN.value)

        score = subcommand("score", "Score a run by the shared task's rules.")
        score.add_argument(
            "gold", type=Path, metavar="GOLD_DIR", help="laid out like a run, or a corpus"
        )
        score.add_argument("run", type=Path, metavar="RUN_DIR")

        train = subcommand("train", "Train the models on annotated topics.")
        train.add_argument("--out", type=Path, required=True, metavar="MODEL_DIR")
        train.add_argument(
            "--background",
            type=Path,
            metavar="DIR",
            help="also rebuild the word vectors and statistics from this corpus (ScisummNet)",
        )
        train.add_argument(
            "--wordnet",
            type=Path,
            default=DEBIAN_WORDNET,
            metavar="DIR",
            help="WordNet's files, for --background (default: %(default)s)",
        )

        validate = subcommand("validate", "Cross-validate every system, grouped by paper.")
        compare = subcommand("compare", "Compare the LaSTUS/TALN paper's six facet classifiers.")
        for each in (train, validate, compare):
            each.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS_DIR")
        for each in (score, validate):
            each.add_argument(
                "--stop-words", type=Path, metavar="FILE", help="the SMART list, for official ROUGE"
            )
        for each in (run, validate, compare):
            _add_model_options(each)

    def handle(self, *args: Any, action: str, **options: Any) -> None:
        self._warned: set[str] = set()
        with terminal_progress() as progress:
            if action == "run":
                records = self._run(options, progress)
                self.print_records(records, as_json=options["json"], render=tables.run_line)
                return
            result, render = self._result(action, options, progress)
        self.print_records([result], as_json=options["json"], render=render)

    def _run(self, options: dict[str, Any], progress: Progress) -> Iterator[Record]:
        names = (options["matcher"], options["classifier"], options["summarizer"])
        systems = actions.Systems(*names, Style(options["style"]), _models(options))
        for record in actions.run(options["corpus"], options["out"], systems, progress):
            for warning in (*record.get("notes", ()), *record.get("warnings", ())):
                self._warn(warning)
            yield record

    def _result(
        self, action: str, options: dict[str, Any], progress: Progress
    ) -> tuple[Record, Callable[[Record], str]]:
        warn, stop_words = self._warn, options.get("stop_words")
        if action == "score":
            return actions.score(options["gold"], options["run"], stop_words, warn), tables.scores
        corpora = options["corpora"]
        if action == "train":
            sources = {name: options[name] for name in ("background", "wordnet")}
            result = actions.train(corpora, options["out"], **sources, warn=warn, progress=progress)
            return result, tables.trained
        models = _models(options)
        if action == "validate":
            return actions.validate(corpora, stop_words, models, warn, progress), tables.validation
        return actions.compare(corpora, models, warn, progress), tables.comparison

    def _warn(self, message: str) -> None:
        if message not in self._warned:
            self._warned.add(message)
            self.stderr.write(message, self.style.WARNING)


def _add_choice(parser: ArgumentParser, flag: str, names: Iterable[str], default: str) -> None:
    choices = list(names)
    text = f"one of {', '.join(choices)} (default: {default})"
    parser.add_argument(flag, choices=choices, default=default, metavar="NAME", help=text)


def _add_model_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--models",
        type=Path,
        metavar="MODEL_DIR",
        help=f"made by `train` (default: ${FOLDER_VARIABLE}, or the shipped models)",
    )
    for kind in ("general", "acl"):
        parser.add_argument(
            f"--{kind}-vectors",
            type=Path,
            metavar="FILE",
            help=f"a word2vec or GloVe file to use as the {kind} word vectors",
        )


def _models(options: dict[str, Any]) -> Models:
    return Models(
        options["models"] or configured_folder(),
        general_vectors=options["general_vectors"],
        acl_vectors=options["acl_vectors"],
    )
