"""What every device must do. A new driver joins `DEVICES`."""

from contextlib import closing

import pytest

from apps.core.pixels import Pixels
from apps.emulators.actions import Action
from apps.emulators.device import DeviceError, Refused
from apps.emulators.drivers import driver_get
from apps.emulators.states import applied, changes, copied
from tests import stand_in_android

# For each device, an action that changes its home screen.
DEVICES = {"phone": Action("open", text="Notes"), "android": Action("click", (0.5, 0.25))}
GESTURES = [
    Action("click", (0, 0)),
    Action("click", (1, 1)),
    Action("long_press", (0.5, 0.5), seconds=1),
    Action("swipe", (0.5, 0.8), (0.5, 0.2)),
    Action("type", text='café "你好"\n$x'),
    *(Action("system_button", button=name) for name in ("Back", "Home", "Menu", "Enter")),
    Action("wait", seconds=0),
]


@pytest.fixture(params=DEVICES)
def name(request):
    stand_in_android.prepare()
    return request.param


@pytest.fixture
def device(name):
    with closing(driver_get(name)()) as opened:
        opened.reset()
        yield opened


def content(device):
    return Pixels.decode(device.observe().image).content_digest()


def test_an_observation_is_an_image_of_the_stated_size_with_elements_inside_it(device):
    seen = device.observe()
    assert Pixels.decode(seen.image).size == seen.size
    assert all(0 <= each.left < each.right <= 1 and 0 <= each.top < each.bottom <= 1 for each in seen.elements)


def test_the_screen_after_an_action_has_settled_and_a_reset_undoes_it(device, name):
    home = content(device)
    device.act(DEVICES[name])
    assert home != content(device) == content(device)
    device.reset()
    assert content(device) == home


@pytest.mark.parametrize("gesture", GESTURES, ids=lambda each: each.button or each.kind)
def test_every_gesture_is_taken(device, gesture):
    size = device.observe().size
    device.act(gesture)
    assert device.observe().size == size


def test_endings_and_refused_actions_touch_nothing(device):
    before = content(device), device.state_digest()
    device.act(Action("answer", text="42"))
    device.act(Action("terminate", status="success"))
    for action in (Action("open", text="no such app"), Action("key", text="no such key")):
        with pytest.raises(Refused):
            device.act(action)
    with pytest.raises(Refused):
        device.call_tool("no_such_tool", {})
    assert (content(device), device.state_digest()) == before


def test_with_no_task_there_is_no_verdict(device):
    assert device.verify("anything") is None


def test_a_snapshot_brings_back_the_very_screen_or_is_not_offered(device, name):
    snapshot, image, digest = device.snapshot(), device.observe().image, device.state_digest()
    if snapshot is None:
        with pytest.raises(DeviceError):
            device.restore({})
        return
    kept = copied(snapshot)
    device.act(DEVICES[name])
    assert snapshot == kept and device.state_digest() != digest
    assert applied(snapshot, changes(snapshot, device.snapshot())) == device.snapshot()
    device.restore(snapshot)
    assert (device.observe().image, device.state_digest()) == (image, digest)


def test_a_screen_that_never_rests_is_taken_as_it_is():
    class Restless(stand_in_android.Android):
        settle_seconds = 0.05

        def capture(self):
            self.page += 1
            return super().capture()

    stand_in_android.prepare()
    device = Restless()
    device.reset()
    assert device.observe().size == stand_in_android.SIZE and device.page > 1
