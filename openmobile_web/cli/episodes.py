"""Watching and steering live episodes from a shell."""

import json
from typing import Any

import click

from apps.core.errors import InputError
from openmobile_web.cli.shared import Result, as_option, id_argument, member, project_option, reporting, row_get, valid


@click.group()
def episode() -> None:
    """List and steer live episodes."""


def _rows(project_name: str) -> Any:
    from apps.core.projects import project_get
    from apps.rollouts.selectors import episode_rows

    return episode_rows().filter(project=project_get(project_name))


def _get(project_name: str, number: int) -> Any:
    return row_get(_rows(project_name), "episode", number, project_name)


def _line(shown: dict[str, Any]) -> str:
    steps = shown["trajectory"]["step_count"] if shown["trajectory"] else 0
    return f"{shown['id']:>7}  {shown['mode']:<9}{steps:>3} steps  {' '.join(shown['task']['instruction'].split())}"


def _result(project_name: str, number: int) -> Result:
    from apps.rollouts.serializers import EpisodeSerializer

    shown = EpisodeSerializer(_get(project_name, number)).data
    return Result(shown, [_line(shown)])


@episode.command("list")
@project_option
@reporting
def list_(project_name: str) -> Result:
    """The live episodes, and the latest that have ended."""
    from apps.core.projects import project_get
    from apps.rollouts.selectors import wall_versions
    from apps.rollouts.serializers import EpisodeSerializer

    on_wall = _rows(project_name).filter(id__in=wall_versions(project_get(project_name)))
    shown = EpisodeSerializer(on_wall.order_by("id"), many=True).data
    return Result({"results": shown}, [_line(each) for each in shown])


@episode.command()
@id_argument
@click.argument("order")
@project_option
@as_option
@reporting
def order(number: int, order: str, project_name: str, user_name: str) -> Result:
    """ORDER is pause, resume, step, stop, expert, take_over or hand_back."""
    from apps.rollouts.control import ORDERS, episode_order

    if order not in ORDERS:
        raise InputError(f"There is no order {order!r}. Choose from {', '.join(ORDERS)}.")
    episode_order(_get(project_name, number).pk, *member(user_name, project_name), order)
    return _result(project_name, number)


@episode.command()
@id_argument
@click.argument("action")
@project_option
@as_option
@click.option("--thought")
@reporting
def act(number: int, action: str, project_name: str, user_name: str, thought: str | None) -> Result:
    """After take_over, take one step. ACTION is JSON, such as {"kind": "click", "point": [0.5, 0.2]}."""
    from apps.rollouts.control import episode_act
    from apps.rollouts.serializers import ActSerializer

    try:
        given = valid(ActSerializer, {"action": json.loads(action), "thought": thought})
    except ValueError as error:
        raise InputError(f"ACTION is not JSON: {error}") from error
    episode_act(_get(project_name, number).pk, member(user_name, project_name)[0], **given)
    return _result(project_name, number)
