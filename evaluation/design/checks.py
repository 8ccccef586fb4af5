"""Attention checks, made from a study's own summaries so that they look like any other."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from evaluation.design.rubric import Trap

REPEATS = 4


class Sample(NamedTuple):
    source: int
    title: str
    lines: list[str]


def make_checks(samples: Sequence[Sample], trap: Trap, random: Random) -> Iterator[Sample]:
    """Given one sample a paper, a summary of each paper that deserves a low score."""
    words = [{*f"{each.title} {' '.join(each.lines)}".casefold().split()} for each in samples]
    for at, sample in enumerate(samples):
        if trap is Trap.REPETITION:
            yield sample._replace(lines=[random.choice(sample.lines)] * REPEATS)
        elif others := [other for other in range(len(samples)) if other != at]:
            # From the less similar half: a summary of a close neighbour could fairly pass.
            others.sort(key=lambda other: len(words[at] & words[other]) / len(words[other]))
            yield sample._replace(
                lines=samples[random.choice(others[: (len(others) + 1) // 2])].lines
            )
