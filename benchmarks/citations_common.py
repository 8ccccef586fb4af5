"""What the citation benchmarks share."""

import sys
from pathlib import Path

from citations.cli.actions import read_corpora
from citations.systems.models import Models
from citations.training.examples import Example
from tests.shared_data import SHARED

TRAIN = SHARED / "data/cl-scisumm/train"
TEST = SHARED / "data/cl-scisumm/test"
STOP_WORDS = SHARED / "tools/smart_common_words.txt"


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def offline_examples(corpus: Path = TRAIN) -> list[Example]:
    return [Example(topic, Models(), None) for topic in read_corpora([corpus], warn).values()]


def verdict(name: str, figure: float, target: str, met: bool) -> bool:
    print(f"{name:58}{figure:8.3f}   target {target:26}{'ok' if met else 'MISSED'}")
    return met
