import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from apps.tasks.identity import Draft
from apps.tasks.services import tasks_add
from tests.runs import write_run


def test_search_wants_every_word_and_takes_wildcards_as_text(project, reviewer):
    tasks_add(project, [Draft(text) for text in ("Tip 100% at the CAFÉ.", "Tip 100 at the bar.", "设置一个闹钟")])
    for search, count in {"café tip": 1, "tip": 2, "%": 1, "_": 0, "闹钟": 1, "'; --": 0}.items():
        assert len(reviewer.get("tasks/", params={"search": search}).json()["results"]) == count


@pytest.mark.parametrize("sort", ["id", "-id", "app", "-app", "-difficulty"])
def test_paging_visits_each_task_once_however_many_tie(add_tasks, reviewer, sort):
    ids = add_tasks(7, "Notes") + add_tasks(6, "Clock")
    reviewer.post("task-reviews/", json={"task": ids[3], "complexity": 4, "clarity": 4, "reasonableness": 4})
    seen, url = [], f"tasks/?limit=3&sort={sort}"
    while url:
        page = reviewer.get(url).json()
        seen, url = seen + [task["id"] for task in page["results"]], page["next"]
    assert sorted(seen) == ids
    assert seen[0] == {"id": ids[0], "-id": ids[-1], "app": ids[7], "-app": ids[6], "-difficulty": ids[3]}[sort]


@pytest.mark.parametrize("query", ["sort=judge", "limit=0", "limit=²", "cursor=x", "decision=maybe", "search=%00"])
def test_a_bad_query_is_refused(reviewer, query):
    assert reviewer.get(f"tasks/?{query}").status_code == 400


def test_query_counts_do_not_grow_with_rows(project, load, reviewer, tmp_path):
    client = Client(headers={"host": "localhost"})
    client.force_login(reviewer.user)
    paths = [f"/p/{project.slug}/{page}" for page in ("", "tasks/", "trajectories/", "jobs/")]
    paths += [f"/api/projects/{project.slug}/{route}/" for route in ("tasks", "trajectories", "jobs", "task-reviews")]

    def count(path):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(path).status_code == 200
        return len(queries)

    counts = []
    for batch in (range(1), range(1, 4)):
        for n in batch:
            load(write_run(tmp_path / f"run{n}", f"Goal number {n}."))
        reviewer.post("task-reviews/bulk/", json={"all": True, "value": "accepted"})
        counts.append([count(path) for path in paths])
    assert counts[0] == counts[1] and max(counts[1]) <= 13
