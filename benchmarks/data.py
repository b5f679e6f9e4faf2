"""Import, export and pages, from the command, the API and the browser's routes: `python -m benchmarks.data`."""

import argparse
import re
import tempfile
from collections.abc import Callable
from pathlib import Path

import httpx

from benchmarks import inputs, ours
from benchmarks.timing import machine, summary, timed
from tests.product import Product
from tests.runs import zipped

TINY = (54, 120)
PAGES = ["", "tasks/", "tasks/?app=App+C&search=banzo", "trajectories/", "trajectories/?sort=-step_count", "datasets/"]
ROUTES = ["tasks/?search=banzo", "task-reviews/counts/", "trajectories/", "datasets/preview/?select=claimed"]


def report(name: str, work: Callable[[], object], rounds: int = 1) -> None:
    print(f"| {name} | {summary([timed(work) for _ in range(rounds)])} |", flush=True)


def session(project: ours.Project) -> httpx.Client:
    client = httpx.Client(base_url=f"{project.server.url}/p/{project.name}/")
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(project.account["link"]).text)[1]
    passwords = dict.fromkeys(("new_password1", "new_password2"), ours.PASSWORD)
    client.post(project.account["link"], data={"csrfmiddlewaretoken": token, **passwords})
    return client


def download(project: ours.Project) -> None:
    with project.api.stream("GET", "datasets/1/download/") as response:
        assert sum(map(len, response.raise_for_status().iter_raw()))


def measure(project: ours.Project, folder: Path, label: str, runs: Path) -> None:
    def command(*arguments: object) -> Callable[[], object]:
        return lambda: project.product.json(*arguments, "--project", project.name)

    report(f"Import {label}, command", command("import", runs))
    archive = zipped(runs)
    report("The same again, as an uploaded zip", lambda: project.upload(archive))
    report("Export them, command", command("export", folder / f"{project.name}-out", "--select", "claimed"))
    report(
        "Freeze them as `qwen35`, API",
        lambda: project.finish(project.api.post("datasets/", json={"select": "claimed", "dialect": "qwen35"})),
    )
    report("Download the zip", lambda: download(project))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=12_000, help="trajectories of 10 steps in the large project")
    parser.add_argument("--tasks", type=int, default=100_000)
    given = parser.parse_args()
    print(f"{machine()}\n| Measure | Time |\n|---|---:|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        product = Product(folder / "home")
        product.json("user", "add", "first", "--project", "empty", "--role", "viewer")
        report("`openmobile --help`", lambda: product.run("--help"), 5)
        report("`stats`, starting and stopping the servers", lambda: product.json("stats", "--project", "empty"), 5)
        with product.serving() as server:
            small, large = (ours.Project(product, server, name) for name in ("small", "large"))
            measure(small, folder, "50 runs, 600 screenshots of 1080x2400", inputs.write_runs(folder / "small", 50))
            resizing = (
                "export",
                folder / "resized",
                "--project",
                "small",
                "--select",
                "claimed",
                "--dialect",
                "qwen25vl",
            )
            report("Export them as `qwen25vl`, resizing each, command", lambda: product.json(*resizing))
            runs = inputs.write_runs(folder / "large", given.runs, 10, TINY)
            measure(large, folder, f"{given.runs:,} runs, {10 * given.runs:,} screenshots of 54x120", runs)
            task_list = inputs.write_tasks(folder / "tasks.csv", given.tasks)
            report(
                f"Import {given.tasks:,} tasks, command",
                lambda: product.json("import", task_list, "--project", "large"),
            )
            report("Claim and submit in that project", large.claim_and_submit, 100)
            for client, kind, paths in ((session(large), "Page", PAGES), (large.api, "API", ROUTES)):
                for path in paths:
                    report(
                        f"{kind} `{path or 'home'}`", lambda get=client.get, path=path: get(path).raise_for_status(), 20
                    )


if __name__ == "__main__":
    main()
