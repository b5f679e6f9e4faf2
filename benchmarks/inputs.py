"""Seeded inputs: task lists, and runs whose screenshots weigh what real ones do."""

import csv
import io
import json
import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from tests.runs import DONE, PHONE, reply, tap

SYLLABLES = [start + end for start in "bdfgklmnprstvz" for end in ("a", "e", "i", "o", "u", "an", "er", "is")]
WORDS = ["".join(random.Random(n).choices(SYLLABLES, k=1 + n % 3)) for n in range(3000)]
APPS = [f"App {letter}" for letter in "ABCDEFGHIJKLMNOPQRST"]


def sentence(dice: random.Random, words: int) -> str:
    return " ".join(dice.choices(WORDS, k=words)).capitalize() + "."


def tasks(count: int) -> list[dict[str, str]]:
    dice = random.Random(count)
    return [{"instruction": sentence(dice, 25), "app": dice.choice(APPS)} for _ in range(count)]


def write_tasks(path: Path, count: int) -> Path:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, ["instruction", "app"])
        writer.writeheader()
        writer.writerows(tasks(count))
    return path


def screenshot(dice: random.Random, size: tuple[int, int]) -> bytes:
    """Rows of text beside photo-like icons: about 300 KB at a phone's size."""
    image, row = Image.new("RGB", size, "white"), size[1] // 12
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(max(row // 5, 4))
    for top in range(row, size[1] - row, row):
        icon = Image.frombytes("RGB", (8, 8), dice.randbytes(192)).resize((row // 2, row // 2))
        image.paste(icon, (row // 5, top + row // 4))
        if size == PHONE:
            draw.text((row, top + row // 3), sentence(dice, 6), "black", font)
    image.save(buffer := io.BytesIO(), "PNG", compress_level=3)
    return buffer.getvalue()


def _write_run(root: Path, steps: int, size: tuple[int, int], number: int) -> None:
    dice = random.Random(f"{root.name}{number}")
    (folder := root / f"{number}_Task").mkdir(parents=True)
    actions = [*(tap(dice.randrange(1000), dice.randrange(1000)) for _ in range(steps - 1)), DONE]
    records = [
        {"step": n, "response": reply(action, sentence(dice, 70), sentence(dice, 12)), "policy_source": "strong"}
        for n, action in enumerate(actions)
    ]
    (folder / "result.json").write_text(json.dumps({"goal": sentence(dice, 25), "trajectory": records}))
    for n in range(steps):
        (folder / f"screenshot_step{n}.png").write_bytes(screenshot(dice, size))


def write_runs(root: Path, count: int, steps: int = 12, size: tuple[int, int] = PHONE) -> Path:
    """Every screenshot differs, so no cache helps."""
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(_write_run, root, steps, size), range(count), chunksize=4))
    return root
