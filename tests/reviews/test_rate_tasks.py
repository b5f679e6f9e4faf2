from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db.models.functions import Now

from apps.reviews.models import Claim, TaskReview
from apps.tasks.identity import Draft
from apps.tasks.services import tasks_add

GOOD = {"complexity": 2, "clarity": 4, "reasonableness": 5}


def claim(client, query="", **body):
    response = client.post(f"task-reviews/next/{query}", json=body)
    return response.json()["task"]["id"] if response.status_code == 200 else response.status_code == 204 and None


def decide(client, task, decision):
    return client.post("task-reviews/", json={"task": task, "decision": decision}).json()["decision"]


@pytest.mark.parametrize(
    ("scores", "decision"), [({}, "accepted"), ({"clarity": 3}, "rejected"), ({"reasonableness": 3}, "rejected")]
)
def test_clarity_and_reasonableness_of_four_accept(add_tasks, reviewer, scores, decision):
    (task,) = add_tasks(1)
    assert reviewer.post("task-reviews/next/").json()["task"]["instruction"] == "Open Notes item number 0."
    response = reviewer.post("task-reviews/", json={"task": task} | GOOD | scores)
    assert (response.status_code, response.json()["decision"]) == (201, decision)
    assert reviewer.post("task-reviews/next/").status_code == 204


@pytest.mark.parametrize(
    "body",
    [{}, {"clarity": 5}, GOOD | {"clarity": 99}, GOOD | {"clarity": 0}, GOOD | {"clarity": 4.5}, {"decision": "maybe"}],
)
def test_missing_or_out_of_range_scores_are_refused(add_tasks, reviewer, body):
    (task,) = add_tasks(1)
    assert reviewer.post("task-reviews/", json={"task": task} | body).status_code == 400
    assert reviewer.get("task-reviews/").json()["results"] == []


def test_a_repeat_counts_once_and_a_change_of_mind_keeps_the_old_row(add_tasks, reviewer):
    (task,) = add_tasks(1)
    for scores in (GOOD, GOOD, GOOD | {"clarity": 1}):
        assert reviewer.post("task-reviews/", json={"task": task} | scores).status_code == 201
    assert [each["value"] for each in reviewer.get("task-reviews/").json()["results"]] == ["rejected"]
    assert TaskReview.objects.filter(item=task).count() == 2


def test_reviewers_working_at_once_never_share_a_task(add_tasks, member):
    ids = add_tasks(120)

    def work(client):
        done = []
        while task := claim(client):
            assert client.post("task-reviews/", json={"task": task} | GOOD).status_code == 201
            done.append(task)
        return done

    with ThreadPoolExecutor(12) as pool:
        shares = list(pool.map(work, [member("reviewer") for _ in range(12)]))
    assert sorted(task for share in shares for task in share) == ids


def test_a_claim_holds_until_it_is_released_or_expires(add_tasks, member):
    first, second = add_tasks(2)
    one, two, three = (member("reviewer") for _ in range(3))
    assert [claim(one), claim(one), claim(two), claim(three)] == [first, first, second, None]
    three.post("task-reviews/release/", json={"ids": [second]})
    assert claim(three) is None
    two.post("task-reviews/release/", json={"ids": [second]})
    assert claim(three) == second
    Claim.objects.filter(user=one.user).update(expires_at=Now())
    assert [claim(two), claim(one)] == [first, None]


def test_skip_undo_and_filters(add_tasks, member):
    notes, clock = add_tasks(2), add_tasks(1, "Clock")
    one, two = member("reviewer"), member("reviewer")
    assert claim(one, "?app=Clock") == clock[0]
    one.post("task-reviews/skip/", json={"id": claim(one)})
    assert [claim(one), claim(two)] == [notes[1], notes[0]]
    assert one.get("task-reviews/counts/").json() == {"left": 2, "skipped": 1}
    decide(one, notes[1], "accepted")
    one.post("task-reviews/undo/", json={"id": notes[1]})
    assert one.get(f"tasks/{notes[1]}/").json()["decision"] == ""
    assert claim(two, exclude=[notes[0]]) is None
    one.post("task-reviews/unskip/")
    assert one.get("task-reviews/counts/").json() == {"left": 3, "skipped": 0}


def test_doubt_wins_between_reviewers_until_a_manager_rules(add_tasks, member):
    (task,) = add_tasks(1)
    one, two, manager = member("reviewer"), member("reviewer"), member("manager")
    assert [decide(one, task, "rejected"), decide(two, task, "accepted")] == ["rejected", "rejected"]
    assert decide(manager, task, "accepted") == "accepted"
    assert decide(two, task, "rejected") == "rejected"


def test_the_judges_scores_appear_only_afterwards(project, reviewer):
    tasks_add(project, [Draft("Open the list.", judge=GOOD)])
    task = reviewer.post("task-reviews/next/").json()["task"]
    assert task["judge"] is None and reviewer.get("tasks/").json()["results"][0]["judge"] is None
    assert reviewer.post("task-reviews/", json={"task": task["id"]} | GOOD).json()["judge"] == GOOD


def test_bulk_reviews_follow_the_filter_and_can_be_withdrawn(project, add_tasks, reviewer):
    notes, _ = add_tasks(3), add_tasks(2, "Clock")
    assert reviewer.post("task-reviews/bulk/?app=Clock", json={"all": True, "value": "rejected"}).json() == {"count": 2}
    reviewer.post("task-reviews/bulk/", json={"ids": notes[:1], "value": "accepted"})
    assert list(project.tasks.order_by("id").values_list("decision", flat=True)) == [
        "accepted",
        "",
        "",
        "rejected",
        "rejected",
    ]
    for query, body in (
        ("", {"value": "accepted"}),
        ("", {"all": True, "value": "pass"}),
        ("?ap=Clock", {"all": True, "value": "accepted"}),
    ):
        assert reviewer.post(f"task-reviews/bulk/{query}", json=body).status_code == 400
    reviewer.post("task-reviews/bulk/", json={"all": True, "value": ""})
    assert not project.tasks.exclude(decision="").exists()


def test_undoing_a_named_change_brings_back_what_it_replaced_once(add_tasks, reviewer):
    (task,) = add_tasks(1)
    reviewer.post("task-reviews/", json={"task": task, "change": "first"} | GOOD)
    reviewer.post("task-reviews/", json={"task": task, "change": "second", "decision": "rejected"})
    for _ in range(2):
        reviewer.post("task-reviews/undo/", json={"id": task, "change": "second"})
        assert reviewer.get(f"tasks/{task}/").json().items() >= (GOOD | {"decision": "accepted"}).items()


def test_half_a_character_in_a_choice_is_refused(add_tasks, reviewer):
    body = f'{{"task": {add_tasks(1)[0]}, "decision": "\\ud83d"}}'
    assert reviewer.post("task-reviews/", content=body, headers={"Content-Type": "application/json"}).status_code == 400
