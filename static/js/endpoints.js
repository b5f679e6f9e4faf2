// Adding, editing, testing and removing endpoints.
import { call } from "./api.js";
import { alertUser, ask, byId, counted, el, fill, notice } from "./dom.js";

const API = "/api/endpoints/";
const SAVED = "saved-endpoint";
const form = byId("editor").querySelector("form");
const rowOf = (id) => byId(`endpoint-${id}`);

function values() {
  const given = {};
  for (const { name, type, value, checked } of form.elements) {
    if (name) given[name] = type === "checkbox" ? checked : type === "number" && !value ? null : value;
  }
  const { key, forget, ...settings } = given;
  return key.trim() || forget ? { ...settings, key } : settings;
}

function openEditor(endpoint) {
  form.reset();
  byId("problem").hidden = true;
  byId("editor-title").textContent = endpoint ? `Edit ${endpoint.name}` : "Add an endpoint";
  byId("forget").hidden = !endpoint?.has_key;
  byId("more").open = Boolean(endpoint);
  form.elements.key.placeholder = endpoint?.has_key ? "Leave empty to keep the stored key" : "Optional. Stored encrypted and never shown again";
  for (const [name, value] of Object.entries(endpoint ?? {})) {
    const field = form.elements[name];
    if (name === "extra") field.value = Object.keys(value).length ? JSON.stringify(value) : "";
    else if (field) field[field.type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = true;
    try {
      const { id } = await (endpoint ? call("PATCH", `${API}${endpoint.id}/`, values()) : call("POST", API, values()));
      sessionStorage.setItem(SAVED, JSON.stringify({ id, toTest: event.submitter?.value === "test" }));
      location.reload();
    } catch (error) {
      fill(byId("problem"), notice("bad", "triangle-alert", error.message)).hidden = false;
      byId("problem").scrollIntoView({ block: "nearest" });
      form.ariaBusy = null;
    }
  };
  byId("editor").showModal();
}

function report(trial) {
  if (trial.error) return notice("bad", "triangle-alert", trial.error);
  const figures = `Answered in ${trial.latency.toFixed(2)} s, with ${trial.is_estimated ? "about " : ""}${counted(trial.tokens, "token")}: `;
  const doubts = [
    trial.is_truncated && "The reply was cut off at the token limit.",
    !trial.saw_image && "It was shown a green circle and did not say green. Check that the model takes images.",
  ].filter(Boolean);
  const [tone, symbol] = doubts.length ? ["warn", "info"] : ["good", "circle-check"];
  return notice(tone, symbol, figures, el("q", {}, trial.reply), ...doubts.map((doubt) => el("div", {}, doubt)));
}

async function refreshUsage(row) {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const fresh = page.querySelectorAll(`#${row.id} [data-usage]`);
  row.querySelectorAll("[data-usage]").forEach((cell, index) => fresh[index] && cell.replaceWith(fresh[index]));
}

const actions = {
  async test(row) {
    const result = row.querySelector("[data-result]");
    if (row.dataset.testing) return;
    row.dataset.testing = true;
    fill(result, notice("", "activity", "Asking about a small image…"));
    const trial = await call("POST", `${API}${row.dataset.id}/test/`).catch((error) => ({ error: error.message }));
    fill(result, report(trial));
    delete row.dataset.testing;
    await refreshUsage(row);
  },
  edit: async (row) => openEditor(await call("GET", `${API}${row.dataset.id}/`)),
  async remove(row) {
    byId("removal-title").textContent = `Remove ${row.dataset.name}?`;
    ask("removal", {}, () => call("DELETE", `${API}${row.dataset.id}/`).then(() => location.reload(), complain));
  },
};

const complain = (error) => alertUser(error.message);

byId("add").onclick = () => openEditor(null);
form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
for (const button of document.querySelectorAll("[data-do]")) {
  button.onclick = () => actions[button.dataset.do](button.closest("tr")).catch(complain);
}

const saved = JSON.parse(sessionStorage.getItem(SAVED));
sessionStorage.removeItem(SAVED);
const testButton = saved && rowOf(saved.id)?.querySelector("[data-do=test]");
testButton?.focus();
if (saved?.toTest) testButton?.click();
