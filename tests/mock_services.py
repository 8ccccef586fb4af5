"""A local stand-in for Europe PMC and arXiv."""

import json
import threading
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)


def search_page(*records, next_cursor=None):
    page = {"hitCount": len(records), "resultList": {"result": records}}
    return Reply(
        json.dumps(page | ({"nextCursorMark": next_cursor} if next_cursor else {})).encode()
    )


class MockService(ThreadingHTTPServer):
    """Gives each path's replies in turn, then its last for ever. Other paths are not found."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.replies = defaultdict(lambda: [Reply(status=404)])
        self.requests = []

    def serve(self, path, *replies):
        self.replies[path] = [Reply(r) if isinstance(r, bytes) else r for r in replies]

    @property
    def environment(self):
        return {
            "SCISUMM_EUROPE_PMC_URL": f"{self.url}/rest",
            "SCISUMM_ARXIV_URL": self.url,
            "no_proxy": "127.0.0.1",
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        self.server.requests.append((url.path, dict(parse_qsl(url.query))))
        replies = self.server.replies[url.path]
        reply = replies.pop(0) if len(replies) > 1 else replies[0]
        self.send_response(reply.status)
        for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, *args):
        pass


@contextmanager
def mock_service():
    with MockService() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
