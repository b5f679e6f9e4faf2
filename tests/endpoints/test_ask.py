"""What is sent, and how replies are read."""

import json
import random
import subprocess
import sys
from dataclasses import replace

import pytest
from django.db import connection

from apps.core.text import storable
from apps.endpoints.chat import Answer, EndpointError
from apps.endpoints.client import Client
from apps.endpoints.models import DIALECT_NAMES
from apps.trajectories.dialects import DIALECTS
from tests.endpoints.asking import KEY, QUESTION, ask, picture
from tests.model_server import Response, completion

CALL = {"type": "function", "function": {"name": "mobile_use", "arguments": '{"action": "wait"}'}}


def test_the_dialects_on_offer_are_the_ones_that_exist():
    assert set(DIALECT_NAMES) == set(DIALECTS)


def test_text_and_images_arrive_as_they_were_given(model, add):
    images = [picture(kind) for kind in ("PNG", "JPEG", "WEBP")]
    assert ask(add(), replace(QUESTION, user='打开 "时钟"', images=images)) == Answer("Hello.")
    [sent] = model.requests
    assert (sent.model, sent.system, sent.user, sent.images) == ("vlm", QUESTION.system, '打开 "时钟"', images)
    kinds = [part["image_url"]["url"].partition(";")[0] for part in sent.body["messages"][1]["content"][1:]]
    assert kinds == ["data:image/png", "data:image/jpeg", "data:image/webp"]


@pytest.mark.parametrize(
    ("settings", "sent"),
    [
        ({}, {"temperature": 0}),
        ({"send_temperature": False}, {}),
        ({"max_tokens": 9, "extra": {"temperature": 1, "seed": 3}}, {"temperature": 1, "max_tokens": 9, "seed": 3}),
        ({"dialect": "qwen35"}, {"temperature": 0, "chat_template_kwargs": {"enable_thinking": False}}),
        (
            {"dialect": "qwen35", "extra": {"chat_template_kwargs": {"enable_thinking": True}}},
            {"temperature": 0, "chat_template_kwargs": {"enable_thinking": True}},
        ),
        ({"dialect": "qwen35", "extra": {"chat_template_kwargs": None}}, {"temperature": 0}),
    ],
)
def test_optional_parameters_are_sent_only_when_set(model, add, settings, sent):
    ask(add(**settings))
    assert {name: value for name, value in model.requests[0].body.items() if name not in ("model", "messages")} == sent


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        (completion("a", reasoning="why"), Answer("a", "why")),
        (completion("a", reasoning=None, reasoning_content="why"), Answer("a", "why")),
        (completion(None, tool_calls=[CALL]), Answer("", calls=[("mobile_use", '{"action": "wait"}')])),
        (
            completion("a", tool_calls=[{"function": {"name": "f", "arguments": {"x": 1}}}]),
            Answer("a", "", [("f", '{"x": 1}')]),
        ),
        (completion("Thought: I", finish_reason="length"), Answer("Thought: I", is_truncated=True)),
        (completion([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]), Answer("ab")),
        (completion("a\0b\ud83d", usage=None), Answer("a\ufffdb\ufffd")),
    ],
)
def test_each_form_of_reply_is_read(model, add, reply, answer):
    model.respond = lambda request: reply
    assert ask(add()) == answer


def test_calls_share_a_connection_and_hold_no_transaction(model, add):
    endpoint, ours, held = add(), connection.connection, []
    model.respond = lambda request: held.append(ours.info.transaction_status.name) or "Hello."
    for _ in range(3):
        ask(endpoint)
    assert len(model.connections) == 1
    assert held == ["IDLE"] * 3


def test_starting_up_does_not_load_the_openai_package(product):
    script = "import django, sys; django.setup(); import openmobile_web.urls; sys.exit('openai' in sys.modules)"
    environment = product.environment | {"DJANGO_SETTINGS_MODULE": "openmobile_web.settings"}
    assert subprocess.call([sys.executable, "-c", script], env=environment) == 0


ODD = [None, True, -1, 1e308, float("nan"), 10**30, "", " ", "\0\ud800\n", KEY, "7", [], {}, [None], [[]], {"text": 1}]
RAW = [b"", b"\xff\xfe\0", b"<html>", b"[" * 100_000, b"9" * 5000, b'data: {"choices": []}\n\n', b'[{"error": 1}]']
HEADERS = [
    {},
    {"Content-Type": "text/html; charset=utf-16"},
    {"Content-Type": "text/plain; charset=hex"},
    {"Content-Encoding": "gzip"},
    {"Location": "http://["},
    *({"Retry-After": value} for value in ("nan", "inf", "-1", "soon", "Fri, 31 Dec 99999999999 23:59:59 GMT")),
]


def damaged(value, chance):
    if chance.random() < 0.12:
        return chance.choice(ODD)
    if isinstance(value, dict):
        return {name: damaged(each, chance) for name, each in value.items() if chance.random() > 0.05}
    return [damaged(each, chance) for each in value] if isinstance(value, list) else value


def test_no_reply_raises_anything_but_an_endpoint_error(model, add, pauses):
    chance, client, outcomes = random.Random(3), Client(add(key=KEY)), set()
    sound = [completion("a", reasoning="b", tool_calls=[CALL]).body] * 3 + [[{"error": {"message": "no"}}]]

    def respond(request):
        body = json.dumps(damaged(chance.choice(sound), chance)).encode()
        body = chance.choice([body] * 6 + [body[: chance.randrange(len(body))], chance.choice(RAW)])
        headers = chance.choice(HEADERS) if chance.random() < 0.3 else {}
        return Response(chance.choice([200] * 8 + [302, 400, 429, 500]), body, headers)

    model.respond = respond
    for _ in range(400):
        try:
            answer = client.ask(QUESTION, lambda answer: answer)
            texts = [answer.text, answer.reasoning, *(part for call in answer.calls for part in call)]
            outcomes.add("answer")
        except EndpointError as error:
            texts = [str(error)]
            assert texts[0].isprintable() and len(texts[0]) < 700 and client.endpoint.name in texts[0]
            outcomes.add("error")
        assert all(text == storable(text) and KEY not in text for text in texts)
    assert outcomes == {"answer", "error"}
