import "./page.css";
import { Connection, type Listener } from "./connection";
import { byId, catalogue, decimalMark, isNew, make, rich, setText, ui } from "./dom";
import { fontFamily } from "./drawing";
import { FigureView } from "./figure";
import { hands } from "./hands";
import { lessonBar } from "./lesson_bar";
import { Panels } from "./panels";
import type { Controls, Pair, Reply, Send, Value } from "./protocol";
import { settings } from "./settings";
import { entriesInLink, sharing } from "./sharing";
import { tools } from "./tools";
import { Transport } from "./transport";

function showValues(list: HTMLElement, values: Value[]): void {
  if (!isNew(list, values)) return;
  list.replaceChildren(
    ...values.map(({ label, value }) => make("div", {}, make("dt", {}, rich(label)), make("dd", {}, rich(value)))),
  );
}

/** What is made anew for each scene. */
function sceneView(controls: Controls, send: Send): (reply: Reply, isLatest: boolean) => void {
  byId("title").replaceChildren(rich(controls.title));
  const showSettings = settings(controls, send);
  const showTools = tools(controls, send);
  const panels = new Panels(controls, send);
  return (reply, isLatest) => {
    showSettings(reply.positions, isLatest);
    showTools(reply.snapshot);
    panels.show(reply);
  };
}

class Page implements Listener {
  private readonly connection = new Connection(
    {
      engine: byId("engine").textContent ?? "",
      lesson: byId<HTMLTemplateElement>("source").content.textContent ?? "",
      catalogue,
      decimalMark,
    },
    this,
    (isBusy) => document.body.classList.toggle("busy", isBusy),
  );
  private readonly send = this.connection.send;
  private readonly figure = new FigureView(this.send, () => this.resize());
  private readonly transport = new Transport(this.connection);
  private readonly showLesson = lessonBar(this.send);
  private readonly showSharing = sharing(this.send);
  private readonly showHands = hands(this.send);
  private showScene: ReturnType<typeof sceneView> | undefined;

  constructor() {
    const observer = new ResizeObserver(() => this.resize());
    for (const id of ["figure", "timeline", "panel"]) observer.observe(byId(id));
    this.resize();
    const entries = entriesInLink();
    if (entries) this.send({ do: "take", entries });
    for (const type of ["pointerdown", "keydown", "hashchange"])
      addEventListener(type, () => setText(byId("problem"), ""));
    // Whatever has been painted without the fonts is painted again.
    const fonts = ["normal", "italic"].map((style) => document.fonts.load(`${style} 1em "${fontFamily}"`));
    Promise.all(fonts).then(() => document.body.matches(".starting") || this.resize(true));
  }

  show(reply: Reply, isLatest: boolean): void {
    const { controls, results, refusal } = reply;
    if (controls && isNew(this, controls)) this.showScene = sceneView(controls, this.send);
    this.showLesson(reply.lessonBar);
    this.figure.show(reply);
    this.transport.show(reply, isLatest);
    this.showScene?.(reply, isLatest);
    this.showSharing(reply);
    this.showHands(reply);
    showValues(byId("readouts"), reply.figure.readouts);
    if (results) showValues(byId("results"), results);
    if (refusal?.command.do === "type") byId(`problem-${refusal.command.name}`).textContent = refusal.reason;
    else if (refusal?.command.do === "take" && "changes" in refusal.command.entries)
      this.complain(ui("The link does not fit this page:"), refusal.reason);
    else if (refusal) this.complain(refusal.reason);
    document.body.classList.remove("starting");
  }

  fail(cause: string): void {
    this.complain(ui("The motion could not be worked out."), cause);
  }

  private complain(...sentences: string[]): void {
    setText(byId("problem"), sentences.join(" "));
  }

  private resize(isForced = false): void {
    const sizeOf = (id: string): Pair => [byId(id).clientWidth, byId(id).clientHeight];
    const sizes = {
      figure: sizeOf("figure"),
      timeline: sizeOf("timeline"),
      panelWidth: (byId("panel").offsetWidth || byId("tools").clientWidth) - 40,
      hasSolids: this.figure.hasSolids,
    };
    if (isNew(this.connection, [sizes, devicePixelRatio]) || isForced) this.send({ do: "resize", ...sizes });
  }
}

byId("working").textContent = ui("Working…");
byId("notices-title").textContent = ui("Made with Spinlab. Notices of the libraries");
byId("panel").setAttribute("aria-label", ui("Panels"));
byId("results-section").setAttribute("aria-label", ui("Results"));
byId("settings").setAttribute("aria-label", ui("Settings"));
if ("WebAssembly" in window && "DecompressionStream" in window) new Page();
else byId("problem").textContent = ui("This browser is too old to play the page. It needs one from 2023 or later.");
