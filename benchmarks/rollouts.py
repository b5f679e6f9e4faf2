"""Rollouts through the running product: scripted, with a slow model, and watched."""

import tempfile
import time
from functools import partial
from pathlib import Path

from apps.emulators.actions import Action
from apps.emulators.phone import Phone, expert_move, make_tasks
from apps.trajectories.effects import ENDINGS
from benchmarks.ours import Project
from benchmarks.timing import machine, summary, timed
from benchmarks.watchers import Delay, stamp, watching
from tests.agents import says, steps_so_far
from tests.model_server import ModelServer, Request
from tests.product import Product, Server, wait_for

SEED = 4711
MODEL_SECONDS = 2
AT_ONCE = 32
EPISODES = 96
STEPS = 8
WATCHERS = 50
INTERVENTION = {"strategy": "intervention", "learner": "scripted-learner", "expert": "scripted"}


def row(measure: str, figure: str) -> None:
    print(f"| {measure} | {figure} |", flush=True)


def delay_rows(watched: str, delays: list[Delay]) -> None:
    since_answer, since_step = map(list, zip(*delays, strict=True))
    row(f"A step to {WATCHERS} watchers of {watched}", summary(since_step))
    row("The same from the model's answer, with acting, drawing and storing", summary(since_answer))


def scripted(product: Product, server: Server) -> None:
    for count in (6, 240):
        by_command, by_api = (Project(product, server, f"{way}-{count}") for way in ("command", "api"))
        make = partial(product.json, "phone", "tasks", "--project", by_command.name, "--count", count, "--seed", count)
        row(f"Make {count} tasks, command", summary([timed(make)]))
        by_api.finish(by_api.api.post("phone-tasks/", json={"count": count, "seed": count + 1}))
        options = [word for name, value in INTERVENTION.items() for word in (f"--{name}", value)]
        for way, run in {
            "command": partial(product.json, "rollout", "--project", by_command.name, *options),
            "API": lambda project=by_api: project.finish(project.api.post("rollouts/", json=INTERVENTION)),
        }.items():
            began, report = time.perf_counter(), run()
            seconds = time.perf_counter() - began
            outcome = f"{report['steps'] / seconds:.1f} steps/s; {report['succeeded']} passed"
            row(f"Scripted intervention on {count} tasks, {way}", f"{seconds:.1f} s, {outcome}")


def long_solutions(count: int, seed: int) -> dict[str, list[Action]]:
    """The first `STEPS` actions for each task that has so many and whose text no other shares."""
    solutions, repeated = {}, set()
    for task in make_tasks(count, seed):
        phone, actions = Phone(), list[Action]()
        phone.reset(task.setup)
        while len(actions) < STEPS and not (actions and actions[-1].kind in ENDINGS):
            actions.append(expert_move(phone).action)
            phone.act(actions[-1])
        if task.instruction in solutions:
            repeated.add(task.instruction)
        solutions[task.instruction] = actions
    return {goal: actions for goal, actions in solutions.items() if len(actions) == STEPS and goal not in repeated}


def with_a_model(product: Product, server: Server) -> None:
    count = 5 * EPISODES
    solutions = long_solutions(count, SEED)

    def respond(request: Request) -> str:
        due = time.monotonic() + (MODEL_SECONDS if request.model == "slow" else 0.2)
        goal = request.user.removeprefix("The user query: ").rpartition(".\nTask progress")[0]
        action = solutions[goal][steps_so_far(request)]
        time.sleep(max(0, due - time.monotonic()))
        return says(action, thought=stamp())

    project = Project(product, server, "model")
    project.finish(project.api.post("phone-tasks/", json={"count": count, "seed": SEED}))
    listed = project.api.get("tasks/", params={"limit": count}).json()["results"]
    ids = [task["id"] for task in listed if task["instruction"] in solutions]
    live, token = f"{server.url.replace('http', 'ws')}/api/projects/{project.name}/live/", project.account["token"]
    with ModelServer(respond, keep_requests=False) as model:
        for name in ("slow", "quick"):
            product.json("endpoint", "add", name, "--base-url", model.url, "--model", name)
        options = {"strategy": "expert", "max_steps": STEPS, "concurrency": AT_ONCE}
        with watching(live, token, WATCHERS) as delays:
            began = time.perf_counter()
            report = project.finish(
                project.api.post("rollouts/", json=options | {"expert": "slow", "tasks": ids[:EPISODES]})
            )
            rate = report["steps"] / (time.perf_counter() - began)
        assert report["steps"] == EPISODES * STEPS and len(delays) == WATCHERS * report["steps"]
        share = rate / (AT_ONCE / MODEL_SECONDS)
        row(f"{AT_ONCE} episodes at once, a {MODEL_SECONDS} s model", f"{rate:.1f} steps/s, {share:.0%} of ideal")
        delay_rows("the wall, meanwhile", delays)

        all_delays = []
        for task in ids[EPISODES : EPISODES + 12]:
            job = project.api.post("rollouts/", json=options | {"expert": "quick", "tasks": [task], "paused": True})
            find = partial(project.api.get, "episodes/", params={"job": job.json()["id"]})
            episode = wait_for(lambda find=find: find().json()["results"])[0]["id"]
            with watching(f"{live}{episode}/", token, WATCHERS) as delays:
                project.api.post(f"episodes/{episode}/order/", json={"order": "resume"})
                project.finish(job)
            all_delays += delays
        delay_rows("one episode", all_delays)

    times = []
    for task in [each for each in listed if each["id"] in ids[-10:]]:
        job = project.api.post("episodes/", json={"task": task["id"]})
        find = partial(project.api.get, "episodes/", params={"job": job.json()["id"]})
        route = f"episodes/{wait_for(lambda find=find: find().json()['results'])[0]['id']}/"
        for action in solutions[task["instruction"]][:-1]:
            times.append(timed(partial(project.api.post, f"{route}act/", json={"action": action.as_json()})))
        project.api.post(f"{route}order/", json={"order": "stop"})
    row("A step by hand, API, until it is stored", summary(times))


def main() -> None:
    print(machine(), "\n\n| Measure | Figure |\n|---|---:|")
    with tempfile.TemporaryDirectory() as folder:
        product = Product(Path(folder) / "home")
        with product.serving() as server:
            with_a_model(product, server)
            scripted(product, server)


if __name__ == "__main__":
    main()
