"""Exploring apps, and the screens that come of it."""

from functools import partial
from typing import Any

import click

from apps.core.text import counted
from openmobile_web.cli.shared import Result, id_argument, project_option, reporting, row_get, valid


@click.command()
@project_option
@click.option("--device", metavar="D", help="phone, the default, is the built-in one.")
@click.option("--app", help="By default, all of the device's apps in turn.")
@click.option("--walks", type=int, help="How many walks in all (30).")
@click.option("--steps", type=int, help="How many actions a walk tries (10).")
@click.option("--seed", type=int, help="The same seed takes the same walks (0).")
@reporting
def explore(project_name: str, **given: Any) -> Result:
    """Take random walks through apps, and group what they show into screens."""
    from apps.core.projects import project_ensure
    from apps.screens.api import ExploreSerializer
    from apps.screens.services import ExploreOptions, explore_start, options_checked
    from openmobile_web.cli.waiting import run_job

    options = options_checked(ExploreOptions(**valid(ExploreSerializer, given)))
    project, _ = project_ensure(project_name)
    job = run_job(partial(explore_start, project, None, options))
    added = f"{counted(job.result['transitions'], 'transition')} and {counted(job.result['screens'], 'screen')}"
    advice = [] if job.result["transitions"] else ["Another --seed takes other walks."]
    return Result({**job.result, "job": job.pk}, [f"Added {added} to {project.name}.", *advice])


@click.group()
def screen() -> None:
    """List, show, merge and split screens."""


def _rows(project_name: str) -> Any:
    from apps.core.projects import project_get
    from apps.screens.selectors import screen_rows

    return screen_rows().filter(project=project_get(project_name))


def _get(project_name: str, number: int) -> Any:
    return row_get(_rows(project_name), "screen", number, project_name)


def _line(shown: dict[str, Any]) -> str:
    return f"{shown['id']:>7}  {shown['app']}, {counted(shown['capture_count'], 'capture')}"


def _result(number: int) -> Result:
    from apps.screens.api import screen_detail

    shown = screen_detail(number)
    lines = [_line(shown["screen"]), f"  captures {', '.join(str(each['id']) for each in shown['captures'])}"]
    for key, word in (("predecessors", "from"), ("successors", "to")):
        lines += [f"  {word} {each['screen']['id']}: {each['action']}" for each in shown[key]]
    return Result(shown, lines)


@screen.command("list")
@project_option
@click.option("--app")
@reporting
def list_(project_name: str, app: str | None) -> Result:
    """All screens, or one app's."""
    from apps.screens.api import ScreenSerializer

    shown = ScreenSerializer(
        _rows(project_name).filter(**{"app__iexact": app} if app else {}).order_by("id"), many=True
    ).data
    return Result({"results": shown}, [_line(each) for each in shown])


@screen.command()
@id_argument
@project_option
@reporting
def show(number: int, project_name: str) -> Result:
    """A screen's captures and neighbours."""
    return _result(_get(project_name, number).pk)


@screen.command()
@id_argument
@click.argument("other", type=int)
@project_option
@reporting
def merge(number: int, other: int, project_name: str) -> Result:
    """Move the captures of screen OTHER into screen ID."""
    from apps.screens.grouping import screens_merge

    screens_merge(_get(project_name, number), other)
    return _result(number)


@screen.command()
@id_argument
@click.argument("captures", type=int, nargs=-1, required=True)
@project_option
@reporting
def split(number: int, captures: tuple[int, ...], project_name: str) -> Result:
    """Make a new screen of these captures of screen ID."""
    from apps.screens.grouping import screen_split

    return _result(screen_split(_get(project_name, number), captures).pk)


COMMANDS = [explore, screen]
