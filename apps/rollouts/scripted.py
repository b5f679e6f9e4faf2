"""The built-in phone's own policies and monitor, which need no model."""

from collections.abc import Callable
from dataclasses import dataclass

from apps.emulators import phone
from apps.emulators.actions import Action
from apps.rollouts.moves import Finding, Proposal, Situation
from apps.rollouts.options import SCRIPTED, SCRIPTED_LEARNER
from apps.trajectories.dialects import DIALECTS


@dataclass(frozen=True)
class ScriptedPolicy:
    move: Callable[[Situation], phone.Move]

    @classmethod
    def named(cls, name: str, device: phone.Phone, seed: int) -> "ScriptedPolicy":
        def learner(situation: Situation) -> phone.Move:
            return phone.learner_move(device, seed, [each.action for each in situation.past if each.action])

        return cls(learner if name == SCRIPTED_LEARNER else lambda situation: phone.expert_move(device))

    def propose(self, situation: Situation, finding: Finding | None = None) -> Proposal:
        move = self.move(situation)
        reply = DIALECTS["qwen3vl"].format(move.action, situation.screen.size, move.thought, move.conclusion)
        return Proposal(move.action, move.thought, move.conclusion, reply=reply, model=SCRIPTED)


@dataclass(frozen=True)
class ScriptedMonitor:
    device: phone.Phone

    def check(self, situation: Situation, ending: Action | None = None) -> Finding:
        last = situation.past[-1].action if situation.past else None
        found = phone.monitor_check(self.device, situation.earlier_state, last, ending)
        return Finding(found.intervene, found.reason, found.summary, by=SCRIPTED)
