"""Making tasks for the built-in phone, rolling tasks out, and rewriting what was said."""

from functools import partial
from typing import Any

import click

from apps.core.errors import InputError
from apps.core.text import counted
from apps.rollouts.options import STRATEGIES
from openmobile_web.cli.shared import Result, project_option, reporting, valid

concurrency_option = click.option("--concurrency", type=int, help="How many run at once.")
budget_option = click.option("--token-budget", type=int, help="Stop asking models after this many tokens.")


@click.group()
def phone() -> None:
    """The built-in phone."""


@phone.command()
@project_option
@click.option("--count", type=int, required=True)
@click.option("--seed", type=int, help="The same seed makes the same tasks (0).")
@reporting
def tasks(project_name: str, **given: Any) -> Result:
    """Make tasks with verifiers and solutions."""
    from apps.core.projects import project_ensure
    from apps.tasks.api import PhoneTasksSerializer
    from apps.tasks.jobs import phone_tasks_start
    from openmobile_web.cli.waiting import run_job

    options = valid(PhoneTasksSerializer, given)
    project, _ = project_ensure(project_name)
    report = run_job(partial(phone_tasks_start, project, None, options["count"], options["seed"])).result
    lines = [f"Added {counted(report['tasks'], 'task')} to {project.name}."]
    if report["known"]:
        lines.append(f"{report['known']:,} were there already. Another --seed makes new ones.")
    return Result(report, lines)


def _reported(job: Any, lines: list[str], has_work: bool) -> Result:
    """Some errors leave a result to report. A job with nothing but errors fails the command, after its report."""
    report, again = job.result, f"`openmobile job resume {job.pk}` does exactly what is left."
    if job.status == "cancelled":
        raise InputError(f"Job {job.pk} was cancelled. {again}")
    if report["calls"]:
        cost = f", costing {report['cost']:,.2f}" if report["cost"] >= 0.005 else ""
        lines.append(f"{counted(report['calls'], 'model call')} used {counted(report['tokens'], 'token')}{cost}.")
    problem = job.error and f"{job.error} {again}"
    if problem and has_work:
        lines.append(f"The first error: {problem}")
    return Result({**report, "job": job.pk, "error": job.error}, lines, failure="" if has_work else problem)


@click.command()
@project_option
@click.option("--strategy", type=click.Choice(list(STRATEGIES)), required=True)
@click.option("--expert", metavar="E", help="The strong policy: an endpoint, or scripted.")
@click.option("--learner", metavar="E", help="The weak policy: an endpoint, or scripted-learner.")
@click.option("--monitor", metavar="E", help="Who decides on interventions (the expert).")
@click.option("--device", metavar="D", help="phone, the default, is the built-in one.")
@click.option("--task", "tasks", type=int, multiple=True, metavar="ID", help="Only this task. May be repeated.")
@click.option("--search", help="Only tasks that hold these words.")
@click.option("--app", help="Only this app's tasks.")
@click.option("--decision", help="Only accepted or unrated tasks.")
@click.option("--only", help="all (default), new (never run) or unsolved (never passed).")
@click.option("--limit", type=int, help="The first N tasks.")
@click.option("--attempts", type=int, help="Episodes for each task (1).")
@click.option("--fork", type=int, metavar="STEP_ID", help="Take this step of a built-in trajectory again, and go on.")
@click.option("--max-steps", type=int, help="The most steps in an episode (30).")
@click.option("--seed", type=int, help="For the scripted learner and the random strategy (0).")
@click.option("--probability", type=float, help="The expert's share of steps in the random strategy (0.5).")
@click.option("--expert-steps", type=int, help="How many steps an intervention lasts (3).")
@click.option("--max-interventions", type=int, help="The intervention at which the expert keeps control (2).")
@concurrency_option
@budget_option
@click.option("--pace", type=float, help="The least seconds to a step, for watching.")
@click.option("--paused", is_flag=True, help="Each episode waits for a person to resume it.")
@click.option("--evaluation", is_flag=True, help="Never export these trajectories.")
@reporting
def rollout(project_name: str, **given: Any) -> Result:
    """Run policies on a project's tasks."""
    from apps.core.projects import project_get
    from apps.rollouts.options import RolloutOptions
    from apps.rollouts.serializers import RolloutSerializer
    from apps.rollouts.services import rollout_start
    from openmobile_web.cli.waiting import await_job

    options = RolloutOptions(**valid(RolloutSerializer, given))
    job = await_job(partial(rollout_start, project_get(project_name), None, options))
    report = job.result
    outcomes = ", ".join(f"{report[name]:,} {name}" for name in ("succeeded", "failed", "stopped") if report[name])
    errors = counted(report["errors"], "error") if report["errors"] else ""
    lines = [
        f"{counted(report['episodes'], 'episode')}: {', '.join(filter(None, [outcomes, errors]))}.",
        f"{counted(report['steps'], 'step')}, with {counted(report['interventions'], 'intervention')}.",
    ]
    if report["only_claimed"]:
        lines.append(f"{report['only_claimed']:,} had no verifier and only claim success. Approve them in replay.")
    if report["repeats"]:
        lines.append(f"{report['repeats']:,} repeated a stored trajectory exactly, and are not stored twice.")
    return _reported(job, lines, report["episodes"] > report["errors"])


@click.command()
@project_option
@click.option("--endpoint", metavar="E", required=True)
@click.option("--filter", "filters", multiple=True, metavar="NAME=VALUE", help="As in the list's URL.")
@click.option("--trajectory", "trajectories", type=int, multiple=True, metavar="ID", help="May be repeated.")
@click.option("--include-weak", is_flag=True, help="Write thoughts for weak steps too.")
@click.option("--again", is_flag=True, help="Also redo texts that a model has rewritten.")
@concurrency_option
@budget_option
@reporting
def rewrite(project_name: str, filters: tuple[str, ...], **given: Any) -> Result:
    """Have a model rewrite conclusions and thoughts, for `export --refined`."""
    from apps.core.projects import project_get
    from apps.rollouts.rewriting import RewriteOptions, rewrite_start
    from apps.rollouts.serializers import RewriteSerializer
    from openmobile_web.cli.waiting import await_job

    given["filters"] = dict(each.partition("=")[::2] for each in filters)
    options = RewriteOptions(**valid(RewriteSerializer, given))
    job = await_job(partial(rewrite_start, project_get(project_name), None, options))
    report = job.result
    made = f"{counted(report['conclusions'], 'conclusion')} and {counted(report['thoughts'], 'thought')}"
    return _reported(job, [f"Rewrote {made}. Export with --refined to use them."], report["trajectories"] > 0)


COMMANDS = [phone, rollout, rewrite]
