"""The choices made while raters work: which batch to take, and which summary to show next."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from random import Random


def pairing_costs(
    candidates: Iterable[int],
    history: Iterable[int],
    partners: Mapping[int, Collection[int]],
    others: int,
) -> dict[int, float]:
    """For each candidate batch, how much more than average the rater has met those seated there.

    `history` holds the rater's own batches, `partners` the other raters by batch, and `others`
    their number in the whole study.
    """
    met = Counter(partner for batch in history for partner in partners.get(batch, ()))
    average = met.total() / max(others, 1)
    return {
        batch: sum(met[partner] - average for partner in partners.get(batch, ()))
        for batch in candidates
    }


def pick_next(queue: Sequence[int], recent: Sequence[int], random: Random) -> int:
    """The index of the summary to show, given each one's paper and the papers shown before.

    The paper is the one unseen for longest, unless another has so many summaries left that
    putting it off would bring two together. Which of its summaries comes is left to chance.
    """
    left = Counter(queue)
    last_seen = {paper: turn for turn, paper in enumerate(recent)}

    def urgency(paper: int) -> tuple[bool, bool, int, float]:
        is_repeat = bool(recent) and paper == recent[-1]
        return (
            not is_repeat,
            2 * left[paper] > len(queue),
            -last_seen.get(paper, -1),
            random.random(),
        )

    paper = max(left, key=urgency)
    return random.choice([at for at, each in enumerate(queue) if each == paper])
