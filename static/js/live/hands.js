// Taking steps by hand: gestures on the screen, typed text, and the phone's buttons.
import { byId } from "../dom.js";
import { fractionAt } from "../replay/stage.js";

const DRAG_PIXELS = 8;
const HOLD_MILLISECONDS = 550;

/** `send` is given an action and a thought, and tells whether the step was taken. */
export function wireHands(send) {
  const [screen, thought, text] = ["after", "thought", "text"].map(byId);
  const isInHand = () => screen.classList.contains("in-hand");

  /** Whatever was written while the step was on its way belongs to the next one. */
  async function act(action) {
    const sent = new Map([[thought, thought.value], [text, action.text ?? ""]]);
    if (!(await send(action, thought.value))) return;
    for (const [field, value] of sent) if (field.value.startsWith(value)) field.value = field.value.slice(value.length);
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
  screen.onkeydown = (event) => {
    if (!isInHand() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") screen.blur();
    else if (event.key === "Backspace") act({ kind: "key", text: "del" });
    else if (event.key === "Enter") act({ kind: "system_button", button: "Enter" });
    else if (event.key.length === 1) text.focus(); // the character lands there
    else return;
    event.stopPropagation();
  };

  text.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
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
