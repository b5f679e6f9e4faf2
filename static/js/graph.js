// Pointing at a screen shows it larger, and picks out its transitions.
import { byId } from "./dom.js";
import { bind } from "./keys.js";

const [graph, peek] = ["graph", "peek"].map(byId);
const nodes = [...document.querySelectorAll("[data-screen]")];
const edges = [...document.querySelectorAll(".edge")];

function point(node) {
  const screen = node?.dataset.screen;
  const near = new Set([screen]);
  for (const { classList, dataset } of edges) {
    if (classList.toggle("out", dataset.start === screen)) near.add(dataset.end);
    if (classList.toggle("in", dataset.end === screen)) near.add(dataset.start);
  }
  for (const each of nodes) each.classList.toggle("near", near.has(each.dataset.screen));
  graph.classList.toggle("pointing", Boolean(node));
  if (!node) return;
  const arrival = graph.querySelector(".edge.in.main") ?? graph.querySelector(".edge.in");
  peek.hidden = false;
  peek.querySelector("img").src = node.dataset.preview;
  peek.querySelector("p").textContent = arrival ? `Reached by: ${arrival.dataset.action}` : "";
}

for (const node of nodes) {
  node.onpointerenter = node.onfocus = () => point(node);
  node.onpointerleave = node.onblur = () => point(null);
}
bind(["j", "k"], "Next or previous screen", (key) => nodes[nodes.indexOf(document.activeElement) + (key === "j" ? 1 : -1)]?.focus(), { repeats: true });
