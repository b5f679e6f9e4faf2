"""Adding, editing, testing and removing, through the services and the API."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.generators import SchemaGenerator

from apps.core.errors import InputError
from apps.endpoints.selectors import endpoint_get, endpoint_overview
from apps.endpoints.trial import endpoint_test
from tests.endpoints.asking import KEY, ask, new_name, refusal


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({"name": "Scripted-Learner"}, "built-in policy"),
        ({"name": "two words"}, "Name: Use letters"),
        ({"base_url": "localhost:8000/v1"}, "Base URL: Give an address"),
        ({"base_url": "http://localhost:99999/v1"}, "Give an address"),
        ({"base_url": "http://a..b/v1"}, "Give an address"),
        ({"base_url": f"https://me:{KEY}@localhost/v1"}, "Give the key on its own"),
        ({"base_url": f"https://localhost/v1?key={KEY}"}, "Give the key on its own"),
        ({"key": f"{KEY}\nmore"}, "Key: It holds a space"),
        ({"model": ""}, "Model: .*blank"),
        ({"dialect": "llava"}, "Dialect: .*qwen3vl, qwen25vl, qwen35"),
        ({"max_concurrent": 0}, "Calls at once"),
        ({"timeout": "nan"}, "Timeout"),
        ({"price_in": -1}, "Price in"),
        ({"extra": "{top_p: 1}"}, "not valid JSON"),
        ({"extra": [1]}, "JSON object"),
        ({"extra": {"stop": "\0"}}, "NUL"),
        ({"extra": {"stream": True}}, "stream cannot be set"),
    ],
)
def test_bad_settings_are_refused_with_their_cause(add, values, problem):
    with pytest.raises(InputError, match=problem) as raised:
        add(**values)
    assert KEY not in str(raised.value)


def test_names_ignore_letter_case(add):
    endpoint = add()
    assert endpoint_get(endpoint.name.upper()) == endpoint
    with pytest.raises(InputError, match="already an endpoint"):
        add(name=endpoint.name.upper())
    with pytest.raises(InputError, match=r"no endpoint named 'absent'\. Endpoints: \w"):
        endpoint_get("absent")


def test_settings_may_be_pasted_from_a_curl_command(model, add):
    ask(add(base_url=f" {model.url}/chat/completions/ ", key=f"Bearer {KEY}\n"))
    assert model.requests[0].headers["Authorization"] == f"Bearer {KEY}"


def test_the_test_sends_an_image_once_and_explains_a_failure(model, add):
    model.respond = lambda request: "Green." if request.images else "I see nothing."
    trial = endpoint_test(add())
    assert (trial.reply, trial.tokens, trial.saw_image, trial.error) == ("Green.", 120, True, "")
    assert f"try {model.url}." in endpoint_test(add(base_url=model.url.removesuffix("/v1"))).error
    model.respond = lambda request: refusal(503, "Loading model")
    assert "503: Loading model" in endpoint_test(add()).error
    assert len(model.requests) == 2


def test_the_api_adds_edits_tests_and_removes(model, member, server):
    admin, api = member("admin"), f"{server.url}/api/endpoints/"
    added = admin.post(api, json={"name": new_name(), "base_url": model.url, "model": "vlm", "key": KEY})
    assert added.status_code == 201 and not model.connections
    route = f"{api}{added.json()['id']}/"
    assert admin.patch(route, json={"max_tokens": 5}).json() == added.json() | {"max_tokens": 5, "has_key": True}
    assert admin.patch(route, json=[1]).status_code == 400
    assert admin.post(f"{route}test/").json()["reply"] == "Hello."
    assert admin.delete(route).status_code == 204
    assert admin.get(route).status_code == 404


@pytest.mark.parametrize(("role", "reading"), [("viewer", 403), ("reviewer", 403), ("manager", 200)])
def test_managers_may_only_look_and_others_not_even_that(add, member, role, reading):
    client, route = Client(headers={"host": "localhost"}), f"/api/endpoints/{add().pk}/"
    client.force_login(member(role).user)
    assert {client.get(url).status_code for url in ("/endpoints/", "/api/endpoints/", route)} == {reading}
    writes = [("POST", "/api/endpoints/"), ("PATCH", route), ("DELETE", route), ("POST", f"{route}test/")]
    assert {client.generic(*write, "{}", "application/json").status_code for write in writes} == {403}


def test_the_list_takes_three_queries_and_knows_who_is_failing(model, add):
    endpoint = add()
    for reply, is_failing in [(refusal(400), True), ("Hello.", False)]:
        model.respond = lambda request, reply=reply: reply
        endpoint_test(endpoint)
        with CaptureQueriesContext(connection) as queries:
            [row] = [row for row in endpoint_overview() if row["endpoint"] == endpoint]
        assert (len(queries), row["is_failing"], row["errors"]) == (3, is_failing, 1)


def test_the_schema_has_the_routes_and_no_warnings():
    assert "/api/endpoints/{id}/test/" in SchemaGenerator().get_schema(public=True)["paths"]
    assert not GENERATOR_STATS
