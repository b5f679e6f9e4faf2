from random import Random

import pytest

from apps.emulators.actions import Action
from apps.emulators.device import DeviceError
from apps.emulators.phone import Phone, expert_move, learner_move, monitor_check
from tests.phone.hands import (
    DOWN,
    ENDINGS,
    ENTER,
    HOME,
    TEMPLATES,
    aim,
    data,
    hold,
    opened,
    play,
    random_gesture,
    started,
    tap,
    verdict,
    write,
)

DONE = Action("terminate", status="success")


def judged(phone, action):
    before = phone.snapshot()
    phone.act(action)
    after, finding = phone.snapshot(), monitor_check(phone, before, action)
    assert phone.snapshot() == after
    return finding


def target_title(phone):
    return data(phone, "notes")["notes"][phone.task.goal["checks"][0]["path"][2]]["title"]


def is_beyond_repair(phone):
    """A note is deleted for good, an old order is cancelled or a saved password is forgotten."""
    start, now = phone.task.state["apps"], phone.state["apps"]
    networks, orders = start["settings"]["networks"], start["shop"]["orders"]
    return (
        start["notes"]["notes"].keys() - now["notes"]["notes"].keys()
        or any(now["shop"]["orders"][key]["status"] != order["status"] for key, order in orders.items())
        or any(each["saved"] > now["settings"]["networks"][name]["saved"] for name, each in networks.items())
    )


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_expert_recovers_from_random_gestures(template):
    phone, dice = started(template, seed=2), Random(template)
    for _ in range(30):
        judged(phone, random_gesture(phone, dice) if dice.random() < 0.7 else expert_move(phone).action)
    moves = play(phone, most=60)
    assert moves[-1].action.kind in ENDINGS
    assert verdict(phone, moves).passed or (moves[-1].action.status == "failure" and is_beyond_repair(phone))


def test_the_expert_repairs_every_app_and_says_what_is_wrong():
    phone = opened("Notes", started("settings.rename_device"))
    hold(phone, "Groceries")
    tap(phone, "Move to trash")
    tap(opened("Larkmart", phone), "Kitchen", "Ramen Bowl", "Add to cart", "Cart", "Check out", "Place order")
    tap(opened("Settings", phone), "Network & internet", "Airplane mode")
    assert len(phone.verify().side_effects) >= 3
    moves = play(phone, most=50)
    thoughts = " ".join(move.thought for move in moves)
    assert verdict(phone, moves).passed
    assert all(fault in thoughts for fault in ('"Groceries" is in the trash', "#7001 is not", "Airplane mode is on"))


def test_the_expert_gives_up_on_what_cannot_be_undone():
    phone = opened("Notes", started("notes.pin"))
    tap(phone, "Trash", "Empty", "Empty trash")
    move = expert_move(phone)
    assert move.action == Action("terminate", status="failure") and "deleted forever" in move.thought


def test_the_expert_reads_a_note_before_it_uses_what_the_note_says():
    conclusions = [move.conclusion for move in play(started("settings.join_network_from_note"))]
    read = next(number for number, text in enumerate(conclusions) if text.startswith('Tapped "Wi-Fi details"'))
    assert read < next(number for number, text in enumerate(conclusions) if "the Settings icon" in text)


def test_the_policies_need_a_task_of_the_phone():
    with pytest.raises(DeviceError, match="only on the tasks"):
        expert_move(Phone())


def test_the_learner_is_repeatable_weak_and_makes_each_kind_of_mistake():
    passed, kinds = 0, set()
    for template in TEMPLATES:
        for seed in (0, 1):
            phone, history = started(template), []
            while len(history) < 30 and not (history and history[-1].kind in ENDINGS):
                move, right = learner_move(phone, seed, history), expert_move(phone).action
                if len(history) == 3:
                    fork = started(template)
                    fork.restore(phone.snapshot())
                    assert learner_move(fork, seed, tuple(history)) == move
                if history[-3:] == [move.action] * 3:
                    kinds.add("loop")
                elif move.action != right and (move.action.kind == right.kind or move.action.kind in ENDINGS):
                    kinds.add(move.action.kind)
                phone.act(move.action.checked())
                history.append(move.action)
            passed += verdict(phone, [move]).passed
    assert 0.3 <= passed / (2 * len(TEMPLATES)) <= 0.6
    assert {"loop", "click", "type", "terminate", "answer"} <= kinds


def test_the_monitor_names_each_kind_of_fault():
    phone = started("settings.rename_device")
    findings = [judged(phone, Action("click", (0.5, 0.6))), judged(phone, aim(phone, "Notes"))]
    opened("Settings", phone)
    findings += [judged(phone, aim(phone, label)) for label in ("Network & internet", "Airplane mode")]
    tap(phone, "Airplane mode", "Navigate up", "About phone", "Device name", "Clear text")
    findings += [judged(phone, Action("type", text="Typo")), judged(phone, aim(phone, "Cancel")), judged(phone, HOME)]
    findings.append(monitor_check(phone, None, None, DONE))
    faults = ("no effect", "opened Notes", "Network & internet page", "Airplane mode is on", 'reads "Typo"')
    for finding, fault in zip(findings, (*faults, "closed what it needed", "left Settings", "not yet"), strict=True):
        assert finding.intervene and fault in finding.reason


def test_the_monitor_lets_another_route_pass():
    phone = opened("Notes", started("notes.pin"))
    title = target_title(phone)
    folder = data(phone, "notes")["notes"][phone.task.goal["checks"][0]["path"][2]]["folder"]
    assert not judged(phone, DOWN).intervene
    for label in ("Folders", folder, title, "More options", "Pin"):
        assert not judged(phone, aim(phone, label)).intervene
    assert not monitor_check(phone, None, None, DONE).intervene


def test_the_monitor_lets_a_search_be_typed_key_by_key():
    phone = opened("Notes", started("notes.trash"))
    title = target_title(phone)
    for label in ("Search notes", "Search notes", *title[:3].lower()):
        assert not judged(phone, aim(phone, label)).intervene
    write(phone, "zz")
    assert not judged(phone, aim(phone, "Backspace")).intervene


def test_the_monitor_allows_an_empty_line_but_not_a_run_of_them():
    phone = started("notes.append_line")
    while (action := expert_move(phone).action) != ENTER:
        phone.act(action)
    assert [judged(phone, ENTER).intervene for _ in range(3)] == [False, False, True]


def test_the_monitor_stops_a_wrong_answer_or_none():
    phone = started("settings.ask_storage")
    right = play(phone)[-1].action
    endings = (right, Action("answer", text="I cannot find it."), DONE, Action("terminate", status="failure"))
    assert [monitor_check(phone, None, None, ending).intervene for ending in endings] == [False, True, True, True]
