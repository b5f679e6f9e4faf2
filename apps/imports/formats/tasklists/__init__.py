"""Read lists of phone-agent instructions from CSV, TSV, XLSX, JSON, JSONL and plain text."""

from .limits import MAX_BYTES
from .reader import SUFFIXES, read_task_list
from .results import TaskList, TaskRow

__all__ = ["MAX_BYTES", "SUFFIXES", "TaskList", "TaskRow", "read_task_list"]
