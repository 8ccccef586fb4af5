"""Potato (potato-annotation) on a loopback port, with raters who do what its page does."""

import json
import random
import re
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx

from tests.deployment.people import DIMENSIONS
from tests.live_site import PATIENCE_SECONDS, wait_until


class PotatoRater:
    def __init__(self, url: str, name: str) -> None:
        self.web = httpx.Client(
            base_url=url, follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=False
        )
        self.web.post("/register", data={"email": name, "pass": name, "action": "signup"})
        self.page = self.web.get("/annotate").raise_for_status().text

    def try_rating(self) -> bool:
        """Save, move on, and load the next page, without its scripts and styles."""
        item = re.search(r'name="instance_id"[^>]*value="([^"]+)"', self.page)
        if item is None:
            raise RuntimeError("Potato shows no item.")
        scores = {name: random.choice("1234") for name in DIMENSIONS}
        labels = {f"{name}:{score}": score for name, score in scores.items()}
        saved = self.web.post(
            "/updateinstance", json={"instance_id": item[1], "annotations": labels}
        )
        move = {"action": "next_instance", "instance_id": item[1]}
        self.web.post(
            "/annotate", json=move, headers={"X-Potato-Navigation": "1"}
        ).raise_for_status()
        self.page = self.web.get("/annotate").raise_for_status().text
        return saved.json()["status"] == "success" and item[0] not in self.page


@contextmanager
def serve_potato(
    program: Path, folder: Path, texts: Sequence[str], raters: int
) -> Iterator[tuple[str, int]]:
    """Gives its address and process id."""
    folder.mkdir()
    rows = (json.dumps({"id": f"item-{at}", "text": text}) for at, text in enumerate(texts))
    (folder / "items.jsonl").write_text("\n".join(rows))
    scale = {"annotation_type": "radio", "labels": ["1", "2", "3", "4"]}
    config = {
        "annotation_task_name": "Benchmark",
        "task_dir": ".",
        "output_annotation_dir": "output",
        "data_files": ["items.jsonl"],
        "item_properties": {"id_key": "id", "text_key": "text"},
        "user_config": {"allow_all_users": True},
        "num_annotators_per_item": raters,
        "annotation_schemes": [{"name": name, "description": name, **scale} for name in DIMENSIONS],
    }
    (folder / "config.yaml").write_text(json.dumps(config))  # JSON is YAML.
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, log = f"http://127.0.0.1:{port}", folder / "potato.log"
    command = [program.absolute(), "start", "config.yaml", "--host", "127.0.0.1", "-p", str(port)]
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, stdout=output, stderr=output)

    def answers() -> bool:
        if server.poll() is not None:
            raise RuntimeError(f"Potato stopped:\n{log.read_text()}")
        with suppress(httpx.TransportError):
            return bool(httpx.get(url, trust_env=False))
        return False

    try:
        wait_until(answers, "Potato to start")
        yield url, server.pid
    finally:
        server.terminate()
        server.wait()
