"""A question to a model and its answer, whoever carries them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from apps.core.errors import InputError

T = TypeVar("T")


class EndpointError(InputError):
    """The model could not be asked, or gave nothing usable. That says nothing of the agent."""


class BudgetSpent(EndpointError):
    pass


class Unusable(Exception):
    """Raised by a reader of answers, with the reason, to have the question asked again."""


@dataclass(frozen=True)
class Question:
    purpose: str
    """act, monitor, rewrite or test."""
    prompt_version: str
    system: str
    user: str
    images: Sequence[bytes] = ()
    """PNG, JPEG or WebP files, sent after the text."""
    temperature: float = 0


@dataclass(frozen=True)
class Answer:
    text: str
    reasoning: str = ""
    calls: list[tuple[str, str]] = field(default_factory=list)
    """The name and JSON arguments of each call that the server took out of the text."""
    is_truncated: bool = False


class Model(Protocol):
    @property
    def name(self) -> str:
        """The model's own name, as steps record it."""

    def ask(self, question: Question, read: Callable[[Answer], T]) -> T:
        """What `read` makes of the answer. After a bounded number of tries, raises EndpointError."""
