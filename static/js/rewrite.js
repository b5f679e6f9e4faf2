// The rewrite form, which carries the filters of the list that it was opened from.
import { call } from "./api.js";
import { alertUser, byId, embedded, filledIn } from "./dom.js";

byId("rewrite")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  event.submitter.disabled = true;
  try {
    location.assign((await call("POST", "rewrites/", { ...filledIn(event.target), filters: embedded("filters") })).url);
  } catch (error) {
    alertUser(error.message);
    event.submitter.disabled = false;
  }
});
