"""The time of a run on the test input, and our scorer against the independent one."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.citations_common import STOP_WORDS, TEST, TRAIN, verdict, warn
from citations.cli import actions
from tests.shared_data import SHARED

SECONDS = 60
INDEPENDENT_SCORER = SHARED / "tools/score_clscisumm.py"


def _python(*arguments: object) -> str:
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def _citations(*arguments: object) -> list[dict[str, Any]]:
    lines = _python("-m", "scisumm_site", "citations", *arguments, "--json").splitlines()
    return list(map(json.loads, lines))


def differences(theirs: Any, ours: Any) -> Iterator[float]:
    if isinstance(theirs, dict):
        for key, value in theirs.items():
            yield from differences(value, ours[key])
    else:
        yield abs(theirs - ours)


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        started = time.perf_counter()
        records = _citations("run", TEST, "--out", Path(name, "test"))
        seconds, cpu = time.perf_counter() - started, sum(os.times()[2:4])
        print(f"{len(records)} papers by {records[0]['matcher']}, in {cpu:.1f} s of CPU")
        run = Path(name, "train")
        _citations("run", TRAIN, "--out", run, "--matcher", "vote")
        with actions.laid_out_as_gold(actions.read_corpora([TRAIN], warn)) as gold:
            (ours,) = _citations("score", gold, run, "--stop-words", STOP_WORDS)
            gaps = list(differences(json.loads(_python(INDEPENDENT_SCORER, gold, run)), ours))
    label = f"Largest of {len(gaps)} differences from the independent scorer"
    met = [
        verdict("Seconds for the test input", seconds, f"{SECONDS} or less", seconds <= SECONDS),
        verdict(label, max(gaps), "0", max(gaps) < 1e-9),
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
