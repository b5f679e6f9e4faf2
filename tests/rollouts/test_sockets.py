import json
import socket
from contextlib import ExitStack

import pytest
from django.conf import settings
from django.test import Client
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from apps.core.projects import project_ensure
from apps.trajectories.models import Step
from tests.agents import HOME, says, solution, steps_so_far, tap


@pytest.fixture
def watch(server, project, manager):
    with ExitStack() as sockets:

        def open_socket(path="", headers=None, slug=project.slug, **options):
            address = f"{server.url.replace('http', 'ws')}/api/projects/{slug}/live/{path}"
            headers = {"Authorization": f"Bearer {manager.token}"} if headers is None else headers
            return sockets.enter_context(connect(address, additional_headers=headers, proxy=None, **options))

        yield open_socket


def messages(watcher):
    while True:
        yield json.loads(watcher.recv(60))


def steps_until_the_end(watcher):
    """Fails on a gap."""
    steps = []
    for message in messages(watcher):
        for step in message["steps"]:
            assert step["index"] <= len(steps)
            steps[step["index"] : step["index"] + 1] = [step]
        assert len(steps) >= message["episode"]["trajectory"]["step_count"]
        if message["episode"]["mode"] == "ended":
            return steps


def cookie(user):
    client = Client(headers={"host": "localhost"})
    client.force_login(user)
    return {"Cookie": f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}"}


def test_a_socket_checks_login_project_and_origin(project, task, paused, watch, member, server):
    other = project_ensure(f"{project.slug}-other")[0]
    viewer, outsider, episode = member("viewer"), member("manager", of=other), f"{paused().id}/"
    for path in ("", episode):
        assert next(messages(watch(path, cookie(viewer.user), origin=server.url)))
        for headers, origin in [
            ({}, server.url),
            ({"Authorization": "Bearer om_unknown"}, None),
            (cookie(outsider.user), server.url),
            (cookie(viewer.user), None),
            (cookie(viewer.user), "http://127.0.0.1:1"),
            (cookie(viewer.user), "https://example.org"),
        ]:
            with pytest.raises(InvalidStatus, match="403"):
                watch(path, headers, origin=origin)
    for path in (episode, "9" * 30 + "/", "nothing/"):
        with pytest.raises(InvalidStatus, match="403"):
            watch(path, cookie(outsider.user), other.slug, origin=server.url)


def test_a_member_who_is_removed_stops_seeing(project, watch, member):
    viewer = member("viewer")
    watcher = watch(headers={"Authorization": f"Bearer {viewer.token}"})
    assert next(messages(watcher)) == {"episodes": [], "on_wall": []}
    project.memberships.filter(user=viewer.user).delete()
    with pytest.raises(ConnectionClosed, match="4403"):
        next(messages(watcher))


def test_a_late_watcher_gets_every_step_and_the_wall_only_its_job(task, paused, watch):
    live, bystander = paused(), paused(seed=1)
    live.order("step")
    job = live.reach(1)["job"]
    watcher, wall = watch(f"{live.id}/"), watch(f"?job={job}")
    bystander.order("step")
    live.order("resume")
    assert [step["action"] for step in steps_until_the_end(watcher)] == [each.as_json() for each in solution(task)]
    for message in messages(wall):
        assert all(card["id"] == live.id for card in message["episodes"])
        if any(card["mode"] == "ended" for card in message["episodes"]):
            break


def test_a_lost_message_leaves_no_gap(project, task, paused, watch):
    from apps.rollouts.broadcast import announce_stored

    live = paused()
    live.order("step")
    trajectory = project.trajectories.get(pk=live.reach(1)["trajectory"]["id"])
    watcher = watch(f"{live.id}/")
    assert len(next(messages(watcher))["steps"]) == 1
    first = trajectory.steps.get()
    for index in (1, 2):
        Step.objects.create(trajectory=trajectory, index=index, screenshot=first.screenshot, author="weak")
    project.trajectories.update(step_count=3)
    announce_stored(live.id, since=2)
    sent = next(each["steps"] for each in messages(watcher) if each["episode"]["trajectory"]["step_count"] == 3)
    assert [step["index"] for step in sent][-2:] == [1, 2]


def test_a_watcher_that_reads_nothing_holds_up_nobody(task, paused, watch, model, endpoint, server):
    """The steps are far more than its socket's buffers can take."""
    thought = "A long thought. " * 20_000
    model.respond = lambda request: says(HOME if steps_so_far(request) % 2 else tap(0.5, 0.01), thought=thought)
    live = paused(expert=endpoint(), max_steps=25)
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
    stalled = watch(f"{live.id}/", sock=line, max_queue=1, max_size=None, compression=None)
    keen = watch(f"{live.id}/", max_size=None)
    live.order("resume")
    assert len(steps_until_the_end(keen)) == 25
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
    assert len(steps_until_the_end(stalled)) == 25
