// The screens before and after a step, with its action drawn on the first.
import { byId, el, fill, svg } from "../dom.js";

const LOOK_AHEAD = 5;
const pictures = new WeakMap();

/** One decoded element a step, so that showing it costs no more than a paint. */
function picture(trajectory, index) {
  const step = trajectory.steps[index];
  if (!step?.image) return null;
  if (!pictures.has(trajectory)) pictures.set(trajectory, new Map());
  const cache = pictures.get(trajectory);
  if (!cache.has(index)) {
    const image = el("img", { src: step.image.preview, alt: `The screen before step ${index + 1}`, decoding: "sync", draggable: false });
    image.decode().catch(() => {});
    cache.set(index, image);
  }
  return cache.get(index);
}

export function preload(trajectory, from = 0, count = 3) {
  for (let index = from; index < from + count; index++) picture(trajectory, index);
}

function marks(action, target, { width, height }, kind) {
  const unit = Math.min(width, height) / 100;
  const at = ([x, y]) => ({ cx: x * width, cy: y * height });
  const group = svg("g", { class: `mark ${kind}` });
  if (!action?.point) return group;
  const start = at(action.point);
  if (target) {
    const [left, top, right, bottom] = target;
    group.append(svg("rect", { class: "box", x: left * width, y: top * height, width: (right - left) * width, height: (bottom - top) * height }));
  }
  if (action.end) {
    const end = at(action.end);
    const turn = (Math.atan2(end.cy - start.cy, end.cx - start.cx) * 180) / Math.PI;
    group.append(
      svg("line", { x1: start.cx, y1: start.cy, x2: end.cx, y2: end.cy }),
      svg("circle", { class: "handle", "data-end": "end", ...end, r: 5 * unit, "stroke-width": 0 }),
      svg("path", { class: "dot", d: "M2 0-4-3.5v7z", transform: `translate(${end.cx} ${end.cy}) rotate(${turn}) scale(${unit})` }),
    );
  }
  if (action.kind === "long_press") group.append(svg("circle", { ...start, r: 11 * unit }));
  group.append(
    svg("circle", { class: "handle", "data-end": "point", ...start, r: 8 * unit }),
    svg("circle", { class: "dot", ...start, r: unit }),
  );
  return group;
}

function overlay(step, correct) {
  const { image } = step;
  const action = step.corrected_action ?? step.action;
  const canvas = svg("svg", { viewBox: `0 0 ${image.width} ${image.height}`, "aria-hidden": true });
  const draw = (corrected, target) =>
    fill(canvas, marks(step.action, step.target, image, corrected ? "replaced" : ""), corrected && marks(corrected, target, image, "corrected"));
  draw(step.corrected_action, step.corrected_target);
  canvas.onpointerdown = (down) => {
    const end = down.target.dataset.end;
    if (!end || !correct || down.button) return;
    const frame = canvas.getBoundingClientRect();
    const fraction = (value) => Math.round(1000 * Math.min(Math.max(value, 0), 1)) / 1000;
    let moved = null;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = ({ clientX: x, clientY: y }) => {
      if (!moved && Math.hypot(x - down.clientX, y - down.clientY) < 4) return;
      moved = { ...action, end_inferred: undefined, [end]: [fraction((x - frame.x) / frame.width), fraction((y - frame.y) / frame.height)] };
      draw(moved);
    };
    canvas.onpointerup = () => {
      canvas.onpointermove = canvas.onpointerup = null;
      if (moved) correct(moved);
    };
  };
  return canvas;
}

/** `correct` is called with the action after its marker is dragged. */
export function drawStage(trajectory, index, correct) {
  const [step, next] = trajectory.steps.slice(index, index + 2);
  const ratio = (image) => (image ? image.width / image.height : 0.45);
  const action = step.corrected_action ?? step.action;
  const words = !["click", "long_press"].includes(action?.kind) && (step.corrected_description || step.description || "No valid action");
  const missing = el("p", {}, "This screenshot is missing.");

  byId("stage").classList.toggle("landscape", ratio(step.image) > 1);
  byId("before").style.setProperty("--ratio", ratio(step.image));
  byId("after").style.setProperty("--ratio", ratio(next?.image ?? step.image));
  fill(
    byId("before"),
    picture(trajectory, index) ?? missing.cloneNode(true),
    step.image && overlay(step, correct),
    words && el("div", { class: `said text ${step.corrected_action ? "corrected" : ""}` }, words),
  );
  fill(byId("after"), picture(trajectory, index + 1) ?? (next ? missing : el("p", {}, "No screen was recorded after the last step.")));
  byId("after-caption").textContent = step.had_effect ? "After" : "After: nothing changed";
  byId("original").hidden = !step.image;
  byId("original").href = step.image?.original ?? "";
  preload(trajectory, index + 2, LOOK_AHEAD);
}
