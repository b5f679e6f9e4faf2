import os
import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import click

from apps.core.errors import InputError
from apps.core.text import counted
from openmobile_web.cli.shared import Result, reporting

KEY_VARIABLE = "OPENMOBILE_API_KEY"
OPTIONAL_LIMITS = ("calls_per_minute", "max_tokens", "max_pixels")

name_argument = click.argument("name")


@click.group()
def endpoint() -> None:
    """Add, test and list model servers."""


def _settings(required: bool) -> Callable[[Callable[..., None]], Callable[..., None]]:
    options = [
        click.option("--base-url", required=required, metavar="URL", help="Such as http://localhost:8000/v1."),
        click.option("--model", required=required, metavar="M", help="The model's name on that server."),
        click.option("--dialect", metavar="D", help="qwen3vl (the default), qwen25vl or qwen35."),
        click.option("--key-env", metavar="VAR", help="Take the key from this environment variable."),
        click.option("--no-key", is_flag=True, help="The server needs no key."),
        click.option("--max-concurrent", metavar="N", help="Most calls at once, over all jobs (default 64)."),
        click.option("--calls-per-minute", metavar="N|none", help="Most calls in any minute, over all jobs."),
        click.option("--timeout", metavar="SECONDS", help="For one attempt (default 120)."),
        click.option("--max-tokens", metavar="N|none", help="Most tokens in a reply."),
        click.option("--max-pixels", metavar="N|none", help="Most pixels in an image."),
        click.option("--send-temperature/--no-send-temperature", default=None, help="Some models refuse one."),
        click.option("--extra", metavar="JSON", help="More parameters for each request's body."),
        click.option("--price-in", metavar="PRICE", help="Of a million prompt tokens."),
        click.option("--price-out", metavar="PRICE", help="Of a million reply tokens."),
    ]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _values(key_env: str | None, no_key: bool, **given: Any) -> dict[str, Any]:
    """The options that were given, as the API would get them."""
    values = {name: value for name, value in given.items() if value is not None}
    values |= {name: None for name in OPTIONAL_LIMITS if values.get(name, "").lower() == "none"}
    if no_key and key_env is not None:
        raise InputError("Give --key-env or --no-key, not both.")
    if no_key:
        values["key"] = ""
    elif key_env is not None:
        values["key"] = os.environ.get(key_env, "").strip()
        if not values["key"]:  # the name is not repeated, since it may be the key itself
            raise InputError("The variable named by --key-env is not set. Give its name, not its value, and export it.")
    return values


def _ask_key() -> str:
    if key := os.environ.get(KEY_VARIABLE, "").strip():
        return key
    if not (sys.stdin and sys.stdin.isatty()):
        return ""
    return click.prompt("API key (empty for none)", default="", show_default=False, hide_input=True, err=True)


def _line(saved: Any) -> str:
    return (
        f"{saved.name}: {saved.model} at {saved.base_url} ({saved.dialect}, {'with a' if saved.has_key else 'no'} key)"
    )


def _shown(saved: Any) -> dict[str, Any]:
    from apps.endpoints.serializers import EndpointSerializer

    return dict(EndpointSerializer(saved).data)


@endpoint.command()
@name_argument
@_settings(required=True)
@reporting
def add(**options: Any) -> Result:
    """Add an OpenAI-compatible server, without contacting it.

    The key comes from --key-env, else from OPENMOBILE_API_KEY, else from a prompt if there is a terminal.
    """
    from apps.endpoints.services import endpoint_add

    values = _values(**options)
    added = endpoint_add(values if "key" in values else values | {"key": _ask_key()})
    return Result(_shown(added), [f"Added {_line(added)}.", f"Try it: openmobile endpoint test {added.name}"])


@endpoint.command()
@name_argument
@click.option("--rename", metavar="NAME")
@click.option("--new-key", is_flag=True, help=f"Replace the key, from {KEY_VARIABLE} or a prompt.")
@_settings(required=False)
@reporting
def edit(name: str, rename: str | None, new_key: bool, **options: Any) -> Result:
    """Change the given settings. Moving to another server needs --new-key, --key-env or --no-key."""
    from apps.endpoints.selectors import endpoint_get
    from apps.endpoints.services import endpoint_edit

    current, values = endpoint_get(name), _values(name=rename, **options)
    if new_key and "key" not in values:
        values["key"] = _ask_key()
        if not values["key"]:
            raise InputError(f"No key was given. Set {KEY_VARIABLE}, or remove the key with --no-key.")
    if not values:
        raise InputError("Name a setting to change; --help lists them.")
    edited = endpoint_edit(current, values)
    return Result(_shown(edited), [f"Saved {_line(edited)}."])


@endpoint.command("list")
@reporting
def list_() -> Result:
    """The endpoints and their usage."""
    from apps.endpoints.selectors import endpoint_overview

    results, lines = [], []
    for row in endpoint_overview():
        error = row["failure"].error if row["is_failing"] else ""
        usage = {name: row[name] for name in ("calls", "tokens", "cost")}
        results.append(_shown(row["endpoint"]) | usage | {"error": error})
        used = f"{counted(row['calls'], 'call')}, {counted(row['tokens'], 'token')}, cost {row['cost']:,.2f}"
        lines += [_line(row["endpoint"]), f"  {used}" + (f"; the last call failed: {error}" if error else "")]
    return Result({"results": results}, lines or ["No endpoints yet. Add one with `openmobile endpoint add`."])


@endpoint.command()
@name_argument
@reporting
def test(name: str) -> Result:
    """Ask the model about a small image."""
    from apps.endpoints.selectors import endpoint_get
    from apps.endpoints.trial import endpoint_test

    trial = endpoint_test(endpoint_get(name))
    if trial.error:
        raise InputError(trial.error)
    tokens = ("about " if trial.is_estimated else "") + counted(trial.tokens, "token")
    lines = [f"Answered in {trial.latency:.2f} s, with {tokens}: {trial.reply}"]
    if trial.is_truncated:
        lines.append("The reply was cut off at the token limit.")
    if not trial.saw_image:
        lines.append("It was shown a green circle and did not say green. Check that the model takes images.")
    return Result(asdict(trial), lines)


@endpoint.command()
@name_argument
@reporting
def remove(name: str) -> Result:
    """Remove an endpoint and its key. The record of its calls stays."""
    from apps.endpoints.selectors import endpoint_get
    from apps.endpoints.services import endpoint_remove

    found = endpoint_get(name)
    endpoint_remove(found)
    return Result({"name": found.name}, [f"Removed {found.name}."])
