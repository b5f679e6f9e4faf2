import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection

from apps.core.messages import redis_client
from apps.endpoints import limits
from apps.endpoints.models import Call
from tests.endpoints.asking import ask, refusal
from tests.model_server import in_turn
from tests.product import ROOT, wait_for

WORKER = """
import sys, threading, django
django.setup()
from apps.endpoints import limits
from apps.endpoints.selectors import endpoint_get
from tests.endpoints.asking import ask
limits.LEASE_SECONDS = float(sys.argv[3])
threads = [threading.Thread(target=ask, args=[endpoint_get(sys.argv[1])]) for _ in range(int(sys.argv[2]))]
for thread in threads:
    thread.start()
for thread in threads:
    thread.join()
"""


class Waited(Exception):
    pass


def refuse_to_wait():
    raise Waited


def waiting(endpoint):
    return redis_client().zcard(f"endpoint:{endpoint.pk}:line")


def ask_on_thread(endpoint):
    try:
        return ask(endpoint)
    finally:
        connection.close()


@pytest.fixture
def worker(product):
    @contextmanager
    def start(endpoint, calls, lease=20):
        environment = product.environment | {"DJANGO_SETTINGS_MODULE": "openmobile_web.settings"}
        command = [sys.executable, "-c", WORKER, endpoint.name, str(calls), str(lease)]
        with subprocess.Popen(command, env=environment, cwd=ROOT) as process:
            try:
                yield process
            finally:
                process.kill()

    return start


def test_both_limits_hold_across_two_processes(model, add, worker):
    endpoint, gate = add(max_concurrent=3, calls_per_minute=8), threading.Event()
    model.respond = lambda request: gate.wait(60) and "Hello."
    with worker(endpoint, 5), worker(endpoint, 5):
        wait_for(lambda: len(model.requests) == 3 and waiting(endpoint) == 7)
        gate.set()
        wait_for(lambda: Call.objects.filter(endpoint=endpoint).count() == 8)
        assert (model.most_at_once, len(model.requests), waiting(endpoint)) == (3, 8, 2)


def test_a_slot_outlasts_its_lease_while_its_holder_lives_and_no_longer(model, add, worker):
    endpoint, gate = add(max_concurrent=1), threading.Event()
    model.respond = lambda request: gate.wait(60) and "Hello."

    def expiry():
        return redis_client().zrange(f"endpoint:{endpoint.pk}:holding", 0, 0, withscores=True)[0][1]

    with worker(endpoint, 2, lease=1.5):
        wait_for(lambda: model.requests and waiting(endpoint))
        first = expiry()
        wait_for(lambda: expiry() > first)
    gate.set()
    assert ask(endpoint).text == "Hello."


def test_retries_count_against_the_rate_until_the_minute_is_over(model, add, pauses, monkeypatch):
    endpoint = add(calls_per_minute=2)
    model.respond = in_turn(refusal(500), "Now.")
    ask(endpoint)
    with pytest.raises(Waited):
        ask(endpoint, check=refuse_to_wait)
    monkeypatch.setattr(limits, "WINDOW_SECONDS", 0.2)
    assert ask(endpoint).text == "Now."


def test_waiters_are_woken_in_order_of_arrival(add, monkeypatch):
    monkeypatch.setattr(limits, "POLL_SECONDS", 4)
    endpoint, order, polls = add(max_concurrent=1), [], []

    def enter(number):
        with limits.slot(endpoint, lambda: polls.append(number)):
            order.append(number)

    with ThreadPoolExecutor(6) as threads, limits.slot(endpoint, refuse_to_wait):
        for number in range(6):
            threads.submit(enter, number)
            wait_for(lambda number=number: number in polls)
    assert order == list(range(6))


def test_an_abandoned_wait_leaves_nothing_behind(add):
    endpoint = add(max_concurrent=1)
    with limits.slot(endpoint, refuse_to_wait), pytest.raises(Waited):
        ask(endpoint, check=refuse_to_wait)
    assert ask(endpoint, check=refuse_to_wait).text == "Hello."


def test_the_default_lets_64_calls_run_at_once(model, add):
    endpoint, together = add(), threading.Barrier(64, timeout=60)
    model.respond = lambda request: f"Number {together.wait()}."
    with ThreadPoolExecutor(64) as threads:
        assert len({answer.text for answer in threads.map(ask_on_thread, [endpoint] * 64)}) == 64
