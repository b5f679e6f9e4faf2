// Lists: filters that apply at once, j and k, and bulk reviews.
import { call, filters, pageUrl } from "./api.js";
import { alertUser, byId } from "./dom.js";
import { bind } from "./keys.js";

const form = byId("filters");
form.onchange = (event) => event.target.matches("select") && form.requestSubmit();
form.onformdata = ({ formData }) => [...formData].forEach(([name, value]) => value || formData.delete(name));

const rows = [...document.querySelectorAll("tbody tr")];
const focusedRow = () => rows.findIndex((row) => row.contains(document.activeElement));
bind(["j", "k"], "Next or previous row", (key) => rows[focusedRow() + (key === "j" ? 1 : -1)]?.querySelector(".main a").focus(), {
  repeats: true,
});

const bulk = byId("bulk");
if (bulk) {
  const boxes = rows.map((row) => row.querySelector("input"));
  const picked = () => boxes.filter((box) => box.checked).map((box) => Number(box.value));
  const whole = byId("whole-filter");
  const refresh = () => {
    const count = picked().length;
    if (count < boxes.length) whole.checked = false;
    byId("pick-page").checked = count === boxes.length;
    byId("picked").textContent = `${whole.checked ? whole.value : count} selected`;
    bulk.hidden = !count;
    form.hidden = count > 0;
  };
  bind(["x"], "Select the row", () => boxes[focusedRow()]?.click());
  addEventListener("change", ({ target }) => {
    if (target.id === "pick-page" || (target === whole && whole.checked)) boxes.forEach((box) => (box.checked = target.checked));
    refresh();
  });
  bulk.onsubmit = async (event) => {
    event.preventDefault();
    const { value, textContent, dataset } = event.submitter;
    if (dataset.open) {
      const query = whole.checked ? filters() : new URLSearchParams(picked().map((id) => ["tasks", id]));
      return location.assign(pageUrl(`${dataset.open}?${query}`));
    }
    if (whole.checked && !confirm(`${textContent.trim()}: all ${whole.value} that match?`)) return;
    try {
      await call("POST", `${bulk.dataset.route}/bulk/?${filters()}`, { value, ...(whole.checked ? { all: true } : { ids: picked() }) });
      location.reload();
    } catch (error) {
      alertUser(error.message);
    }
  };
}
