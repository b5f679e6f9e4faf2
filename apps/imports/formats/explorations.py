"""Finding the explorations in a source. Each spans several folders, whose files nothing else should then read."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable
from typing import Any

from apps.core.errors import InputError
from apps.imports.formats import droidbot, openmobile_walks
from apps.imports.formats.notes import Note
from apps.imports.formats.parts import Part
from apps.imports.formats.sources import Source

IMAGE = r".*\.(png|jpe?g|webp)"
OPENMOBILE_FILES = {
    "": re.escape(openmobile_walks.FLAT),
    openmobile_walks.SCREENSHOTS: IMAGE,
    "params": r".*\.pkl",
    "unclickable_elem_pool": r".*\.json",
}
STATE, EVENT = r"state_.*\.json|screen_.*\.(png|jpg)", r"event_[0-9_-]+\.json"
DROIDBOT_FILES = {
    "": r"utg\.js|(index|bug_report)\.html|report_screenshot\.json|(logcat|user_input|dumpsys_package_.*)\.txt",
    droidbot.EVENTS: r".*\.trace",
    "views": IMAGE,
    "temp": IMAGE,
}


class Explorations:
    """Takes their files out of `listing`, whose folders and files are in order."""

    def __init__(self, source: Source, listing: dict[str, list[str]], tick: Callable[[], None]) -> None:
        self.source, self.listing, self.tick = source, listing, tick
        self.parts: list[Part] = []
        self.skipped: list[Note] = []
        self._openings = Counter[tuple[str, str]]()
        self._droidbot_roots: set[str] = set()
        for root in dict.fromkeys(each for folder in listing for each in (posixpath.dirname(folder), folder)):
            tick()
            self._find_openmobile(root)
            self._find_droidbot(root)
        for folder, files in listing.items():
            root, is_styling, _ = f"/{folder}/".partition("/stylesheets/")
            if is_styling and root[1:] in self._droidbot_roots:
                files.clear()

    @property
    def names(self) -> dict[str, str]:
        """For each package, what most of the walks that open on it call it."""
        return {package: app for (package, app), _ in reversed(self._openings.most_common())}

    def _take(self, root: str, child: str, is_own: Callable[[str], object]) -> list[str]:
        """The paths of these files, relative to the root."""
        files = self.listing.get(posixpath.join(root, child).rstrip("/"), [])
        taken = dict.fromkeys(filter(is_own, files))
        files[:] = [name for name in files if name not in taken]
        return [posixpath.join(child, name) for name in taken]

    def _take_all(self, root: str, patterns: dict[str, str]) -> list[str]:
        return [
            path for child, each in patterns.items() for path in self._take(root, child, re.compile(each).fullmatch)
        ]

    def _find_openmobile(self, root: str) -> None:
        def take_walks(child: str) -> list[str]:
            def is_walk(name: str) -> bool:
                return name.endswith(".json") and openmobile_walks.is_walk_file(self.source, join(root, child, name))

            return [join(root, path) for path in self._take(root, child, is_walk)]

        join = posixpath.join
        has_flat = bool(self._take(root, "", openmobile_walks.FLAT.__eq__))
        # One at the very top was given without its screenshots, and its reader will say so.
        paths = take_walks(openmobile_walks.WALKS) + ([] if root else take_walks(""))
        for path in paths:
            if steps := self._read(openmobile_walks.read_steps, path):
                self.parts.append(Part("walk", path))
                self._openings.update(filter(None, [openmobile_walks.opening(steps)]))
        if has_flat and not paths:
            path = join(root, openmobile_walks.FLAT)
            for number, steps in enumerate(self._read(openmobile_walks.flat_walks, path), 1):
                self.parts.append(Part("walk", path, record=json.dumps(steps), label=f" (walk {number})"))
        if has_flat or paths:
            self._take_all(root, OPENMOBILE_FILES)

    def _read(self, reader: Callable[[Source, str], list[Any]], path: str) -> list[Any]:
        self.tick()
        try:
            return reader(self.source, path)
        except InputError as error:
            self.skipped.append(self.source.note(path, str(error)))
            return []

    def _find_droidbot(self, root: str) -> None:
        def holds(child: str, pattern: str) -> bool:
            return any(re.fullmatch(pattern, name) for name in self.listing.get(posixpath.join(root, child), []))

        has_states = any(holds(child, r"state_.*\.json") and holds(child, IMAGE) for child in droidbot.STATES)
        if has_states or holds(droidbot.EVENTS, r"event_[0-9]{4}-[0-9_-]+\.json"):
            files = self._take_all(root, dict.fromkeys(droidbot.STATES, STATE) | {droidbot.EVENTS: EVENT})
            self.parts.append(Part("droidbot", root, files))
            self._take_all(root, DROIDBOT_FILES)
            self._droidbot_roots.add(root)
