// Replay: step through a trajectory, label and correct its steps, and give the verdict.
import { call, filters, pageUrl } from "../api.js";
import { alertUser, ask, byId, embedded } from "../dom.js";
import { bind } from "../keys.js";
import { demonstrate } from "../live/status.js";
import { flushed, save, unsaved } from "../outbox.js";
import { Queue, canReview, editInstruction, newChange, nothingToUndo } from "../queue.js";
import { editAction, editText, showSample } from "./editors.js";
import { drawHeader, drawStep, drawStrip, markStrip } from "./panels.js";
import { drawStage, preload } from "./stage.js";

const PLAY_MILLISECONDS = 700;
const queue = new Queue({ kind: "trajectory", depth: 3, show, prepare: (trajectory) => preload(trajectory) });
const undoing = [];
let index = Math.trunc(new URLSearchParams(location.search).get("step")) - 1 || 0;
let isFirst = true;
let playing, addressing;

const step = () => queue.current.steps[index];

function updateAddress() {
  clearTimeout(addressing);
  addressing = setTimeout(() => {
    const query = filters();
    if (queue.current) query.set("step", index + 1);
    history.replaceState(null, "", pageUrl(`${queue.current ? `trajectories/${queue.current.id}` : "review"}/?${query}`));
  }, 80);
}

function go(wanted) {
  index = Math.min(Math.max(wanted, 0), queue.current.steps.length - 1);
  drawStage(queue.current, index, canReview && correct);
  drawStep(queue.current, index);
  markStrip(byId("strip"), index);
  if (canReview) byId("fork").hidden = step().changes === null;
  updateAddress();
}

function redraw(wanted = index) {
  drawHeader(queue.current);
  drawStrip(byId("strip"), queue.current, (chosen) => (pause(), go(chosen)));
  go(wanted);
}

function show(trajectory) {
  pause();
  byId("trajectory").hidden = !trajectory;
  if (trajectory) redraw(isFirst ? index : 0);
  else updateAddress();
  isFirst = false;
}

function pause() {
  playing = clearInterval(playing);
  byId("play").ariaPressed = false;
}

function play() {
  if (playing) return pause();
  const last = queue.current.steps.length - 1;
  if (index === last) go(0);
  byId("play").ariaPressed = true;
  playing = setInterval(() => (go(index + 1), index === last && pause()), PLAY_MILLISECONDS);
}

/** Take the server's view of a trajectory, unless later changes that it has not seen are on their way. */
function adopt(trajectory, fresh, inFlight) {
  if (unsaved() > inFlight) return;
  Object.assign(trajectory, fresh);
  if (trajectory === queue.current) redraw();
}

async function reload(trajectory) {
  await flushed();
  adopt(trajectory, await call("GET", `trajectories/${trajectory.id}/`), 0);
}

/** Show `expected` on the current step at once, and save behind it. */
function change(method, path, body, expected) {
  const trajectory = queue.current;
  Object.assign(step(), expected);
  save(method, path, body, (fresh) => adopt(trajectory, fresh, 1), () => reload(trajectory));
}

const EDITS = { thought: "edited_thought", conclusion: "edited_conclusion", action: "corrected_action" };

function saveEdits(changes) {
  const expected = Object.fromEntries(Object.entries(changes).map(([field, value]) => [EDITS[field], value]));
  if ("action" in changes) Object.assign(expected, { corrected_target: null, corrected_description: "" });
  change("PATCH", `steps/${step().id}/`, changes, expected);
  redraw();
}

/** `changes` holds only the fields that this person touched, so another's edit to the rest survives. */
function revise(changes) {
  const [at, fields] = [index, Object.keys(changes)];
  if (!fields.length) return;
  const before = Object.fromEntries(fields.map((field) => [field, step()[EDITS[field]]]));
  undoing.push(() => (go(at), saveEdits(before)));
  saveEdits(changes);
}

const correct = (action) => revise({ action });

function label(value) {
  const [at, { id, label: before }, name] = [index, step(), newChange()];
  undoing.push(() => {
    go(at);
    change("POST", "step-reviews/undo/", { id, change: name }, { label: before });
    redraw();
  });
  change("POST", "step-reviews/", { step: id, label: value, change: name }, { label: value });
  redraw(value ? index + 1 : index);
}

function pass(verdict) {
  const trajectory = queue.current;
  const at = index;
  if (verdict === "pass" && trajectory.task.is_cut) alertUser("Approved, but not exported until its goal is completed. Press u to go back.", "warn");
  undoing.push(() => (queue.undo(reload), go(at)));
  queue.pass(verdict && { verdict }, trajectory.human_verdict === null);
}

function fork() {
  const { id, changes } = step();
  if (changes === null) return alertUser("Only a trajectory made on the built-in phone can be forked.", "warn");
  byId("fork-step").textContent = index + 1;
  ask("fork-dialog", {}, async (values, way) => {
    await flushed();
    if (way === "policy") location.assign(pageUrl(`rollout/?fork=${id}`));
    else demonstrate({ fork: id });
  });
}

function nextIntervention() {
  const at = queue.current.steps.filter((each) => each.monitor?.intervened).map((each) => each.index);
  if (at.length) go(at.find((each) => each > index) ?? at[0]);
}

const act = (run) => (argument) => queue.current && (pause(), run(argument));
bind(["ArrowLeft", "ArrowRight"], "Previous or next step", act((key) => go(index + (key === "ArrowLeft" ? -1 : 1))), { repeats: true });
bind(["Home", "End"], "First or last step", act((key) => go(key === "Home" ? 0 : Infinity)));
bind(["i"], "Next intervention", act(nextIntervention));
bind(["v"], "Compare with its parent or fork", () => document.querySelector("#about .relative")?.click());
byId("play").onclick = () => queue.current && play();
byId("show-sample").onclick = act(() => showSample(step()));

if (canReview) {
  for (const button of document.querySelectorAll("[data-label]")) button.onclick = act(() => label(button.dataset.label));
  bind(["Backspace"], "Clear the step's label", act(() => label("")));
  bind(["u"], "Undo the last label, edit or verdict", () => (undoing.pop() ?? nothingToUndo)());
  byId("approve").onclick = act(() => pass("pass"));
  byId("fail").onclick = act(() => pass("fail"));
  byId("skip").onclick = act(() => pass(null));
  byId("edit-text").onclick = act(() => editText(step(), revise));
  byId("edit-action").onclick = act(() => editAction(step(), revise));
  byId("fork").onclick = act(fork);
  byId("edit-goal").onclick = act(() => {
    const trajectory = queue.current;
    editInstruction(trajectory.task, () => (trajectory === queue.current && redraw(), reload(trajectory)));
  });
}
queue.start(embedded("first"));
