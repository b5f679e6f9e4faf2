// Dialogs for one step: its text, its action and its exported sample.
import { call } from "../api.js";
import { alertUser, ask, byId, el, fill } from "../dom.js";
import { flushed } from "../outbox.js";
import { conclusionOf, thoughtOf } from "./panels.js";

/** The fields whose text differs from what was shown. Text equal to the original removes the edit. */
function touched(step, shown, values) {
  const typed = Object.keys(shown).map((name) => [name, values[name].replaceAll("\r\n", "\n").trim()]);
  const changed = typed.filter(([name, text]) => text !== shown[name]);
  return Object.fromEntries(changed.map(([name, text]) => [name, text === step[name] ? "" : text]));
}

export function editText(step, revise) {
  const shown = { thought: thoughtOf(step), conclusion: conclusionOf(step) };
  ask("text-dialog", shown, (values) => revise(touched(step, shown, values)));
}

export function editAction(step, revise) {
  const action = step.corrected_action ?? step.action ?? { kind: "click" };
  const [x, y, x2, y2] = [...(action.point ?? [0.5, 0.5]), ...(action.end ?? [0.5, 0.25])].map((value) => Math.round(value * 1000));
  const start = { kind: action.kind, x, y, x2, y2, text: action.text, button: action.button ?? "Back", status: action.status ?? "success" };
  const shown = { thought: thoughtOf(step) };
  const form = ask("action-dialog", { ...start, ...shown }, (values, button) => {
    const point = (across, down) => across !== undefined ? [across / 1000, down / 1000] : undefined;
    const { kind, text, status } = values;
    const kept = kind === action.kind ? { seconds: action.seconds, point: action.point } : {};
    const fields = { kind, ...kept, point: point(values.x, values.y) ?? kept.point, end: point(values.x2, values.y2), text, status, button: values.button };
    const isSame = step.action && Object.keys(start).every((name) => !(name in values) || values[name] === String(start[name]));
    const changes = touched(step, shown, values);
    if (button === "revert") changes.action = null;
    else if (!isSame) changes.action = fields;
    revise(changes);
  });
  form.elements.kind.onchange = () => {
    for (const group of form.querySelectorAll("[data-kinds]")) {
      group.hidden = group.disabled = !group.dataset.kinds.split(" ").includes(form.elements.kind.value);
    }
  };
  form.elements.kind.onchange();
  byId("revert-action").hidden = !step.corrected_action;
}

export function showSample(step) {
  const form = byId("sample-options");
  form.elements.no_thought.checked = !thoughtOf(step);
  form.onchange = async () => {
    await flushed();
    try {
      const sample = await call("GET", `datasets/sample/?step=${step.id}&${new URLSearchParams(new FormData(form))}`);
      const message = ({ role, content }) =>
        el("details", { open: role === "system" ? null : "" }, el("summary", {}, role), el("pre", {}, content));
      fill(byId("sample"), el("p", { class: "muted small text" }, `${sample.id}\n${sample.images.join("\n")}`), sample.messages.map(message));
      byId("sample-dialog").showModal();
    } catch (error) {
      alertUser(error.message, "warn");
    }
  };
  form.onchange();
}
