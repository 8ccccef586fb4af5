"""Laying out a study's seats at launch: k for each batch, in order, and in planned shares."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

# Batches are filled a few at a time, so that a study that ends early has fully rated ones.
BATCHES_AT_A_TIME = 16
_PICKS_FOR_RESTARTS = 20_000
_MOST_RESTARTS = 200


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
    """For each batch, k of the raters: the least loaded, and of those the ones who have met least.

    This greedy incomplete block design is tried several times, and the most even one is kept.
    """
    generator = np.random.default_rng(random.getrandbits(64))
    restarts = min(max(_PICKS_FOR_RESTARTS // (len(sizes) * k), 1), _MOST_RESTARTS)
    tries = (_greedy_lanes(sizes, k, raters, generator) for _ in range(restarts))
    return min(tries, key=lambda attempt: attempt[0])[1]


def _greedy_lanes(
    sizes: Sequence[int], k: int, raters: int, generator: np.random.Generator
) -> tuple[tuple[float, float], list[list[int]]]:
    load, met = np.zeros(raters), np.zeros((raters, raters))
    outweighs_meetings = k * len(sizes) + 1
    lanes: list[list[int]] = [[] for _ in sizes]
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
    return (float(np.ptp(load)), float((met**2).sum())), lanes
