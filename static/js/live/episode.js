// One episode: a replay that grows, and the orders that steer it.
import { call, pageUrl } from "../api.js";
import { alertUser, byId, el, fill, notice } from "../dom.js";
import { bind } from "../keys.js";
import { drawStrip, markStrip, stepText, verdictTags } from "../replay/panels.js";
import { drawStage } from "../replay/stage.js";
import { wireHands } from "./hands.js";
import { watch } from "./socket.js";
import { statusTag } from "./status.js";

const { episode: number, name: me } = byId("trajectory").dataset;
const orders = Object.fromEntries([...document.querySelectorAll("[data-order]")].map((button) => [button.dataset.order, button]));
let episode, drawn;
let [sending, lastSent] = [0, Promise.resolve()];
let trajectory = { steps: [] };
let chosen = Math.trunc(new URLSearchParams(location.search).get("step")) - 1; // below 0: follow the latest step

const lastIndex = () => trajectory.steps.length - 1;
const index = () => (chosen >= 0 ? Math.min(chosen, lastIndex()) : lastIndex());
const isMine = () => episode.mode === "manual" && episode.controller === me;

function go(wanted) {
  chosen = wanted >= lastIndex() ? -1 : Math.max(wanted, 0);
  history.replaceState(null, "", chosen < 0 ? location.pathname : `?step=${chosen + 1}`);
  draw();
}

function stateNotice() {
  const { mode, controller, note } = episode;
  if (mode === "ended") return notice("", "info", note ? `Ended: ${note}` : "The episode has ended.", episode.is_repeat && " It repeats a stored trajectory exactly.");
  if (episode.wants_stop) return notice("warn", "info", "Stopping, once the model has answered.");
  if (index() < lastIndex()) return notice("warn", "info", "You are looking back. Press End to return to the present.");
  if (isMine()) return notice("human", "pointer", "Click, hold, drag or type: you hold the phone on the right.");
  if (mode === "manual") return notice("human", "pointer", controller ? `${controller} has taken over.` : "Waiting for someone to take over.");
  if (episode.wants_expert) return notice("strong", "life-buoy", "The expert takes the next step.");
  return mode === "paused" && notice("warn", "pause", episode.steps_allowed ? "Taking one step." : "Paused before the next action.");
}

function drawControls() {
  const { mode, cast } = episode;
  const hasPolicy = Boolean(cast.learner || cast.expert);
  const offered = {
    pause: mode === "running",
    resume: mode === "paused",
    step: hasPolicy && mode !== "manual",
    expert: cast.expert,
    take_over: !isMine(),
    hand_back: hasPolicy && mode === "manual",
    stop: true,
  };
  for (const [name, button] of Object.entries(orders)) button.hidden = mode === "ended" || !offered[name];
  byId("orders").hidden = mode === "ended";
  byId("hands").hidden = !isMine();
  byId("trajectory").classList.toggle("mine", isMine());
  const isInHand = isMine() && index() === lastIndex();
  byId("after").classList.toggle("in-hand", isInHand);
  byId("after").classList.toggle("busy", sending > 0 || episode.is_acting);
  byId("after").tabIndex = isInHand ? 0 : -1;
}

function draw() {
  const { task, cast, mode } = episode;
  const isReplayable = mode === "ended" && episode.trajectory;
  const who = [task.app, cast.strategy === "human" ? "by hand" : cast.strategy, cast.learner, cast.expert].filter(Boolean).join(" · ");
  fill(byId("about"), isReplayable ? verdictTags(trajectory) : statusTag(episode), el("a", { class: "muted small", href: pageUrl(`live/?job=${episode.job}`) }, who));
  fill(byId("state"), stateNotice());
  byId("replay").hidden = !isReplayable;
  byId("replay").href = pageUrl(`trajectories/${trajectory.id}/`);
  byId("compare").hidden = !(isReplayable && trajectory.parent);
  byId("compare").href = pageUrl(`trajectories/${trajectory.parent}/compare/${trajectory.id}/`);
  if (orders.stop) drawControls();

  const view = JSON.stringify([trajectory.id, index(), lastIndex(), episode.screen?.preview, mode === "ended", trajectory.steps.at(-1)?.had_effect]);
  if (view === drawn) return; // leave selected text and open folds alone
  drawn = view;
  drawStage(trajectory, index());
  if (mode !== "ended" && index() === lastIndex()) byId("after-caption").textContent = "Now";
  fill(byId("step"), index() < 0 ? el("p", { class: "muted" }, "No step has been taken.") : stepText(trajectory, index()));
  drawStrip(byId("strip"), trajectory, go);
  markStrip(byId("strip"), index());
}

function receive({ episode: fresh, steps }) {
  if (!episode || fresh.version >= episode.version) {
    if (fresh.trajectory?.id !== trajectory.id) trajectory = { steps: [] };
    episode = fresh;
    Object.assign(trajectory, fresh.trajectory, { task: fresh.task, final_image: fresh.screen });
  }
  if (fresh.trajectory?.id === trajectory.id) for (const step of steps) trajectory.steps[step.index] = step;
  draw();
}

/** Actions go out in order. A touch names the screen that it was aimed at, and is refused if that has gone. */
function send(action, thought) {
  const step = action.point && trajectory.steps.length;
  sending++;
  draw();
  const post = () => call("POST", `episodes/${number}/act/`, { action, thought, step });
  lastSent = lastSent.then(post).then(() => true, (error) => !alertUser(error.message, "warn"));
  return lastSent.finally(() => (sending--, go(Infinity)));
}

watch(`live/${number}/`, receive);
bind(["ArrowLeft", "ArrowRight"], "Previous or next step", (key) => episode && go(index() + (key === "ArrowLeft" ? -1 : 1)), { repeats: true });
bind(["Home", "End"], "First step, or the present", (key) => episode && go(key === "Home" ? 0 : Infinity));
if (orders.stop) {
  wireHands(send);
  bind(["p"], "Pause or resume", () => (orders.pause.hidden ? orders.resume : orders.pause).click());
  for (const [order, button] of Object.entries(orders)) {
    button.onclick = async () => {
      if (button.hidden || !episode || (order === "stop" && !confirm("Stop this episode? Its steps are kept, with no verdict."))) return;
      await call("POST", `episodes/${number}/order/`, { order }).catch((error) => alertUser(error.message, "warn"));
      go(Infinity);
    };
  }
}
