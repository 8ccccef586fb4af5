"""What each family of features gives the offline ranker. It has no target."""

from benchmarks.citations_common import offline_examples
from citations.scoring import Overlap
from citations.systems import ranker
from citations.training.examples import folds
from citations.training.ranker import train_ranker
from citations.training.validation import FOLDS

LEFT_OUT = {
    "nothing": (),
    "weak labels from ScisummNet": ("weak:",),
    "the other citances": ("others:",),
    "position, section and length": ("place:", "form:"),
    "all but the similarities": (
        *("weak:", "others:", "place:", "form:"),
        *("cue:", "gist:", "neighbours:", "citance:"),
    ),
}


def main() -> None:
    examples = offline_examples()
    for name, families in LEFT_OUT.items():
        total = Overlap()
        for training, testing in folds(examples, FOLDS):
            model = train_ranker(training, families)
            for example in testing:
                chances = ranker.confidences(model, example.features)
                total += example.overlap(ranker.choose(chances, model.facts["threshold"]))
        print(f"Without {name:30} F1 {total.f1:.3f}", flush=True)


if __name__ == "__main__":
    main()
