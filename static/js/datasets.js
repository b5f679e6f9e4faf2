// Count what the chosen options would export, as they change.
import { call, pageUrl } from "./api.js";
import { alertUser, byId, counted, el, fill } from "./dom.js";
import { flushed } from "./outbox.js";

const form = byId("export");
for (const [name, value] of new URLSearchParams(location.search)) {
  const field = form.elements[name];
  if (field?.type === "checkbox") field.checked = value === "true";
  else if (field) field.value = value;
}

const sentence = (text) => text && text[0].toUpperCase() + text.slice(1);
const withoutFlags = (advice) => advice.replace(/ \(--.*?\)/, "");
const PLACES = { not_verified: "review/", no_verdict: "review/", goal_edited: "review/", goal_cut: "trajectories/?cut=true" };
let latest = 0;

async function count() {
  const mine = ++latest;
  const query = new URLSearchParams(new FormData(form));
  await flushed();
  const { samples, left_out: leftOut } = await call("GET", `datasets/preview/?${query}`);
  if (mine !== latest) return;
  byId("samples").textContent = counted(samples, "sample");
  byId("nothing").hidden = samples > 0 || !leftOut.length;
  byId("no-runs").hidden = samples > 0 || leftOut.length > 0;
  byId("left-out").hidden = !leftOut.length;
  if (byId("freeze")) byId("freeze").disabled = !samples;
  const row = ({ reason, steps, text, advice }) =>
    el(
      "tr",
      {},
      el("td", { class: "number" }, steps.toLocaleString("en")),
      el("td", { class: "main" }, sentence(text), advice && el("div", { class: "muted small" }, `${sentence(withoutFlags(advice))}.`)),
      el("td", {}, PLACES[reason] && el("a", { class: "button", href: pageUrl(PLACES[reason]) }, "Open")),
    );
  fill(byId("left-out").tBodies[0], leftOut.map(row));
}

const recount = () => count().catch((error) => alertUser(error.message));
form.onchange = () => {
  history.replaceState(null, "", `?${new URLSearchParams(new FormData(form))}`);
  if (form.reportValidity()) recount();
};
recount();
