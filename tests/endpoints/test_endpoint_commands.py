import os
import pty
import subprocess

from apps.endpoints.keys import key_open
from apps.endpoints.selectors import endpoint_get
from tests.endpoints.asking import KEY, new_name, refusal
from tests.product import Product


def test_an_endpoint_from_adding_to_removing(model, product):
    product, name = Product(product.home, OPENMOBILE_API_KEY=KEY, OTHER_KEY="other"), new_name()
    added = product.json("endpoint", "add", name, "--base-url", model.url, "--model", "vlm", "--max-tokens", 5)
    assert added["name"] == name and KEY not in str(added) and not model.connections
    assert product.json("endpoint", "test", name)["reply"] == "Hello."
    product.json("endpoint", "edit", name, "--key-env", "OTHER_KEY", "--max-tokens", "none")
    model.respond = lambda request: refusal(400, "Text only")
    assert "400: Text only" in product.error("endpoint", "test", name)
    sent = [(request.headers["Authorization"], request.body.get("max_tokens")) for request in model.requests]
    assert sent == [(f"Bearer {KEY}", 5), ("Bearer other", None)]
    [listed] = [each for each in product.json("endpoint", "list")["results"] if each["name"] == name]
    assert (listed["calls"], listed["tokens"]) == (2, 120) and "Text only" in listed["error"]
    assert product.json("endpoint", "remove", name.upper()) == {"name": name}


def test_a_key_given_in_place_of_a_variable_is_not_repeated(model, product):
    error = product.error("endpoint", "add", "e", "--base-url", model.url, "--model", "vlm", "--key-env", KEY)
    assert "is not set" in error and KEY not in error


def test_with_no_terminal_and_no_variable_there_is_no_key(model, product):
    product, name = Product(product.home, OPENMOBILE_API_KEY="", OPENAI_API_KEY=KEY), new_name()
    with product.spawn("endpoint", "add", name, "--base-url", model.url, "--model", "m", stdin=subprocess.PIPE) as run:
        assert run.wait(60) == 0
    assert not endpoint_get(name).has_key


def test_a_terminal_is_asked_for_the_key_without_an_echo(model, product):
    product, name, (ours, theirs) = Product(product.home, OPENMOBILE_API_KEY=""), new_name(), pty.openpty()
    arguments = ("endpoint", "add", name, "--base-url", model.url, "--model", "m")
    with product.spawn(*arguments, stdin=theirs, stdout=theirs, stderr=theirs, start_new_session=True) as run:
        shown = b""
        for awaited, typed in [(b"none): ", f"{KEY}\n"), (b"Try it", "")]:
            while awaited not in shown:
                assert b"Error" not in shown
                shown += os.read(ours, 1000)
            os.write(ours, typed.encode())
        assert run.wait(60) == 0
    os.close(ours)
    os.close(theirs)
    assert key_open(endpoint_get(name)) == KEY and KEY.encode() not in shown
