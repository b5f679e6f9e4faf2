// Keep the progress of running jobs current, and reload the page when one ends.
import { call } from "./api.js";

const timeLeft = (seconds) => (seconds < 90 ? `${seconds} s left` : `${Math.round(seconds / 60)} min left`);

for (const box of document.querySelectorAll("[data-job]")) {
  const poll = async (pause) => {
    const job = await call("GET", `jobs/${box.dataset.job}/`).catch(() => null);
    if (job && !["queued", "running"].includes(job.status)) return location.reload();
    if (job) {
      const { fraction, seconds_left: left } = job.progress;
      const early = job.status === "queued" ? "Waiting for a worker" : "Starting";
      box.querySelector("progress").value = fraction;
      box.querySelector("output").value = left === null ? early : `${Math.floor(100 * fraction)}%, ${timeLeft(left)}`;
    }
    setTimeout(poll, pause, Math.min(1.3 * pause, 1000));
  };
  poll(100);
}
