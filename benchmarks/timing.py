import os
import statistics
import time
from collections.abc import Callable

from playwright.sync_api import Page

PAUSE_MILLISECONDS = 300

# From the keydown to just after the first frame in which `shown()` gives something new.
WATCH = """
(shown) => {
  const read = window[shown], before = read();
  window.painted = new Promise((resolve) => {
    let pressed;
    addEventListener("keydown", function note(event) {
      if (event.key === "Control") return;
      removeEventListener("keydown", note, true);
      pressed = event.timeStamp;
      requestAnimationFrame(check);
    }, true);
    function check() {
      const now = read();
      if (!now || now === before) return requestAnimationFrame(check);
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => resolve(performance.now() - pressed);
      afterPaint.port2.postMessage(null);
    }
  });
}
"""


def timed(work: Callable[[], object]) -> float:
    """In milliseconds."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def key_to_paint(page: Page, shown: str, keys: list[str], rounds: int) -> list[float]:
    """`shown` is a script function that names the item on screen, or gives nothing while it loads.

    The last of `keys` is timed.
    """
    page.add_init_script(f"window.shownItem = {shown}")
    page.reload()
    page.wait_for_function("() => window.shownItem()", timeout=120_000)
    times = []
    for _ in range(rounds):
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        for key in keys[:-1]:
            page.keyboard.press(key)
        page.evaluate(WATCH, "shownItem")
        page.keyboard.press(keys[-1])
        times.append(page.evaluate("() => window.painted"))
    return times


def summary(times: list[float]) -> str:
    if len(times) == 1:
        return f"{times[0] / 1000:.2f} s"
    return f"{statistics.median(times):.1f} ms (p95 {statistics.quantiles(times, n=20, method='inclusive')[-1]:.1f})"


def machine() -> str:
    return f"{os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
