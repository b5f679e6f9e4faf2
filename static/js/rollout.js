// The rollout form: show what the strategy uses, count the tasks, start and go to the wall.
import { call, pageUrl } from "./api.js";
import { alertUser, byId, counted, filledIn } from "./dom.js";

const form = byId("rollout");
const query = new URLSearchParams(location.search);
const tasks = query.getAll("tasks");
for (const [name, value] of query) if (name in form.elements && value) form.elements[name].value = value;
let latest = 0;

async function refresh() {
  for (const field of form.querySelectorAll("[data-for]")) {
    field.hidden = field.lastElementChild.disabled = !field.dataset.for.split(" ").includes(form.elements.strategy.value);
  }
  if (form.elements.fork || !form.checkValidity()) return;
  const [mine, values] = [++latest, filledIn(form)];
  const asked = new URLSearchParams([...Object.entries(values), ...tasks.map((id) => ["tasks", id])]);
  const count = (await call("GET", `rollouts/preview/?${asked}`)).tasks;
  if (mine !== latest) return;
  byId("count").value = `${counted(count, "task")}${tasks.length ? " of those you selected" : ""}, ${counted(count * (values.attempts ?? 1), "episode")}`;
  byId("no-tasks").hidden = count > 0;
}

form.oninput = () => refresh().catch((error) => alertUser(error.message));
form.oninput();
form.onsubmit = async (event) => {
  event.preventDefault();
  byId("start").disabled = true;
  try {
    const job = await call("POST", "rollouts/", { ...filledIn(form), tasks });
    location.assign(pageUrl(`live/?job=${job.id}${form.elements.fork ? "&open" : ""}`));
  } catch (error) {
    alertUser(error.message);
  }
  byId("start").disabled = false;
};
