import logging
import traceback

import pytest
from django.db import connection
from django.test import override_settings

from apps.core.errors import InputError
from apps.endpoints.chat import EndpointError
from apps.endpoints.keys import without_key
from apps.endpoints.services import endpoint_edit
from tests.endpoints.asking import KEY, ask, refusal
from tests.model_server import ModelServer, Response


def dump():
    with connection.cursor() as cursor:
        rows = []
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT whole::text FROM "{table}" whole')
            rows += cursor.fetchall()
    return str(rows)


def test_a_key_goes_to_its_server_and_nowhere_else(model, add, member, server, caplog):
    caplog.set_level(logging.DEBUG)
    endpoint, admin = add(key=KEY), member("admin")
    model.respond = lambda request: refusal(401, f"Bad {request.headers['Authorization']} (sk-proj-****{KEY[-4:]})")
    with pytest.raises(EndpointError, match=r"401: Bad Bearer \[key\] \(\[key\]\)\. Check its key") as raised:
        ask(endpoint)
    assert model.requests[0].headers["Authorization"] == f"Bearer {KEY}"
    assert raised.value.__context__ is None
    route = f"{server.url}/api/endpoints/{endpoint.pk}/"
    replies = [admin.get(route), admin.patch(route, json={"key": KEY}), admin.post(f"{route}test/")]
    assert [reply.status_code for reply in replies] == [200] * 3
    stored = dump()
    assert endpoint.name in stored
    trace = "".join(traceback.format_exception(raised.value))
    for text in [stored, caplog.text, server.log.read_text(), trace, *(reply.text for reply in replies)]:
        assert KEY[8:16] not in text and f"*{KEY[-4:]}" not in text


@pytest.mark.parametrize(
    "quoted", [KEY, f"key={KEY[:-1]}.", KEY[:14], f"sk-...{KEY[-4:]}", f"sk-pr****{KEY[-2:]}", KEY[-4:], f"{KEY[:12]}…"]
)
def test_any_part_of_a_key_is_hidden(quoted):
    assert without_key(f"The key '{quoted}' is wrong", KEY) == "The key '[key]' is wrong"


@pytest.mark.parametrize("key", ["x", "EMPTY", "token-abc123"])
def test_a_placeholder_key_leaves_the_message_readable(key):
    message = "The maximum context length is 4096 tokens..."
    assert without_key(message, key) == message


@pytest.mark.parametrize("key", ["", KEY])
def test_nothing_comes_from_the_environment(model, add, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "ambient")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer ambient\nX-Team: ambient")
    with ModelServer() as proxy:
        monkeypatch.setenv("http_proxy", proxy.url.removesuffix("/v1"))
        monkeypatch.setenv("no_proxy", "")
        ask(add(key=key))
    headers = model.requests[0].headers
    assert "ambient" not in str(headers)
    assert headers["Authorization"] == (f"Bearer {key}" if key else None)


def test_a_redirect_is_not_followed(model, add):
    with ModelServer() as other:
        model.respond = lambda request: Response(307, headers={"Location": f"{other.url}/chat/completions"})
        with pytest.raises(EndpointError, match="Redirects are not followed"):
            ask(add(key=KEY))
    assert not other.connections


def test_a_key_does_not_move_to_another_server(model, add):
    endpoint = add(key=KEY)
    assert endpoint_edit(endpoint, {"base_url": f"{model.url}beta"}).has_key
    with ModelServer() as other:
        for url in (other.url, model.url.replace("http", "https")):
            with pytest.raises(InputError, match="belongs to the old server"):
                endpoint_edit(endpoint, {"base_url": url})
        ask(endpoint_edit(endpoint, {"base_url": other.url, "key": ""}))
    assert other.requests[0].headers["Authorization"] is None


def test_a_key_under_another_secret_is_asked_for_again(add):
    endpoint = add(key=KEY)
    with override_settings(SECRET_KEY="another"):
        with pytest.raises(EndpointError, match="Enter the key again"):
            ask(endpoint)
        assert ask(endpoint_edit(endpoint, {"key": KEY})).text == "Hello."
