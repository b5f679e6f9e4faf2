"""What is asked of the reader, and what it gives back."""

from dataclasses import dataclass, field

from apps.imports.formats.notes import Note


@dataclass(frozen=True)
class Request:
    name: str
    column: str | None
    certain: bool

    def note(self, place: int | str, reason: str) -> Note:
        return Note(f"{self.name}:{place}", reason)


@dataclass(slots=True)
class TaskRow:
    instruction: str
    app: str = ""
    judge: dict[str, int] | None = None
    details: dict[str, str] = field(default_factory=dict)


@dataclass
class TaskList:
    rows: list[TaskRow] = field(default_factory=list)
    column: str = ""
    skipped: list[Note] = field(default_factory=list)
    warnings: list[Note] = field(default_factory=list)
