from apps.core.projects import project_ensure
from tests.agents import following, solution


def test_a_projects_wording_reaches_its_rollouts_and_exports_alone(
    project, task, model, endpoint, roll, export, manager, member
):
    default = manager.get("prompts/").json()[0]
    own = manager.post(
        "prompts/", json={"name": "qwen3vl", "system": "Size ${width}, $$5.", "user": "Do: $goal\r\n$history"}
    ).json()
    assert own["is_own"] and own["version"] != default["version"]
    model.respond = following(solution(task))
    job = roll(expert=endpoint())
    assert (model.requests[0].system, model.requests[0].user) == ("Size 999, $5.", f"Do: {task.instruction}\n")
    assert set(job.calls.values_list("prompt_version", flat=True)) == {own["version"]}
    dataset = export()
    assert (
        dataset.user(0) == f"Do: {task.instruction}\n<image>"
        and dataset.manifest["prompt"]["version"] == own["version"]
    )
    other = project_ensure(f"{project.slug}-other")[0]
    assert member("viewer", of=other).get(f"../{other.slug}/prompts/").json()[0] == default
    assert manager.post("prompts/", json={"name": "qwen3vl", "reset": True}).json() == default
    assert project.wordings.count() == 2


def test_wording_that_cannot_work_is_refused(manager):
    def refusal(**given):
        return manager.post("prompts/", json={"name": "monitor", **given}).json()["detail"]

    assert "must use $goal" in refusal(user="Is it going well?")
    assert "no value $gaol" in refusal(user="$goal $gaol")
    assert "no prompt named" in refusal(name="judge")


def test_every_default_keeps_its_own_rules(manager):
    for prompt in manager.get("prompts/").json():
        assert manager.post("prompts/", json=prompt).json() == prompt


def test_prompts_from_the_command_line(project, product, tmp_path):
    named = ("--project", project.slug)
    (tmp_path / "user.txt").write_bytes("\ufeffGoal: $goal\r\n".encode())
    before = product.json("prompt", "show", "monitor", *named)
    after = product.json("prompt", "set", "monitor", "--user", tmp_path / "user.txt", *named)
    assert (after["system"], after["user"]) == (before["system"], "Goal: $goal\n")
    assert [each["name"] for each in product.json("prompt", "list", *named)["results"] if each["is_own"]] == ["monitor"]
    assert product.json("prompt", "set", "monitor", "--reset", *named) == before
