// How long a student on a slow device waits for the first picture, and for a slider's move to be painted.
//
// Chromium slows only the page's own thread. So the time in the worker counts four times.

import { exported, laptop, launch, movingScenes, settle } from "../web/support.mjs";

const slowdown = 4;
/** About a second of dragging. The first moves are slower, since the browser is still compiling. */
const moves = 60;

/** Runs in the page. It notes when each reply has been dealt with, and how long the worker has taken so far. */
function watchWorker() {
  window.replies = [];
  let inWorker = 0;
  const timeReplies = () => {
    let askedAt = 0;
    const post = self.postMessage;
    self.addEventListener("message", () => {
      askedAt = performance.now();
    });
    self.postMessage = (reply, options) => post({ ...reply, took: performance.now() - askedAt }, options);
  };
  window.Blob = class extends Blob {
    constructor(parts, options) {
      super([`(${timeReplies})();`, ...parts], options);
    }
  };
  window.Worker = class extends Worker {
    set onmessage(handle) {
      super.onmessage = (event) => {
        inWorker += event.data.took;
        handle(event);
        // Reading a pixel waits for the strokes to be painted.
        document.getElementById("ink").getContext("2d").getImageData(0, 0, 1, 1);
        replies.push({ at: performance.now(), inWorker });
        window.onReply?.();
      };
    }
  };
}

/** Runs in the page. */
async function dragFirstSlider([count, factor]) {
  const slider = document.querySelector(".setting input[type=range]");
  const stride = Math.max(1, Math.round((slider.max - slider.min) / 400));
  const way = slider.max - slider.value > slider.value - slider.min ? 1 : -1;
  const answered = (act) =>
    new Promise((resolve) => {
      window.onReply = resolve;
      act();
    });
  await answered(() => slider.dispatchEvent(new PointerEvent("pointerdown")));
  const times = [];
  for (let i = 0; i < count; ++i) {
    await new Promise(requestAnimationFrame);
    const [start, before] = [performance.now(), replies.at(-1)];
    slider.valueAsNumber += way * stride;
    await answered(() => slider.dispatchEvent(new Event("input")));
    const { at, inWorker } = replies.at(-1);
    times.push(at - start + (factor - 1) * (inWorker - before.inWorker));
  }
  return times;
}

const median = (numbers) => numbers.toSorted((one, other) => one - other)[numbers.length >> 1];
const line = (name, ...cells) => console.log(name.padEnd(20), ...cells.map((cell) => cell.padStart(14)));

const browser = await launch();
const rows = [];
console.log(`At 1366 x 768, with the processor slowed ${slowdown} times (ms)`);
line("scene", "poster", "live picture", "first move", "median move");
for (const scene of process.argv.length > 2 ? process.argv.slice(2) : movingScenes()) {
  const address = exported(scene);
  const page = await (await browser.newContext(laptop)).newPage();
  await page.addInitScript(watchWorker);
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  await page.goto(address);
  await settle(page);
  const [poster, first] = await page.evaluate(() => [performance.getEntriesByType("paint")[0].startTime, replies[0]]);
  const times = await page.evaluate(dragFirstSlider, [moves, slowdown]);
  rows.push([poster, first.at + (slowdown - 1) * first.inWorker, times[0], median(times)]);
  line(scene, ...rows.at(-1).map((time) => time.toFixed(0)));
  await page.context().close();
}
line("median", ...[0, 1, 2, 3].map((column) => median(rows.map((row) => row[column])).toFixed(0)));
await browser.close();
