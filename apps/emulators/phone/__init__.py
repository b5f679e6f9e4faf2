"""The built-in phone: one JSON state, drawn without a browser, with its tasks and scripted policies."""

from apps.emulators.phone.device import Phone
from apps.emulators.phone.scripted.expert import Move, expert_move
from apps.emulators.phone.scripted.learner import learner_move
from apps.emulators.phone.scripted.monitor import Finding, monitor_check
from apps.emulators.phone.tasks import PhoneTask, make_tasks

__all__ = ["Finding", "Move", "Phone", "PhoneTask", "expert_move", "learner_move", "make_tasks", "monitor_check"]
