import { button, byId, setText, ui } from "./dom";
import { paint } from "./drawing";
import type { Reply, Send } from "./protocol";
import { type SolidPainter, solidPainter } from "./solids";
import { steer } from "./steering";

/** Line art and letters on one canvas, over triangles on another. */
export class FigureView {
  /** It is taken to be so until the first triangles come, since a flat figure need not wait for WebGL. */
  hasSolids = true;
  private painter: SolidPainter | undefined;
  private readonly element = byId("figure");
  private readonly solids = byId<HTMLCanvasElement>("solids");
  private readonly frame: HTMLElement;

  constructor(
    send: Send,
    private readonly askAgain: () => void,
  ) {
    steer(this.element, send);
    byId("keys").textContent = ui(
      "Arrow keys move the view, and with Alt push a body. + and − zoom, and F frames the action.",
    );
    this.frame = button(ui("Frame the action"), () => send({ do: "take", entries: { camera: null } }), { id: "frame" });
    this.frame.hidden = true;
    this.element.after(this.frame);
    this.solids.addEventListener("webglcontextlost", (event) => {
      event.preventDefault();
      this.offerSolids(false);
    });
    this.solids.addEventListener("webglcontextrestored", () => this.offerSolids(true));
  }

  show({ figure, snapshot, bulk }: Reply): void {
    const isSolid = figure.solids.length > 0;
    if (isSolid) {
      this.painter ??= solidPainter(this.solids);
      if (!this.painter) {
        this.offerSolids(false);
        return;
      }
      this.painter(figure, bulk);
    }
    this.solids.hidden = !isSolid;
    paint(byId<HTMLCanvasElement>("ink"), figure.drawing, bulk);
    document.getElementById("poster")?.remove();
    if (!snapshot.playing) this.element.setAttribute("aria-label", figure.spoken);
    this.frame.hidden = !snapshot.camera;
    byId("picture").classList.toggle("apart", snapshot.apart);
    const isFlattened = !this.hasSolids && !figure.isFlat;
    setText(byId("outline"), isFlattened ? ui("This browser offers no WebGL, so the scene is drawn in outline.") : "");
  }

  private offerSolids(hasSolids: boolean): void {
    this.painter = undefined;
    this.hasSolids = hasSolids;
    this.askAgain();
  }
}
