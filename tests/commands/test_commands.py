import json

from tests.runs import DONE, PHONE, tap, write_run

STATS = {"tasks", "trajectories", "steps", "screens", "transitions", "functionalities", "task_reviews"}


def test_the_whole_loop_from_a_shell(product, project, tmp_path):
    here = ("--project", f"{project.slug} New")
    report = product.json("import", write_run(tmp_path / "run"), *here, "--coordinates", "grid")
    assert (
        report.items()
        >= {"tasks": 1, "trajectories": 1, "steps": 3, "transitions": 0, "skipped": [], "warnings": []}.items()
    )
    assert product.json("user", "add", project.slug, *here, "--role", "reviewer")["token"]
    signed = (*here, "--as", project.slug)
    (trajectory,) = product.json("trajectory", "list", *here, "--filter", "state=unreviewed")["results"]
    assert (
        product.json("task", "rate", trajectory["task"]["id"], *signed, "--scores", 3, 4, 5)["decision"] == "accepted"
    )
    product.json("task", "edit", trajectory["task"]["id"], "Rename the \x1b[2J note.", *signed)
    assert "Rename the \ufffd[2J note." in product.run("task", "list", *here)[0].stdout
    steps = product.json("trajectory", "verdict", trajectory["id"], "pass", *signed)["steps"]
    product.json("step", "label", steps[0]["id"], "bad", *signed)
    product.json("step", "edit", steps[1]["id"], *signed, "--action", '{"kind": "system_button", "button": "Back"}')

    exported = product.json("export", tmp_path / "out", *here)
    assert (exported["samples"], exported["left_out"]) == (2, {"labelled_bad": 1})
    data = (tmp_path / "out" / "train.jsonl").read_text()
    assert '"button": "Back"' in json.loads(data.splitlines()[0])["messages"][2]["content"]
    product.json("export", tmp_path / "again", *here, "--version", 1)
    assert (tmp_path / "again" / "train.jsonl").read_text() == data
    stats = product.json("stats", *here)
    assert stats.keys() >= STATS and stats["task_reviews"] == 1


def test_mistakes_give_one_line_that_names_the_cause(product, project, member, tmp_path):
    here = ("--project", project.slug)
    run = write_run(tmp_path / "run", steps=[tap(500, 500), DONE], size=PHONE)
    (tmp_path / "ideas.csv").write_text("english,french\nOpen the clock app.,Ouvre une horloge maintenant.\n")
    for cause, arguments in {
        "does not exist": ("import", tmp_path / "none", *here),
        "--coordinates grid or": ("import", run, *here),
        "--column": ("import", tmp_path / "ideas.csv", *here),
        "no project named 'nowhere'": ("stats", "--project", "nowhere"),
        "Missing option '--project'": ("stats",),
        "Choose from qwen3vl": ("export", tmp_path / "out", *here, "--dialect", "klingon"),
        "Nothing to export": ("export", tmp_path / "out", *here, "--json"),
        "not an empty folder": ("export", run, *here),
        "cannot be a user name": ("user", "add", "two words", *here, "--role", "viewer"),
        "no filter 'colour'": ("task", "list", *here, "--filter", "colour=red"),
    }.items():
        assert cause in product.error(*arguments)
    assert not (tmp_path / "out").exists()
