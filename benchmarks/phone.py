"""What the built-in phone costs. Memory is read from Linux's /proc."""

import argparse
import gc
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from apps.emulators.actions import Action
from apps.emulators.phone import Phone, PhoneTask, expert_move, learner_move, make_tasks, monitor_check
from apps.emulators.phone.installed import APPS
from benchmarks import mobilegym
from benchmarks.timing import machine, summary

TEMPLATES = sum(len(app.templates) for app in APPS.values())
STEP = "Step: act, then capture with JPEG and elements"
PHONES = 64


class Stopwatch:
    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.times: dict[str, list[float]] = defaultdict(list)

    def __call__(self, name: str, work: Callable[..., Any], *args: Any) -> Any:
        began = self.clock()
        result = work(*args)
        self.times[name].append(1000 * (self.clock() - began))
        return result


def step(phone: Phone, action: Action) -> None:
    phone.act(action)
    phone.capture()


def solve(task: PhoneTask, timed: Stopwatch) -> None:
    """Every task has data of its own, and the phone keeps no picture, so each screen is drawn afresh."""
    phone, history = Phone(), list[Action]()
    timed("Reset", phone.reset, task.setup)
    phone.capture()
    while (action := timed("expert_move", expert_move, phone).action).kind not in ("answer", "terminate"):
        timed("learner_move", learner_move, phone, 0, history)
        before = phone.snapshot()
        timed(STEP, step, phone, action)
        timed("monitor_check", monitor_check, phone, before, action)
        history.append(action)
    timed("monitor_check, when it intervenes", monitor_check, phone, phone.snapshot(), Action("click", (0.5, 0.01)))


def resident_megabytes() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def megabytes_per_phone() -> float:
    before, phones = resident_megabytes(), [Phone() for _ in range(PHONES)]
    for phone, task in zip(phones, make_tasks(PHONES, 2), strict=True):
        phone.reset(task.setup)
        step(phone, expert_move(phone).action)
    return (resident_megabytes() - before) / PHONES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="tasks for each template")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a machine that is not idle")
    parser.add_argument("--peer", metavar="URL", help="a MobileGym served on 127.0.0.1, to measure too")
    given = parser.parse_args()
    print(f"{TEMPLATES} templates, {given.rounds} tasks each; {machine()}")
    peer = list(mobilegym.figures(given.peer)) if given.peer else []
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    timed = Stopwatch(time.process_time if given.cpu else time.perf_counter)
    solve(next(make_tasks(1, 0)), Stopwatch(timed.clock))  # loads the fonts and icons
    memory = megabytes_per_phone()
    for task in make_tasks(TEMPLATES * given.rounds, 1):
        solve(task, timed)
    timed("Make 10,000 tasks", lambda: sum(1 for _ in make_tasks(10_000, 3)))
    print("| Measure | One core |\n|---|---:|")
    print(f"| Steps a second, over {len(timed.times[STEP])} steps | {1000 / statistics.mean(timed.times[STEP]):.1f} |")
    for name, times in timed.times.items():
        print(f"| {name} | {summary(times)} |")
    print(f"| Memory for each further phone | {memory:.2f} MB |")
    for name, figure in peer:
        print(f"| MobileGym, on all cores: {name} | {figure} |")


if __name__ == "__main__":
    main()
