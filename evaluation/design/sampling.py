"""A seeded random sample of papers, stratified by discipline."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping


def stratified_sample(disciplines: Mapping[int, str], size: int, seed: int) -> list[int]:
    """Ids drawn evenly: no discipline with papers to spare is two behind another.

    Each paper's lot is a hash of the seed and its id, so the draw is the same on any machine and
    with any version of Python.
    """

    def lot(name: object) -> bytes:
        return hashlib.sha256(f"{seed}:{name}".encode()).digest()

    strata = defaultdict(list)
    for paper in sorted(disciplines, key=lot):
        strata[disciplines[paper]].append(paper)
    rounds = sorted(
        (turn, not name, lot(name), paper)
        for name, papers in strata.items()
        for turn, paper in enumerate(papers)
    )
    return [paper for *_, paper in rounds[:size]]
