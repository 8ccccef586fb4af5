"""All three CL-SciSumm tasks by cross-validation grouped by reference paper."""

import sys

from benchmarks.citations_common import STOP_WORDS, TRAIN, verdict, warn
from citations.cli import actions, tables
from citations.systems.catalogue import DEFAULT_CLASSIFIER, DEFAULT_MATCHER, DEFAULT_SUMMARIZER
from citations.systems.models import Models
from citations.training.validation import METHOD_BASELINE
from papers.commands import terminal_progress

LINK_F1, FACET_F1 = 0.19, 0.35


def main() -> int:
    with terminal_progress() as progress:
        result = actions.validate([TRAIN], STOP_WORDS, Models(), warn, progress)
    print(tables.validation(result))
    if DEFAULT_MATCHER not in result["matchers"]:
        warn("The sentence encoder could not be downloaded, so the default was not measured.")
        return 1
    f1 = result["matchers"][DEFAULT_MATCHER]["f1"]
    accuracy, macro = (result["facets"][DEFAULT_CLASSIFIER][k] for k in ("accuracy", "macro_f1"))
    floor = result["facets"][METHOD_BASELINE]["accuracy"]
    met = [
        verdict("1A micro F1, citance by citance", f1, f"{LINK_F1} or more", f1 >= LINK_F1),
        verdict("1B macro F1", macro, f"{FACET_F1} or more", macro >= FACET_F1),
        verdict("1B accuracy", accuracy, f"{floor:.3f} or more", accuracy >= floor),
    ]
    rouge = {(row["summarizer"], row["style"]): row["rouge2"] for row in result["summaries"]}
    for reference in ("human", "community", "community_untagged"):
        ours = rouge[DEFAULT_SUMMARIZER, reference.removesuffix("_untagged")][reference]
        best = max(scores[reference] for (_, style), scores in rouge.items() if style is None)
        met.append(verdict(f"2 ROUGE-2, {reference}", ours, f"above {best:.3f}", ours > best))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
