from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    """Something that an import passed over or doubts, and why."""

    path: str
    reason: str
