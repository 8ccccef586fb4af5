"""Model files: arrays and JSON in one safetensors file, so that loading never runs code."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from papers.errors import InputError

FORMAT_VERSION = 1
_FACTS = "facts.json.zlib"


@dataclass(frozen=True, eq=False)
class Stored:
    arrays: Mapping[str, np.ndarray] = field(default_factory=dict)
    facts: Mapping[str, Any] = field(default_factory=dict)

    def write(self, path: Path) -> None:
        facts = json.dumps({**self.facts, "format_version": FORMAT_VERSION}, sort_keys=True)
        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        packed = np.frombuffer(zlib.compress(facts.encode(), 9), np.uint8)
        path.write_bytes(save({**arrays, _FACTS: packed}))

    @classmethod
    def read(cls, path: Path) -> "Stored":
        try:
            arrays = load(path.read_bytes())
            facts = json.loads(zlib.decompress(arrays.pop(_FACTS).tobytes()))
            version = facts.pop("format_version")
        except (SafetensorError, KeyError, ValueError, zlib.error) as error:
            raise InputError(f"{path} is damaged, or is not a citation model.") from error
        if version > FORMAT_VERSION:
            raise InputError(f"{path} was written by a newer SciSumm. Upgrade to open it.")
        return cls(arrays, facts)
