"""How large a task list may be."""

from apps.core.errors import InputError

MAX_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_ROWS = 2_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 40_000_000
MAX_NESTING = 100


def check_limit(name: str, number: int, limit: int, things: str) -> None:
    if number > limit:
        raise InputError(f"{name} has more than {limit:,} {things}, which is the limit for a task list.")
