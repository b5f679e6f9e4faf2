"""Writing explorations as OpenMobile and DroidBot do."""

import io
import json
import random
import uuid

from PIL import Image

SIZE = (100, 200)
EDGES = ("x_min", "y_min", "x_max", "y_max")
BACK = {"action_type": "navigate_back"}


def picture(look, size=SIZE):
    """Different looks are far apart by perceptual hash."""
    image = Image.frombytes("L", (16, 16), random.Random(look).randbytes(256)).resize(size).convert("RGB")
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return path


def element(package, text="Save", box=(10, 20, 50, 60)):
    return {"package_name": package, "text": text, "bbox_pixels": dict(zip(EDGES, box, strict=True))}


def write_walk(root, app, screens, actions=None):
    """`screens` are `package:look`. Every screen also has more system UI and keys than elements of its own."""
    others = [element("com.android.systemui", "12:00"), element("com.google.android.inputmethod.latin", "q")] * 2
    steps = []
    for index, action in enumerate(actions or [BACK] * (len(screens) - 1)):
        steps.append({"task_uuid": "u", "task": f"{app}Task", "app": app, "action": action})
        for when, shown in (("before", screens[index]), ("after", screens[index + 1])):
            image = save(root / f"screenshots/{uuid.uuid4()}.png", picture(shown))
            steps[-1][f"screen_{when}"] = f"./explore_results/screenshots/{image.name}"
            steps[-1][f"ui_elements_{when}"] = [element(shown.partition(":")[0]), *others]
    save(root / "params/u_params.pkl", b"never opened")
    save(root / f"unclickable_elem_pool/{app}.json", ['{"text": "Title"}'])
    return save(root / f"trajectories/{app}Task_{uuid.uuid4()}.json", steps)


ROW = {"temp_id": 1, "parent": 0, "clickable": True, "bounds": [[0, 20], [150, 60]]}
VIEWS = [
    {"temp_id": 0, "parent": -1, "bounds": [[0, 0], [100, 200]]},
    ROW,
    {"temp_id": 2, "parent": 1, "text": " Wi-Fi\n", "bounds": [[10, 20], [50, 40]]},
    {"temp_id": 3, "parent": 0, "text": "Hidden", "visible": False, "bounds": [[0, 0], [9, 9]]},
    {"temp_id": 4, "parent": 0, "text": "Below", "bounds": [[0, 400], [100, 200]]},
]


def write_droidbot(root, states, events, folder="states", size=SIZE):
    """`states` are `package:name`, and `events` are (start, event, stop)."""
    for number, state in enumerate(states, 9):
        record = {"state_str": state, "foreground_activity": f"{state.partition(':')[0]}/.Main", "views": VIEWS}
        save(root / f"{folder}/state_{number}.json", record | {"width": 100, "height": 200})
        save(root / f"{folder}/screen_{number}.png", picture(f"{number}{state}", size))
    for number, (start, event, stop) in enumerate(events):
        record = {"start_state": start, "stop_state": stop, "event": event, "event_str": event.get("named", "")}
        save(root / f"events/event_2024-01-01_{number:06}.json", record)
    for name in ("utg.js", "index.html", "logcat.txt", "views/view_1.png", "stylesheets/vis/vis.css"):
        save(root / name, b"not read")
    return root
