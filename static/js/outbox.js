// Saves go out in order behind the page. Each stays in localStorage until the server has it,
// so a dropped connection, a restart or a closed tab loses none. The server takes a repeat as one.
import { call, apiUrl } from "./api.js";
import { alertUser } from "./dom.js";

const PREFIX = `outbox:${document.body.dataset.csrfCookie}:${document.body.dataset.user}:`;
const waiting = Object.keys(localStorage)
  .filter((key) => key.startsWith(PREFIX))
  .sort()
  .map((key) => ({ key, request: JSON.parse(localStorage.getItem(key)) }));
let serial = 0;
let draining = null;

const isPassing = (error) => [0, 401, 408, 429].includes(error.status) || error.status >= 500 || /^CSRF/.test(error.message);

async function send({ key, request, saved, refused }) {
  let warning = null;
  for (let pause = 250; localStorage.getItem(key) !== null || saved; pause = Math.min(2 * pause, 4000)) {
    try {
      const answer = await call(...request);
      localStorage.removeItem(key);
      saved?.(answer);
      break;
    } catch (error) {
      warning?.remove();
      if (!isPassing(error)) {
        localStorage.removeItem(key);
        alertUser(`Not saved: ${error.message}`);
        refused?.();
        break;
      }
      const cause = error.status === 401 ? "You are logged out; log in again in another tab." : error.message;
      warning = alertUser(`${cause} Retrying; your unsaved work (${waiting.length}) is kept in this browser.`);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  warning?.remove();
}

async function drain() {
  await null;
  while (waiting.length) {
    await send(waiting[0]);
    waiting.shift();
  }
  draining = null;
}

/** Resolves once everything queued so far has reached the server. */
export const flushed = () => (draining ??= drain());
export const unsaved = () => waiting.length;

export function save(method, path, body, saved = () => {}, refused = null) {
  const key = `${PREFIX}${Date.now()}:${String(serial++).padStart(6, "0")}`;
  const request = [method, apiUrl(path), body];
  localStorage.setItem(key, JSON.stringify(request));
  waiting.push({ key, request, saved, refused });
  flushed();
}

flushed();
