"""The JSON of a chat completion, as real servers read and write it."""

import base64
import io
import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import orjson
from PIL import Image

from apps.core.text import storable
from apps.endpoints.chat import Answer, Question

MOST_TOKENS = 10**8
BYTES_PER_TOKEN = 3
PIXELS_PER_TOKEN = 28 * 28


class Malformed(Exception):
    """The body is no chat completion."""


@dataclass(frozen=True)
class Tokens:
    prompt: int = 0
    completion: int = 0
    total: int = 0
    is_estimated: bool = False


def request_body(question: Question, parameters: dict[str, Any]) -> bytes:
    user: Any = storable(question.user)
    if question.images:
        images = ({"type": "image_url", "image_url": {"url": _data_url(image)}} for image in question.images)
        user = [{"type": "text", "text": user}, *images]
    system = [{"role": "system", "content": storable(question.system)}] if question.system else []
    return orjson.dumps(parameters | {"messages": [*system, {"role": "user", "content": user}]})


def _data_url(image: bytes) -> orjson.Fragment:
    kind = b"jpeg" if image.startswith(b"\xff\xd8") else b"webp" if image.startswith(b"RIFF") else b"png"
    return orjson.Fragment(b'"data:image/%b;base64,%b"' % (kind, base64.b64encode(image)))


def _parsed(body: bytes) -> Any:
    # Not orjson, which refuses half a surrogate pair; a reply cut off inside an emoji ends in one.
    with suppress(ValueError, RecursionError):
        return json.loads(body.decode("utf-8-sig", "replace"), strict=False)
    return None


def _at(value: Any, *path: str | int) -> Any:
    """What lies at the end of the path, or None."""
    for step in path:
        if isinstance(step, int):
            value = value[step] if isinstance(value, list) and value else None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def _text(value: Any) -> str:
    """A string, or the text of a list of parts."""
    parts = [_at(part, "text") for part in value] if isinstance(value, list) else [value]
    return storable("".join(part for part in parts if isinstance(part, str)))


def error_message(body: bytes) -> str:
    """The server's own words. Gemini wraps its errors in an array."""
    document = _parsed(body)
    document = _at(document, 0) or document
    for path in (("error", "message"), ("error",), ("message",), ("detail",)):
        if message := _text(_at(document, *path)):
            return message
    return "a web page" if body.lstrip().startswith(b"<") else storable(body.decode(errors="replace"))


def read_completion(body: bytes, question: Question) -> tuple[Answer, Tokens]:
    document = _parsed(body)
    choices = _at(document, "choices")
    if not isinstance(choices, list) or _at(document, "error"):
        raise Malformed(error_message(body))
    if _at(choices, 0, "error"):
        raise Malformed(_text(_at(choices, 0, "error", "message")))
    message = _at(choices, 0, "message")
    answer = Answer(
        text=_text(_at(message, "content")),
        reasoning=_text(_at(message, "reasoning")) or _text(_at(message, "reasoning_content")),
        calls=_calls(_at(message, "tool_calls")),
        is_truncated=_at(choices, 0, "finish_reason") == "length",
    )
    return answer, _tokens(_at(document, "usage"), question, answer)


def _calls(listed: Any) -> list[tuple[str, str]]:
    calls = []
    for call in listed if isinstance(listed, list) else []:
        name, arguments = _text(_at(call, "function", "name")), _at(call, "function", "arguments")
        if not isinstance(arguments, str):
            arguments = json.dumps(arguments or {}, ensure_ascii=False)
        if name:
            calls.append((name, storable(arguments)))
    return calls


def _tokens(usage: Any, question: Question, answer: Answer) -> Tokens:
    """What the server counted, with estimates for what it did not."""
    counts = (_at(usage, f"{name}_tokens") for name in ("prompt", "completion", "total"))
    prompt, completion, total = (int(n) if type(n) in (int, float) and 0 < n < MOST_TOKENS else 0 for n in counts)
    written = _estimate(answer.text, answer.reasoning, *(arguments for _, arguments in answer.calls))
    if total:
        is_estimated = not prompt and not completion
        prompt = prompt or max(0, total - (completion or written))
        completion = completion or min(written, max(0, total - prompt))
    else:
        is_estimated = not prompt or (not completion and written > 0)
        prompt = prompt or _estimate(question.system, question.user) + sum(map(_image_tokens, question.images))
        completion = completion or written
    return Tokens(prompt, completion, max(total, prompt + completion), is_estimated)


def _estimate(*texts: str) -> int:
    return -(-sum(len(text.encode(errors="replace")) for text in texts) // BYTES_PER_TOKEN)


def _image_tokens(image: bytes) -> int:
    with Image.open(io.BytesIO(image)) as header:
        return header.width * header.height // PIXELS_PER_TOKEN
