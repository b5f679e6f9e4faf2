"""What a rollout is asked to do."""

from dataclasses import dataclass, field

SCRIPTED = "scripted"
SCRIPTED_LEARNER = "scripted-learner"
SCRIPTS = (SCRIPTED, SCRIPTED_LEARNER)

# Each strategy, and the parts that must be given for it.
STRATEGIES = {
    "intervention": ("learner", "expert"),
    "expert": ("expert",),
    "self": ("learner",),
    "random": ("learner", "expert"),
    "human": (),
}
PARTS = ("learner", "expert", "monitor")
MAX_STEPS = 500


@dataclass(frozen=True)
class RolloutOptions:
    strategy: str
    learner: str = ""
    expert: str = ""
    monitor: str = ""
    device: str = "phone"

    tasks: list[int] = field(default_factory=list)
    search: str = ""
    app: str = ""
    decision: str = ""
    only: str = "all"
    limit: int | None = None
    attempts: int = 1
    fork: int | None = None
    """The id of a step to take again, in place of any tasks."""

    seed: int = 0
    max_steps: int = 30
    probability: float = 0.5
    expert_steps: int = 3
    max_interventions: int = 2
    concurrency: int = 8
    token_budget: int | None = None
    pace: float = 0
    paused: bool = False
    evaluation: bool = False

    @property
    def is_scripted(self) -> bool:
        return any(getattr(self, part) in SCRIPTS for part in PARTS)
