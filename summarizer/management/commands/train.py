from argparse import ArgumentParser
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any

from papers.commands import SciSummCommand, terminal_progress
from papers.document import Document
from papers.errors import InputError
from papers.extract import Options
from papers.progress import Progress
from papers.reading import read_paths
from summarizer.highlights.files import replacing
from summarizer.highlights.model_file import SUFFIX, write_model
from summarizer.highlights.scoring import rouge_of
from summarizer.highlights.systems import Summariser, open_model
from summarizer.learning.corpus import Corpus
from summarizer.learning.presets import PRESETS
from summarizer.learning.stand_in_vectors import derive_vectors
from summarizer.learning.training import train
from summarizer.management.flags import add_training_flags, changed_settings, open_corpus

VECTORS = "vectors"


class Command(SciSummCommand):
    help = "Train a highlights model. After an interruption, the same command resumes it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--out", type=Path, required=True, metavar="FILE", help=f"the model, NAME{SUFFIX}"
        )
        parser.add_argument(
            "--preset",
            default="tagger",
            choices=[*PRESETS, VECTORS],
            help=f"(default: tagger); {VECTORS} makes stand-in word vectors, not a model",
        )
        parser.add_argument(
            "--hold-out", type=int, metavar="FOLD", help="leave this fold out, and score on it"
        )
        parser.add_argument(
            "--work",
            type=Path,
            metavar="FOLDER",
            help="for read papers and checkpoints (default: NAME.work, beside the model)",
        )
        add_training_flags(parser, dict.fromkeys(map(type, PRESETS.values())))

    def handle(self, *args: Any, **options: Any) -> None:
        out = options["out"]
        if out.is_dir() or not out.name:
            raise InputError(f"{out} is a folder. Give --out the name of a file.")
        if out.suffix != SUFFIX:
            out = out.with_name(out.name + SUFFIX)
        out.parent.mkdir(parents=True, exist_ok=True)
        with terminal_progress() as progress:
            if options["preset"] == VECTORS:
                lines = _make_vectors(options["folder"], out, progress)
            else:
                lines = self._make_model(options, out, progress)
        self.stdout.write("\n".join(lines))

    def _make_model(self, options: dict[str, Any], out: Path, progress: Progress) -> list[str]:
        settings = PRESETS[options["preset"]].changed(changed_settings(options))
        work, fold = options["work"] or out.with_suffix(".work"), options["hold_out"]
        corpus = open_corpus(options["folder"], work, progress, self.stderr.write)
        if fold is not None and not corpus.scored(fold):
            raise InputError(f"Fold {fold} has no paper to score.")
        card, arrays = train(corpus, corpus.outside(fold), settings, options["vectors"], progress)
        lines = [f"Wrote {out} and its card, from {len(card.papers)} papers."]
        if fold is not None:
            scores = _held_out_scores(open_model(out.stem, card, arrays), corpus, fold)
            card = replace(card, training={**card.training, "held_out": scores})
            lines.append(
                "ROUGE-L F1 at four sentences on the {papers} papers of fold {fold}: "
                "{body_only} from the body, {with_abstract} with the abstract.".format(**scores)
            )
        write_model(out, card, arrays)
        return [*lines, f"{work} only saves time in a later run, and may be deleted."]


def _held_out_scores(system: Summariser, corpus: Corpus, fold: int) -> dict[str, float]:
    papers = corpus.scored(fold)
    scores: dict[str, float] = {"fold": fold, "papers": len(papers)}
    for name, options in (("body_only", Options(body_only=True)), ("with_abstract", Options())):
        documents = map(corpus.document, papers)
        scores[name] = round(fmean(rouge_of(system(each, options), each) for each in documents), 2)
    return scores


def _make_vectors(folder: Path, out: Path, progress: Progress) -> list[str]:
    progress("Counting words", None)
    documents = (each for _, each in read_paths([folder]) if isinstance(each, Document))
    vectors = derive_vectors(documents, progress)
    with replacing(out) as partial:
        vectors.save(partial)
    return [f"Wrote {len(vectors.words)} vectors to {out}."]
