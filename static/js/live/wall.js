// The wall: a card for each phone, drawn at most once a frame however fast steps arrive.
import { pageUrl } from "../api.js";
import { ask, byId, counted, el, fill } from "../dom.js";
import { bind } from "../keys.js";
import { watch } from "./socket.js";
import { demonstrate, statusTag } from "./status.js";

const RECENT = 12;
const LINGER_MILLISECONDS = 4000;
const query = new URLSearchParams(location.search);
const cards = new Map();
const changed = new Set();
const pageOf = (episode) => pageUrl(`live/${episode.id}/`);
let frame;

/** The next screen is asked for only once the last has loaded, so a slow line skips screens and never lags. */
function showScreen(card) {
  const wanted = card.episode.screen?.preview;
  if (!wanted || card.isLoading || card.image.getAttribute("src") === wanted) return;
  card.isLoading = true;
  card.image.onload = card.image.onerror = () => ((card.isLoading = false), showScreen(card));
  card.image.src = wanted;
}

function draw(card) {
  const { task, trajectory, last, note, mode } = card.episode;
  const letters = [...(trajectory?.authors ?? "").slice(-30)].map((letter) => el("span", { class: `letter by-${letter}` }, letter));
  const takeover = mode !== "ended" && last?.takeover && `Expert took over: ${last.takeover}`;
  const words = takeover || (mode === "ended" && note) || last?.thought || last?.description || "";
  card.node.className = `card phone ${mode === "ended" ? "" : (last?.author ?? "")}`;
  fill(
    card.text,
    el("div", { class: "row" }, statusTag(card.episode), el("span", { class: "muted push nowrap" }, counted(trajectory?.step_count ?? 0, "step"))),
    el("div", { class: "letters" }, letters),
    el("b", { class: "clamp", title: task.instruction }, task.instruction),
    el("span", { class: `clamp long ${takeover ? "takeover" : "muted"}`, title: words }, words),
  );
  showScreen(card);
}

function place(holder, wanted) {
  if (wanted.length !== holder.children.length || wanted.some((card, at) => holder.children[at] !== card.node)) {
    const focused = document.activeElement;
    fill(holder, wanted.map((card) => card.node));
    if (focused.matches(".phone")) focused.focus({ preventScroll: true });
  }
}

function redraw() {
  frame = null;
  const all = [...cards.values()].sort((a, b) => a.episode.id - b.episode.id);
  const running = all.filter((card) => card.episode.mode !== "ended");
  // A phone stays in its place for a moment after it ends, unless they end faster than anyone can look.
  const ended = all.filter((card) => card.episode.mode === "ended").sort((a, b) => b.episode.ended_at.localeCompare(a.episode.ended_at));
  ended.splice(RECENT).forEach((card) => cards.delete(card.episode.id));
  const lingering = ended.filter((card) => card.leavesAt > Date.now());
  for (const card of changed) if (cards.has(card.episode.id)) draw(card);
  changed.clear();
  place(byId("live"), all.filter((card) => running.includes(card) || lingering.includes(card)));
  place(byId("ended"), ended.filter((card) => !lingering.includes(card)));
  byId("running").textContent = running.length ? `${counted(running.length, "phone")} running` : "";
  byId("idle").hidden = cards.size > 0;
  byId("ended-heading").hidden = ended.length === lingering.length;
}

const schedule = () => (frame ??= requestAnimationFrame(redraw));

function receive({ episodes, on_wall: onWall }) {
  if (query.has("open") && episodes.length) return location.replace(pageOf(episodes[0]));
  if (onWall) for (const id of cards.keys()) if (!onWall.includes(id)) cards.delete(id);
  for (const episode of episodes) {
    if (!cards.has(episode.id)) {
      const [image, text] = [el("img", { alt: "" }), el("div", { class: "stack tight" })];
      cards.set(episode.id, { image, text, node: el("a", { href: pageOf(episode) }, image, text) });
    }
    const card = cards.get(episode.id);
    if (card.episode?.version > episode.version) continue;
    if (episode.mode === "ended" && card.episode && card.episode.mode !== "ended") {
      card.leavesAt = Date.now() + LINGER_MILLISECONDS;
      setTimeout(schedule, LINGER_MILLISECONDS + 50);
    }
    card.episode = episode;
    changed.add(card);
  }
  schedule();
}

watch(`live/?${query}`, receive);
bind(["j", "k"], "Next or previous phone", (key) => {
  const phones = [...document.querySelectorAll(".phone")];
  phones[phones.indexOf(document.activeElement) + (key === "j" ? 1 : -1)]?.focus();
});
byId("demonstrate")?.addEventListener("click", () =>
  ask("demonstration-dialog", {}, ({ task, instruction }) => demonstrate(instruction.trim() ? { instruction } : { task })),
);
