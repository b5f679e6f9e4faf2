// Building elements. Strings always become text nodes, never markup.
const SVG = "http://www.w3.org/2000/svg";
const SPRITE = new URL("../vendor/lucide/icons.svg", import.meta.url).pathname;

export const byId = (id) => document.getElementById(id);
export const embedded = (id) => JSON.parse(byId(id).textContent);
export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const filledIn = (form) => Object.fromEntries([...new FormData(form)].filter(([, value]) => value));

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat().filter(Boolean));
  return parent;
}

function build(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (value != null) node.setAttribute(name, value);
  }
  return fill(node, ...children);
}

export const el = (name, attributes = {}, ...children) => build(document.createElement(name), attributes, children);
export const svg = (name, attributes = {}, ...children) =>
  build(document.createElementNS(SVG, name), attributes, children);

export const icon = (name) => svg("svg", { class: "icon", "aria-hidden": true }, svg("use", { href: `${SPRITE}#${name}` }));
export const tag = (tone, ...children) => el("span", { class: `tag ${tone}` }, ...children);
export const notice = (tone, symbol, ...children) =>
  el("div", { class: `notice ${tone}` }, icon(symbol), el("span", { class: "grow" }, ...children));

/** Show a message in the corner. Errors stay until they are dismissed. */
export function alertUser(text, tone = "bad") {
  [...byId("alerts").children].find((shown) => shown.textContent === text)?.remove();
  const message = notice(tone, tone === "bad" ? "triangle-alert" : "info", text);
  message.append(el("button", { class: "quiet", "aria-label": "Dismiss", onclick: () => message.remove() }, icon("x")));
  byId("alerts").append(message);
  if (tone !== "bad") setTimeout(() => message.remove(), 5000);
  return message;
}

/** Open a dialog whose form starts with `values`, and call `save` with the form's values if it is submitted. */
export function ask(id, values, save) {
  const dialog = byId(id);
  const form = dialog.querySelector("form");
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value ?? "";
  form.onsubmit = (event) => save(Object.fromEntries(new FormData(form)), event.submitter?.value);
  form.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches("textarea, select")) return;
    event.preventDefault();
    form.requestSubmit();
  };
  dialog.showModal();
  const focused = document.activeElement;
  if (focused.matches("textarea")) focused.setSelectionRange(focused.value.length, focused.value.length);
  return form;
}
