"""Who acts next: the learner or the expert."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from apps.endpoints.chat import EndpointError
from apps.rollouts.moves import Finding, Monitor, Past, Policy, Situation, Turn
from apps.rollouts.options import RolloutOptions
from apps.trajectories.effects import ENDINGS

CALLED = Finding(True, "A person who was watching called for the expert.", by="person")


@dataclass
class Control:
    """The state of the switch. It follows from the steps so far, so an episode can be taken up anywhere."""

    is_strong: bool = False
    is_armed: bool = False

    @classmethod
    def after(cls, steps: Sequence[Past], options: RolloutOptions) -> "Control":
        control, interventions, strong_steps = cls(), 0, 0
        for step in steps:
            if step.intervened:
                control, interventions, strong_steps = cls(is_strong=True), interventions + 1, 0
            if step.action is None:
                continue
            control.is_armed = step.author == "weak"
            strong_steps += step.author == "strong"
            if interventions < options.max_interventions and strong_steps >= options.expert_steps:
                control.is_strong = False
        return control


@dataclass(frozen=True)
class Switch:
    options: RolloutOptions
    seed: int
    learner: Policy | None = None
    expert: Policy | None = None
    monitor: Monitor | None = None

    def decide(self, situation: Situation, is_expert_called: bool = False) -> Turn:
        turn = self._strong(situation, CALLED) if is_expert_called else self._by_strategy(situation)
        if turn.proposal.is_truncated:
            raise EndpointError(f"{turn.proposal.model}: {turn.proposal.problem}. Raise the endpoint's max tokens.")
        return turn

    def _by_strategy(self, situation: Situation) -> Turn:
        options, control = self.options, Control.after(situation.own, self.options)
        is_drawn = random.Random(f"{self.seed}:{len(situation.past)}").random() < options.probability
        if control.is_strong or self.learner is None or (options.strategy == "random" and is_drawn):
            return self._strong(situation)
        if self.monitor is None:
            return Turn("weak", self.learner.propose(situation))
        finding = self.monitor.check(situation) if control.is_armed else None
        if finding and finding.intervened:
            return self._strong(situation, finding)
        proposal = self.learner.propose(situation)
        if proposal.action is None:
            finding = Finding(True, f"The learner's reply could not be used: {proposal.problem}.", by="rule")
        elif proposal.action.kind in ENDINGS:
            finding = self.monitor.check(situation, proposal.action)
        if finding and finding.intervened:
            return self._strong(situation, replace(finding, refused=proposal.reply))
        return Turn("weak", proposal, finding)

    def _strong(self, situation: Situation, finding: Finding | None = None) -> Turn:
        assert self.expert
        return Turn("strong", self.expert.propose(situation, finding), finding)
