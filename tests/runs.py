"""Invented runs, written in the formats that the importers read."""

import io
import json
import random
import shutil
from pathlib import Path

from PIL import Image, ImageDraw

PHONE = (1080, 2400)
SMALL = (270, 600)
DONE = {"action": "terminate", "status": "success"}


def tap(x, y):
    return {"action": "click", "coordinate": [x, y]}


def screen(look, size=SMALL, clock=0):
    """Equal looks give equal pixels below the status bar."""
    dice = random.Random(str(look))
    image = Image.new("RGB", size, tuple(dice.choices(range(256), k=3)))
    draw = ImageDraw.Draw(image)
    top = dice.randrange(size[1] // 8, size[1] // 2)
    draw.rectangle((10, top, size[0] - 10, top + size[1] // 10), tuple(dice.choices(range(256), k=3)))
    draw.rectangle((2, 2, 4 + clock, size[1] // 40), "white")
    image.save(buffer := io.BytesIO(), "PNG", compress_level=1)
    return buffer.getvalue()


def reply(arguments, thought="The next move is plain.", conclusion="Moved on."):
    call = json.dumps({"name": "mobile_use", "arguments": arguments}, ensure_ascii=False)
    parts = {"thinking": thought, "tool_call": call, "conclusion": conclusion}
    return "\n".join(f"<{tag}>\n{text}\n</{tag}>" for tag, text in parts.items())


def step(arguments, number=0, **fields):
    return {"response": reply(arguments, f"Thought {number}.", f"Did {number}.")} | fields


def write_run(folder, goal="Rename the garden note.", steps=None, looks=None, size=SMALL, boxes=None):
    """Each step is a call's arguments or a whole record. `boxes` gives every screen's elements, in pixels."""
    folder = Path(folder)
    folder.mkdir(parents=True)
    steps = steps or [tap(500, 700), tap(800, 900), DONE]
    records = [{"step": n} | (step(each, n) if "action" in each else each) for n, each in enumerate(steps)]
    for n, look in enumerate(looks or [(goal, n) for n in range(len(steps))]):
        (folder / f"screenshot_step{n}.png").write_bytes(screen(look, size, clock=n % 50))
    (folder / "result.json").write_text(
        json.dumps({"save_dir": f"/runs/{folder.name}", "goal": goal, "trajectory": records})
    )
    if boxes:
        edges = ("x_min", "y_min", "x_max", "y_max")
        elements = [{"text": text, "bbox_pixels": dict(zip(edges, box, strict=True))} for text, box in boxes.items()]
        screens = [{"step": n, "logical_screen_size": size, "ui_elements": elements} for n in range(len(steps))]
        (folder / "metadata.json").write_text(json.dumps({"goal": goal, "steps": screens}))
    return folder


def write_merged(path, folders, **added):
    records = [json.loads((folder / "result.json").read_text()) | {"save_dir": folder.name} for folder in folders]
    for record in records:
        for each in record["trajectory"]:
            each.update(added, image=f"{record['save_dir']}/screenshot_step{each['step']}.png")
    path.write_text(json.dumps(records))
    return path


def write_episode(folder, lines, screenshots=None, size=SMALL):
    folder = Path(folder)
    folder.mkdir(parents=True)
    calls = [each if isinstance(each, str) else json.dumps({"name": "mobile_use", "arguments": each}) for each in lines]
    (folder / "action.jsonl").write_text("\n".join(calls) + "\n")
    for n in range(len(lines)) if screenshots is None else screenshots:
        (folder / f"screenshot_{n}.png").write_bytes(screen((str(folder), n), size))
    return folder


def zipped(folder):
    return Path(shutil.make_archive(str(folder), "zip", folder.parent, folder.name))
