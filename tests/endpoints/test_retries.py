import itertools
import threading
import time
from email.utils import formatdate

import pytest

from apps.endpoints.chat import EndpointError, Unusable
from apps.endpoints.client import Client
from apps.endpoints.models import Endpoint
from tests.endpoints.asking import QUESTION, ask, refusal
from tests.model_server import HANG_UP, ModelServer, Response, completion, in_turn

EMPTY = [completion(None), completion(" \n"), completion("", reasoning="hm"), Response(body={"choices": [{}]})]
BROKEN = [refusal(429), refusal(500), refusal(503), HANG_UP, Response(body="{"), Response(body={"error": "busy"})]


def hasty(endpoint):
    endpoint.timeout = 0.1
    return endpoint


@pytest.mark.parametrize("reply", BROKEN + EMPTY)
def test_a_passing_fault_is_retried_and_a_lasting_one_four_times_in_all(model, add, pauses, reply):
    endpoint = add()
    model.respond = in_turn(reply, "Now.", reply)
    assert ask(endpoint).text == "Now."
    assert [bool(call.error) for call in endpoint.calls.order_by("id")] == [True, False]
    with pytest.raises(EndpointError, match=f"Endpoint {endpoint.name}: .* Tried 4 times"):
        ask(endpoint)
    assert len(model.requests) == endpoint.calls.count() == 6
    assert all(pauses) if reply in BROKEN else not any(pauses)


@pytest.mark.parametrize(
    "reply",
    [
        refusal(400, "At most 1 image(s) may be provided"),
        Response(400, [{"error": {"code": 400, "message": "At most 1 image(s)\nmay be provided"}}]),
        Response(401, {"error": "At most 1 image(s) may be provided"}),
        Response(404, {"object": "error", "message": "At most 1 image(s) may be provided"}),
        Response(422, "At most 1 image(s) may be provided"),
    ],
)
def test_a_refusal_is_shown_and_not_retried(model, add, reply):
    model.respond = lambda request: reply
    with pytest.raises(EndpointError, match=rf"answered {reply.status}: At most 1 image\(s\) may be provided\."):
        ask(add())
    assert len(model.requests) == 1


def test_an_unusable_answer_is_asked_for_again_and_still_paid_for(model, add):
    def read(answer):
        if answer.text != "good":
            raise Unusable("it is no verdict")
        return 7

    endpoint = add()
    model.respond = in_turn("bad", "good", "bad")
    assert Client(endpoint).ask(QUESTION, read) == 7
    first = endpoint.calls.earliest("id")
    assert "it is no verdict" in first.error and first.total_tokens == 120
    with pytest.raises(EndpointError, match="it is no verdict"):
        Client(endpoint).ask(QUESTION, read)


def test_thinking_that_leaves_no_text_is_named_as_the_cause(model, add):
    model.respond = lambda request: Response(body={"choices": [{"finish_reason": "length"}]})
    with pytest.raises(EndpointError, match="ran out of tokens"):
        ask(add())


def test_retry_after_is_honoured_up_to_a_minute(model, add, pauses):
    waits = ["7", "86400", formatdate(0, usegmt=True)]
    model.respond = in_turn(*(refusal(429, Retry_After=wait) for wait in waits), "Now.")
    ask(add())
    model.respond = in_turn(refusal(503, Retry_After=formatdate(time.time() + 9999, usegmt=True)), "Now.")
    ask(add())
    assert pauses == [7, 60, 0, 60]


def test_a_back_off_can_be_abandoned(model, add):
    checks = itertools.count()

    def check():
        if next(checks) == 2:
            raise KeyboardInterrupt

    model.respond = lambda request: refusal(429, Retry_After="60")
    with pytest.raises(KeyboardInterrupt):
        ask(add(), check=check)
    assert len(model.requests) == 1


def test_a_reply_that_never_ends_times_out(model, add, pauses):
    model.respond = lambda request: Response(body=(time.sleep(0.02) or b"\n" for _ in itertools.count()))
    with pytest.raises(EndpointError, match=r"no answer within 0\.1 s\. Tried 3 times"):
        ask(hasty(add()))


def test_a_stopped_server_is_named(add, pauses):
    with ModelServer() as stopped:
        endpoint = add(base_url=stopped.url)
    with pytest.raises(EndpointError, match=f"connection to {stopped.url} failed: .*refused"):
        ask(endpoint)


def test_in_an_outage_later_questions_do_not_wait_and_the_first_answer_ends_it(model, add, new_job, pauses):
    endpoint, job = add(), new_job()
    model.respond = lambda request: refusal(503, "Loading model")
    for _ in range(20):
        with pytest.raises(EndpointError, match="Loading model"):
            ask(endpoint, job=job)
    assert (len(pauses), len(model.requests)) == (2 * 3, 2 * 4 + 18)
    model.respond = in_turn("Back.", refusal(503), "Still here.")
    assert [ask(endpoint, job=job).text for _ in range(2)] == ["Back.", "Still here."]


def test_a_server_that_hangs_is_not_waited_for_by_every_item(model, add, new_job, pauses):
    endpoint, job, awake = hasty(add()), new_job(), threading.Event()
    model.respond = lambda request: awake.wait(60) and "Back."
    for _ in range(20):
        with pytest.raises(EndpointError, match=r"no answer within|stopped answering"):
            ask(endpoint, job=job)
    assert endpoint.calls.count() == 2 * 3
    awake.set()
    assert ask(Endpoint.objects.get(pk=endpoint.pk), job=new_job()).text == "Back."
