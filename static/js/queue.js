// The review queue as a page sees it: the next items are claimed and loaded before they are needed.
import { call, filters } from "./api.js";
import { alertUser, ask, byId } from "./dom.js";
import { flushed, save } from "./outbox.js";

const REMEMBERED = 500;

export const canReview = "canReview" in document.body.dataset;

export class Queue {
  ahead = [];
  passed = [];
  current = null;

  /** `show` gets each item, or null while there is none. `prepare` gets it earlier. */
  constructor({ kind, depth, show, prepare = () => {} }) {
    Object.assign(this, { kind, depth, show, prepare, route: `${kind}-reviews` });
    addEventListener("pagehide", () => {
      const ids = [this.current, ...this.ahead].filter(Boolean).map((item) => item.id);
      if (canReview && ids.length) call("POST", `${this.route}/release/`, { ids }, { keepalive: true }).catch(() => {});
    });
    byId("unskip").onclick = () => save("POST", `${this.route}/unskip/?${filters()}`, {}, () => location.reload());
  }

  async start(first) {
    if (first) this.open(first);
    if (!canReview) return this.open(first);
    await flushed();
    if (!first) await this.advance();
    this.refill();
    await this.count();
  }

  open(item) {
    this.current = item;
    if (item) byId("finished").hidden = true;
    else if (!canReview) byId("finished").hidden = false;
    this.show(item);
  }

  refill() {
    this.claiming ??= (async () => {
      const held = [...this.passed.slice(-REMEMBERED), this.current, ...this.ahead].filter(Boolean);
      const wanted = { count: Math.max(1, this.depth - this.ahead.length), exclude: held.map((item) => item.id) };
      const answer = await call("POST", `${this.route}/next/?${filters()}`, wanted);
      const items = answer ? [answer[this.kind], ...answer.upcoming] : [];
      items.forEach(this.prepare);
      this.ahead.push(...items);
    })()
      .then(() => null, (error) => error)
      .finally(() => (this.claiming = null));
    return this.claiming;
  }

  async advance() {
    if (!this.ahead.length) this.open(null);
    while (!this.ahead.length) {
      const error = await this.refill();
      if (this.current) return; // undone meanwhile
      if (!error) break;
      const warning = alertUser(`${error.message} Trying again.`);
      await new Promise((resolve) => setTimeout(resolve, 2000));
      warning.remove();
    }
    if (!this.ahead.length) return this.finish();
    this.open(this.ahead.shift());
    if (this.ahead.length <= this.depth / 2) this.refill();
  }

  /** Save a review of the current item, or with none skip it, and go on. */
  pass(review, wasUnreviewed, saved) {
    const item = this.current;
    if (review) save("POST", `${this.route}/`, { [this.kind]: item.id, ...review }, saved);
    else save("POST", `${this.route}/skip/`, { id: item.id });
    this.passed.push(item);
    if (wasUnreviewed) this.setLeft(this.left - 1);
    if (this.passed.length % 50 === 0) flushed().then(() => this.count());
    this.advance();
  }

  undo(saved) {
    const item = this.passed.pop();
    if (!item) return null;
    if (this.current) this.ahead.unshift(this.current);
    save("POST", `${this.route}/undo/`, { id: item.id }, () => (this.count(), saved?.(item)));
    this.open(item);
    return item;
  }

  setLeft(left) {
    this.left = left;
    byId("left").textContent = left >= 0 ? `${left.toLocaleString("en")} left` : "";
  }

  async count() {
    const counts = await call("GET", `${this.route}/counts/?${filters()}`).catch(() => ({}));
    this.setLeft(counts.left);
    return counts;
  }

  async finish() {
    await flushed();
    const { left, skipped } = await this.count();
    if (this.current) return;
    byId("held").hidden = !left;
    byId("unskip").hidden = !skipped;
    byId("finished").hidden = false;
  }
}

export function editInstruction(task, changed) {
  const { instruction, is_cut } = task;
  byId("cut-hint").hidden = !is_cut;
  ask("instruction-dialog", { instruction }, (values) => {
    const set = (fields) => (Object.assign(task, fields), changed());
    save("PATCH", `tasks/${task.id}/`, values, set, () => set({ instruction, is_cut }));
    set({ ...values, is_cut: false });
  });
}
