"""Reads a server's HTTP response, whatever it holds. The `openai` package validates nothing."""

from __future__ import annotations

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime

from prefrag_engine.llm.endpoint import Endpoint
from prefrag_engine.llm.errors import Cause, ModelError

CHARACTERS_PER_TOKEN = 3.5
LONGEST_DETAIL = 240
TOO_LONG = re.compile(
    r"(?i)context[ _](?:length|window|size)|maximum context|too many tokens|(?:prompt|input|request) (?:is )?too l"
)
THINKING = re.compile(r"(?s)\A.*</think>|\A\s*<think>.*")


@dataclass(frozen=True)
class Reply:
    text: str
    cut_off: bool = False
    prompt_tokens: int = 0
    reply_tokens: int = 0


def estimated_tokens(text: str) -> int:
    return int(len(text) / CHARACTERS_PER_TOKEN) + 1


def read_reply(body: str, prompt: str, endpoint: Endpoint) -> Reply:
    """The text may be empty."""
    try:
        data = json.loads(body)
    except (ValueError, RecursionError):
        data = None
    if not isinstance(data, dict):
        advice = "is the base URL right? It usually ends in /v1"
        raise ModelError(Cause.NOT_JSON, f"the reply from {endpoint.base_url} is not a JSON object; {advice}")
    choice = _part(data, "choices", 0)
    if choice is None and data.get("error"):
        cause = Cause.TOO_LONG if TOO_LONG.search(body) else Cause.SERVER
        raise ModelError(cause, f"the server reports an error: {_detail(body, endpoint)}")
    content = _part(choice, "message", "content")
    if isinstance(content, list):
        content = "".join(str(_part(part, "text") or "") for part in content)
    text = content.encode("utf-8", "replace").decode() if isinstance(content, str) else ""
    counts = [_part(data, "usage", name) for name in ("prompt_tokens", "completion_tokens")]
    prompt_tokens, reply_tokens = (
        count if isinstance(count, int) and count > 0 else estimated_tokens(counted)
        for count, counted in zip(counts, (prompt, text), strict=True)
    )
    cut_off = _part(choice, "finish_reason") == "length"
    return Reply(endpoint.without_key(THINKING.sub("", text)).strip(), cut_off, prompt_tokens, reply_tokens)


def read_failure(status: int, headers: Mapping[str, str], body: str, endpoint: Endpoint) -> ModelError:
    said = f"HTTP {status}: {_detail(body, endpoint)}".removesuffix(": ")
    if status in (401, 403):  # what a server says of a wrong key often quotes part of it
        refused = (
            f"refused the key in {endpoint.key_variable}"
            if endpoint.api_key
            else f"wants a key in {endpoint.key_variable}"
        )
        return ModelError(Cause.KEY, f"{endpoint.base_url} {refused} (HTTP {status})")
    if status == 402 or "insufficient_quota" in body:
        return ModelError(Cause.QUOTA, f"the account has no credit left ({said})")
    if status == 429:
        return ModelError(Cause.RATE_LIMIT, f"the rate limit was reached ({said})", _retry_after(headers))
    if status == 413 or TOO_LONG.search(body):
        return ModelError(Cause.TOO_LONG, f"the prompt is too long for the context of {endpoint.model} ({said})")
    if status in (404, 405) or 300 <= status < 400:
        return ModelError(Cause.NOT_FOUND, f"{endpoint.base_url} does not serve a model {endpoint.model} ({said})")
    if status >= 500 or status in (408, 409):
        return ModelError(Cause.SERVER, f"the server failed ({said})", _retry_after(headers))
    return ModelError(Cause.REJECTED, f"the server rejected the request ({said})")


def _part(data: object, *path: str | int) -> object:
    for step in path:
        if isinstance(data, dict):
            data = data.get(step)
        else:
            data = data[step] if isinstance(data, list) and isinstance(step, int) and step < len(data) else None
    return data


def _detail(body: str, endpoint: Endpoint) -> str:
    with suppress(ValueError, RecursionError):
        data = json.loads(body)
        said = (_part(data, *path) for path in (("error", "message"), ("error",), ("message",), ("detail",)))
        body = str(next(filter(None, said), body))
    return " ".join(re.sub(r"<[^<>]*>", " ", endpoint.without_key(body)).split())[:LONGEST_DETAIL]


def _retry_after(headers: Mapping[str, str]) -> float | None:
    text = headers.get("retry-after", "").strip()
    if re.fullmatch(r"\d+(\.\d+)?", text):
        return float(text)
    with suppress(ValueError, TypeError, OverflowError):
        return max(0.0, parsedate_to_datetime(text).timestamp() - time.time())
    return None
