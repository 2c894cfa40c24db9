"""The real `openai` client against a scripted server."""

import asyncio
import json

import pytest

from prefrag_engine.llm import client
from prefrag_engine.llm.client import Model
from prefrag_engine.llm.endpoint import OPENAI, find_endpoint
from prefrag_engine.llm.errors import Cause, ModelError
from prefrag_engine.llm.spending import Ledger, ReplyCache
from prefrag_engine.logic.prover import CancelledError
from tests.scripted_model import Response, ScriptedModel, failure

KEY = "sk-test-0123456789"


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(client, "FIRST_PAUSE", 0.001)


PASSING = {
    Cause.RATE_LIMIT: failure(429, "slow down"),
    Cause.SERVER: failure(503, "overloaded"),
    Cause.EMPTY: Response(None),
    Cause.NOT_JSON: Response(body="<html>Welcome</html>", headers={"content-type": "text/html"}),
}
ODD = ['{"choices": null}', '{"choices": []}', '{"choices": [3]}', "[]", '{"choi', '{"error": {"message": "busy"}}']


@pytest.mark.parametrize("step", [*PASSING.values(), *(Response(body=body) for body in ODD), " \n"])
def test_a_passing_fault_is_retried(step):
    with ScriptedModel(step, "fine") as server:
        assert Model(server.endpoint()).ask("hello").text == "fine"
    assert server.prompts == ["hello", "hello"]


@pytest.mark.parametrize(("cause", "step"), PASSING.items())
def test_a_fault_that_stays_is_named(cause, step):
    with ScriptedModel(step) as server, pytest.raises(ModelError, match="after 3 attempts") as raised:
        Model(server.endpoint(retries=2)).ask("hello")
    assert (raised.value.cause, len(server.requests)) == (cause, 3)


@pytest.mark.parametrize(
    ("cause", "step"),
    [
        (Cause.KEY, failure(401, f"Incorrect API key provided: {KEY}")),
        (Cause.QUOTA, failure(429, "insufficient_quota")),
        (Cause.NOT_FOUND, failure(404, "no such model")),
        (Cause.NOT_FOUND, failure(307, location="/elsewhere")),
        (Cause.TOO_LONG, failure(400, "The maximum context length is 2048 tokens")),
        (Cause.REJECTED, failure(400, f"bad request with {KEY}")),
        (Cause.RATE_LIMIT, failure(429, retry_after="3600")),
    ],
)
def test_other_faults_are_named_at_once_and_without_the_key(cause, step):
    with ScriptedModel(step) as server, pytest.raises(ModelError) as raised:
        Model(server.endpoint(api_key=KEY)).ask("hello")
    assert (raised.value.cause, len(server.requests)) == (cause, 1)
    assert KEY not in str(raised.value) + repr(server.endpoint(api_key=KEY))


@pytest.mark.parametrize(("header", "pause"), [("0.3", "0.3 s"), ("Wed, 21 Oct 2015 07:28:00 GMT", "0.0 s")])
def test_retry_after_sets_the_pause(header, pause):
    said = []
    with ScriptedModel(failure(429, retry_after=header), "fine") as server:
        Model(server.endpoint(), progress=said.append).ask("hello")
    assert f"Trying again in {pause}" in said[0]


def test_a_silent_server_times_out():
    with ScriptedModel(Response(hang=True)) as server, pytest.raises(ModelError) as raised:
        Model(server.endpoint(timeout=0.1, retries=1)).ask("hello")
    assert raised.value.cause is Cause.TIMEOUT


def test_a_server_that_has_stopped_is_named():
    with ScriptedModel("fine") as server:
        endpoint = server.endpoint(retries=0)
    with pytest.raises(ModelError, match="cannot be reached"):
        Model(endpoint).ask("hello")


def test_cancelling_closes_the_connection():
    with ScriptedModel(Response(hang=True)) as server:
        with pytest.raises(CancelledError):
            Model(server.endpoint(), cancelled=server.hanging.is_set).ask("hello")
        assert server.hung_up.wait(30)


def test_cancelling_ends_a_pause():
    said = []
    with ScriptedModel(failure(429, retry_after="100")) as server, pytest.raises(CancelledError):
        Model(server.endpoint(), progress=said.append, cancelled=lambda: bool(said)).ask("hello")
    assert len(server.requests) == 1


def test_it_works_inside_an_event_loop():
    async def ask(endpoint):
        return Model(endpoint).ask("hello").text

    with ScriptedModel("<think>hmm</think>\nfine") as server:
        assert asyncio.run(ask(server.endpoint())) == "fine"


def test_rejected_parameters_are_dropped_or_renamed_for_good():
    steps = failure(400, "Unsupported value: 'temperature'"), failure(400, "Use max_completion_tokens, not max_tokens")
    with ScriptedModel(*steps, "fine") as server:
        model = Model(server.endpoint(reply_tokens=50, retries=0))
        model.ask("one")
        model.ask("two")
    sent = [set(request.body) - {"model", "messages"} for request in server.requests]
    assert sent == [{"temperature", "max_tokens"}, {"max_tokens"}, {"max_completion_tokens"}, {"max_completion_tokens"}]


def test_a_known_reasoning_model_gets_no_temperature():
    with ScriptedModel("fine") as server:
        Model(server.endpoint("o3-mini")).ask("hello")
        Model(server.endpoint("gpt-4o")).ask("hello")
    assert [request.body.get("temperature") for request in server.requests] == [None, 0]


def test_a_reply_that_is_cut_off_twice_is_a_failure():
    with ScriptedModel(Response("half", "length")) as server, pytest.raises(ModelError) as raised:
        Model(server.endpoint()).ask_whole("hello")
    assert (raised.value.cause, len(server.requests)) == (Cause.CUT_OFF, 2)


def test_openais_variables_reach_only_openais_address(monkeypatch):
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Team: {KEY}")
    monkeypatch.delenv("PREFRAG_API_KEY", raising=False)
    with ScriptedModel("fine") as server:
        Model(find_endpoint("any", server.url)).ask("hello")
        monkeypatch.setenv("OPENAI_BASE_URL", server.url + "/")
        Model(find_endpoint("any", server.url)).ask("hello")
    other, openais = (request.headers for request in server.requests)
    assert KEY not in json.dumps(other) and "authorization" not in other
    assert openais["authorization"] == f"Bearer {KEY}"


def test_which_key_an_endpoint_gets():
    def key(url, **environment):
        return find_endpoint("any", url, environment).api_key

    assert find_endpoint(None, None, {"OPENAI_API_KEY": "a"}) is None
    assert key(OPENAI, OPENAI_API_KEY="a") == "a"
    assert key("https://api.openai.com.example/v1", OPENAI_API_KEY="a") is None
    assert key("http://api.openai.com/v1", OPENAI_API_KEY="a") is None
    assert key("http://localhost:1/v1", OPENAI_API_KEY="a", PREFRAG_API_KEY="b\n") == "b"


@pytest.mark.parametrize(
    ("url", "environment", "named"),
    [
        (None, {}, "needs a key"),
        ("localhost:11434", {}, "must be an address"),
        ("http://localhost:port/v1", {}, "must be an address"),
        (f"http://me:{KEY}@localhost/v1", {}, "no password"),
        ("http://localhost/v1", {"PREFRAG_TIMEOUT": "soon"}, "PREFRAG_TIMEOUT"),
        ("http://localhost/v1", {"PREFRAG_API_KEY": f"{KEY} é"}, "PREFRAG_API_KEY"),
    ],
)
def test_wrong_settings_are_named(url, environment, named):
    with pytest.raises(ModelError, match=named) as raised:
        find_endpoint("any", url, environment)
    assert KEY not in str(raised.value)


def test_the_cache_answers_a_second_time_and_holds_no_key(tmp_path):
    with ScriptedModel(f"your key is {KEY}") as server:
        model = Model(server.endpoint(api_key=KEY), cache=ReplyCache(tmp_path))
        assert model.ask("hello") == model.ask("hello")
        model.sample("hello", [0, 1])
    assert (len(server.requests), model.usage.requests, model.usage.cached) == (2, 4, 2)
    assert not any(KEY in path.read_text() for path in tmp_path.rglob("*.json"))


def test_no_request_starts_once_the_cap_is_reached(tmp_path):
    with ScriptedModel("fine") as server:
        model = Model(server.endpoint(), ledger=Ledger(tmp_path / "tokens", 200))
        model.ask("one")
        model.ask("two")
        with pytest.raises(ModelError, match="240 spent"):
            model.ask("three")
    assert len(server.requests) == 2
