// An episode's state in a word or two, and the way into one that is carried out by hand.
import { call, pageUrl } from "../api.js";
import { alertUser, tag } from "../dom.js";

export function statusTag({ mode, controller, trajectory, wants_stop: isStopping }) {
  if (isStopping) return tag("warn", "stopping");
  if (mode === "manual") return tag("human", controller ? `by hand: ${controller}` : "needs a person");
  if (mode !== "ended") return tag(mode === "paused" ? "warn" : "running", mode);
  if (!trajectory) return tag("warn", "no steps");
  if (!trajectory.decided_by) return tag("warn", trajectory.is_error ? "error" : "no verdict");
  if (trajectory.decided_by === "claimed") return tag(trajectory.outcome ? "" : "fail", trajectory.outcome ? "claims done" : "gave up");
  return trajectory.outcome ? tag("pass", "passed") : tag("fail", "failed");
}

/** `start` names a task, a new instruction or a step to fork. */
export async function demonstrate(start) {
  try {
    location.assign(pageUrl(`live/?job=${(await call("POST", "episodes/", start)).id}&open`));
  } catch (error) {
    alertUser(error.message);
  }
}
