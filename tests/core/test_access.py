"""Every route of a project, taken from the routing tables, against every kind of caller."""

import re

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver

from apps.core.projects import project_ensure
from tests.runs import write_run

REVIEWER_WRITES = ("tasks", "steps", "task-reviews", "trajectory-reviews", "step-reviews", "episodes", "screens")
PAGE_ROLES = {"rate/": "reviewer", "import/": "manager", "rollout/": "manager", "rewrite/": "manager"}
RANKS = ["viewer", "reviewer", "manager", "admin"]


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(each.pattern).strip("^$")
        yield from routes(each.url_patterns, path) if isinstance(each, URLResolver) else [(path, each.callback)]


def rows_of(project):
    trajectory = project.trajectories.get()
    ids = {"tasks": trajectory.task_id, "trajectories": trajectory.pk, "steps": trajectory.steps.first().pk}
    job = project.jobs.create(kind="rollout", status="done")
    ids["live"] = ids["episodes"] = job.episodes.create(project=project, task=trajectory.task, mode="ended", cast={}).pk
    cover = trajectory.steps.first().screenshot
    ids["screens"] = project.screens.create(app="Notes", cover=cover).pk
    project.captures.create(
        screen_id=ids["screens"], screenshot=cover, app="Notes", elements=[], phash=bytes(32), is_founder=True
    )
    return ids | {"jobs": project.jobs.earliest("id").pk, "datasets": 1, "screenshots": trajectory.cover}


def requests(slug, rows):
    """Each method and address, the least role that may use it, and whether it names a row."""
    for path, view in routes():
        if "<str:project>" in path:
            rest = path.partition("<str:project>/")[2]
            group = rest.partition("/")[0]
            filled = re.sub(r"\(\?P<size>.*?\)", "thumb", rest)
            filled, names_row = re.subn(r"\(\?P<.*?\)|<int:\w+>", str(rows.get(group)), filled)
            for method in set(getattr(view, "actions", ["get"])) - {"head"}:
                needed = "viewer" if method == "get" else "reviewer" if group in REVIEWER_WRITES else "manager"
                url = "/" + path.partition("<")[0] + f"{slug}/{filled}"
                yield method, url, PAGE_ROLES.get(rest, needed), names_row


def session(api_client):
    client = Client(headers={"host": "localhost"})
    if api_client:
        client.force_login(api_client.user)
    return client


def status(client, method, url):
    return client.generic(method.upper(), url, "{}", "application/json").status_code


@pytest.fixture
def filled(project, load, export, tmp_path):
    load(write_run(tmp_path / "run"))
    export(select="claimed")
    return rows_of(project)


def test_each_route_admits_exactly_the_roles_it_should(project, filled, member):
    clients = {role: session(member(role)) for role in RANKS}
    outsider = session(member("manager", of=project_ensure(f"{project.slug}-other")[0]))
    checked = list(requests(project.slug, filled))
    assert len(checked) > 50
    for method, url, needed, _ in checked:
        assert status(session(None), method, url) == (401 if url.startswith("/api/") else 302), url
        assert status(outsider, method, url) == 404, url
        for role, client in clients.items():
            allowed = RANKS.index(role) >= RANKS.index(needed)
            assert status(client, method, url) in ((200, 202, 204, 400) if allowed else (403,)), (role, method, url)


def test_rows_of_one_project_cannot_be_reached_through_another(project, filled, member):
    other = project_ensure(f"{project.slug}-other")[0]
    client = session(member("manager", of=other))
    for method, url, _, names_row in requests(other.slug, filled):
        assert not names_row or status(client, method, url) == 404, url
    api = f"/api/projects/{other.slug}/"
    for route, body in {
        "task-reviews/": {"task": filled["tasks"], "decision": "rejected"},
        "trajectory-reviews/": {"trajectory": filled["trajectories"], "verdict": "fail"},
        "step-reviews/": {"step": filled["steps"], "label": "bad"},
    }.items():
        assert client.post(api + route, body, "application/json").status_code == 404
    bulk = client.post(f"{api}task-reviews/bulk/", {"ids": [filled["tasks"]], "value": "rejected"}, "application/json")
    assert bulk.json() == {"count": 0}
    assert client.get(f"{api}datasets/sample/?step={filled['steps']}").status_code == 404


def test_only_these_routes_are_open_to_anyone():
    outside = [re.sub(r"\(.*\)|<.*>", "1", f"/{path}") for path, _ in routes() if "<str:project>" not in path]
    open_to_all = {url for url in outside if status(session(None), "get", url) not in (302, 401, 405)}
    assert open_to_all == {"/login/", "/setup/1/", "/healthz", "/api/schema/"}


def test_a_session_needs_its_csrf_token_and_pages_forbid_foreign_scripts(project, reviewer):
    client = Client(headers={"host": "localhost"}, enforce_csrf_checks=True)
    client.force_login(reviewer.user)
    assert status(client, "post", f"/api/projects/{project.slug}/task-reviews/next/") == 403
    assert "default-src 'self'" in client.get(f"/p/{project.slug}/")["Content-Security-Policy"]
