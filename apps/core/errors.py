"""Errors that are the user's to fix. Pages, the API and commands show their message as it stands."""

from collections.abc import Sequence
from dataclasses import dataclass


class InputError(Exception):
    """One line that names the cause and, where there is one, the fix."""


@dataclass(frozen=True)
class Choice:
    value: str
    hint: str = ""


class Ambiguous(InputError):
    """The input has several readings; setting `option` to one of `choices` settles it."""

    def __init__(self, message: str, option: str, choices: Sequence[Choice]) -> None:
        super().__init__(message)
        self.option = option
        self.choices = list(choices)
