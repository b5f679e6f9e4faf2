"""A prompt, and the rules that a project's own wording must keep."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Template

from apps.core.errors import InputError
from apps.core.text import fingerprint


@dataclass(frozen=True)
class Prompt:
    """Two templates, in which $name stands for a value."""

    system: str
    user: str

    @cached_property
    def version(self) -> str:
        return fingerprint(self.system, self.user)[:12]

    @classmethod
    def read(cls, path: Path) -> "Prompt":
        """A file of the system message, a line of three dashes, and the user's."""
        system, _, user = path.read_text(encoding="utf-8").rpartition("---\n")
        return cls(system.strip(), user.strip())

    def fill(self, **values: object) -> tuple[str, str]:
        return Template(self.system).safe_substitute(values), Template(self.user).safe_substitute(values)


@dataclass(frozen=True)
class PromptKind:
    name: str
    about: str
    default: Prompt
    needs: tuple[str, ...]
    """The values without which the model cannot do its work."""
    offers: tuple[str, ...] = ()

    def check(self, prompt: Prompt) -> None:
        used = {name for text in (prompt.system, prompt.user) for name in Template(text).get_identifiers()}
        known = [*self.needs, *self.offers]
        if unknown := sorted(used - set(known)):
            raise InputError(
                f"This prompt has no value ${unknown[0][:40]}. It has ${', $'.join(known)}. Write $$ for a dollar sign."
            )
        if missing := [name for name in self.needs if name not in used]:
            raise InputError(f"This prompt must use ${missing[0]}, or the model would never be told it.")
