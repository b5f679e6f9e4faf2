"""Tell instructions from identifiers, labels and other things that turn up in their place."""

import re

from apps.tasks.identity import MAX_INSTRUCTION

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
LETTER = re.compile(r"[^\W\d_]")
TOKEN = re.compile(r"[\w./:-]+", re.ASCII)
JOINT = re.compile(r"[a-z][A-Z]|[_\d]|\w[./:]\w")
PLACEHOLDER = re.compile(r"n/?a|nan|null|none|true|false|tbd|#[a-z/0]+[!?]?|[(\[]\w+[)\]]", re.IGNORECASE)
TOTAL = re.compile(
    r"((grand |sub ?)?totals?|sum|count|合计|总计)( tasks| rows)?[\s:：,;]*([\d.,; ]+(tasks|rows)?)?", re.IGNORECASE
)
HEADING = re.compile(r"\b(tasks?|instructions?|prompts?|goals?|quer(y|ies)|text|list)\b|任务列表", re.IGNORECASE)
ORDER = re.compile(
    r"(add|call|cancel|check|clear|close|complete|copy|count|create|delete|disable|edit|enable|find|go"
    r"|launch|list|make|mark|mute|open|play|read|record|remove|rename|search|send|set|share|show|sort"
    r"|start|stop|take|text|turn|type|view) ",
    re.IGNORECASE,
)


def word_count(text: str) -> int:
    """Words, counted up to about 20. Two characters of a script without spaces make one word."""
    text = text[:200]
    return max(len(text.split(None, 20)), len(UNSPACED.findall(text)) // 2)


def is_phrase(text: str) -> bool:
    return word_count(text) > 1 and LETTER.search(text) is not None


def mostly_phrases(values: list[str]) -> bool:
    return bool(values) and 2 * sum(map(is_phrase, values)) >= len(values)


def is_identifier(text: str) -> bool:
    """True of `MarkorEditNote`, `task_1` and `a.png`, but not of a plain word."""
    return " " not in text and bool(TOKEN.fullmatch(text) and JOINT.search(text))


def is_label(text: str) -> bool:
    """Whether the text could name a column."""
    return word_count(text) <= 4 and LETTER.search(text) is not None and not text.endswith(tuple(".!?。"))


def may_be_heading(first: str, rest: list[str], *, by_length: bool = True) -> bool:
    """Whether the first line of a list reads more like its heading than like one of its tasks."""
    if not rest or not is_label(first) or ORDER.match(first):
        return False
    if not is_phrase(first) or HEADING.search(first) or first.endswith((":", "：")):
        return True
    return by_length and len(rest) > 1 and min(map(word_count, rest)) >= 2 * word_count(first)


def fault(text: str) -> str:
    """Why the tidied text is no instruction, or "" if it may be one."""
    if not text:
        return "the instruction is empty"
    if len(text) > MAX_INSTRUCTION:
        return f"the instruction is longer than {MAX_INSTRUCTION:,} characters"
    if not LETTER.search(text):
        return f"the instruction is not text: {excerpt(text)}"
    if len(text) < 40:
        if TOTAL.fullmatch(text):
            return "a totals row"
        if PLACEHOLDER.fullmatch(text):
            return f"the instruction is only a placeholder: {text}"
    return ""


def excerpt(text: str, length: int = 60) -> str:
    """The start of the text, on one printable line."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: 4 * length]).split())
    return line if len(line) <= length else line[: length - 1] + "…"
