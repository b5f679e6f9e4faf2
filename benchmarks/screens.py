"""Grouping hashes into screens, and importing an exploration: `python -m benchmarks.screens`."""

import argparse
import hashlib
import json
import random
import shutil
import sys
import tempfile
import uuid
from itertools import count, pairwise
from pathlib import Path

import imagehash
from PIL import Image

from apps.emulators.phone import Phone, expert_move, make_tasks
from apps.screens import hashing
from benchmarks import ours
from benchmarks.timing import machine, summary, timed
from tests.product import Product

WALK = 10
STORED = """
import json
from openmobile_web.startup import running
with running():
    from apps.screens.models import Capture
    rows = Capture.objects.values_list("screenshot__sha256", "phash")
    print(json.dumps({sha256: bytes(bits).hex() for sha256, bits in rows}))
"""
"""No route shows the hashes, so they are read from the product's database."""


def time_grouping(total: int) -> float:
    """Each unique hash comes twice, the second time with one bit changed."""
    dice = random.Random(total)
    unique = [dice.getrandbits(256) for _ in range(total // 2)]
    hashes = [bits.to_bytes(32) for bits in unique + [bits ^ 1 << dice.randrange(256) for bits in unique]]
    dice.shuffle(hashes)
    positions: list[int] = []
    took = timed(lambda: positions.extend(hashing.group([], hashes)))
    assert len(set(positions)) == len(unique)
    return took


def draw_screenshots(folder: Path, wanted: int) -> None:
    """Every one differs, so no cache helps."""
    phone, seen = Phone(), set[str]()
    for task in (task for seed in count() for task in make_tasks(20, seed)):
        phone.reset(task.setup)
        while (action := expert_move(phone).action).kind not in ("answer", "terminate"):
            phone.act(action)
            pixels = phone.capture().pixels
            assert pixels
            if (digest := pixels.content_digest()) not in seen:
                seen.add(digest)
                pixels.image().convert("RGB").save(folder / f"{len(seen)}.png", compress_level=3)
                if len(seen) == wanted:
                    return


def copy_screenshots(folder: Path, origin: Path, wanted: int) -> None:
    distinct = {hashlib.sha256(path.read_bytes()).digest(): path for path in sorted(origin.rglob("*.png"))}
    for number, path in enumerate(list(distinct.values())[:wanted]):
        shutil.copyfile(path, folder / f"{number}.png")


def write_walks(root: Path, files: list[Path]) -> None:
    (root / "trajectories").mkdir()
    common = {"task_uuid": "", "app": "App", "action": {"action_type": "navigate_back"}}
    steps = [common | {"screen_before": one.name, "screen_after": other.name} for one, other in pairwise(files)]
    for start in range(0, len(steps), WALK):
        (root / f"trajectories/Task_{uuid.UUID(int=start)}.json").write_text(json.dumps(steps[start : start + WALK]))


def measure_import(root: Path, files: list[Path]) -> None:
    plain: list[imagehash.ImageHash] = []
    looping = timed(lambda: plain.extend(imagehash.phash(Image.open(file), 16) for file in files))
    product = Product(root.parent / "home")
    with product.serving() as server:
        project = ours.Project(product, server, "screens")
        report: dict[str, int] = {}
        importing = timed(lambda: report.update(product.json("import", root, "--project", project.name)))
        stored = json.loads(Product(product.home, sys.executable).run("-c", STORED)[0].stdout)
    assert report["transitions"] == len(files) - 1
    assert stored == {
        hashlib.sha256(file.read_bytes()).hexdigest(): str(bits) for file, bits in zip(files, plain, strict=True)
    }
    print(f"| Hash {len(files):,} screenshots in a plain `imagehash` loop | {summary([looping])} |")
    print(f"| Import them, command, into {report['screens']:,} screens | {summary([importing])} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--screenshots", type=int, default=400)
    parser.add_argument("--folder", type=Path, help="take PNG files from here, at any depth, instead of drawing them")
    given = parser.parse_args()
    print(f"{machine()}\n| Measure | Time |\n|---|---:|")
    for total in (8_000, 100_000):
        print(f"| Group {total:,} hashes, half unique | {summary([time_grouping(total)])} |", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "explore_results")
        (folder := root / "screenshots").mkdir(parents=True)
        if given.folder:
            copy_screenshots(folder, given.folder, given.screenshots)
        else:
            draw_screenshots(folder, given.screenshots)
        if len(files := sorted(folder.iterdir())) < 2:
            parser.error("an exploration needs at least two different screenshots")
        write_walks(root, files)
        imagehash.phash(Image.open(files[0]), 16)  # loads scipy
        measure_import(root, files)


if __name__ == "__main__":
    main()
