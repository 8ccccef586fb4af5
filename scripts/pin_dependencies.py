"""Rewrites constraints.txt with the newest versions that pyproject.toml allows."""

import json
import re
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
TORCH = "torch==2.13.0"  # Raised by hand, since the shipped models are tested against it.
# torch's own build decides which of these it needs, and at which version.
GPU_PACKAGES = ("nvidia-", "cuda-", "triton")
HEADER = "# Made by `make constraints`, with Python {}.{}.\n".format(*sys.version_info)


def main() -> None:
    build_tools = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    resolve = ["install", "--quiet", "--dry-run", "--ignore-installed", "--report=-"]
    report = subprocess.check_output(
        [sys.executable, "-m", "pip", *resolve, f"{ROOT}[dev,train]", TORCH, *build_tools]
    )
    pins = []
    for package in json.loads(report)["install"]:
        name = re.sub(r"[-_.]+", "-", package["metadata"]["name"]).lower()
        public_version = package["metadata"]["version"].partition("+")[0]
        if name != "scisumm" and not name.startswith(GPU_PACKAGES):
            pins.append(f"{name}=={public_version}\n")
    (ROOT / "constraints.txt").write_text(HEADER + "".join(sorted(pins)))


if __name__ == "__main__":
    main()
