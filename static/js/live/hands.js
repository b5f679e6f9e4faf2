// Taking steps by hand: gestures on the screen, typed text, and the phone's buttons.
import { byId } from "../dom.js";
import { fractionAt } from "../replay/stage.js";

const DRAG_PIXELS = 8;
const HOLD_MILLISECONDS = 550;
const WHEEL_MILLISECONDS = 200;
const LONGEST_HALF = 0.25;

/** `send` is given an action and a thought, and tells whether the step was taken. */
export function wireHands(send) {
  const [screen, thought, text] = ["after", "thought", "text"].map(byId);
  const isInHand = () => screen.classList.contains("in-hand");

  /** The fields are free for the next step at once, and get their text back if this one is not taken. */
  async function act(action) {
    const emptied = new Map([[thought, thought.value], ...(action.text === text.value ? [[text, text.value]] : [])]);
    for (const field of emptied.keys()) field.value = "";
    screen.focus();
    if (await send(action, emptied.get(thought))) return;
    for (const [field, value] of emptied) field.value = value + field.value;
  }

  screen.onpointerdown = (down) => {
    if (!isInHand() || down.button) return;
    const point = fractionAt(screen, down);
    screen.setPointerCapture(down.pointerId);
    screen.onpointerup = (up) => {
      screen.onpointerup = null;
      if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) > DRAG_PIXELS) act({ kind: "swipe", point, end: fractionAt(screen, up) });
      else act({ kind: up.timeStamp - down.timeStamp > HOLD_MILLISECONDS ? "long_press" : "click", point });
    };
  };
  screen.oncontextmenu = (event) => isInHand() && event.preventDefault();
  let rolled = 0;
  let rolling;
  screen.onwheel = (event) => {
    if (!isInHand()) return;
    event.preventDefault();
    rolled += event.deltaY / screen.clientHeight;
    clearTimeout(rolling);
    rolling = setTimeout(() => {
      const half = Math.round(1000 * Math.min(Math.max(rolled / 2, -LONGEST_HALF), LONGEST_HALF));
      rolled = 0;
      if (Math.abs(half) > 10) act({ kind: "swipe", point: [0.5, (500 + half) / 1000], end: [0.5, (500 - half) / 1000] });
    }, WHEEL_MILLISECONDS);
  };

  // While the phone is in hand, what is typed is meant for it, and must never fire a shortcut.
  function typed(event) {
    const isOwn = event.target.matches("textarea") || (event.target.matches("button, a, summary") && ["Enter", " "].includes(event.key));
    if (!isInHand() || isOwn || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Backspace") act({ kind: "key", text: "del" });
    else if (event.key === "Enter") act({ kind: "system_button", button: "Enter" });
    else if (event.key.length === 1) text.focus(); // the character lands there
    else return;
    event.stopPropagation();
  }
  addEventListener("keydown", typed, { capture: true });

  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    byId("words").requestSubmit();
  };
  byId("words").onsubmit = (event) => {
    event.preventDefault();
    act({ kind: event.submitter?.value ?? "type", text: text.value });
  };
  for (const button of byId("hands").querySelectorAll("[data-button], [data-status]")) {
    const { button: name, status } = button.dataset;
    button.onclick = () => act(name ? { kind: "system_button", button: name } : { kind: "terminate", status });
  }
}
