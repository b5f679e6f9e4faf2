"""How each family of models is prompted, and how it writes an action."""

from apps.trajectories.dialects.dialect import DIALECTS, Dialect, Unwritable, numbered
from apps.trajectories.dialects.frames import GRID, MAX_PIXELS, Frame, smart_resize
from apps.trajectories.dialects.replies import RawReply, Reply, split_reply

__all__ = [
    "DIALECTS",
    "GRID",
    "MAX_PIXELS",
    "Dialect",
    "Frame",
    "RawReply",
    "Reply",
    "Unwritable",
    "numbered",
    "smart_resize",
    "split_reply",
]
