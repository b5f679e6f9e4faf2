"""What the commands have in common."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from apps.core.errors import InputError

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

id_argument = click.argument("number", metavar="ID", type=int)
as_option = click.option("--as", "user_name", required=True, metavar="USER", help="The member who does this.")
project_option = click.option("--project", "project_name", required=True, metavar="P", help="The project's name.")


@dataclass
class Result:
    data: dict[str, Any]
    lines: list[str]
    failure: str = ""
    """Fails the command once the result is printed."""


def valid(serializer: Any, given: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, checked as the API checks them."""
    checked = serializer(
        data={name: value for name, value in given.items() if value is not None and value is not False}
    )
    if not checked.is_valid():
        name, problems = next(iter(checked.errors.items()))
        choices = ", ".join(getattr(checked.fields[name], "choices", ()))
        while isinstance(problems, dict):
            problems = next(iter(problems.values()))
        raise InputError(f"--{name.replace('_', '-')}: {problems[0]}" + (f" Choose from {choices}." if choices else ""))
    return dict(checked.validated_data)


def row_get(rows: Any, noun: str, number: int, project_name: str) -> Any:
    """`rows` are the project's."""
    if found := rows.filter(pk=number).first():
        return found
    raise InputError(f"{project_name} has no {noun} {number}.")


def member(user_name: str, project_name: str) -> tuple[Any, Any]:
    """The user and their role, if they may review."""
    from apps.core.accounts import user_get
    from apps.core.models import Role
    from apps.core.projects import project_access

    user = user_get(user_name)
    access = project_access(user, project_name)
    if access is None or access[1] < Role.REVIEWER:
        raise InputError(f"{user_name} is not a reviewer or manager of {project_name}.")
    return user, access[1]


def reporting(command: Callable[..., Result]) -> Callable[..., None]:
    """Run the command with the services up, and print its result as text or as one JSON object."""

    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @wraps(command)
    def run(as_json: bool, **arguments: Any) -> None:
        from openmobile_web.startup import running

        with running():
            result = command(**arguments)
        # Imported text must not steer the terminal.
        print(json.dumps(result.data, default=str) if as_json else CONTROL.sub("\ufffd", "\n".join(result.lines)))
        if result.failure:
            raise InputError(result.failure)

    return run
