import type { Connection } from "./connection";
import { byId, select, ui } from "./dom";
import { paint } from "./drawing";
import type { Reply } from "./protocol";

const speeds = ["1/16", "1/8", "1/4", "1/2", "1", "2", "4", "8"];
const usualSpeed = speeds.indexOf("1");
const positions = 200;

/** The button that plays, the time line and the speed. */
export class Transport {
  private readonly play = byId("play");
  private readonly slider = byId<HTMLInputElement>("time");
  private speed = 1;
  private span = 0;
  private isPlaying = false;
  private lastTick = 0;
  private frame = 0;

  constructor(private readonly connection: Connection) {
    this.play.onclick = () => connection.send({ do: "play" });
    this.slider.max = String(positions);
    this.slider.setAttribute("aria-label", ui("Time"));
    this.slider.oninput = () =>
      connection.send({ do: "seek", time: this.span * (this.slider.valueAsNumber / positions) });
    const choose = (index: number) => {
      this.speed = 2 ** (index - usualSpeed);
    };
    const labels = speeds.map((speed) => `${speed}×`);
    const choice = select(labels, choose, { id: "speed", "aria-label": ui("Speed of playback") });
    choice.selectedIndex = usualSpeed;
    byId("transport").append(choice);
  }

  show({ figure, timeline, snapshot, bulk }: Reply, isLatest: boolean): void {
    if (timeline) paint(byId<HTMLCanvasElement>("regimes"), timeline, bulk);
    this.span = figure.span;
    if (isLatest) this.slider.valueAsNumber = figure.span > 0 ? (positions * figure.time) / figure.span : 0;
    if (!snapshot.playing) this.slider.setAttribute("aria-valuetext", figure.clock);
    this.play.classList.toggle("playing", snapshot.playing);
    this.play.setAttribute("aria-label", snapshot.playing ? ui("Pause") : ui("Play"));
    if (snapshot.playing === this.isPlaying) return;
    this.isPlaying = snapshot.playing;
    this.lastTick = performance.now();
    cancelAnimationFrame(this.frame);
    if (this.isPlaying) this.frame = requestAnimationFrame(this.tick);
  }

  // The clock waits for a long run, or its start would be missed.
  private readonly tick = (): void => {
    this.frame = requestAnimationFrame(this.tick);
    if (this.connection.isBusy) return;
    const now = performance.now();
    this.connection.send({ do: "tick", seconds: this.speed * Math.min((now - this.lastTick) / 1000, 0.25) });
    this.lastTick = now;
  };
}
