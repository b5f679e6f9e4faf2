"""What the commands have in common."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")

project_option = click.option("--project", "project_name", required=True, metavar="P", help="The project's name.")


@dataclass
class Result:
    data: dict[str, Any]
    lines: list[str]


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

    return run
