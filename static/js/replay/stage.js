// The screens before and after a step, with its action drawn on the first.
import { byId, el, fill, svg } from "../dom.js";

const LOOK_AHEAD = 5;
const pictures = new WeakMap();

/** One past the last step is the final screen. */
const imageAt = ({ steps, final_image: final }, index) => (index === steps.length ? final : steps[index]?.image);
const ratio = (image) => (image ? image.width / image.height : 0.45);

/** One decoded element a step, so that showing it costs no more than a paint. */
function picture(trajectory, index) {
  const src = imageAt(trajectory, index)?.preview;
  if (!src) return null;
  if (!pictures.has(trajectory)) pictures.set(trajectory, new Map());
  const cache = pictures.get(trajectory);
  if (cache.get(index)?.getAttribute("src") !== src) {
    const alt = index ? `The screen after step ${index}` : "The first screen";
    cache.set(index, el("img", { src, alt, decoding: "sync", draggable: false }));
    cache.get(index).decode().catch(() => {});
  }
  return cache.get(index);
}

/** Where a pointer is, in fractions of an element, on the 1000 grid. */
export function fractionAt(element, { clientX, clientY }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [(clientX - x) / width, (clientY - y) / height].map((value) => Math.round(1000 * Math.min(Math.max(value, 0), 1)) / 1000);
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
    let moved = null;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (move) => {
      if (!moved && Math.hypot(move.clientX - down.clientX, move.clientY - down.clientY) < 4) return;
      moved = { ...action, end_inferred: undefined, [end]: fractionAt(canvas, move) };
      draw(moved);
    };
    canvas.onpointerup = () => {
      canvas.onpointermove = canvas.onpointerup = null;
      if (moved) correct(moved);
    };
  };
  return canvas;
}

function bareScreen(box, trajectory, index, ...over) {
  const absent = index < 0 ? "" : index < trajectory.steps.length ? "This screenshot is missing." : "No screen was recorded after the last step.";
  box.style.setProperty("--ratio", ratio(imageAt(trajectory, index) ?? imageAt(trajectory, index - 1)));
  fill(box, picture(trajectory, index) ?? el("p", {}, absent), over);
}

/** The screen before a step, with its action. `correct` is called with the action after its marker is dragged. */
export function drawScreen(box, trajectory, index, correct) {
  const step = trajectory.steps[index];
  if (!step) return bareScreen(box, trajectory, index);
  const action = step.corrected_action ?? step.action;
  const words = !["click", "long_press"].includes(action?.kind) && (step.corrected_description || step.description || "No valid action");
  const said = words && el("div", { class: `said text ${step.corrected_action ? "corrected" : ""}` }, words);
  bareScreen(box, trajectory, index, step.image && overlay(step, correct), said);
}

export function drawStage(trajectory, index, correct) {
  const step = trajectory.steps[index];
  byId("stage").classList.toggle("landscape", ratio(step?.image) > 1);
  drawScreen(byId("before"), trajectory, index, correct);
  bareScreen(byId("after"), trajectory, index + 1);
  byId("after-caption").textContent = step?.had_effect === false ? "After: nothing changed" : "After";
  byId("original").hidden = !step?.image;
  byId("original").href = step?.image?.original ?? "";
  preload(trajectory, index + 2, LOOK_AHEAD);
}
