"""Column names, and the choice of the column that holds the instructions."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from apps.core.errors import Ambiguous, Choice, InputError
from apps.imports.formats.notes import Note

from .results import Request
from .wording import excerpt, is_identifier, is_phrase, mostly_phrases

# Both lists run from the most telling name to the least.
INSTRUCTION_NAMES = (
    *("instruction", "task_instruction", "user_instruction", "high_level_instruction", "instruction_text"),
    *("task_description", "task_desc", "task_text", "task_template", "task_goal", "task_prompt", "task"),
    *("goal", "intent", "objective", "query", "user_query", "prompt", "user_prompt"),
    *("指令", "任务指令", "任务描述", "任务", "description"),
)
APP_NAMES = (
    *("app", "app_name", "task_app", "application", "application_name", "apps", "应用", "应用名称"),
    *("app_package", "package_name", "package"),
)
RANKS = {
    name.replace("_", "") + plural: rank for rank, name in enumerate(INSTRUCTION_NAMES) for plural in ("", "s")
} | {"queries": INSTRUCTION_NAMES.index("query")}
SAMPLE = 200
HUMP = re.compile(r"(?<=[a-z0-9])(?=[A-Z])")
GAP = re.compile(r"[\W_]+")


@dataclass(frozen=True)
class Column:
    """A column's name as written, and its first values that are not empty."""

    name: str
    values: list[str]


def snake_case(name: str) -> str:
    return GAP.sub("_", HUMP.sub("_", unicodedata.normalize("NFKC", name)).lower()).strip("_")


def squeezed(name: str) -> str:
    return snake_case(name).replace("_", "")


def rank(name: str) -> int | None:
    """The place of the name among the names for instructions, if it is one of them."""
    return RANKS.get(squeezed(name)) if len(name) < 60 else None


def detail_keys(names: Iterable[str]) -> list[str]:
    """A distinct snake_case key for each column."""
    keys: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        key = snake_case(name) or f"column_{number}"
        while key in keys:
            key = f"{key}_{number}"
        keys[key] = None
    return list(keys)


def holds_instructions(column: Column) -> bool:
    if rank(column.name) == 0:
        return 2 * sum(map(is_identifier, column.values)) <= len(column.values)
    return mostly_phrases(column.values)


def choose_column(request: Request, columns: list[Column], warnings: list[Note]) -> int:
    """The index of the instruction column."""
    if request.column is not None:
        return named_column(request, columns, request.column)
    known = sorted((r, i) for i, column in enumerate(columns) if (r := rank(column.name)) is not None)
    usable = [(r, i) for r, i in known if not columns[i].values or holds_instructions(columns[i])]
    if not usable:
        if not known:
            raise unclear(request, columns, "has no column with a name such as instruction or task")
        column = columns[known[0][1]]
        example = excerpt(next((v for v in column.values if not is_phrase(v)), column.values[0]))
        raise unclear(request, columns, f'has identifiers such as "{example}" in {excerpt(column.name)}')
    best_rank, best = usable[0]
    name = excerpt(columns[best].name)
    if not columns[best].values:
        raise unclear(request, columns, f"has no text in the column {name}")
    for other_rank, other in usable[1:]:
        if columns[other].values and columns[other].values != columns[best].values:
            if other_rank == best_rank:
                raise unclear(request, columns, f"has two columns named like {name}")
            reason = f"read {name}, not {excerpt(columns[other].name)}; pass --column to change that"
            warnings.append(Note(request.name, reason))
    return best


def named_column(request: Request, columns: list[Column], wanted: str) -> int:
    names = [column.name for column in columns]
    matches = [i for i, name in enumerate(names) if name == wanted] or [
        i for i, name in enumerate(names) if squeezed(name) == squeezed(wanted) != ""
    ]
    if len(matches) == 1:
        return matches[0]
    numbers = [str(number) for number in range(1, len(columns) + 1)]
    if wanted in numbers:
        return numbers.index(wanted)
    raise unclear(request, columns, f'has {"more than one" if matches else "no"} column "{excerpt(wanted)}"')


def unclear(request: Request, columns: list[Column], problem: str) -> InputError:
    """A question for the user, or a plain refusal where no answer would help or no one can be asked."""
    if request.certain or not any(is_phrase(value) for column in columns for value in column.values):
        return InputError(f"{request.name} holds no tasks: it {problem}.")
    names = [column.name for column in columns]
    choices = [
        Choice(
            column.name if column.name.isprintable() and names.count(column.name) == 1 and column.name else str(number),
            excerpt(column.values[0]),
        )
        for number, column in enumerate(columns, 1)
        if column.values
    ]
    return ask(request, problem, choices)


def ask(request: Request, problem: str, choices: list[Choice]) -> Ambiguous:
    listed = ", ".join(
        f"{choice.value} ({excerpt(choice.hint, 30)})" if choice.value.isdigit() else excerpt(choice.value)
        for choice in choices[:30]
    )
    more = " and more" if len(choices) > 30 else ""
    return Ambiguous(f"{request.name} {problem}; pass --column with one of: {listed}{more}.", "column", choices)
