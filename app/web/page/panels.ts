import { byId, isNew, make, rich, select, ui } from "./dom";
import { paint } from "./drawing";
import { Plots } from "./plots";
import type { BarRow, Controls, Newton, Panel, PanelNow, Prediction, Reply, Send } from "./protocol";

type Kind<Union, Name> = Extract<Union, { kind: Name }>;

/** It is not broken across lines. */
function whole(...parts: (Node | string)[]): (Node | string)[] {
  return [" ", make("span", { class: "whole" }, ...parts)];
}

function barTable(rows: BarRow[], kind: string, caption = ""): HTMLElement {
  const lines = rows.map(({ name, value, bars }) => {
    const pieces = bars.map(({ from, to, colour }) =>
      make("i", { style: `left:${100 * from}%;width:${100 * (to - from)}%;background:${colour}` }),
    );
    const bar = make("td", { class: "bar" }, make("div", {}, ...pieces));
    return make("tr", {}, make("th", { scope: "row" }, rich(name)), make("td", {}, value), bar);
  });
  return make("table", { class: `bars ${kind}` }, make("caption", {}, caption), ...lines);
}

function energy({ rows, bodies, remark }: Kind<PanelNow, "energy">): Node[] {
  const totals = make("div", {}, barTable(rows, "totals"), make("p", {}, remark));
  const shares = bodies.length > 0 ? [barTable(bodies, "shares", ui("share in rotation"))] : [];
  return [make("div", { class: "side-by-side" }, totals, ...shares)];
}

function momentum({ lines, remark }: Kind<PanelNow, "momentum">, { symbols, units }: Kind<Panel, "momentum">): Node[] {
  const heads = symbols.map((symbol, i) =>
    i === 0 ? make("td") : make("th", { scope: "col" }, rich(symbol), make("small", {}, units[i] ?? "")),
  );
  const rows = lines.map(({ cells, standsOut }) => {
    const parts = cells.map((cell, i) =>
      i === 0 ? make("th", { scope: "row" }, rich(cell)) : make("td", {}, rich(cell)),
    );
    return make("tr", standsOut ? { class: "stands-out" } : {}, ...parts);
  });
  return [make("table", { class: "momenta" }, make("tr", {}, ...heads), ...rows), make("p", {}, remark)];
}

function newton({ title, lines, remark }: Newton): Node[] {
  const rows = lines.map(({ direction, start, terms, sum, effect }) =>
    make(
      "p",
      {},
      make("i", {}, rich(direction), ": "),
      start,
      ...terms.flatMap(({ number, name, colour }) =>
        whole(`${number} `, make("span", { style: `color:${colour}` }, "(", rich(name), ")")),
      ),
      ...whole("= ", make("b", {}, sum)),
      ...whole(`= ${effect}`),
    ),
  );
  return [make("h2", {}, rich(title)), ...rows, new Text(remark)];
}

function prediction(row: Prediction, bulk: ArrayBuffer): HTMLElement {
  const style = `width:${row.scale * row.formula.width}px`;
  const formula = make("canvas", { role: "img", "aria-label": row.spoken, style });
  paint(formula, row.formula, bulk, row.scale);
  const verdict = row.failedPremise
    ? [make("b", {}, ui("Does not apply.")), " ", rich(row.failedPremise)]
    : [
        ...row.values.flatMap(({ label, value }) => whole(`${label} `, make("b", {}, rich(value)), ",")),
        ...whole(row.agreement),
      ];
  return make("div", { class: "prediction" }, make("h2", {}, rich(row.title)), formula, make("p", {}, ...verdict));
}

/** What is open under the figure. */
export class Panels {
  private readonly element = byId("panel");
  /** What changes with the time. */
  private readonly now = make("div");
  private readonly plots: Plots;
  private panel: Panel = { kind: "none" };

  constructor(
    controls: Controls,
    private readonly send: Send,
  ) {
    this.plots = new Plots(controls.columns, send);
    isNew(this.element, null);
  }

  show({ panel, panelNow, bulk }: Reply): void {
    if (panel) this.showRun(panel, bulk);
    if (panelNow.kind === "plots") this.plots.setCursor(panelNow.cursor);
    else if (isNew(this.now, panelNow)) this.now.replaceChildren(...this.moment(panelNow));
  }

  private moment(now: PanelNow): Node[] {
    if (now.kind === "energy") return energy(now);
    if (now.kind === "momentum" && this.panel.kind === "momentum") return momentum(now, this.panel);
    return now.kind === "theory" && now.newton ? newton(now.newton) : [];
  }

  private showRun(panel: Panel, bulk: ArrayBuffer): void {
    const wasOpen = this.panel.kind === panel.kind;
    this.panel = panel;
    this.element.hidden = panel.kind === "none";
    if (panel.kind === "plots") {
      if (!wasOpen) this.element.replaceChildren(this.plots.element);
      this.plots.show(panel, bulk);
    } else if (panel.kind === "theory") {
      const rows = panel.predictions.map((row) => prediction(row, bulk));
      const none = make("p", {}, rows.length > 0 ? "" : ui("This scene has no textbook formula."));
      this.element.replaceChildren(...rows, none, this.now);
    } else if (panel.kind === "momentum") {
      if (isNew(this.element, [panel.pivots, panel.axes]) || !wasOpen) this.offerPivots(panel);
      byId<HTMLSelectElement>("pivot").selectedIndex = panel.pivot;
      byId<HTMLSelectElement>("axis").selectedIndex = panel.axis;
    } else {
      const hidden = make("p", {}, ui("This is hidden until the answer is revealed."));
      this.element.replaceChildren(panel.kind === "hidden" ? hidden : this.now);
    }
  }

  private offerPivots({ pivots, axes }: Kind<Panel, "momentum">): void {
    const pivot = select(pivots, (index) => this.send({ do: "take", entries: { pivot: index } }), { id: "pivot" });
    const axis = select(axes, (index) => this.send({ do: "take", entries: { axis: index } }), {
      id: "axis",
      "aria-label": ui("The sense that counts as positive"),
    });
    const choices = make("div", { class: "buttons" }, make("label", {}, ui("P is"), " ", pivot), axis);
    this.element.replaceChildren(choices, this.now);
  }
}
