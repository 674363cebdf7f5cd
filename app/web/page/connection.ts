import type { Answer, Command, Opening, Reply, Snapshot } from "./protocol";

/** A run that is no longer wanted is given up after so many milliseconds. A new worker is not worth it sooner. */
const patience = 600;
const asksForAnotherRun = new Set(["slide", "type", "pad", "nudge", "act", "preset", "reset", "forward", "back"]);
/** Of several of these in a row, only the last matters. */
const supersedes = new Set(["slide", "pad", "seek", "resize", "cursor"]);

export interface Listener {
  /** `isLatest` says that the reply has taken all commands so far into account. */
  show(reply: Reply, isLatest: boolean): void;
  fail(cause: string): void;
}

/** Brings commands to the player's worker. Those that come while it is busy go together afterwards. */
export class Connection {
  private readonly script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  private worker: Worker | undefined;
  private waiting: Command[] = [];
  private sent: Command[] | undefined;
  private sentAt = 0;
  private timer = 0;
  /** These bring a new worker to where the last reply has left the old one. */
  private snapshot: Snapshot | undefined;
  private readonly lasting = new Map<string, Command>();

  constructor(
    private readonly opening: Opening,
    private readonly listener: Listener,
    private readonly onBusy: (isBusy: boolean) => void,
  ) {}

  get isBusy(): boolean {
    return this.sent !== undefined || this.waiting.length > 0;
  }

  readonly send = (command: Command): void => {
    if (command.do === "resize" || command.do === "hold") this.lasting.set(command.do, command);
    const last = this.waiting.at(-1);
    if (last && supersedes.has(command.do) && targetOf(last) === targetOf(command)) this.waiting.pop();
    this.waiting.push(command);
    queueMicrotask(() => this.flush());
    if (!this.sent || !this.snapshot || !asksForAnotherRun.has(command.do)) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.startAgain(this.sent ?? []), this.sentAt + patience - performance.now());
  };

  private flush(): void {
    if (this.sent || this.waiting.length === 0) return;
    this.sent = this.waiting.splice(0);
    this.sentAt = performance.now();
    this.onBusy(true);
    if (this.worker) {
      this.worker.postMessage({ commands: this.sent });
      return;
    }
    const restoring: Command[] = this.snapshot ? [{ do: "take", entries: this.snapshot }] : [];
    this.worker = new Worker(this.script);
    this.worker.onmessage = ({ data }: MessageEvent<Answer>) => this.receive(data);
    this.worker.onerror = (event) => this.receive({ failure: event.message ?? "" });
    this.worker.postMessage({ ...this.opening, commands: [...restoring, ...this.lasting.values(), ...this.sent] });
  }

  private startAgain(commands: Command[]): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    this.worker = this.sent = undefined;
    this.waiting.unshift(...commands);
    this.flush();
  }

  private receive(answer: Answer): void {
    clearTimeout(this.timer);
    this.onBusy(false);
    if ("failure" in answer) {
      this.listener.fail(answer.failure);
      this.startAgain([]);
      return;
    }
    this.sent = undefined;
    this.snapshot = answer.snapshot;
    const isLatest = this.waiting.length === 0;
    // The worker goes on while this reply is painted.
    this.flush();
    this.listener.show(answer, isLatest);
  }
}

function targetOf(command: Command): string {
  return `${command.do} ${"name" in command ? command.name : ""} ${"index" in command ? command.index : ""}`;
}
