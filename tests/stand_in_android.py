"""A stand-in for a real phone: one for everybody, pixels only, and a screen that moves for a while after a gesture.

Workers find it through an entry point. Tests steer it and read its log through files in the home folder.
"""

import io
import json
import os
import shutil
from pathlib import Path

from PIL import Image

from apps.emulators.device import Device, DeviceError, Observation, Refused

SIZE = (108, 240)
MOVING_FRAMES = 3


def install(folder):
    """Make `folder`, once it is on the import path, offer the device `android`."""
    metadata = Path(folder) / "stand_in_android-1.dist-info"
    metadata.mkdir(parents=True)
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: stand-in-android\nVersion: 1\n")
    (metadata / "entry_points.txt").write_text("[openmobile.devices]\nandroid = stand_in_android:Android\n")
    shutil.copy(__file__, folder)


def _file(name):
    return Path(os.environ["OPENMOBILE_HOME"]) / f"android-{name}"


def prepare(**failing):
    """Clear the log. `reset=2` makes the second reset fail, and so on for `act`."""
    _file("log").write_text("")
    _file("failing").write_text(json.dumps(failing))


def log():
    return _file("log").read_text().split()


class Android(Device):
    """A tap in the upper half turns the page. The clock in its status bar ticks with every capture."""

    def _note(self, event):
        with _file("log").open("a") as file:
            file.write(f"{event}\n")
        if json.loads(_file("failing").read_text()).get(event) == log().count(event):
            raise DeviceError(f"The phone went offline during {event}.")

    def reset(self, setup=None):
        self.page = self.moving = self.clock = 0
        self._note("reset")

    def capture(self):
        self.clock += 1
        image = Image.new("RGB", SIZE, (self.page * 9 % 256, 200, 60 * self.moving))
        image.putpixel((0, 0), (self.clock % 256, 0, 0))
        image.save(file := io.BytesIO(), "PNG")
        self.moving = max(self.moving - 1, 0)
        return Observation(file.getvalue(), SIZE)

    def act(self, action):
        if action.kind in ("open", "key"):
            raise Refused(f"there is no {action.text}")
        self._note("act")
        if action.kind == "click" and action.point[1] < 0.5:
            self.page, self.moving = self.page + 1, MOVING_FRAMES

    def close(self):
        self._note("close")
