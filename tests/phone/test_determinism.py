import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

from apps.emulators.device import Setup
from apps.emulators.phone import Phone, expert_move, learner_move
from tests.phone.hands import ENDINGS, TEMPLATES, tasks

SAMPLE = ("notes.check_off", "shop.tidy_cart", "settings.pair_device")


def shuffled(value, dice):
    if isinstance(value, dict):
        return {key: shuffled(value[key], dice) for key in dice.sample(list(value), len(value))}
    return [shuffled(each, dice) for each in value] if isinstance(value, list) else value


def trace(template, reorder=lambda value: value, pixels=True):
    """A digest of all that a solution shows and says. `reorder` stands for a trip through the database."""
    setup, phone, digest = tasks()[template].setup, Phone(), hashlib.sha256()
    phone.reset(Setup(reorder(setup.state), reorder(setup.goal)))
    while True:
        phone.restore(reorder(phone.snapshot()))
        shown = phone.capture() if pixels else list(phone.screen().targets)
        move = expert_move(phone)
        digest.update(repr((shown, move, learner_move(phone, 1, []), phone.verify(), phone.state_digest())).encode())
        if move.action.kind in ENDINGS:
            return digest.hexdigest()
        phone.act(move.action)


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_order_of_keys_changes_nothing(template):
    dice, pixels = Random(template), template in TEMPLATES[::3]
    assert trace(template, lambda value: shuffled(value, dice), pixels) == trace(template, pixels=pixels)


def test_another_process_and_other_threads_give_the_same_bytes():
    script = f"""
import os, sys
import apps.emulators.phone
assert "django" not in sys.modules
assert not os.path.exists("/proc") or len(os.listdir("/proc/self/task")) == 1
from tests.phone.test_determinism import trace
print(*map(trace, {SAMPLE}))
"""
    environment, root = os.environ | {"PYTHONHASHSEED": "1234"}, Path(__file__).parents[2]
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=root, text=True)
    with ThreadPoolExecutor(9) as pool:
        assert list(pool.map(trace, SAMPLE * 3)) == printed.split() * 3
