"""`solve` against a real server and model. The model is far too weak to solve anything: this tests the connection."""

import json
import os
import shutil
import socket
import subprocess
import time

import pytest

from tests.llm.cases import PROBLEM, command

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
START_SECONDS = 600


@pytest.fixture
def base_url(tmp_path):
    program = os.environ.get("TRANSFORMERS_COMMAND") or shutil.which("transformers")
    if not program:
        pytest.skip("`transformers serve` is not installed; .ci/local-model installs it and runs this test")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    log = tmp_path / "server.log"
    words = [program, "serve", MODEL, "--host", "127.0.0.1", "--port", str(port), "--dtype", "float32"]
    with (
        log.open("w") as output,
        subprocess.Popen(words, stdout=output, stderr=output, stdin=subprocess.DEVNULL) as server,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listens(port):
                assert server.poll() is None and time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_solve_talks_to_a_real_server(tmp_path, base_url):
    environment = {"PREFRAG_MODEL": MODEL, "PREFRAG_BASE_URL": base_url, "PREFRAG_REPLY_TOKENS": "400"}
    done = command(tmp_path, "solve", "-", "--format", "json", "--no-retrieval", environment=environment, stdin=PROBLEM)
    assert done.returncode in (0, 1), done.stderr
    result = json.loads(done.stdout)
    assert result["stages"]["llm"] == "ran"
    assert 1 <= len(result["rounds"]) <= 3
    assert result["usage"]["requests"] > len(result["rounds"])
    assert result["usage"]["prompt_tokens"] > 500 and result["usage"]["reply_tokens"] > 0
