// Keyboard shortcuts. Anything with data-key is clicked by that key; `?` lists them all.
import { byId, el, fill } from "./dom.js";

const NAMES = { ArrowLeft: "←", ArrowRight: "→", " ": "space" };
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=file])";
const bindings = new Map();

/** Only a binding that `repeats` fires again while its key is held. */
export function bind(keys, help, run, { repeats = false } = {}) {
  const binding = { keys, help, run, repeats };
  for (const key of keys) bindings.set(key, binding);
}

for (const element of document.querySelectorAll("[data-key]")) {
  const help = element.dataset.help ?? [...element.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE).map((node) => node.data).join("").trim();
  bind([element.dataset.key], help, () => element.hidden || (element.matches("input") ? element.focus() : element.click()));
}

function showKeys() {
  const shown = (key) => NAMES[key] ?? (/^[A-Z]$/.test(key) ? `shift ${key.toLowerCase()}` : key.toLowerCase());
  const rows = [...new Set(bindings.values())].map(({ keys, help }) => {
    const names = keys.length > 2 ? [`${keys[0]}–${keys.at(-1)}`] : keys.map(shown);
    return el("div", {}, el("dt", {}, names.flatMap((name) => [el("kbd", {}, name), " "])), el("dd", {}, help));
  });
  fill(byId("key-list"), rows);
  byId("key-help").showModal();
}
byId("show-keys").onclick = showKeys;

addEventListener("keydown", (event) => {
  // A dialog that has just closed keeps the focus until the next frame.
  const typing = event.target.matches?.(FIELDS) && !event.target.closest("dialog:not([open])");
  if (typing && event.key === "Escape") event.target.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  if (event.key === " " && event.target.matches("button, summary, input")) return;
  const isLetter = /^[a-z]$/i.test(event.key); // by shift, so that caps lock changes nothing
  const key = isLetter ? event.key[event.shiftKey ? "toUpperCase" : "toLowerCase"]() : event.key;
  const binding = bindings.get(key);
  if (!binding) return;
  event.preventDefault();
  if (binding.repeats || !event.repeat) binding.run(key);
});

// A button that was clicked with the mouse must not catch the next space or enter.
addEventListener("click", (event) => event.detail && event.target.closest("main button")?.blur());
