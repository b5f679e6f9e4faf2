"""Fixtures for tests that roll tasks out."""

import uuid

import pytest

from tests.model_server import ModelServer
from tests.product import wait_for


@pytest.fixture
def model():
    with ModelServer() as server:
        yield server


@pytest.fixture
def endpoint(model):
    """Adds an endpoint on the stand-in server for a model's name, and returns the endpoint's."""
    from apps.endpoints.services import endpoint_add

    def add(name="vlm", **values):
        given = {"name": f"{name}-{uuid.uuid4().hex[:8]}", "base_url": model.url, "model": name}
        return endpoint_add(given | values).name

    return add


@pytest.fixture
def phone_tasks(project, manager, finish):
    def make(count=1, seed=0):
        finish(manager.post("phone-tasks/", json={"count": count, "seed": seed}).json())
        return list(project.tasks.select_related("setup").order_by("id"))

    return make


@pytest.fixture
def task(phone_tasks):
    return phone_tasks()[0]


@pytest.fixture
def start(manager):
    def post(strategy="expert", **options):
        answer = manager.post("rollouts/", json={"strategy": strategy, **options})
        assert answer.status_code == 202, answer.text
        return answer.json()

    return post


@pytest.fixture
def roll(start, finish):
    return lambda *strategy, **options: finish(start(*strategy, **options))


class Live:
    """An episode, through one member's API client."""

    def __init__(self, client, number):
        self.client, self.id = client, number

    @classmethod
    def of(cls, client, job):
        found = wait_for(lambda: client.get("episodes/", params={"job": job["id"]}).json()["results"])
        return cls(client, found[0]["id"])

    def get(self):
        return self.client.get(f"episodes/{self.id}/").json()

    def order(self, order):
        return self.client.post(f"episodes/{self.id}/order/", json={"order": order})

    def act(self, action, **more):
        return self.client.post(f"episodes/{self.id}/act/", json={"action": action.as_json(), **more})

    def reach(self, steps):
        return wait_for(lambda: (now := self.get())["trajectory"]["step_count"] >= steps and now)

    def end(self):
        return wait_for(lambda: (now := self.get())["mode"] == "ended" and now)


@pytest.fixture
def paused(project, start, manager):
    """Starts a paused episode, scripted unless told otherwise. Whatever still runs after the test is cancelled."""

    def begin(strategy="expert", **options):
        return Live.of(manager, start(strategy, **{"expert": "scripted", "paused": True, "limit": 1} | options))

    yield begin
    for job in project.jobs.filter(finished_at=None):
        manager.post(f"jobs/{job.pk}/cancel/")
