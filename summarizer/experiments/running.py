"""Training and scoring each model. Finished runs are kept, so an experiment can be resumed."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from papers.document import Document
from papers.errors import InputError
from papers.extract import Options
from papers.nlp.rouge import words
from papers.progress import Progress
from summarizer.experiments.plan import PLAIN, Row
from summarizer.highlights.candidates import Candidate, list_candidates
from summarizer.highlights.files import replacing
from summarizer.highlights.scoring import rouge_of
from summarizer.highlights.subjects import discipline
from summarizer.highlights.systems import Summariser, open_model
from summarizer.learning.corpus import Corpus, Paper, fingerprint
from summarizer.learning.labels import greedy_labels
from summarizer.learning.training import train
from summarizer.tagger.settings import TaggerSettings


@dataclass(frozen=True)
class Sample:
    """Some sentences: the kind of section that each is from, and its number of words."""

    sections: list[str]
    lengths: list[int]

    @classmethod
    def of(cls, candidates: Sequence[Candidate]) -> "Sample":
        lengths = [len(words(each.sentence.text)) for each in candidates]
        return cls([each.kind.value for each in candidates], lengths)

    @classmethod
    def joined(cls, samples: Iterable["Sample"]) -> "Sample":
        whole = cls([], [])
        for sample in samples:
            whole.sections.extend(sample.sections)
            whole.lengths.extend(sample.lengths)
        return whole


@dataclass(frozen=True)
class Outcome:
    """One run's result on one paper."""

    paper: str
    discipline: str
    rouge: float
    picks: Sample


@dataclass(frozen=True)
class Experiment:
    """Run r has seed r and is scored on the r-th fold, which it is not trained on."""

    corpus: Corpus
    settings: TaggerSettings
    runs: int
    vectors: Path | None = None

    @property
    def folds(self) -> list[int]:
        """The fold that each run is scored on."""
        folds = sorted(filter(self.corpus.scored, {paper.fold for paper in self.corpus.papers}))
        if not folds:
            raise InputError("The folder has no paper with author highlights to score.")
        return [folds[run % len(folds)] for run in range(self.runs)]

    def outcomes(self, row: Row, progress: Progress) -> list[Outcome]:
        found = []
        for run, fold in enumerate(self.folds):

            def report(message: str, share: float | None, run: int = run) -> None:
                progress(f"{row.label}, run {run + 1}: {message}", share)

            changes = PLAIN | row.changes | {"seed": self.settings.seed + run}
            found += self._run(self.settings.changed(changes), fold, report)
        return found

    def references(self) -> dict[str, Sample]:
        """What the picks are compared with, from the scored papers."""
        papers = [paper for fold in set(self.folds) for paper in self.corpus.scored(fold)]
        samples = [self._references(self.corpus.document(paper)) for paper in papers]
        return {name: Sample.joined(each[name] for each in samples) for name in samples[0]}

    def _references(self, document: Document) -> dict[str, Sample]:
        body, highlights = list_candidates(document, body_only=True), document.author_highlights
        texts = [each.sentence.text for each in body]
        labelled = greedy_labels(texts, highlights, self.settings.labels)
        return {
            "Author highlights": Sample([], [len(words(each)) for each in highlights]),
            "Body sentences": Sample.of(body),
            "Greedy labels": Sample.of([body[position] for position in labelled]),
        }

    def _run(self, settings: TaggerSettings, fold: int, progress: Progress) -> list[Outcome]:
        vectors = self.vectors and (self.vectors.absolute(), self.vectors.stat().st_mtime_ns)
        path = self.corpus.work / "runs" / fingerprint(settings, fold, self.corpus.papers, vectors)
        if not path.exists():
            model = train(self.corpus, self.corpus.outside(fold), settings, self.vectors, progress)
            system = open_model("experiment", *model)
            outcomes = [self._score(system, paper) for paper in self.corpus.scored(fold)]
            with replacing(path) as partial:
                partial.write_text(json.dumps(list(map(asdict, outcomes))))
        stored = json.loads(path.read_text())
        return [Outcome(**each | {"picks": Sample(**each["picks"])}) for each in stored]

    def _score(self, system: Summariser, paper: Paper) -> Outcome:
        document = self.corpus.document(paper)
        extract = system(document, Options(body_only=True))
        chosen = {pick.sentence_id for pick in extract.picks}
        body = list_candidates(document, body_only=True)
        picks = Sample.of([each for each in body if each.sentence.id in chosen])
        return Outcome(paper.key, discipline(document), rouge_of(extract, document), picks)
