// Two trajectories side by side, stepped together.
import { pageUrl } from "../api.js";
import { byId, counted, el, embedded, fill } from "../dom.js";
import { bind } from "../keys.js";
import { drawStrip, markStrip, stepText, verdictTags, verifierSection } from "./panels.js";
import { drawScreen } from "./stage.js";

const pair = embedded("pair");
const sides = [...document.querySelectorAll(".side")];
const longest = Math.max(...pair.map(({ steps }) => steps.length));
const gist = (step) => step && JSON.stringify([step.image?.original, step.action, step.author]);
const firstDifference = [...Array(longest).keys()].find((at) => gist(pair[0].steps[at]) !== gist(pair[1].steps[at])) ?? longest;
let index;

/** One past a trajectory's last step is its final screen. */
function go(wanted) {
  index = Math.min(Math.max(wanted, 0), longest);
  history.replaceState(null, "", `?step=${index + 1}`);
  pair.forEach((trajectory, side) => {
    const part = (name) => sides[side].querySelector(name);
    const count = trajectory.steps.length;
    const ended = [el("h2", {}, `Ended after ${counted(count, "step")}`), trajectory.ending && el("p", {}, trajectory.ending), verifierSection(trajectory)];
    drawScreen(part(".screen"), trajectory, Math.min(index, count));
    fill(part(".step"), index < count ? stepText(trajectory, index) : ended);
    markStrip(part(".strip"), index);
  });
}

pair.forEach((trajectory, side) => {
  const name = el("a", { class: "small", href: pageUrl(`trajectories/${trajectory.id}/`) }, trajectory.name);
  fill(sides[side].querySelector(".about"), verdictTags(trajectory), el("span", { class: "muted small" }, counted(trajectory.steps.length, "step")), name);
  drawStrip(sides[side].querySelector(".strip"), trajectory, go);
});
byId("shared").textContent = firstDifference < longest ? `They part at step ${firstDifference + 1}` : "They took the same steps";
bind(["ArrowLeft", "ArrowRight"], "Previous or next step", (key) => go(index + (key === "ArrowLeft" ? -1 : 1)), { repeats: true });
bind(["Home", "End"], "First step, or the final screens", (key) => go(key === "Home" ? 0 : Infinity));
bind(["d"], "Where they part", () => go(firstDifference));
go((Math.trunc(new URLSearchParams(location.search).get("step")) || firstDifference + 1) - 1);
