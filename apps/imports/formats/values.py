"""Taking values out of JSON that may have any shape."""

from typing import Any

from apps.core.text import storable

MAX_LABEL = 80


def value_of(record: Any, key: str, kind: Any) -> Any:
    value = record.get(key) if isinstance(record, dict) else None
    return value if isinstance(value, kind) else None


def text_of(record: Any, key: str) -> str:
    return storable(value_of(record, key, str) or "")


def label_of(element: Any) -> str:
    texts = (text_of(element, key).split() for key in ("text", "content_description", "hint_text"))
    return " ".join(next(filter(None, texts), []))[:MAX_LABEL]


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and -1e9 < value < 1e9  # false for NaN too
