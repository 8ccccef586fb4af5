"""A paper's summaries side by side, scored against its authors' highlights."""

from collections.abc import Sequence

from papers.models import Summary
from papers.nlp.rouge import rouge_l, rouge_n
from papers.systems import AUTHOR_HIGHLIGHTS


def rouge_against_authors(summary: Summary, highlights: Sequence[str]) -> dict[str, float] | None:
    """F1 from 0 to 100, or None where there is nothing to compare with."""
    if not highlights or (summary.system == AUTHOR_HIGHLIGHTS and not summary.is_own_version):
        return None
    return {
        "rouge_1": 100 * rouge_n(summary.lines, highlights, 1).f1,
        "rouge_2": 100 * rouge_n(summary.lines, highlights, 2).f1,
        "rouge_l": 100 * rouge_l(summary.lines, highlights).f1,
    }
