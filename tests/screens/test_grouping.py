from random import Random

import pytest

from apps.screens.hashing import distances, group
from apps.screens.layout import lay_out


def differing(one, other):
    return (int.from_bytes(one) ^ int.from_bytes(other)).bit_count()


def by_brute_force(hashes):
    founders = []
    for each in hashes:
        matches = [position for position, founder in enumerate(founders) if differing(each, founder) <= 12]
        founders += [] if matches else [each]
        yield matches[0] if matches else len(founders) - 1


@pytest.mark.parametrize("seed", range(5))
def test_grouping_agrees_with_brute_force_in_one_go_or_in_two(seed):
    dice = Random(seed)
    bases = [dice.getrandbits(256) for _ in range(20)]
    flips = (sum(1 << bit for bit in dice.sample(range(256), dice.randrange(14))) for _ in range(400))
    hashes = [(dice.choice(bases) ^ each).to_bytes(32) for each in flips]
    expected = list(by_brute_force(hashes))
    assert group([], hashes) == expected and 20 < max(expected) < 300
    founders = [hashes[expected.index(position)] for position in range(max(expected[:150]) + 1)]
    assert group(founders, hashes[150:]) == expected[150:]
    assert distances(hashes[0], hashes) == [differing(hashes[0], each) for each in hashes]


@pytest.mark.parametrize("seed", range(5))
def test_every_screen_of_any_graph_gets_a_place_of_its_own_below_its_parent(seed):
    dice, screens = Random(seed), list(range(80))
    placed = lay_out(screens, [3, 9], [(dice.choice(screens), dice.choice(screens)) for _ in range(40 * seed)])
    assert len(set(placed.corners.values())) == 80
    assert all(0 <= x < placed.width and 0 <= y < placed.height for x, y in placed.corners.values())
    assert all(placed.corners[parent][1] < placed.corners[screen][1] for screen, parent in placed.parents.items())
