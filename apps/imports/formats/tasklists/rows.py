"""Turn the fields of one record into a task."""

import re

from apps.core.text import tidy
from apps.tasks.identity import SCORES

from .columns import APP_NAMES, squeezed
from .results import Request, TaskList, TaskRow
from .wording import PLACEHOLDER, excerpt, fault, is_identifier

SCORE = re.compile(rf"""\b({"|".join(SCORES)})["']?\s*:\s*["']?([1-5])(?:\.0+)?(?![\w.])""", re.IGNORECASE)
# Reviewers see the details before they rate a task, so these hold nothing that the judge said.
JUDGE_KEYS = {"eval", "rawresponse", *(f"eval{score}" for score in SCORES)}
LIST_ITEM = re.compile(r"""'([^']+)'|"([^"]+)"|([^\s,'"][^,]*)""")


def app_names(value: str) -> list[str]:
    """The apps in a cell such as `Clock` or `['Clock', 'Maps']`."""
    listed = value.startswith("[") and value.endswith("]")
    names = ["".join(groups) for groups in LIST_ITEM.findall(value[1:-1])] if listed else [value]
    tidied = (tidy(name.replace("\xa0", " ")) for name in names)
    return [name for name in tidied if name and not PLACEHOLDER.fullmatch(name)]


class Collector:
    """Gathers the tasks of records that share a set of keys, and notes on those that are broken."""

    def __init__(self, request: Request, keys: list[str], result: TaskList) -> None:
        self.request = request
        self.result = result
        self.app_keys = [key for name in APP_NAMES for key in keys if squeezed(key) == squeezed(name)]
        self.apps: dict[str, list[str]] = {}
        self.judge_keys = [key for key in keys if squeezed(key) in JUDGE_KEYS]

    def skip(self, place: int | str, reason: str) -> None:
        self.result.skipped.append(self.request.note(place, reason))

    def add(self, place: int | str, instruction: str, fields: dict[str, str]) -> None:
        """`fields` holds the record's other values, storable and not empty. It becomes the details."""
        text = tidy(instruction.replace("\xa0", " "))
        if reason := fault(text):
            self.skip(place, reason)
        elif self.request.column is None and is_identifier(text):
            self.skip(place, f"an identifier, not an instruction: {excerpt(text)}")
        else:
            judge = self.take_judge(place, fields) if self.judge_keys else None
            self.result.rows.append(TaskRow(text, self.take_app(fields), judge, fields))

    def take_app(self, fields: dict[str, str]) -> str:
        """The first app named. A list of several stays in the details as well."""
        for key in self.app_keys:
            value = fields.get(key, "")
            if (apps := self.apps.get(value)) is None:
                apps = self.apps[value] = app_names(value)
            if len(apps) < 2:
                fields.pop(key, None)
            if apps:
                return apps[0]
        return ""

    def take_judge(self, place: int | str, fields: dict[str, str]) -> dict[str, int] | None:
        said = {key: fields.pop(key) for key in self.judge_keys if key in fields}
        text = said.get("eval") or " ".join(
            f"{score}: {said[f'eval_{score}']}" for score in SCORES if f"eval_{score}" in said
        )
        scores = {name.lower(): int(score) for name, score in SCORE.findall(text)}
        if all(name in scores for name in SCORES):
            return {name: scores[name] for name in SCORES}
        if text and not PLACEHOLDER.fullmatch(text):
            reason = "eval lacks three whole scores from 1 to 5, so the task counts as not judged"
            self.result.warnings.append(self.request.note(place, reason))
        return None
