"""`model=language_model`, against a scripted server, a real server and a local model."""

import json
import signal
import socket
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import requests

import mwpsolver as package
from mwpsolver.equations.printer import to_text
from mwpsolver.problems.problem import Problem
from mwpsolver.prompting.generation import Reply, Sampling
from mwpsolver.prompting.local import LocalModel, _loaded
from mwpsolver.prompting.prompter import template_in
from tests.helpers import (
    SMALL,
    STARTER,
    metrics,
    module,
    mwpsolver,
    predictions,
    run_evaluate,
    run_train,
    write_jsonl,
)

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"
FIGS = "Ana has 9 figs and eats 2. How many remain?"
PEACHES = "Theo picked 15 peaches, and then he picked 16 more. How many peaches does he have?"
SERVED = "model=language_model", "model.server=true", "model.name=toy"
KEY = "key-of-the-test"


class Scripted(BaseHTTPRequestHandler):
    """Answers each request by `server.script`, with a text or with the number of an error."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((request, dict(self.headers)))
        reply = self.server.script(request["messages"][-1]["content"])
        is_error = isinstance(reply, int)
        choice = {"message": {"role": "assistant", "content": reply}, "finish_reason": "stop"}
        body = {"error": self.headers["Authorization"]} if is_error else {"choices": [choice]}
        self.send_response(reply if is_error else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("retry-after-ms", "1")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Scripted) as running:
        gold = {row["text"]: row["equation"] for row in STARTER}
        running.requests, running.script = [], lambda text: gold.get(text, "x=9-2")
        running.address = f"http://127.0.0.1:{running.server_port}/v1"
        monkeypatch.setenv("MWPSOLVER_SERVER_URL", running.address)
        monkeypatch.setenv("MWPSOLVER_SERVER_KEY", KEY)
        monkeypatch.setenv("MWPSOLVER_CACHE_DIR", str(tmp_path / "cache"))
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield running
        running.shutdown()


def only_tests(*rows):
    lines = [{"text": text, "answer": answer, "split": "test"} for text, answer in rows]
    return "data=file", f"data.path={write_jsonl('tests.jsonl', lines)}"


@pytest.mark.parametrize(
    ("reply", "template"),
    [
        ("x=9-2", "x=#0-#1"),
        ("x = 9 - 2 = 6", "x=#0-#1"),
        ("**Equation:** `x + 2 = 9`.", "x+#1=#0"),
        ("<think>\nx=9+2\n</think>\nx=9-2", "x=#0-#1"),
        ("We subtract.\n```\nx=9-2\n```\nx=7", "x=#0-#1"),
        ("x=9-2\nBo has 3 more.\nx=7+3", "x=#0-#1"),
        ("The equation is x = 9 - 2.", "x=#0-#1"),
        ("- x = 9-2", "x=#0-#1"),
        ("y = 9 - 2\nx = y + 4", "x=#0-#1+4"),
        ("Let x be figs.\nx = 9-2\nCheck: 7 + 2", "x=#0-#1"),
        ("x+y=9\nx-y=2", "x+y=#0; x-y=#1"),
        ("x=7", "x=7"),
        ("I do not know.", None),
        ("x=9/0", None),
        ("__import__('os').system('touch ran')", None),
    ],
)
def test_the_equation_of_a_reply(reply, template):
    found = template_in(Reply(reply, is_cut_off=False), Problem.from_text(FIGS))
    assert (found and to_text(found)) == template
    assert not Path("ran").exists()


def test_half_an_equation_is_none():
    assert template_in(Reply("x=9-2", is_cut_off=True), Problem.from_text(FIGS)) is None
    assert template_in(Reply("x=9-2\n", is_cut_off=True), Problem.from_text(FIGS))


@pytest.mark.slow
def test_samples_vote_by_their_answer(server):
    replies = iter(["x=9+2", "x=9-2", "x+2=9", "No idea."])
    server.script = lambda _: next(replies)
    (row,) = predictions(run_train("run", *SERVED, "model.samples=4", *only_tests((FIGS, 7))))
    assert (row["equation"], row["score"], row["correct"]) == ("x=9-2", 0.5, True)
    assert [(one["answer"], one["score"]) for one in row["alternatives"]] == [([11], 0.25)]
    assert len({request["seed"] for request, _ in server.requests}) == 4


@pytest.mark.slow
def test_the_prompt_shows_training_problems_but_no_test_problem(server, on_small):
    run = run_train("run", *SERVED, "model.samples=1", "model.examples=3", *on_small)
    assert metrics(run)["test"]["answer_accuracy"] == 1
    tested = {row["text"] for row in predictions(run)}
    shown = {
        message["content"] for one, _ in server.requests for message in one["messages"][1:-1:2]
    }
    assert len(shown) == 3 and shown < {row["text"] for row in STARTER[:60]} - tested
    package.load(run).solve(min(shown))
    assert len(server.requests[-1][0]["messages"]) == 1 + 2 * 2 + 1


@pytest.mark.slow
def test_a_failure_stops_the_run_and_nothing_is_paid_twice(server):
    command = *SERVED, "model.samples=2", *only_tests((FIGS, 7), (PEACHES, 31)), "output_dir=run"
    replies = iter([503, "x=9-2", "x=9-2", "x=15+16", *[503] * 5, "x=15+16"])
    server.script = lambda _: next(replies)
    failed = module("train", *command)
    failed.refused("gave no reply", "503")
    assert KEY not in failed.err and not Path("run/metrics.json").exists()
    module("train", *command, "resume=true").ok()
    assert [row["score"] for row in predictions("run")] == [1, 1]
    assert len(server.requests) == 10


@pytest.mark.slow
def test_sigterm_is_not_put_off_while_a_test_pays_for_replies(server):
    before, meanwhile = signal.getsignal(signal.SIGTERM), set()
    server.script = lambda _: meanwhile.add(signal.getsignal(signal.SIGTERM)) or "x=9-2"
    run_train("run", *SERVED, *only_tests((FIGS, 7)))
    assert meanwhile == {signal.SIG_DFL}
    assert signal.getsignal(signal.SIGTERM) == before


@pytest.mark.slow
def test_no_address_or_key_is_saved_or_sent_astray(server, monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "private")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Token: private\nAuthorization: private")
    run = run_train("run", *SERVED, "model.samples=1", *only_tests((FIGS, 7)))
    ((_, headers),) = server.requests
    assert f"Bearer {KEY}" in headers.values() and "private" not in str(headers)
    for file in filter(Path.is_file, Path().rglob("*")):
        assert KEY.encode() not in file.read_bytes() and b"127.0.0.1" not in file.read_bytes()
    monkeypatch.delenv("MWPSOLVER_SERVER_URL")
    monkeypatch.setenv("OPENAI_BASE_URL", server.address)
    mwpsolver("solve", run, PEACHES).refused("MWPSOLVER_SERVER_URL")
    assert len(server.requests) == 1


@pytest.mark.slow
def test_it_proposes_for_propose_rank(server, on_small, propose_rank_run):
    source = "candidates=language_model", "candidates.server=true", "candidates.name=toy"
    alone = "model.neighbours=0", "model.decoders=[]", "model.near_misses=2"
    trained = run_train(
        "run", *SMALL["propose_rank"], *on_small, *source, *alone, "candidates.samples=1"
    )
    assert metrics(trained)["test"]["answer_accuracy"] == 1
    tested = run_evaluate(propose_rank_run, "test", *source, "candidates.samples=1")
    assert metrics(tested)["test"]["oracle_accuracy"] == 1


@pytest.mark.slow
def test_a_local_model_replies_as_it_does_without_our_shared_prompt():
    model, chat = LocalModel(SMOL, "main"), [{"role": "user", "content": FIGS}]
    (replies,) = model.generate(chat, Sampling(2, temperature=0, max_tokens=8, seed=0), done=0)
    tokenizer, plain = _loaded(SMOL, model.revision, "cpu")
    prompt = tokenizer.apply_chat_template(
        chat, add_generation_prompt=True, return_dict=True, return_tensors="pt"
    )
    written = plain.generate(**prompt, max_new_tokens=8, do_sample=False)[0, -8:]
    assert replies == [Reply(tokenizer.decode(written), is_cut_off=True)] * 2


@pytest.fixture
def real_server(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = "{}:{}".format(*free.getsockname())
    host, port = address.split(":")
    command = [Path(sys.executable).with_name("transformers"), "serve", SMOL, "--dtype", "float32"]
    with subprocess.Popen([*command, "--host", host, "--port", port, "--device", "cpu"]) as process:
        try:
            for _ in range(1200):
                assert process.poll() is None
                try:
                    requests.get(f"http://{address}/health", timeout=5)
                    break
                except requests.ConnectionError:
                    time.sleep(0.25)
            monkeypatch.setenv("MWPSOLVER_SERVER_URL", f"http://{address}/v1")
            yield
        finally:
            process.kill()


@pytest.mark.slow
def test_a_real_server_and_the_local_model_agree(real_server):
    command = "model=language_model", f"model.name={SMOL}", *only_tests((PEACHES, 31))
    command += "model.samples=1", "model.temperature=0", "model.examples=4"
    served, local = run_train("served", *command, "model.server=true"), run_train("local", *command)
    assert predictions(served) == predictions(local)
    assert predictions(local)[0]["equation"] == "x=15+16"
    assert metrics(local)["pretrained"].startswith(f"{SMOL}@")
