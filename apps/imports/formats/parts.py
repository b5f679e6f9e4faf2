"""The parts of an import: single episodes, walks and task lists, each small enough to store as JSON."""

import json
from dataclasses import dataclass, field

from apps.core.pixels import Size
from apps.imports.formats import action_logs, droidbot, openmobile_runs, openmobile_walks
from apps.imports.formats.episode import Episode
from apps.imports.formats.sources import Source
from apps.imports.formats.walk import Walk
from apps.trajectories.dialects import DIALECTS, GRID, Frame


@dataclass
class Part:
    format: str
    """`run`, `merged`, `actions`, `walk`, `droidbot` or `tasks`."""
    path: str
    files: list[str] = field(default_factory=list)
    record: str = ""
    """One record of a merged file, or one walk of a flat list, as JSON."""
    label: str = ""
    coordinates: str = "grid"
    was_named: bool = False
    """The user pointed at this very file, so it is expected to be readable."""
    names: dict[str, str] = field(default_factory=dict)
    """For a walk, the app's name for each package that has one."""

    @property
    def is_walk(self) -> bool:
        return self.format in ("walk", "droidbot")

    def read_walk(self, source: Source) -> Walk:
        if self.format == "droidbot":
            walk = droidbot.read_walk(source, self.path, self.files)
        else:
            steps = json.loads(self.record) if self.record else openmobile_walks.read_steps(source, self.path)
            walk = openmobile_walks.read_walk(source, self.path, steps, self.label)
        walk.name_apps(self.names)
        return walk

    def read(self, source: Source) -> Episode:
        if self.format == "merged":
            return openmobile_runs.read_merged(source, self.path, json.loads(self.record))
        reader = openmobile_runs.read_run if self.format == "run" else action_logs.read_episode
        return reader(source, self.path, self.files)

    def pixel_frame(self, screen: Size) -> Frame:
        """OpenMobile keeps the device's screenshots, but its pixels are those of the resized image."""
        return Frame(*screen) if self.format == "actions" else DIALECTS["qwen25vl"].frame(screen)

    def frame(self, screen: Size) -> Frame:
        return GRID if self.coordinates == "grid" else self.pixel_frame(screen)
