// Splitting captures off into a screen of their own.
import { call } from "./api.js";
import { alertUser, byId } from "./dom.js";

const form = byId("split");
const selected = () => new FormData(form).getAll("captures");
form.onchange = () => (form.querySelector("button").disabled = !selected().length);
form.onsubmit = async (event) => {
  event.preventDefault();
  try {
    location.assign((await call("POST", `screens/${form.dataset.screen}/split/`, { captures: selected() })).url);
  } catch (error) {
    alertUser(error.message);
  }
};
