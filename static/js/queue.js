// The review queue as a page sees it: the next items are claimed and loaded before they are needed.
import { call, filters } from "./api.js";
import { alertUser, ask, byId } from "./dom.js";
import { flushed, save } from "./outbox.js";

const REMEMBERED = 500;

export const canReview = "canReview" in document.body.dataset;

/** A name for one review, by which the server can undo exactly it. */
export const newChange = () => [...crypto.getRandomValues(new Uint32Array(3))].join("-");

// A list of items that have reviews is gone through in order; any other offers only what has none.
const isRevisit = ["accepted", "rejected", "reviewed", "approved"].includes(filters().get("decision") ?? filters().get("state"));

export class Queue {
  ahead = [];
  passed = [];
  current = null;
  lastClaimed = 0;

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
    if (!canReview) return this.open(first);
    if (first) this.open(first);
    await flushed();
    if (first) {
      this.lastClaimed = first.id;
      await call("POST", `${this.route}/next/`, { only: first.id }).catch(() => {});
    } else await this.advance();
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
      const held = [...this.passed.slice(-REMEMBERED).map(({ item }) => item), this.current, ...this.ahead].filter(Boolean);
      const wanted = { count: Math.max(1, this.depth - this.ahead.length), exclude: held.map((item) => item.id) };
      if (isRevisit) wanted.after = this.lastClaimed;
      const answer = await call("POST", `${this.route}/next/?${filters()}`, wanted);
      const items = answer ? [answer[this.kind], ...answer.upcoming] : [];
      items.forEach(this.prepare);
      this.lastClaimed = items.at(-1)?.id ?? this.lastClaimed;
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
    const [item, change] = [this.current, newChange()];
    if (review) save("POST", `${this.route}/`, { [this.kind]: item.id, change, ...review }, saved);
    else save("POST", `${this.route}/skip/`, { id: item.id });
    this.passed.push({ item, change });
    if (wasUnreviewed) this.setLeft(this.left - 1);
    if (this.passed.length % 50 === 0) flushed().then(() => this.count());
    this.advance();
  }

  undo(saved) {
    if (!this.passed.length) return nothingToUndo();
    const { item, change } = this.passed.pop();
    if (this.current) this.ahead.unshift(this.current);
    save("POST", `${this.route}/undo/`, { id: item.id, change }, () => (this.count(), saved?.(item)));
    this.open(item);
  }

  setLeft(left) {
    this.left = left;
    byId("left").textContent = left >= 0 && !isRevisit ? `${left.toLocaleString("en")} left` : "";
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

export const nothingToUndo = () => alertUser("Nothing to undo since this page was opened.", "warn");

export function editInstruction(task, changed) {
  const { instruction, is_cut } = task;
  byId("cut-hint").hidden = !is_cut;
  ask("instruction-dialog", { instruction }, (values) => {
    const isUnchanged = values.instruction.trim() === instruction;
    if (isUnchanged && !(is_cut && confirm(`Is this really the whole goal?\n\n${instruction}`))) return;
    const set = (fields) => (Object.assign(task, fields), changed());
    save("PATCH", `tasks/${task.id}/`, values, set, () => set({ instruction, is_cut }));
    set({ ...values, is_cut: false });
  });
}
