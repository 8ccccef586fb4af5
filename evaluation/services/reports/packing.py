"""Reports and datasets as compressed JSON."""

import json
import zlib
from dataclasses import fields
from typing import Any

from evaluation.reporting import Dataset, RatedPaper
from evaluation.stats import Rating, Scale


def pack(value: Any) -> bytes:
    return zlib.compress(json.dumps(value, allow_nan=False, default=vars).encode())


def unpack(packed: bytes | memoryview) -> Any:
    return json.loads(zlib.decompress(packed))


def pack_dataset(dataset: Dataset) -> bytes:
    """Its ROUGE scores stand in for its summaries, which the exports need for nothing else."""
    values = {field.name: getattr(dataset, field.name) for field in fields(dataset)}
    return pack(values | {"summaries": {}, "rouge": list(dataset.rouge_scores.items())})


def unpack_dataset(packed: bytes | memoryview) -> Dataset:
    values = unpack(packed)
    values["scale"] = Scale(**values["scale"])
    values["ratings"] = [Rating(*rating) for rating in values["ratings"]]
    values["papers"] = {item: RatedPaper(**paper) for item, paper in values["papers"].items()}
    values["rouge"] = {tuple(key): scores for key, scores in values["rouge"]}
    return Dataset(**values)
