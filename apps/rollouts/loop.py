"""One episode, from the screen that it is on to its end."""

import time
from dataclasses import dataclass, replace
from typing import Any, Protocol

from apps.emulators.actions import Action
from apps.emulators.device import Device, DeviceError, Json, Observation, Refused
from apps.emulators.states import Change, changes
from apps.rollouts.moves import Past, Proposal, Situation, Turn
from apps.rollouts.options import MAX_STEPS, RolloutOptions
from apps.rollouts.switching import CALLED, Switch
from apps.trajectories.effects import ENDINGS, claim

REPEATS = 11
INVALID_IN_A_ROW = 3
IDLE_MINUTES = 30
NAP_SECONDS = 0.5


@dataclass(frozen=True)
class Orders:
    """What the people who watch have asked for."""

    mode: str
    steps_allowed: int
    wants_expert: bool
    wants_stop: bool
    pending: dict[str, Any] | None
    """A person's `action`, `thought` and `user`."""
    version: int


@dataclass(frozen=True)
class Outcome:
    """What a step led to. `differs` and `changes` are None on a device with no state."""

    screen: Observation | None
    differs: bool | None = None
    changes: list[Change] | None = None


@dataclass(frozen=True)
class Ending:
    reason: str = ""
    """Empty when the agent ended the episode itself."""
    is_stopped: bool = False
    claimed: bool | None = None
    verified: bool | None = None
    verification: Json | None = None


class Desk(Protocol):
    """Where an episode's steps go, and its orders come from."""

    def orders(self, wait: float) -> Orders:
        """The standing orders, after waiting up to `wait` seconds for new ones."""

    def record(self, turn: Turn, before: Observation, outcome: Outcome) -> Past: ...

    def decline(self, reason: str) -> None:
        """A person's action was not carried out."""


class Stopped(Exception):
    pass


class Loop:
    def __init__(self, device: Device, switch: Switch, desk: Desk, situation: Situation) -> None:
        self.device, self.switch, self.desk, self.situation = device, switch, desk, situation
        self.options: RolloutOptions = switch.options
        self.state = device.snapshot()

    def run(self) -> Ending:
        try:
            while (reason := self._reason_to_end()) is None:
                self._perform(self._next_turn())
        except Stopped as stop:
            return Ending(str(stop), is_stopped=True)
        return self._judged(reason)

    def _reason_to_end(self) -> str | None:
        past = self.situation.past
        own = self.situation.own
        if past and past[-1].action and past[-1].action.kind in ENDINGS:
            return ""
        if len(past) >= MAX_STEPS:
            return f"it reached {MAX_STEPS} steps, the most that an episode can have"
        if not own or own[-1].author == "human":
            return None
        if [each.action for each in own[-INVALID_IN_A_ROW:]] == [None] * INVALID_IN_A_ROW:
            return f"{INVALID_IN_A_ROW} replies in a row had no valid action"
        if [each.action for each in own[-REPEATS:] if each.author != "human"] == [own[-1].action] * REPEATS:
            return f"a loop: the same action {REPEATS} times in a row"
        if sum(each.author != "human" for each in own) >= self.options.max_steps:
            return f"it reached the limit of {self.options.max_steps} steps"
        return None

    def _next_turn(self) -> Turn:
        """Orders are read again once a policy has answered, so that nothing acts after a pause or a takeover."""
        ready: Turn | None = None
        due, wait = time.monotonic() + self.options.pace, 0.0
        version, idle_since = -1, 0.0
        while True:
            orders, now = self.desk.orders(wait), time.monotonic()
            if orders.version != version:
                version, idle_since = orders.version, now
            if orders.pending:
                given = orders.pending
                proposal = Proposal(Action.from_json(given["action"]), given["thought"])
                return Turn("human", proposal, user_id=given["user"])
            if orders.wants_stop:
                raise Stopped("a person stopped it")
            if orders.mode != "running" and not orders.steps_allowed:
                if now - idle_since > 60 * IDLE_MINUTES:
                    raise Stopped(f"nobody acted for {IDLE_MINUTES} minutes")
                wait = NAP_SECONDS
            elif ready is None or (orders.wants_expert and ready.finding != CALLED):
                ready, wait = self.switch.decide(self.situation, orders.wants_expert), 0
            elif now < due and not orders.steps_allowed:
                wait = min(due - now, NAP_SECONDS)
            else:
                return ready

    def _perform(self, turn: Turn) -> None:
        situation, before, digest = self.situation, self.situation.screen, self.device.state_digest()
        try:
            if turn.proposal.action:
                self.device.act(turn.proposal.action)
        except Refused as refusal:
            if turn.author == "human":
                self.desk.decline(str(refusal))
                return
            problem = f"the device refused it: {str(refusal).rstrip('.')}"
            turn = replace(turn, proposal=replace(turn.proposal, action=None, problem=problem))
        try:
            screen, state = self.device.observe(), self.device.snapshot()
        except DeviceError:
            self.desk.record(turn, before, Outcome(None))
            raise
        differs = None if digest is None else digest != self.device.state_digest()
        made = None if state is None or self.state is None else list(changes(self.state, state))
        situation.past.append(self.desk.record(turn, before, Outcome(screen, differs, made)))
        situation.screen = replace(screen, pixels=None)
        situation.earlier_image, situation.earlier_state = before.image, self.state
        self.state = state

    def _judged(self, reason: str) -> Ending:
        last = self.situation.past[-1].action
        claimed = claim(last)
        verdict = self.device.verify(last.text if last and last.kind == "answer" else None)
        if verdict is None:
            return Ending(reason, claimed=claimed)
        # A run that meets the goal but then loops or gives up would teach exactly that.
        checks = [*verdict.checks, ("The agent ends by saying that it is done", bool(claimed))]
        verification = {"checks": checks, "side_effects": verdict.side_effects}
        return Ending(reason, claimed=claimed, verified=verdict.passed and bool(claimed), verification=verification)
