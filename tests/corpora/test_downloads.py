import hashlib
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import pytest

from mwpsolver.corpora import downloads, svamp
from mwpsolver.support.errors import DataError
from tests.helpers import mwpsolver

NAME = "svamp/SVAMP.json"
CONTENT = (
    b'[{"ID": "a", "Body": "Al has 3.", "Question": "And 4?", "Equation": "3+4", "Answer": 7}]'
)
CACHED = Path("cache/data", NAME)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response(503 if self.server.requests <= self.server.busy else self.server.status)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as running:
        running.requests, running.busy, running.status, running.body = 0, 0, 200, CONTENT
        running.file = downloads.PublishedFile(
            NAME, f"http://127.0.0.1:{running.server_port}/f", hashlib.sha256(CONTENT).hexdigest()
        )
        monkeypatch.setattr(svamp.Svamp, "files", (running.file,))
        monkeypatch.setattr("pooch.core.time", mock.Mock())  # no waiting between attempts
        monkeypatch.setenv("MWPSOLVER_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("MWPSOLVER_DATA_DIR", raising=False)
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def test_parallel_jobs_download_once(server):
    with ThreadPoolExecutor(4) as pool:
        assert set(map(Path.read_bytes, pool.map(downloads.locate, [server.file] * 4))) == {CONTENT}
    assert "1 problems" in mwpsolver("data", "fetch", "svamp").ok().out
    assert server.requests == 1


@pytest.mark.parametrize(
    ("status", "body", "cause"),
    [(200, CONTENT[:20], "download"), (200, CONTENT.upper(), "checksum"), (404, CONTENT, "404")],
    ids=["cut off", "wrong", "missing"],
)
def test_a_bad_download_leaves_nothing_behind(server, status, body, cause):
    server.status, server.body = status, body
    mwpsolver("data", "fetch", "svamp").refused(cause, str(CACHED))
    assert not CACHED.exists()
    assert server.requests == 3
    server.status, server.body = 200, CONTENT
    assert downloads.locate(server.file).read_bytes() == CONTENT


def test_a_download_outlasts_a_busy_server(server):
    server.busy = 2
    assert downloads.locate(server.file).read_bytes() == CONTENT
    assert server.requests == 3


def test_with_no_network_the_message_says_which_file_to_put_where(server):
    server.shutdown()
    server.server_close()
    mwpsolver("data", "stats", "svamp").refused(f"127.0.0.1:{server.server_port}/f", str(CACHED))


def test_damaged_caches_are_made_again(server):
    mwpsolver("data", "fetch", "svamp").ok()
    for file in (CACHED, *Path("cache/problems").glob("*.pickle")):
        file.write_bytes(file.read_bytes()[:30])
    assert mwpsolver("data", "fetch", "svamp", "--json").ok().records[0]["problems"] == 1
    assert server.requests == 2


def test_the_data_folder_comes_first_and_is_never_written(server, monkeypatch, tmp_path):
    given = tmp_path / "data" / NAME
    given.parent.mkdir(parents=True)
    given.write_bytes(CONTENT)
    monkeypatch.setenv("MWPSOLVER_DATA_DIR", str(tmp_path / "data"))
    mwpsolver("data", "stats", "svamp").ok()
    assert list(filter(Path.is_file, (tmp_path / "data").rglob("*"))) == [given]
    assert server.requests == 0
    given.write_bytes(b"[]")
    with pytest.raises(DataError, match="not the published file"):
        downloads.locate(server.file)


def test_a_cache_that_cannot_be_written_gives_a_warning(monkeypatch):
    Path("file").touch()
    monkeypatch.setenv("MWPSOLVER_CACHE_DIR", "file/cache")
    assert "MWPSOLVER_CACHE_DIR" in mwpsolver("data", "stats", "starter").ok().err
