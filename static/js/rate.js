// Rating tasks: three digits, or one key to accept or reject.
import { call, filters, pageUrl } from "./api.js";
import { byId, counted, el, embedded, fill, icon, tag } from "./dom.js";
import { bind } from "./keys.js";
import { Queue, canReview, editInstruction } from "./queue.js";

const scales = [...document.querySelectorAll(".scale")];
const questions = scales.map((scale) => scale.dataset.question);
let scores = {};
let settling;

const queue = new Queue({ kind: "task", depth: 8, show });
const pending = () => questions.find((question) => !scores[question]);
const scoreLine = (source) => questions.map((question) => +source[question].toFixed(1)).join(" · ");
const ratings = (task) => [
  task.decision && tag(task.decision, task.decision, task.clarity && ` ${scoreLine(task)}`),
  task.judge && tag("", `judge model ${scoreLine(task.judge)}`),
];

function drawScores() {
  for (const scale of scales) {
    const { question } = scale.dataset;
    scale.classList.toggle("active", question === pending());
    for (const button of scale.querySelectorAll("button")) button.ariaPressed = scores[question] === Number(button.value);
  }
}

function drawTask(task) {
  byId("instruction").textContent = task.instruction + (task.is_cut ? "…" : "");
  fill(
    byId("about"),
    el("b", {}, task.app || "No app"),
    el("span", { class: "muted" }, `#${task.id}`),
    task.is_cut && tag("warn", icon("scissors"), "goal cut short"),
    task.benchmark && tag("warn", `benchmark: ${task.benchmark}`),
    ratings(task),
  );
  const isLabel = ([, value]) => !value.includes(" ");
  const facts = Object.entries({ ...task.details, source: task.source }).sort((a, b) => isLabel(a) - isLabel(b));
  const fact = ([name, value]) => el("div", {}, el("dt", {}, name.replaceAll("_", " ")), el("dd", { class: "text" }, value));
  fill(byId("facts"), facts.map(fact));
}

async function drawRuns(task) {
  const { results } = await call("GET", `trajectories/?task=${task.id}&limit=5`).catch(() => ({ results: [] }));
  if (task !== queue.current || !results.length) return;
  const link = (run) => el("a", { href: pageUrl(`trajectories/${run.id}/`) }, `${run.name}, ${counted(run.step_count, "step")}`);
  fill(byId("runs"), el("h2", {}, "Trajectories"), results.map(link), el("p", { class: "muted small" }, "An edit to the task applies to their exports too."));
  byId("runs").hidden = false;
}

function show(task) {
  scores = {};
  byId("task").hidden = !task;
  byId("runs").hidden = true;
  clearTimeout(settling);
  if (task) drawTask(task);
  drawScores();
  settling = setTimeout(() => {
    history.replaceState(null, "", pageUrl(`${task ? `tasks/${task.id}` : "rate"}/${filters().size ? `?${filters()}` : ""}`));
    if (task) drawRuns(task);
  }, 120);
}

function drawLast(task) {
  byId("last").hidden = false;
  fill(
    byId("last"),
    el("h2", {}, "Last rated"),
    el("p", { class: "muted text" }, task.instruction.slice(0, 140) + (task.instruction.length > 140 ? "…" : "")),
    el("div", { class: "row" }, ratings(task)),
  );
}

const whenShown = (run) => (argument) => queue.current && run(argument);
const pass = (review) => queue.pass(review, !queue.current.decision, drawLast);

function score(question, value) {
  scores[question] = value;
  if (pending()) drawScores();
  else pass(scores);
}

function undo() {
  const last = questions.findLast((question) => scores[question]);
  if (last) {
    delete scores[last];
    return drawScores();
  }
  const refresh = async (task) => {
    Object.assign(task, await call("GET", `tasks/${task.id}/`));
    byId("last").hidden = true;
    if (task === queue.current) drawTask(task);
  };
  queue.undo(refresh);
}

if (canReview) {
  bind(["1", "2", "3", "4", "5"], "Score the marked question", whenShown((key) => score(pending(), Number(key))));
  for (const scale of scales) {
    scale.onclick = whenShown(({ target }) => target.value && score(scale.dataset.question, Number(target.value)));
  }
  byId("accept").onclick = whenShown(() => pass({ decision: "accepted" }));
  byId("reject").onclick = whenShown(() => pass({ decision: "rejected" }));
  byId("skip").onclick = whenShown(() => pass(null));
  byId("undo").onclick = undo;
  byId("edit").onclick = whenShown(() => editInstruction(queue.current, () => queue.current && drawTask(queue.current)));
}
queue.start(embedded("first"));
