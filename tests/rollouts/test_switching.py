"""The switch by itself. In a trace, * marks a step before which the monitor was asked."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.emulators.device import Observation
from apps.endpoints.chat import Unusable
from apps.rollouts.asking import read_finding
from apps.rollouts.moves import Finding, Past, Proposal, Situation
from apps.rollouts.options import RolloutOptions
from apps.rollouts.switching import Switch
from tests.agents import DONE, HOME


class Plays:
    def __init__(self, odd=None):
        self.odd, self.told = odd or {}, {}

    def propose(self, situation, finding=None):
        self.told[len(situation.past)] = finding
        return Proposal(self.odd.get(len(situation.past), HOME), reply="the reply", problem="no call")


class Fires:
    def __init__(self, steps):
        self.steps, self.asked = steps, set()

    def check(self, situation, ending=None):
        self.asked.add(len(situation.past))
        return Finding(bool(ending) or len(situation.past) in self.steps, "why")


def trace(count, fires=(), learner=None, expert=None, strategy="intervention", seed=0, called=(), **options):
    monitor = Fires(fires)
    watching = monitor if strategy == "intervention" else None
    switch = Switch(RolloutOptions(strategy, **options), seed, Plays(learner), expert or Plays(), watching)
    situation = Situation("goal", Observation(b"", (1, 1)))
    for index in range(count):
        turn = switch.decide(situation, index in called)
        situation.past.append(
            Past(turn.author, turn.proposal.action, "", bool(turn.finding and turn.finding.intervened))
        )
    return " ".join(step.author[0] + "*" * (index in monitor.asked) for index, step in enumerate(situation.past))


def test_the_first_intervention_lasts_three_steps_and_the_second_to_the_end():
    expert = Plays()
    assert trace(10, fires=range(10), expert=expert) == "w s* s s w s* s s s s"
    assert [index for index, finding in expert.told.items() if finding] == [1, 5]


def test_the_learner_goes_on_while_the_monitor_is_content():
    assert trace(9, fires=[3]) == "w w* w* s* s s w w* w*"


def test_an_expert_step_that_did_not_run_is_not_counted():
    assert trace(7, fires=[1], expert=Plays({2: None})) == "w s* s s s w w*"


def test_the_learners_ending_is_checked_even_where_the_monitor_is_not_armed():
    assert trace(8, learner={0: DONE, 3: DONE}) == "s* s s s* s s s s"


def test_an_unreadable_reply_hands_over_with_no_monitor_call():
    assert trace(5, learner={0: None}) == "s s s w w*"


def test_the_lengths_can_be_set():
    assert trace(8, fires=range(8), expert_steps=1, max_interventions=3) == "w s* w s* w s* s s"


def test_a_person_can_call_the_expert_in_any_strategy():
    assert trace(6, strategy="self", called=[1]) == "w s s s w w"


def test_random_draws_each_step_from_the_seed():
    drawn = trace(400, strategy="random", seed=1)
    assert drawn == trace(400, strategy="random", seed=1) != trace(400, strategy="random", seed=2)
    assert 160 < drawn.count("s") < 240 and "w s w" in drawn
    assert 20 < trace(400, strategy="random", probability=0.1).count("s") < 60


@pytest.mark.parametrize(
    "text",
    [
        '"false"',
        "false",
        "",
        "[]",
        '[{"should_intervene": false}]',
        '{"should_intervene": "false"}',
        '{"should_intervene": 0}',
    ],
)
def test_only_a_real_boolean_in_an_object_is_a_verdict(text):
    with pytest.raises(Unusable):
        read_finding(text, "vlm")


@given(
    st.text(),
    st.booleans(),
    st.sampled_from(["%s", "```json\n%s\n```", "<think>{no}</think>[Save] at [1, 2]: %s. {Done}"]),
)
def test_a_verdict_is_found_in_prose_and_fences(reason, intervene, around):
    found = read_finding(around % json.dumps({"should_intervene": intervene, "reason": reason}), "vlm")
    assert found.intervened is intervene and len(found.reason) == len(reason)


@given(st.lists(st.sampled_from([*'{}[]":, \\', '"should_intervene"', "true", "null", '"reason"', "1e999"])))
def test_no_reply_crashes_the_reader(pieces):
    with suppress(Unusable):
        assert read_finding("".join(pieces), "vlm").intervened is True
