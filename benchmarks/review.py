"""How long a reviewer waits: `python -m benchmarks.review [--peer LABEL_STUDIO_VENV]`."""

import argparse
import json
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks import inputs, ours, peer
from benchmarks.timing import key_to_paint, machine, summary, timed
from openmobile_web.runtime.daemons import Postgres
from openmobile_web.runtime.home import Home
from tests import chromium
from tests.product import Product

RUNS, STEPS = 24, 12
SEARCH = {"app": "App C", "search": "an"}
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"

Times = dict[str, list[float]]


def measure_ours(project: ours.Project, browser: Browser, task_list: Path, runs: Path) -> Times:
    times = {"Import the tasks, API": [timed(lambda: project.upload(task_list))]}
    times["Filtered list, API"] = [
        timed(lambda: project.api.get("tasks/", params=SEARCH).raise_for_status()) for _ in range(40)
    ]
    times["Claim and submit, API"] = [timed(project.claim_and_submit) for _ in range(200)]
    project.product.json("import", runs, "--project", project.name)
    page = project.logged_in(browser)
    page.goto("rate/")
    times["Key to next task"] = key_to_paint(page, ours.TASK_SHOWN, ["3", "4", "5"], 60)
    page.goto("review/")
    times["Key to next trajectory"] = key_to_paint(page, ours.SCREENS_SHOWN, ["y"], RUNS - 4)
    times["Key to next step"] = key_to_paint(page, ours.SCREENS_SHOWN, ["ArrowRight"], STEPS - 1)
    page.keyboard.press("y")
    page.wait_for_timeout(500)
    times["Label key to next step"] = key_to_paint(page, ours.SCREENS_SHOWN, ["g"], STEPS - 1)
    page.close()
    return times


def measure_peer(studio: peer.Peer, browser: Browser, count: int, runs: Path) -> Times:
    project, rows = studio.project("Tasks", peer.TASK_FORM), inputs.tasks(count)
    times = {"Import the tasks, API": [timed(lambda: studio.upload(project, rows))]}
    conditions = [("app", "equal", SEARCH["app"]), ("instruction", "contains", SEARCH["search"])]
    items = [
        {"filter": f"filter:tasks:data.{key}", "operator": how, "type": "String", "value": value}
        for key, how, value in conditions
    ]
    query = {
        "project": project,
        "page_size": 50,
        "query": json.dumps({"filters": {"conjunction": "and", "items": items}}),
    }
    times["Filtered list, API"] = [
        timed(lambda: studio.api.get("tasks/", params=query).raise_for_status()) for _ in range(40)
    ]
    times["Claim and submit, API"] = [timed(lambda: studio.claim_and_submit(project)) for _ in range(60)]
    page = studio.labelling(browser, project)
    times["Key to next task"] = key_to_paint(page, peer.TASK_SHOWN, ["3", "r", "g", "Control+Enter"], 20)
    page.close()
    project = studio.project("Runs", peer.RUN_FORM)
    studio.link_runs(project, runs)
    page = studio.labelling(browser, project)
    times["Key to next trajectory"] = key_to_paint(page, peer.SCREEN_SHOWN, ["y", "Control+Enter"], RUNS - 4)
    times["Key to next step"] = key_to_paint(page, peer.SCREEN_SHOWN, ["Control+ArrowRight"], STEPS - 1)
    page.close()
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", type=Path, help="a virtual environment with label-studio and gunicorn")
    parser.add_argument("--tasks", type=int, default=10_000)
    given = parser.parse_args()
    print(f"{given.tasks:,} tasks; {machine()}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        task_list, runs = (
            inputs.write_tasks(folder / "tasks.csv", given.tasks),
            inputs.write_runs(folder / "runs", RUNS),
        )
        product, theirs = Product(folder / "home"), {}
        with product.serving() as server, sync_playwright() as playwright:
            browser = chromium.launch(playwright, LOOPBACK_ONLY)
            mine = measure_ours(ours.Project(product, server, "review"), browser, task_list, runs)
            if given.peer:
                with peer.label_studio(
                    given.peer.resolve(), Postgres(Home(product.home)).embedded_url(), folder
                ) as studio:
                    theirs = measure_peer(studio, browser, given.tasks, runs)
    print("| Measure | OpenMobile Web | Label Studio |\n|---|---:|---:|")
    for name, times in mine.items():
        print(f"| {name} | {summary(times)} | {summary(theirs[name]) if name in theirs else ''} |")


if __name__ == "__main__":
    main()
