// What every page has: keys, unsent saves, and forms that post to the API.
import { call, pageUrl } from "./api.js";
import { alertUser, byId } from "./dom.js";
import "./keys.js";
import "./outbox.js";

for (const form of document.querySelectorAll("form[data-call]")) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const [method, path] = form.dataset.call.split(" ");
    const values = Object.fromEntries(new FormData(form));
    const button = event.submitter ?? {};
    button.disabled = true;
    window.onbeforeunload = null;
    try {
      const answer = await call(method, path, form.dataset.under ? { [form.dataset.under]: values } : values);
      if (form.dataset.reveal) {
        byId(form.dataset.reveal).textContent = answer[form.dataset.reveal];
        byId(form.dataset.reveal).parentElement.hidden = false;
      } else if (form.dataset.then) location.assign(pageUrl(form.dataset.then + answer.id));
      else if (answer?.url) location.assign(answer.url);
      else location.reload();
    } catch (error) {
      alertUser(error.message);
      form.oninput?.();
    }
    button.disabled = false;
  };
}

for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
for (const button of document.querySelectorAll("[data-dialog]")) button.onclick = () => byId(button.dataset.dialog).showModal();
for (const form of document.querySelectorAll("form[data-guard]")) form.oninput = () => (window.onbeforeunload = () => true);
