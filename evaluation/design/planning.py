"""Laying out a study's seats at launch: k for each batch, in order, and in planned shares."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

# Batches are filled a few at a time, so that a study that ends early has fully rated ones.
BATCHES_AT_A_TIME = 16
_SWAPS_A_BATCH = 500
_MOST_SWAPS = 100_000


class Seat(NamedTuple):
    batch: int
    seat: int
    lane: int
    """The planned share that it belongs to, from 1; or 0 if it is kept for nobody."""
    position: int


def plan_seats(
    sizes: Mapping[int, int], k: int, raters: int | None, is_capped: bool, random: Random
) -> list[Seat]:
    """`sizes` gives each batch's number of summaries.

    Under a cap every batch gets its first rater before any gets a second. Otherwise the last
    seats could all be at batches that the raters with room left have already rated.
    """
    batches = random.sample(list(sizes), len(sizes))
    lanes = plan_lanes([sizes[b] for b in batches], k, raters, random) if raters else None
    step = len(batches) if is_capped and not raters else BATCHES_AT_A_TIME
    seats: list[Seat] = []
    for start in range(0, len(batches), step):
        group = range(start, min(start + step, len(batches)))
        for seat in range(k):
            for at in random.sample(group, len(group)):
                seats.append(
                    Seat(batches[at], seat, lanes[at][seat] + 1 if lanes else 0, len(seats))
                )
    return seats


def plan_lanes(sizes: Sequence[int], k: int, raters: int, random: Random) -> list[list[int]]:
    """For each batch, k of the raters: an incomplete block design with even loads and pairs."""
    generator = np.random.default_rng(random.getrandbits(64))
    load, met = np.zeros(raters), np.zeros((raters, raters), dtype=int)
    outweighs_meetings = k * len(sizes) + 1
    lanes: list[list[int]] = [[] for _ in sizes]
    # Each seat goes to one of the least loaded, and of those to whoever has met the others least.
    for at in sorted(range(len(sizes)), key=lambda at: -sizes[at]):
        cost = load * outweighs_meetings + generator.random(raters)
        for _ in range(k):
            rater = int(cost.argmin())
            cost += met[rater]
            cost[rater] = np.inf
            for other in lanes[at]:
                met[rater, other] += 1
                met[other, rater] += 1
            lanes[at].append(rater)
            load[rater] += sizes[at]
    if 1 < k < raters:
        _even_out_pairs(lanes, sizes, met.tolist(), random)
    return lanes


def _even_out_pairs(
    lanes: list[list[int]], sizes: Sequence[int], met: list[list[int]], random: Random
) -> None:
    """Swap raters between batches of one size, unless that raises the sum of squared meetings."""
    for _ in range(min(_SWAPS_A_BATCH * len(lanes), _MOST_SWAPS)):
        first, second = random.randrange(len(lanes)), random.randrange(len(lanes))
        here, there = lanes[first], lanes[second]
        a, b = random.choice(here), random.choice(there)
        if sizes[first] != sizes[second] or a in there or b in here:
            continue
        moves = [(a, b, other) for other in here if other != a and other not in there]
        moves += [(b, a, other) for other in there if other != b and other not in here]
        if sum(met[comes][other] - met[goes][other] + 1 for goes, comes, other in moves) <= 0:
            for goes, comes, other in moves:
                met[goes][other] = met[other][goes] = met[goes][other] - 1
                met[comes][other] = met[other][comes] = met[comes][other] + 1
            here[here.index(a)], there[there.index(b)] = b, a
