"""Rollouts that need no model, from the command line."""

import json

from apps.trajectories.models import Step
from tests.product import Product

INTERVENTION = ("--strategy", "intervention", "--expert", "scripted", "--learner", "scripted-learner")


def test_interventions_rescue_the_learner_and_only_strong_steps_are_exported(project, product, tmp_path):
    named = ("--project", project.slug)
    assert product.json("phone", "tasks", *named, "--count", 60)["tasks"] == 60
    helped = product.json("rollout", *named, *INTERVENTION)
    assert (helped["episodes"], helped["errors"], helped["tool_calls"]) == (60, 0, 0)
    assert helped["succeeded"] == project.trajectories.filter(verifier_verdict=True).count() >= 57
    assert helped["interventions"] >= 30
    alone = product.json("rollout", *named, "--strategy", "self", "--learner", "scripted-learner", "--limit", 30)
    assert alone["succeeded"] + alone["failed"] == 30 and alone["succeeded"] <= 21 and not alone["interventions"]
    assert project.trajectories.filter(claimed_verdict=True, verifier_verdict=False, outcome=False).exists()
    assert product.json("stats", *named)["steps"] == helped["steps"] + alone["steps"]
    assert not project.trajectories.filter(final_screenshot=None).exists()

    exported = product.json("export", tmp_path / "out", *named)
    samples = json.loads((tmp_path / "out" / "manifest.json").read_text())["samples"]
    sources = Step.objects.filter(id__in=[each["step"] for each in samples]).values_list("author", "model")
    assert set(sources) == {("strong", "scripted")} and exported["samples"] > 100 and exported["left_out"]["weak"]
    assert f"| scripted | {exported['samples']} |" in (tmp_path / "out" / "README.md").read_text()


def test_a_seed_fixes_the_trajectories_and_their_pixels(project, product):
    def run(name, seed, concurrency):
        product.json("phone", "tasks", "--project", name, "--count", 5, "--seed", 3)
        report = product.json("rollout", "--project", name, *INTERVENTION, "--seed", seed, "--concurrency", concurrency)
        steps = Step.objects.filter(trajectory__job=report["job"]).order_by("trajectory__name", "index")
        return report, list(steps.values_list("trajectory__name", "author", "reply", "screenshot__sha256"))

    first, steps = run(project.slug, 7, 1)
    assert run(f"{project.slug}-twin", 7, 5)[1] == steps
    assert [each[1:] for each in run(f"{project.slug}-twin", 8, 5)[1]] != [each[1:] for each in steps]
    again, stored_again = run(project.slug, 7, 5)
    assert (again["repeats"], again["succeeded"], stored_again) == (5, first["succeeded"], [])
    assert (project.tasks.count(), project.trajectories.count()) == (5, 5)


def test_a_rollout_takes_the_tasks_it_is_told_to(project, phone_tasks, add_tasks, manager, roll):
    tasks = phone_tasks(5)
    add_tasks(2, app="Imported")
    manager.post("task-reviews/", json={"task": tasks[0].pk, "decision": "rejected"})

    def count(expert="scripted", **query):
        return manager.get("rollouts/preview/", params={"strategy": "expert", "expert": expert, **query}).json()[
            "tasks"
        ]

    assert (count(), count("vlm"), count(limit=3), count("vlm", app="imported")) == (4, 6, 3, 2)
    assert "limt" in manager.post("rollouts/", json={"strategy": "expert", "expert": "scripted", "limt": 1}).json()
    roll(expert="scripted", tasks=[tasks[0].pk, tasks[1].pk])
    roll(expert="scripted", tasks=[tasks[2].pk], max_steps=1)
    assert sorted(project.trajectories.values_list("task", "outcome")) == [(tasks[1].pk, True), (tasks[2].pk, False)]
    assert (count(only="new"), count(only="unsolved")) == (2, 3)


def test_a_verifier_does_not_vouch_for_an_edited_goal(project, task, roll, manager, try_export, export):
    roll(expert="scripted")
    manager.patch(f"tasks/{task.pk}/", json={"instruction": "Turn on Bluetooth."})
    assert "the goal was edited" in try_export().error
    manager.post("trajectory-reviews/", json={"trajectory": project.trajectories.get().pk, "verdict": "pass"})
    assert "Turn on Bluetooth." in export().user(0)


def test_an_evaluation_is_never_exported(task, roll, try_export):
    assert roll(expert="scripted", evaluation=True).result["succeeded"] == 1
    assert "evaluation" in try_export().error


def test_mistakes_get_one_line_and_no_job(project, product, add_tasks):
    def error(*arguments):
        return product.error("rollout", "--project", project.slug, "--strategy", *arguments)

    assert "has no tasks" in error("expert", "--expert", "scripted")
    add_tasks(1)
    assert "only the built-in phone's own tasks" in error("expert", "--expert", "scripted")
    assert "needs its learner" in error("intervention", "--expert", "scripted")
    assert "no endpoint named 'gpt'" in error("expert", "--expert", "gpt")
    assert "no device named 'pixel'" in error("expert", "--expert", "scripted", "--device", "pixel")
    assert "only on the built-in phone" in error("expert", "--expert", "scripted", "--device", "android")
    assert "only be the learner" in error("expert", "--expert", "scripted-learner")
    assert "has no task 99999999" in error("expert", "--expert", "scripted", "--task", 99999999)
    assert "Apps: Notes" in error("expert", "--expert", "scripted", "--app", "Maps")
    assert "--max-steps" in error("expert", "--expert", "scripted", "--max-steps", 0)
    assert "--probability" in error("expert", "--expert", "scripted", "--probability", "nan")
    assert "--count" in product.error("phone", "tasks", "--project", project.slug, "--count", 10**7)
    assert not project.jobs.exists()


def test_the_demo_is_filled_once_and_leaves_a_users_own_demo_alone(tmp_path):
    product = Product(tmp_path / "home")
    product.json("phone", "tasks", "--project", "demo", "--count", 1)
    counts = []
    for _ in range(2):
        with product.serving("--demo"):
            counts.append(product.json("stats", "--project", "demo-2"))
    assert counts[0] == counts[1] and counts[0]["succeeded"] >= 8 and counts[0]["exported"] > 0
    assert product.json("stats", "--project", "demo")["tasks"] == 1
