"""Listing, reviewing and editing from a shell. Reviews are recorded under a member's name."""

import json
from typing import Any

import click

from apps.core.errors import InputError
from openmobile_web.cli.shared import Result, as_option, id_argument, member, project_option, reporting, row_get

filter_option = click.option(
    "--filter",
    "filters",
    multiple=True,
    metavar="NAME=VALUE",
    help="As in the list's URL; also sort, limit and cursor.",
)


@click.group()
def task() -> None:
    """List, rate and edit tasks."""


@click.group()
def trajectory() -> None:
    """List, show and judge trajectories."""


@click.group()
def step() -> None:
    """Label and edit steps."""


def _page(project_name: str, rows: Any, filterset: Any, sorts: list[str], filters: tuple[str, ...]) -> tuple[Any, Any]:
    from apps.core.filtering import filtered
    from apps.core.paging import keyset_page
    from apps.core.projects import project_get

    query = dict(each.partition("=")[::2] for each in filters)
    known = [*filterset.base_filters, "sort", "limit", "cursor"]
    if unknown := sorted(query.keys() - set(known)):
        raise InputError(f"There is no filter {unknown[0]!r}. Choose from {', '.join(known)}.")
    return keyset_page(filtered(filterset, rows.filter(project=project_get(project_name)), query), query, sorts)


def _listing(shown: Any, lines: list[str], cursor: str | None) -> Result:
    return Result({"results": shown, "cursor": cursor}, lines + ([f"More: --filter cursor={cursor}"] if cursor else []))


def _find(kind: str, number: int, project_name: str) -> Any:
    from apps.core.projects import project_get
    from apps.reviews.subjects import STEPS, TASKS, TRAJECTORIES

    model = {subject.name: subject.items for subject in (TASKS, TRAJECTORIES, STEPS)}[kind]
    path = "trajectory__project" if kind == "step" else "project"
    rows = model.objects.filter(pk=number, **{path: project_get(project_name)})
    row_get(rows, kind, number, project_name)
    return rows


def _reviewer(user_name: str, project_name: str) -> Any:
    from apps.reviews.services import Reviewer

    return Reviewer(*member(user_name, project_name))


def _task_line(shown: dict[str, Any]) -> str:
    return f"{shown['id']:>7}  {shown['decision'] or 'unrated':<9}{' '.join(shown['instruction'].split())}"


def _task_result(rows: Any) -> Result:
    from apps.tasks.api import TaskSerializer

    shown = TaskSerializer(rows.get()).data
    return Result(shown, [_task_line(shown)])


def _trajectory_line(shown: dict[str, Any]) -> str:
    outcome = {True: "pass", False: "fail", None: "no verdict"}[shown["outcome"]]
    goal = " ".join(shown["task"]["instruction"].split())
    return f"{shown['id']:>7}  {outcome + ' ' + shown['decided_by']:<14}{goal}"


def _replay_result(number: int) -> Result:
    from apps.trajectories.api import replay_of

    shown = replay_of(number)
    lines = [_trajectory_line(shown)]
    for each in shown["steps"]:
        did = each["corrected_description"] or each["description"] or f"invalid: {each['problem']}"
        lines.append(f"  step {each['id']:>8}  {each['author']:<8}{each['label']:<12}{did}")
    return Result(shown, lines)


@task.command("list")
@project_option
@filter_option
@reporting
def task_list(project_name: str, filters: tuple[str, ...]) -> Result:
    """List tasks."""
    from apps.tasks.api import TaskSerializer
    from apps.tasks.selectors import SORTS, TaskFilter, task_rows

    rows, cursor = _page(project_name, task_rows(), TaskFilter, SORTS, filters)
    shown = TaskSerializer(rows, many=True).data
    return _listing(shown, [_task_line(each) for each in shown], cursor)


@task.command()
@id_argument
@project_option
@as_option
@click.option("--scores", nargs=3, type=click.IntRange(1, 5), help="Complexity, clarity and reasonableness.")
@click.option("--decision", type=click.Choice(["accepted", "rejected", "none"]), help="none withdraws your review.")
@reporting
def rate(
    number: int, project_name: str, user_name: str, scores: tuple[int, ...] | None, decision: str | None
) -> Result:
    """Rate a task, or accept or reject it outright."""
    from apps.reviews.services import reviews_record, task_answer
    from apps.reviews.subjects import TASKS

    rows = _find("task", number, project_name)
    answer = None if decision == "none" else task_answer(decision, scores or [None] * 3)
    reviews_record(TASKS, rows, _reviewer(user_name, project_name), answer)
    return _task_result(rows)


@task.command("edit")
@id_argument
@click.argument("instruction")
@project_option
@as_option
@reporting
def task_edit(number: int, instruction: str, project_name: str, user_name: str) -> Result:
    """Reword a task, or complete a cut goal."""
    from apps.tasks import services

    rows = _find("task", number, project_name)
    services.task_edit(number, _reviewer(user_name, project_name).user, instruction)
    return _task_result(rows)


@trajectory.command("list")
@project_option
@filter_option
@reporting
def trajectory_list(project_name: str, filters: tuple[str, ...]) -> Result:
    """List trajectories."""
    from apps.trajectories.selectors import SORTS, TrajectoryFilter, trajectory_rows
    from apps.trajectories.serializers import TrajectorySerializer

    rows, cursor = _page(project_name, trajectory_rows(), TrajectoryFilter, SORTS, filters)
    shown = TrajectorySerializer(rows, many=True).data
    return _listing(shown, [_trajectory_line(each) for each in shown], cursor)


@trajectory.command()
@id_argument
@project_option
@reporting
def show(number: int, project_name: str) -> Result:
    """Show a trajectory's steps."""
    return _replay_result(_find("trajectory", number, project_name).get().pk)


@trajectory.command()
@id_argument
@click.argument("value", type=click.Choice(["pass", "fail", "none"]))
@project_option
@as_option
@reporting
def verdict(number: int, value: str, project_name: str, user_name: str) -> Result:
    """Approve or fail a trajectory. none withdraws your verdict."""
    from apps.reviews.services import reviews_record
    from apps.reviews.subjects import TRAJECTORIES

    rows, answer = _find("trajectory", number, project_name), None if value == "none" else {"value": value}
    reviews_record(TRAJECTORIES, rows, _reviewer(user_name, project_name), answer)
    return _replay_result(number)


@step.command()
@id_argument
@click.argument("value", type=click.Choice(["good", "bad", "recovery", "first_error", "none"]))
@project_option
@as_option
@reporting
def label(number: int, value: str, project_name: str, user_name: str) -> Result:
    """Label a step. none withdraws your label."""
    from apps.reviews.services import step_label

    found = _find("step", number, project_name).get()
    step_label(found, _reviewer(user_name, project_name), "" if value == "none" else value)
    return _replay_result(found.trajectory_id)


@step.command("edit")
@id_argument
@project_option
@as_option
@click.option("--thought")
@click.option("--conclusion")
@click.option("--action", help='JSON, such as {"kind": "click", "point": [0.5, 0.25]}.')
@reporting
def step_edit(number: int, project_name: str, user_name: str, **given: Any) -> Result:
    """Edit a step's text or correct its action. An empty value returns to the original."""
    from apps.trajectories.revisions import step_revise
    from apps.trajectories.serializers import StepEditSerializer

    found, changes = (_find("step", number, project_name).get(), {k: v for k, v in given.items() if v is not None})
    try:
        changes |= {"action": json.loads(changes["action"] or "null")} if "action" in changes else {}
    except ValueError as error:
        raise InputError(f"--action is not JSON: {error}") from error
    checked = StepEditSerializer(data=changes)
    if not checked.is_valid():
        raise InputError(f"Cannot make this edit: {json.dumps(checked.errors)}")
    step_revise(number, _reviewer(user_name, project_name).user, checked.validated_data)
    return _replay_result(found.trajectory_id)


COMMANDS = [task, trajectory, step]
