from dataclasses import dataclass, replace

from apps.trajectories.dialects import DIALECTS, MAX_PIXELS, Dialect
from apps.trajectories.targets import Selection

FORMATS = ["sharegpt"]
MIN_IMAGE_PIXELS = 65_536
MAX_SCREENSHOTS = 5


@dataclass(frozen=True)
class ExportOptions(Selection):
    format: str = "sharegpt"
    dialect: str = "qwen3vl"
    max_pixels: int = MAX_PIXELS
    screenshots: int = 1

    def speaker(self) -> Dialect:
        return replace(DIALECTS[self.dialect], max_pixels=self.max_pixels)
