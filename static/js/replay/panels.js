// The words around the screens: the goal and verdicts, the step, and the filmstrip.
import { pageUrl } from "../api.js";
import { byId, el, fill, icon, notice, tag } from "../dom.js";

const LABEL_ICONS = { good: "check", bad: "x", recovery: "life-buoy", first_error: "flag" };
const VERDICTS = {
  human: ["reviewer", "pass", "fail"],
  verifier: ["verifier", "pass", "fail"],
  critic: ["critic", "pass", "fail"],
  claimed: ["agent claims", "done", "gave up"],
};

export const thoughtOf = (step) => step.edited_thought || step.thought;
export const conclusionOf = (step) => step.edited_conclusion || step.conclusion;
const letter = (step, text = "") => el("span", { class: `letter ${step.author}` }, step.author[0] + text);

export function verdictTags(trajectory) {
  const verdicts = Object.entries(VERDICTS).map(([source, [who, pass, fail]]) => {
    const verdict = trajectory[`${source}_verdict`];
    return verdict !== null && tag(verdict ? (source === "claimed" ? "" : "pass") : "fail", `${who}: ${verdict ? pass : fail}`);
  });
  return [...verdicts, !verdicts.some(Boolean) && tag("", "no verdict"), trajectory.is_error && tag("warn", "ended in an error")];
}

export function drawHeader(trajectory) {
  const { id, task, steps, parent, forks } = trajectory;
  const compare = (first, second, text) => el("a", { class: "small nowrap relative", href: pageUrl(`trajectories/${first}/compare/${second}/`) }, text);
  byId("goal").textContent = task.instruction + (task.is_cut ? "…" : "");
  byId("goal-verb").textContent = task.is_cut ? "Complete goal" : "Edit goal";
  fill(
    byId("about"),
    verdictTags(trajectory),
    task.is_cut && tag("warn", icon("scissors"), "goal cut short: complete it before export"),
    !steps.some(thoughtOf) && tag("warn", "no thoughts: type them, or export actions alone"),
    task.decision === "rejected" && tag("rejected", "task rejected"),
    parent && compare(parent, id, `Compare with its parent, forked at step ${trajectory.forked_at + 1}`),
    forks.slice(-5).map((fork) => compare(id, fork, `Compare with fork ${fork}`)),
    el("span", { class: "muted small" }, [task.app, trajectory.name].filter(Boolean).join(" · ")),
  );
}

function exportStatus({ left_out: whole, task }, { left_out: own, corrected_action: corrected }) {
  const awaitsVerdict = ["no_verdict", "not_verified", "goal_edited"].includes(whole?.reason);
  const firm = (!awaitsVerdict && whole?.reason !== "goal_cut" && whole) || own;
  if (firm?.reason === "no_thought") return notice("warn", "info", "No thought, so it is exported only with “actions alone”.");
  if (firm) return notice("", "ban", `Not exported: ${firm.text}.`);
  const needs = [task.is_cut && "the goal is completed", awaitsVerdict && "the trajectory is approved"].filter(Boolean);
  const subject = corrected ? "The correction is exported" : "Exported";
  return notice("good", "circle-check", needs.length ? `${subject} once ${needs.join(" and ")}.` : `${subject} by default.`);
}

function section(title, text, edited, ...more) {
  const heading = el("h3", {}, title, edited && " ", edited && tag("human", edited));
  return el("section", {}, heading, el("p", { class: text ? "text" : "muted" }, text || "None recorded."), more);
}

const aside = (label, text) => text && el("p", { class: "muted small text" }, `${label}: ${text}`);
const opened = {};
const folded = (title, ...body) =>
  el("details", { open: opened[title] ? "" : null, ontoggle: ({ target }) => (opened[title] = target.open) }, el("summary", {}, title), body);

export function verifierSection({ verification }) {
  if (!verification) return null;
  const rows = [...verification.checks, ...verification.side_effects.map((text) => [`Not asked for: ${text}`, false])];
  const row = ([text, holds]) => el("p", { class: `check ${holds ? "pass" : "fail"}` }, icon(holds ? "check" : "x"), el("span", { class: "unseen" }, holds ? "Holds: " : "Fails: "), text);
  return el("section", {}, el("h3", {}, "Verifier"), rows.map(row));
}

function stateChanges(step) {
  const shown = (change, side) => (side in change ? JSON.stringify(change[side]) : "(none)");
  const line = (change) => `${change.path.slice(1).join(".")}: ${shown(change, "before")} → ${shown(change, "after")}`;
  const lines = (step.changes ?? []).filter(({ path }) => path[0] === "apps").map(line);
  return lines.length > 0 && folded(`Changes to the apps’ data`, el("pre", {}, lines.join("\n")));
}

const TAKEOVERS = { person: "Expert called: ", rule: "Expert took over: " };

export function stepText(trajectory, index) {
  const step = trajectory.steps[index];
  const { monitor, corrected_action: corrected } = step;
  const isLast = index === trajectory.steps.length - 1;
  const ran = step.description || `Invalid: ${step.problem}.`;
  return [
    el(
      "div",
      { class: "row" },
      el("h2", {}, `Step ${index + 1} of ${trajectory.steps.length}`),
      tag(step.author, letter(step), step.author === "unknown" ? "unknown author" : step.author),
      el("span", { class: "muted" }, step.model || step.user),
      step.origin && tag("", "from its parent"),
      step.label && tag(step.label, icon(LABEL_ICONS[step.label]), step.label.replace("_", " ")),
      !step.action && tag("bad", "invalid"),
      !step.had_effect && tag("warn", "no effect"),
    ),
    monitor?.intervened && notice("strong", "life-buoy", el("b", {}, TAKEOVERS[monitor.by] ?? "Monitor took over: "), monitor.reason || monitor.summary || "no reason given"),
    section(
      "Action",
      corrected ? step.corrected_description || "Saving…" : ran,
      corrected && "corrected",
      corrected && aside("What ran", ran),
      !corrected && step.action?.end_inferred && aside("Length", "not recorded; half the screen is assumed."),
    ),
    section("Thought", thoughtOf(step), step.edited_thought && "edited", corrected && !step.edited_thought && step.thought && notice("warn", "info", "Written for the action that ran. Press e if it no longer fits.")),
    conclusionOf(step) && section("Conclusion", conclusionOf(step), step.edited_conclusion && "edited"),
    monitor && !monitor.intervened && aside("Monitor let it go on", monitor.reason),
    isLast && trajectory.ending && notice("warn", "triangle-alert", `The run stopped here: ${trajectory.ending}`),
    isLast && verifierSection(trajectory),
    !index && trajectory.goal !== trajectory.task.instruction && aside("The goal as the agent had it", trajectory.goal),
    (step.rewritten_thought || step.rewritten_conclusion) &&
      folded("A model’s rewrite", aside("Thought", step.rewritten_thought), aside("Conclusion", step.rewritten_conclusion)),
    stateChanges(step),
    monitor?.refused && folded("The learner’s reply, which was set aside", el("pre", {}, monitor.refused)),
    step.reply && folded("Raw reply", el("pre", {}, step.reply)),
  ];
}

export function drawStep(trajectory, index) {
  const step = trajectory.steps[index];
  fill(byId("step"), stepText(trajectory, index));
  fill(byId("status"), exportStatus(trajectory, step));
  for (const button of document.querySelectorAll("[data-label]")) button.ariaPressed = button.dataset.label === step.label;
}

export function drawStrip(strip, trajectory, go) {
  const frame = (step, index) => {
    const mark = step.monitor?.intervened ? "!" : "";
    const name = `${step.author[0]}${index + 1}${mark}`;
    const facts = [step.author, mark && "monitor took over", step.label, !step.action && "invalid", !step.had_effect && "no effect"];
    const title = `${name}: ${facts.filter(Boolean).join(", ")}`;
    const badge = step.label ? [step.label, LABEL_ICONS[step.label]] : !step.action && ["warn", "triangle-alert"];
    return el(
      "button",
      { class: step.had_effect ? "" : "idle", tabindex: -1, title, onclick: () => go(index) },
      step.image ? el("img", { loading: "lazy", alt: "", src: step.image.thumb }) : el("span", { class: "blank" }),
      letter(step, name.slice(1)),
      badge && el("span", { class: `badge ${badge[0]}` }, icon(badge[1])),
    );
  };
  fill(strip, trajectory.steps.map(frame));
}

export function markStrip(strip, index) {
  strip.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const frame = strip.children[index];
  if (!frame) return;
  frame.ariaCurrent = "step";
  frame.scrollIntoView({ block: "nearest", inline: "center" });
}
