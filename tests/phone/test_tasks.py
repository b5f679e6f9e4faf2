import re
from collections import Counter
from itertools import pairwise

import orjson
import pytest

from apps.emulators.phone import expert_move, make_tasks, monitor_check
from apps.emulators.phone.goals import answer_number
from apps.emulators.phone.verifier import judge, value_at
from tests.phone.hands import TEMPLATES, play, started, verdict


def missed(value):
    if isinstance(value, dict):
        return value | {min(value): missed(value[min(value)])}
    return not value if isinstance(value, bool) else value + 1 if isinstance(value, int) else value + "s"


def near_misses(goal, start, end):
    """Copies of the solved state, in each of which one value that the task asks for is slightly off."""
    for check in goal["checks"]:
        for field in sorted(check["value"]) if check["op"] == "added" else [None] if "path" in check else []:
            state = orjson.loads(orjson.dumps(end))
            *parents, key = check["path"]
            holder = value_at(state["apps"], parents)
            if check["op"] == "absent":
                holder[key] = value_at(start["apps"], check["path"])
            elif check["op"] == "equals":
                holder[key] = missed(holder[key])
            else:
                (new,) = holder[key].keys() - value_at(start["apps"], check["path"]).keys()
                record = holder[key][new]
                record[field] = missed(record[field]) if record[field] != {} else {"Extra": False}
            yield state


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_verifier_passes_the_solution_and_nothing_near_it(template):
    phone = started(template)
    start, goal = phone.snapshot(), phone.task.goal
    assert not any(phone.verify(answer).passed for answer in (None, "", "I cannot find it."))
    moves = play(phone)
    answer, end = moves[-1].action.text, phone.snapshot()
    assert verdict(phone, moves).passed and 3 <= len(moves) <= 16
    if answer:
        others = (None, "I cannot find it.", f"{answer}1", f"3, {answer}, 17", f"{answer} or Smart Bulb 2")
        assert not any(phone.verify(other).passed for other in others)
    for state in near_misses(goal, start, end):
        phone.restore(state)
        assert not all(holds for _, holds in phone.verify(answer).checks)
    end["apps"]["shop"]["customer"] = "Someone Else"
    phone.restore(end)
    judged = phone.verify(answer)
    assert all(holds for _, holds in judged.checks) and not judged.passed
    assert re.fullmatch(r'In shop, customer changed from ".+" to "Someone Else"', *judged.side_effects)


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_solution_is_fit_to_train_on_and_never_alarms_the_monitor(template):
    phone = started(template, seed=1)
    for _ in range(16):
        before, move = phone.snapshot(), expert_move(phone)
        action = move.action
        assert phone.snapshot() == before
        assert all(value == round(value, 3) for value in (*(action.point or ()), *(action.end or ())))
        assert 1 <= len(re.findall(r"\.(?: |$)", re.sub(r'"[^"]*"', "", move.thought))) <= 3
        assert not re.search(r"script|learner|monitor|[{}]", move.thought + move.conclusion)
        if action.kind in ("answer", "terminate"):
            break
        assert action.kind in ("click", "long_press", "swipe", "type", "system_button")
        phone.act(action)
        assert phone.snapshot() != before and not monitor_check(phone, before, action).intervene
    assert not monitor_check(phone, None, None, action).intervene


def test_an_answer_may_be_dressed_in_the_usual_ways():
    price, name = started("shop.ask_price"), started("shop.ask_top_rated")
    amount, product = (phone.task.goal["checks"][0]["value"] for phone in (price, name))
    assert price.verify(f"It costs ${amount}.").passed and name.verify(f' "{product.upper()}".').passed


def test_an_amount_in_the_thousands_is_right_with_or_without_its_comma():
    goal = {"checks": [answer_number("1,204.50")], "allowed": []}
    assert [judge(goal, {}, {}, text).passed for text in ("$1,204.50", "1204.5", "204.50")] == [True, True, False]


def test_spacing_is_free_but_a_line_break_is_not():
    phone = started("notes.append_line")
    check, state = phone.task.goal["checks"][0], phone.snapshot()
    notes, passed = state["apps"]["notes"]["notes"], []
    for note in notes.values():
        note["body"] += " \n"
    for text in (check["value"].replace("\n", " \n\n"), check["value"].replace("\n", " ")):
        notes[check["path"][2]]["body"] = text
        phone.restore(state)
        passed.append(phone.verify().passed)
    assert passed == [True, False]


def test_doing_it_twice_is_a_side_effect():
    phone = started("notes.create")
    play(phone)
    state = phone.snapshot()
    notes = state["apps"]["notes"]["notes"]
    notes["n7002"] = notes["n7001"]
    phone.restore(state)
    assert phone.verify().side_effects == [f'In notes, notes › "{notes["n7001"]["title"]}" was added']


def test_tasks_are_repeatable_distinct_small_and_evenly_spread():
    made = list(make_tasks(5 * len(TEMPLATES), 7))
    assert made[:9] == list(make_tasks(9, 7)) != list(make_tasks(9, 8))
    assert Counter(task.template for task in made) == dict.fromkeys(TEMPLATES, 5) and len(TEMPLATES) >= 24
    assert all(one.app != other.app for one, other in pairwise(made))
    states = {orjson.dumps(task.setup.state) for task in made}
    assert len(states) == len(made) and max(map(len, states)) < 40_000
